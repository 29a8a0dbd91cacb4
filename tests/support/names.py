import pytest

from kernels.core.value import NAMED


@pytest.fixture(autouse=True)
def forget_classes():
    """A class that a test defines is not left for `parse` to find in the next test."""
    named = dict(NAMED)
    yield
    NAMED.clear()
    NAMED.update(named)
