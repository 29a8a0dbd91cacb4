"""Embeddings and clusters from a Gram matrix, against scikit-learn on the features themselves."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_swiss_roll
from sklearn.decomposition import KernelPCA
from sklearn.manifold import LocallyLinearEmbedding
from sklearn.metrics import adjusted_rand_score

from kernels import RBF, FeatureSpace, KernelError, Linear, kernel_kmeans, kernel_pca, lle


def cloud(size=40):
    return np.random.default_rng(1).standard_normal((size, 3)) * [3, 2, 0.5]


@pytest.mark.parametrize("given", [False, True])
def test_distances_are_those_between_the_features(given):
    X = cloud()
    space = FeatureSpace(np.eye(len(X)), cdist(X, X)) if given else FeatureSpace(Linear()(X))
    np.testing.assert_allclose(space.diameter * np.sqrt(space.squared), cdist(X, X), atol=1e-10)


@pytest.mark.parametrize("size", [150, 700])
def test_lle_with_a_linear_kernel_is_scikit_learns(size):
    X = make_swiss_roll(size, random_state=0)[0]
    theirs = LocallyLinearEmbedding(n_neighbors=12, eigen_solver="dense").fit_transform(X)
    points, groups = lle(Linear()(X), 12)
    np.testing.assert_allclose(np.abs(points), np.abs(theirs), atol=1e-4)
    assert groups == 1


def test_lle_gives_duplicates_one_point():
    X = cloud()
    points = lle(Linear()(np.vstack([X, X[:3]])), 8).points
    np.testing.assert_array_equal(points[40:], points[:3])
    np.testing.assert_allclose(np.abs(points[:40]), np.abs(lle(Linear()(X), 8).points), atol=1e-8)


@pytest.mark.parametrize("size", [40, 600])
def test_kernel_pca_is_scikit_learns(size):
    gram = RBF(3, variance=7)(cloud(size))
    theirs = KernelPCA(4, kernel="precomputed", eigen_solver="dense").fit_transform(gram)
    np.testing.assert_allclose(np.abs(kernel_pca(gram, 4)), np.abs(theirs), atol=1e-7)


def test_kernel_pca_pads_with_zeros():
    assert kernel_pca([[2]], 3).tolist() == [[0, 0, 0]]


def test_kernel_kmeans_with_a_linear_kernel_is_lloyds():
    X, start = cloud(90), np.arange(90) % 4
    means = [X[start == cluster].mean(axis=0) for cluster in range(4)]
    theirs = KMeans(4, init=means, n_init=1, tol=0).fit_predict(X)
    np.testing.assert_array_equal(kernel_kmeans(Linear()(X), start), theirs)


def test_kernel_kmeans_finds_a_given_number_of_groups():
    truth = np.arange(60) % 3
    assert adjusted_rand_score(truth, kernel_kmeans(RBF(20)(cloud(60) + 30 * truth[:, None]), 3)) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lle(np.ones((2, 3))), "square"),
        (lambda: lle(np.eye(9), 0), "neighbours must be a whole number"),
        (lambda: kernel_pca([[np.nan]]), "NaN"),
        (lambda: kernel_pca(np.eye(3), 1.5), "dimensions must be a whole number"),
        (lambda: kernel_kmeans(np.eye(3), 4), "up to 3"),
        (lambda: kernel_kmeans(np.eye(3), [0, 1]), "each of the 3 items"),
        (lambda: FeatureSpace(np.eye(3), np.eye(2)), "shape of gram"),
    ],
)
def test_bad_input_is_refused_with_the_reason(call, message):
    with pytest.raises(KernelError, match=message):
        call()
