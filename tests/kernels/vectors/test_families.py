import math
from decimal import Decimal

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.gaussian_process import kernels as peer

from kernels import (
    RBF,
    Cosine,
    Exp,
    KernelError,
    Linear,
    Mahalanobis,
    Matern,
    Modulated,
    Periodic,
    Polynomial,
    RationalQuadratic,
    Spectrum,
    WhiteNoise,
)
from kernels.vectors.points import dimension

RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(30, 3)), RNG.normal(size=(7, 3))
ROOT = RNG.normal(size=(3, 3))
STATIONARY = [
    RBF(0.7),
    RBF([1, 2, math.inf]),
    Matern(0.8),
    RationalQuadratic(),
    Mahalanobis(ROOT @ ROOT.T),
    Periodic(1.3),
    Cosine(0.7),
]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (RBF(0.7, variance=3), 3 * peer.RBF(0.7)),
        (RBF([0.5, 2, 9]), peer.RBF([0.5, 2, 9])),
        *(
            (Matern(nu, [0.5, 2, 9]), peer.Matern([0.5, 2, 9], nu=nu))
            for nu in (0.5, 1.5, 2.5, 3.2, math.inf)
        ),
        (RationalQuadratic(0.8, alpha=0.3), peer.RationalQuadratic(0.8, alpha=0.3)),
        (Linear(), peer.DotProduct(0)),
        (Polynomial(3, offset=4), peer.DotProduct(2) ** 3),
        (WhiteNoise(0.2), peer.WhiteKernel(0.2)),
    ],
    ids=repr,
)
def test_matches_scikit_learn(ours, theirs):
    np.testing.assert_allclose(ours(X), theirs(X), rtol=1e-11, atol=1e-14)
    np.testing.assert_allclose(ours(X, Y), theirs(X, Y), rtol=1e-11, atol=1e-14)
    np.testing.assert_allclose(ours.diag(X), theirs.diag(X), rtol=1e-11)


def test_periodic_on_a_line_matches_scikit_learn():
    np.testing.assert_allclose(
        Periodic(1.3, 0.6)(X[:, 0]), peer.ExpSineSquared(0.6, 1.3)(X[:, :1]), rtol=1e-12
    )


def test_repeating_kernels_work_by_coordinate_because_the_euclidean_forms_are_not_psd():
    gaps, distances = X[:, None] - X, cdist(X, X)
    by_coordinate = {
        Periodic(2, [1, 2, 3]): np.exp(-2 * (np.sin(np.pi * gaps / 2) ** 2 / [1, 4, 9]).sum(axis=2)),
        Cosine(2): np.cos(np.pi * gaps).prod(axis=2),
    }
    for kernel, expected in by_coordinate.items():
        np.testing.assert_allclose(kernel(X), expected, atol=1e-14)
        assert Spectrum(kernel(X)).is_psd
    assert not Spectrum(np.exp(-2 * np.sin(np.pi * distances / 2) ** 2)).is_psd
    assert not Spectrum(np.cos(np.pi * distances)).is_psd


def test_matrix_parameters_follow_their_formulas():
    matrix = ROOT @ ROOT.T
    distances = cdist(X, Y, "mahalanobis", VI=np.linalg.inv(matrix))
    np.testing.assert_allclose(Mahalanobis(matrix, 2)(X, Y), np.exp(-(distances**2) / 8), atol=1e-12)
    np.testing.assert_allclose(Linear(matrix)(X, Y), Linear()(X @ ROOT, Y @ ROOT), atol=1e-12)
    np.testing.assert_allclose(Linear(matrix).diag(X), ((X @ ROOT) ** 2).sum(axis=1))


@pytest.mark.parametrize("family", [RBF, Matern, RationalQuadratic, Periodic])
def test_an_infinite_length_scale_ignores_its_coordinate(family):
    np.testing.assert_allclose(
        family(length_scale=[2, math.inf, 1])(X), family(length_scale=[2, 1])(X[:, ::2])
    )
    assert (family(length_scale=math.inf)(X) == 1).all()


@pytest.mark.parametrize("kernel", STATIONARY, ids=lambda kernel: type(kernel).__name__)
def test_points_far_from_the_origin_keep_their_distances(kernel):
    near = np.round(X * 1024) / 1024  # so that the shift itself is exact
    np.testing.assert_allclose(kernel(near + 2.0**31), kernel(near), atol=1e-12)


@pytest.mark.parametrize("family", [RBF, Matern, RationalQuadratic, Periodic])
def test_a_tiny_length_scale_gives_the_identity(family):
    np.testing.assert_array_equal(family(length_scale=1e-200)(X), np.eye(len(X)))


def half_integer_matern(order, r):
    """The finite sum for ν = order + ½, in decimals, which do not overflow."""
    z, f = Decimal(2 * order + 1).sqrt() * Decimal(r), math.factorial
    terms = (
        Decimal(f(order + i) // (f(i) * f(order - i))) * (2 * z) ** (order - i) for i in range(order + 1)
    )
    return float((-z).exp() * f(order) / f(2 * order) * sum(terms))


@pytest.mark.parametrize("order", [0, 1, 2, 3, 10, 24, 25, 60, 400])
def test_matern_is_exact_from_touching_to_distant_points_at_any_order(order):
    distances = np.concatenate([[1e-150, 1e-30], np.geomspace(1e-12, 25, 60), [1e5]])
    expected = [half_integer_matern(order, r) for r in distances]
    np.testing.assert_allclose(Matern(order + 0.5)([0], distances)[0], expected, rtol=2e-12, atol=1e-300)


def test_matern_runs_from_ornstein_uhlenbeck_to_rbf():
    np.testing.assert_allclose(Matern(0.5 + 1e-12)(X), np.exp(-cdist(X, X)), atol=1e-11)
    for nu in (10, 1e3, 1e6, 1e12):
        assert np.abs(Matern(nu)(X) - RBF()(X)).max() < 0.25 / nu


def test_white_noise_belongs_to_observations_and_not_to_places():
    np.testing.assert_array_equal(WhiteNoise(2)([1, 1]), 2 * np.eye(2))
    assert not WhiteNoise(2)([1, 1], np.array([1, 1])).any()
    np.testing.assert_allclose(Modulated(WhiteNoise() + 1)([0, 0]), [[2, 1], [1, 2]])


def test_dimension_looks_inside_combinations():
    assert dimension(RBF() + Linear()) is None
    assert dimension(RBF() + 2 * Exp(Linear(np.eye(3)))) == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: RBF([1, 2])(X), "length_scale is for points with 2 coordinates"),
        (lambda: Linear(np.eye(2))(X), "A is for points with 2 coordinates"),
        (lambda: RBF()(X, Y[:, :2]), "same number of columns"),
        (lambda: RBF()([]), "at least one point"),
        (lambda: RBF()([0, math.nan]), "NaN"),
        (lambda: Linear([[1, 2], [2, 1]]), "eigenvalue -1"),
        (lambda: Mahalanobis([[1, 1], [1, 1]]), "invertible"),
        (lambda: Polynomial(offset=-1), "offset"),
        (lambda: Polynomial(1000)(100 * X), "too large"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(KernelError, match=message):
        call()
