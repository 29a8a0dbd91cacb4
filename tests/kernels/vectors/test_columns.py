import numpy as np
import pytest

from kernels import RBF, CategoryKernel, GaussianOf, KernelError, Linear, parse
from kernels.vectors.points import dimension
from tests.kernels import definitions

CODES = np.random.default_rng(0).integers(3, size=(12, 3)).astype(float)


@pytest.mark.parametrize("gamma", [0.7, [0.1, 1, 3]])
def test_categories_match_their_definition_whatever_their_codes(gamma):
    kernel = CategoryKernel(gamma, variance=2)
    np.testing.assert_allclose(kernel(CODES), definitions.gram(kernel, CODES, CODES))
    np.testing.assert_array_equal(kernel(CODES), kernel(np.array([40, -7, 0.5])[CODES.astype(int)]))


def test_the_gaussian_of_the_linear_kernel_is_rbf():
    np.testing.assert_allclose(GaussianOf(Linear(), 1 / 8)(CODES, CODES[:4]), RBF(2)(CODES, CODES[:4]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("OnColumns(RBF([1, 1]), [4, 0])", 5),
        ("OnColumns(RBF(), [0]) + OnColumns(RBF(), [2])", 3),
        ("Rescaled(RBF(), spread=[1, 2])", 2),
        ("Rescaled(RBF())", None),
        ("OnColumns(RawTraceKernel(), [1])", None),
    ],
)
def test_the_number_of_coordinates_that_a_kernel_calls_for(text, expected):
    assert dimension(parse(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("OnColumns(RBF(), [3])", "column 3 is asked for"),
        ("OnColumns(RBF(), [-1])", "counted from 0"),
        ("OnColumns(RBF(), [0.5])", "counted from 0"),
        ("OnColumns(RBF(), [])", "counted from 0"),
        ("OnColumns(NGramKernel())", "vectors or trajectories"),
        ("Rescaled(RBF(), [1, 2])", "it is for 2 columns"),
        ("Rescaled(RBF(), spread=[0])", "above 0"),
        ("Rescaled(RBF(), spread=[1e-320])", "Raise spread"),
        ("CategoryKernel([1, 2])", "gamma is for points with 2"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(KernelError, match=message):
        parse(text)(CODES)
