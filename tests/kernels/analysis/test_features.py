"""Random Fourier and Nyström features, against the kernel and against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.kernel_approximation import Nystroem

from kernels import RBF, KernelError, Linear, NGramKernel, fourier_features, nystrom_features, parse

X = np.random.default_rng(0).uniform(-1.5, 1.5, (12, 2))


@pytest.mark.parametrize(
    "text",
    [
        "RBF([0.7, inf], variance=3)",
        "Matern(0.5)",
        "RationalQuadratic(0.5, alpha=0.2)",
        "Mahalanobis([[1, 0.85], [0.85, 2]])",
        "Periodic(2, [0.7, 2])",
        "Cosine(3)",
        "SpectralMixture()",
        "2 * RBF(2) * Cosine(1.5) + OnColumns(Matern(), [1]) + 0.5 + WhiteNoise()",
        "Exp(Rescaled(RBF(), [1], [0.5, 2]))",
        "GaussianOf(Cosine(2) + WhiteNoise(0.2), gamma=0.8)",
        "PolynomialOf(Matern(), [1]) + Matern(2.5) ** 2",
    ],
)
def test_fourier_features_average_to_the_kernel(text):
    kernel, count = parse(text), 40_000
    first, rest = (fourier_features(kernel, part, count, seed=3) for part in (X[:5], X[5:]))
    variance = kernel(X, X)[0, 0]
    assert_allclose(first @ rest.T, kernel(X[:5], X[5:]), atol=4.5 * variance / np.sqrt(count))


@pytest.mark.parametrize("count", [10, 1000])
def test_their_error_is_that_of_a_mean_of_independent_draws(count):
    """One feature's product has the variance 1 + k(2d)/2 − k(d)²."""
    gram = RBF()(X)
    draws = [fourier_features(RBF(), X, count, seed) for seed in range(150)]
    square = np.mean([np.square(each @ each.T - gram) for each in draws])
    assert square * count == pytest.approx(np.mean(1 + RBF()(2 * X) / 2 - gram**2), rel=0.1)


@pytest.mark.parametrize(
    ("kernel", "count", "message"),
    [
        (Linear(), 5, "Linear has no known spectral density"),
        (NGramKernel(), 5, "a kernel on vectors"),
        (RBF([1, 2, 3]), 5, "3 coordinates"),
        (RBF(), 0, "count must be a whole number"),
        (RBF(1e-320), 5, "too wide"),
    ],
)
def test_what_has_no_fourier_features_is_refused(kernel, count, message):
    with pytest.raises(KernelError, match=message):
        fourier_features(kernel, X, count)


def test_nystrom_features_are_scikit_learns():
    peer = Nystroem(gamma=0.5, n_components=5, random_state=0).fit(X)
    assert_allclose(nystrom_features(RBF(), X, peer.components_), peer.transform(X), atol=1e-10)


def test_nystrom_features_are_exact_at_landmarks_which_may_repeat():
    texts, kernel = ["banana", "bandana", "cabana", "canal"], NGramKernel()
    features = nystrom_features(kernel, texts, ["banana", "canal", "banana"])
    assert_allclose((features @ features.T)[[0, 3]], kernel(texts)[[0, 3]], atol=1e-10)
    assert np.linalg.eigvalsh(kernel(texts) - features @ features.T)[0] > -1e-10
