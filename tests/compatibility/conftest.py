import pytest

from kernels.core.value import NAMED


@pytest.fixture
def own_classes():
    """Forget the kernel classes that a test defines."""
    named = dict(NAMED)
    yield
    NAMED.clear()
    NAMED.update(named)
