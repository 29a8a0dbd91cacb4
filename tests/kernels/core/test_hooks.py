"""What the base class makes of the values that a subclass returns."""

import numpy as np
import pytest

from kernels import Kernel, KernelError


def returning(values):
    class Given(Kernel):
        def evaluate(self, A, B):
            return values

    return Given()


def test_nested_lists_become_an_array():
    np.testing.assert_array_equal(returning([[2, 1], [1, 2]])([0, 1]), np.eye(2) + 1)


@pytest.mark.parametrize("values", [None, 1.0, np.ones(2), np.ones((2, 3)), np.ones((2, 2, 2))])
def test_anything_but_a_gram_matrix_is_refused(values):
    with pytest.raises(KernelError, match=r"Given\.evaluate must return a matrix"):
        returning(values)([0, 1])
