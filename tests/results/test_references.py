"""Our quick scores, cuts and t-SNE, beside those of scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn import manifold, metrics

from kernels import FeatureSpace, Linear, lle
from kernels.analysis.kmeans import ward_clusters
from kernelscope.results.clustering import _members, _silhouette
from kernelscope.results.scores import adjusted_rand, trustworthiness
from kernelscope.results.tsne import tsne


def cloud(size):
    rng = np.random.default_rng(size)
    return rng.standard_normal((size, 5)) + 3 * np.eye(5)[rng.integers(5, size=size)]


@pytest.mark.parametrize("size", [5, 12, 150])
def test_trustworthiness(size):
    X = cloud(size)
    expected = manifold.trustworthiness(X, X[:, :2], n_neighbors=min(5, (size - 1) // 2))
    assert trustworthiness(squareform(pdist(X)), X[:, :2]) == pytest.approx(expected, abs=1e-12)


def test_a_picture_of_items_that_are_all_equally_far_apart_is_trusted_as_by_chance():
    for points in (cloud(100)[:, :2], np.zeros((100, 2))):
        assert trustworthiness(1 - np.eye(100), points) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("count", [2, 7, 25])
def test_silhouette_and_adjusted_rand(count):
    distances, rng = squareform(pdist(cloud(30))), np.random.default_rng(0)
    clusters = rng.permutation(30) % count
    expected = metrics.silhouette_score(distances, clusters, metric="precomputed")
    assert _silhouette(_members(clusters).T @ distances, clusters) == pytest.approx(expected)
    for other in (clusters, clusters // 2, rng.integers(4, size=30), np.zeros(30, int), np.arange(30)):
        assert adjusted_rand(clusters, other) == pytest.approx(metrics.adjusted_rand_score(clusters, other))


@pytest.mark.parametrize("X", [cloud(40), np.arange(16.0)[:, None], np.eye(6), np.eye(3).repeat(4, axis=0)])
@pytest.mark.parametrize("most", [3, 20])
def test_wards_cuts_with_and_without_ties(X, most):
    counts, tree = list(range(1, most + 1)), linkage(pdist(X), "ward")
    for count, found in zip(counts, ward_clusters(squareform(pdist(X)), counts), strict=True):
        expected = fcluster(tree, count, "maxclust")
        np.testing.assert_array_equal(found[:, None] == found, expected[:, None] == expected)
        assert set(found) == set(range(expected.max()))


@pytest.mark.parametrize("size", [60, 300])
def test_tsne_keeps_neighbours_as_well(size):
    X = cloud(size)
    theirs = manifold.TSNE(perplexity=10, max_iter=500, random_state=0).fit_transform(X)
    ours = tsne(FeatureSpace(X @ X.T), 10)
    assert manifold.trustworthiness(X, ours) > manifold.trustworthiness(X, theirs) - 0.01


def test_lle_finds_both_of_two_equal_eigenvalues():
    turns = np.linspace(0, 2 * np.pi, 300, endpoint=False)
    radii = np.hypot(*lle(Linear()(np.column_stack([np.cos(turns), np.sin(turns)])), 6).points.T)
    assert radii.std() < 1e-6 * radii.mean()
