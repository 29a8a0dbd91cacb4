"""A Python function as a kernel."""

import pickle

import numpy as np
import pandas as pd
import pytest

from kernels import (
    RBF,
    GaussianProcess,
    KernelError,
    Normalized,
    Real,
    Spectrum,
    WhiteNoise,
    declare,
    from_function,
    optimise,
    parse,
)

X = np.linspace(0, 6, 25)
Y = np.sin(X) + np.random.default_rng(0).normal(0, 0.1, 25)


def gaussian(x, y, width):
    return np.exp(-(x - y) @ (x - y) / 2 / width**2)


def gaussians(A, B, width):
    return np.exp(-((A - B.T) ** 2) / 2 / width**2)


@pytest.mark.parametrize(
    "kernel", [from_function(gaussian, width=2), from_function(gaussians, vectorized=True, width=2)]
)
def test_it_composes_and_fits_as_the_built_in_kernel_does(kernel):
    assert Normalized(2 * kernel**2)(X, X[:3]) == pytest.approx((RBF(2) ** 2)(X, X[:3]))
    found, expected = (
        GaussianProcess(each + WhiteNoise(0.1), X, Y).predict(X + 0.1) for each in (kernel, RBF(2))
    )
    assert np.array(found) == pytest.approx(np.array(expected))
    found, expected = (
        optimise(each + WhiteNoise(), X, Y, restarts=0).kernel for each in (1 * kernel, RBF(2))
    )
    assert found(X) == pytest.approx(expected(X), abs=1e-2)


def test_it_is_a_value_with_declared_parameters():
    kernel = from_function(gaussian, width=declare(Real("w", "Its reach.", above=0, span=(1, 3)), default=2))
    assert [(each.path, each.spec.span, each.value) for each in kernel.parameters()] == [("width", (1, 3), 2)]
    assert len({kernel, pickle.loads(pickle.dumps(kernel)), kernel.replace(width=2)}) == 1  # noqa: S301
    assert (
        from_function(gaussian, width=2)
        == from_function(gaussian, width=2)
        != from_function(gaussians, width=2)
    )
    with pytest.raises(KernelError, match="width must be a number above 0"):
        kernel.replace(width=0)


def test_other_inputs_arrive_as_they_are():
    assert from_function(lambda a, b: len(a & b))([{1, 2}, {2}]).tolist() == [[2, 1], [1, 1]]
    assert from_function(lambda a, b: a == b)(pd.Series(["1", "1.0"])).tolist() == [[1, 0], [0, 1]]
    rows = pd.DataFrame({"colour": ["red", "red", "blue"], "size": [1, 2, 3]})
    assert from_function(lambda a, b: (a[0] == b[0]) * a[1] * b[1])(rows)[0].tolist() == [1, 2, 0]


@pytest.mark.parametrize("kernel", [from_function(gaussian, width=1), RBF() + from_function(lambda x, y: 1)])
def test_it_is_never_built_from_text(kernel):
    with pytest.raises(KernelError, match="never built from text or a link"):
        parse(repr(kernel))


@pytest.mark.parametrize(
    "use", [lambda k: k(X), lambda k: k(X, X), lambda k: GaussianProcess(k + WhiteNoise(9), X, Y)]
)
def test_a_function_that_is_no_kernel_is_reported(use):
    with pytest.raises(KernelError, match="not symmetric"):
        use(from_function(lambda x, y: gaussian(x, y + 0.1, 1)))
    with pytest.warns(UserWarning, match="not PSD"):
        use(from_function(lambda x, y: abs(x - y) < 1))


@pytest.mark.filterwarnings("error")
def test_round_off_is_not_reported():
    single = from_function(lambda x, y: np.float32(gaussian(x, y, 3)))
    assert single(X) == pytest.approx(RBF(3)(X)) and Spectrum(from_function(min)(X)).is_psd


@pytest.mark.parametrize(
    ("function", "options", "words"),
    [
        ("min", {}, "takes a Python function"),
        (gaussian, {}, "missing a required argument: 'width'"),
        (gaussian, {"width": -1}, "declare"),
        (lambda x, y, diag: 1, {"diag": 1}, "Rename"),
        (lambda x, y: None, {}, "The result of"),
        (lambda x, y: np.nan, {}, "NaN"),
        (lambda x, y: [1, 2], {}, "one number"),
        (lambda A, B: A, {"vectorized": True}, r"shape \(25, 25\)"),
    ],
)
def test_a_mistake_is_named(function, options, words):
    with pytest.raises(KernelError, match=words):
        from_function(function, **options)(X)
