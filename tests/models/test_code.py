import runpy

import numpy as np
import pytest

from kernels import GaussianProcess, parse
from kernelscope.models.code import NoEquivalent, kernels_code, sklearn_code

SHARED = [
    ("RBF(0.7, variance=2) + RBF(9) * Periodic(1.3, 0.8) + RationalQuadratic(0.5, 2) + WhiteNoise(0.1)", 1),
    ("RBF([0.5, inf, 2]) + Matern(2.5, [1, 2, 3], variance=3) + WhiteNoise(0.1)", 3),
    ("Matern(0.8) * Matern(inf, 2) + Mahalanobis(length_scale=2) + WhiteNoise(0.1)", 2),
    ("0.3 * (Linear() + 2) * Polynomial(3, 0.5, variance=0.1) + 0 * RBF() + WhiteNoise(0.1)", 2),
    ("(RBF(variance=2) + Polynomial(1, 0)) ** 2 + PolynomialOf(2 * RBF(), [0, 1, 0.5]) + WhiteNoise(0.1)", 1),
]
OURS_ALONE = [
    ("Cosine(2) + WhiteNoise()", 1, "Cosine"),
    ("Modulated(Exp(RBF()), Step(at=1))", 1, "Modulated"),
    ("Periodic()", 2, "several inputs"),
    ("RationalQuadratic([1, 2])", 2, "one length scale"),
    ("Linear([[2, 1], [1, 2]])", 2, "matrix"),
    ("Matern(40)", 1, "overflows"),
]


def run(source, tmp_path):
    (path := tmp_path / "exported.py").write_text(source, encoding="utf-8")
    return runpy.run_path(str(path))


def data(columns):
    rng = np.random.default_rng(0)
    return rng.normal(size=(12, columns)), 5 + rng.normal(size=12)


@pytest.mark.parametrize(("text", "columns"), [case[:2] for case in SHARED + OURS_ALONE])
def test_the_code_for_kernels_runs_and_gives_the_same_kernel(text, columns, tmp_path):
    kernel, (X, y) = parse(text), data(columns)
    script = run(kernels_code(kernel, ["'x'"] * columns, 5.0), tmp_path)
    np.testing.assert_array_equal(script["kernel"](X), kernel(X))
    assert script["fit"](X, y).log_likelihood == GaussianProcess(kernel, X, y, 5).log_likelihood


@pytest.mark.parametrize(("text", "columns"), SHARED)
def test_the_code_for_scikit_learn_gives_the_same_gram_matrix_and_fit(text, columns, tmp_path):
    kernel, (X, y) = parse(text), data(columns)
    script = run(sklearn_code(kernel, ["'x'"] * columns, 5.0), tmp_path)
    np.testing.assert_allclose(script["kernel"](X), kernel(X), rtol=1e-10, atol=1e-12)
    expected = GaussianProcess(kernel, X, y, 5).predict(X / 2).mean
    np.testing.assert_allclose(script["fit"](X, y).predict(X / 2) + 5, expected, atol=1e-8)


@pytest.mark.parametrize(("text", "columns", "reason"), OURS_ALONE)
def test_a_kernel_with_no_equivalent_says_why(text, columns, reason):
    with pytest.raises(NoEquivalent, match=reason):
        sklearn_code(parse(text), ["'x'"] * columns, 0.0)
