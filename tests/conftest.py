import os

# The matrices here are small; BLAS threads only fight the servers and browsers that tests start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from pathlib import Path

import pytest

from tests.support import missing


@pytest.fixture(scope="session")
def test_data():
    """The folder of third-party test files."""
    folder = os.environ.get("KERNELSCOPE_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        missing("KERNELSCOPE_TEST_DATA does not name the folder of test data")
    return Path(folder).resolve()
