import numpy as np
import pytest
from scipy.spatial import procrustes
from scipy.spatial.distance import cdist, pdist
from sklearn.manifold import LocallyLinearEmbedding
from sklearn.metrics import adjusted_rand_score

from kernels import FeatureSpace
from kernelscope.errors import InputError
from kernelscope.results import analyse, neighbour_accuracy
from kernelscope.results.scores import precision
from kernelscope.results.tiling import grid_for, tile


def linear(X):
    return FeatureSpace(X @ X.T)


def rbf(X, length):
    return FeatureSpace(np.exp(-cdist(X, X, "sqeuclidean") / (2 * length**2)))


def blobs(count, each=15, seed=0):
    rng = np.random.default_rng(seed)
    truth = np.repeat(np.arange(count), each)
    return 20 * np.eye(count + 2)[truth] + rng.standard_normal((len(truth), count + 2)), truth


def cloud(size=40):
    return np.random.default_rng(1).standard_normal((size, 3)) * [3, 2, 0.5]


def test_lle_on_the_rows_of_the_gram_matrix_is_another_method():
    X = cloud(80)
    on_rows = LocallyLinearEmbedding(n_neighbors=10).fit_transform(X @ X.T)
    assert procrustes(analyse(linear(X), neighbours=10).points, on_rows)[2] > 1e-3


def test_tsne_keeps_neighbours_and_is_repeatable():
    first, second = (analyse(linear(blobs(4)[0]), method="tsne") for _ in range(2))
    assert first.trustworthiness > 0.95
    np.testing.assert_array_equal(first.points, second.points)


def test_disconnected_groups_are_spread_out_and_apart():
    X, truth = blobs(4)
    result = analyse(linear(X), neighbours=8)
    assert "4 disconnected groups" in result.notes[0]
    for group in range(4):
        assert np.linalg.svd(np.cov(result.points[truth == group].T))[1].min() > 1e-3
    assert neighbour_accuracy(linear(result.points), truth.astype(str)) == 1


def test_a_stray_item_between_closed_groups_does_not_collapse_them():
    X, truth = blobs(2)
    result = analyse(linear(np.vstack([X, X.mean(axis=0)])), neighbours=8)
    assert min(pdist(result.points[:-1][truth == group]).mean() for group in (0, 1)) > 0.1


def test_duplicates_share_a_point_and_leave_the_picture_alone():
    X = cloud()
    result = analyse(linear(np.vstack([X, np.tile(X[3], (20, 1))])), neighbours=8)
    assert "40 different items among the 60" in result.notes[0]
    assert np.ptp(result.points[[3, *range(40, 60)]], axis=0).max() == 0
    assert procrustes(result.points[:40], analyse(linear(X), neighbours=8).points)[2] < 1e-12
    assert result.space.neighbours(40, 20).tolist() == [3, *range(41, 60)]


def test_given_distances_are_used_when_the_gram_matrix_is_the_identity():
    X, truth = blobs(3)
    distances = cdist(X, X, "cityblock")
    distances[0, -1] = distances[-1, 0] = np.inf
    result = analyse(FeatureSpace(np.eye(len(X)), distances), truth.astype(str), clusters=3)
    assert result.scores.nearest_neighbour == result.scores.adjusted_rand == 1


@pytest.mark.parametrize("method", ["lle", "pca"])
def test_the_picture_does_not_flip_between_steps(method):
    previous = analyse(rbf(cloud(), 3), method=method, neighbours=12)
    for length in np.geomspace(3, 6, 40):
        result = analyse(rbf(cloud(), length), method=method, neighbours=12, previous=previous)
        assert np.sqrt(np.mean((result.points - previous.points) ** 2)) < 0.15
        previous = result


def test_clusters_keep_their_numbers_between_steps():
    X, _ = blobs(3)
    before = analyse(linear(X), clusters=3)
    X[0] = X[-1] + 0.1
    after = analyse(linear(X), clusters=3, previous=before)
    np.testing.assert_array_equal(after.clusters[1:], before.clusters[1:])


@pytest.mark.parametrize("count", [2, 3, 7, 12, 18])
def test_the_automatic_count_finds_separate_groups(count):
    X, truth = blobs(count, each=8, seed=count)
    assert adjusted_rand_score(truth, analyse(linear(X)).clusters) == 1


@pytest.mark.parametrize("dimensions", [1, 2, 3, 10])
def test_items_that_shade_into_one_another_get_few_clusters(dimensions):
    X = np.random.default_rng(dimensions).random((200, dimensions))
    assert analyse(linear(X), method="pca").cluster_count <= 10


@pytest.mark.parametrize("method", ["lle", "pca", "tsne"])
@pytest.mark.parametrize("size", [1, 2, 3, 5, 6, 30])
def test_degenerate_gram_matrices_give_finite_pictures(size, method):
    line = np.arange(size)[:, None] * 1e100
    for gram in (np.eye(size), np.ones((size, size)), np.zeros((size, size)), line @ line.T):
        for clusters in (None, 1, 50):
            result = analyse(FeatureSpace(gram), method=method, clusters=clusters, neighbours=clusters and 2)
            assert result.points.shape == (size, 2) and np.isfinite(result.points).all()
            assert set(result.clusters) == set(range(result.cluster_count))
            assert size >= 5 or any("at least 5" in note for note in result.notes)


@pytest.mark.parametrize("bad", [{"method": "umap"}, {"neighbours": 1}, {"clusters": 0}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError, match="must be"):
        analyse(linear(cloud()), **bad)


def test_scores_by_hand():
    X = np.array([[0.0], [1], [10], [11], [12.5], [0.4]])
    labels = ["a", "a", "b", "b", "a", ""]
    scores = analyse(linear(X), labels, clusters=2).scores
    assert scores.classes == ("a", "b")
    assert scores.confusion.tolist() == [[2, 1], [0, 2]]
    assert (scores.nearest_neighbour, scores.chance) == (0.8, 0.4)
    assert neighbour_accuracy(linear(X), labels, groups=[0, 0, 1, 1, 2, 3]) == 0
    assert analyse(linear(X), ["a"] * 6).scores is None


def test_precision_by_hand():
    X = np.array([[0.0], [1], [10], [11], [12.5], [50]])
    assert precision(linear(X), list("aabbac")) == pytest.approx((0.5 + 0.5 + 1 + 1 + 0) / 5)


@pytest.mark.parametrize("size", [5, 60, 480])
def test_thumbnails_never_share_a_cell(size):
    points = np.repeat(cloud(size // 5)[:, :2], 5, axis=0)
    columns, rows = grid_for(size, 1.2)
    _, shown, centres = tile(points, columns, rows, np.arange(size) % 3)
    assert pdist(centres, "chebyshev").min() >= 1
    assert (centres > 0).all() and (centres < [columns, rows]).all()
    assert len(shown) == size or size == 480
