import pytest

from kernels.core.names import NAMED


@pytest.fixture(autouse=True)
def _forget_the_classes_of_a_test():
    named = dict(NAMED)
    yield
    NAMED.clear()
    NAMED.update(named)
