import numpy as np
import pytest

from kernels import (
    RBF,
    Bump,
    Constant,
    Exp,
    KernelError,
    Linear,
    Modulated,
    Ramp,
    Spectrum,
    Step,
    Wave,
    parse,
)

X = np.random.default_rng(1).normal(size=(25, 2))
FIRST = X[:, 0]


@pytest.mark.parametrize(
    ("f", "values"),
    [
        (Bump(1, 2), np.exp(-((X - 1) ** 2).sum(axis=1) / 8)),
        (Step(0.5, 0.25), 1 / (1 + np.exp(2 - 4 * FIRST))),
        (Step(0.5, 0.25, "down"), 1 - 1 / (1 + np.exp(2 - 4 * FIRST))),
        (Ramp(-0.5), np.maximum(0, FIRST + 0.5)),
        (Wave(2, 0.5), np.sin(np.pi * FIRST)),
    ],
)
def test_multiplies_both_sides_by_f(f, values):
    kernel = Modulated(RBF(0.8) + 1, f)
    expected = np.diag(values) @ (RBF(0.8)(X) + 1) @ np.diag(values)
    np.testing.assert_allclose(kernel(X), expected, atol=1e-13)
    np.testing.assert_allclose(kernel(X[:4], X), expected[:4], atol=1e-13)
    np.testing.assert_allclose(kernel.diag(X), np.diag(expected), atol=1e-13)
    assert Spectrum(kernel(X)).is_psd
    assert parse(repr(kernel)) == kernel


@pytest.mark.parametrize("scale", [0.4, 1, 3])
def test_rbf_follows_from_the_linear_kernel(scale):
    derived = Modulated(Exp(Linear() / scale**2), Bump(width=scale))
    np.testing.assert_allclose(derived(X), RBF(scale)(X), rtol=1e-12)


def test_a_modulated_constant_has_the_single_feature_f():
    assert Spectrum(Modulated(Constant(), Wave())(X)).rank == 1


def test_a_python_function_is_refused_with_the_choices():
    with pytest.raises(KernelError, match="Bump"):
        Modulated(RBF(), np.sin)
