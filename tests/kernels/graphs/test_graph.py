import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.linalg import block_diag

import kernels
from kernels import Graph, KernelError, RandomWalkKernel
from tests.support.graphs import mixed

FAMILIES = [getattr(kernels, name) for name in kernels.graphs.__all__ if name != "Graph"]


@pytest.mark.parametrize("family", FAMILIES)
def test_numbering_the_vertices_differently_changes_nothing(family):
    graphs, kernel = mixed(), family(RandomWalkKernel()) if family is kernels.OnAttributes else family()
    backwards = [
        Graph(
            g.adjacency[::-1, ::-1],
            g.labels[::-1],
            {(len(g) - 1 - i, len(g) - 1 - j): label for (i, j), label in g.edge_labels.items()},
        )
        for g in graphs
    ]
    if kernel.kind == "graphs":
        assert_allclose(kernel(graphs, backwards), kernel(graphs), atol=1e-12)
    else:
        for graph, other in zip(graphs, backwards, strict=True):
            assert_allclose(kernel(other)[::-1, ::-1], kernel(graph), atol=1e-12)


def test_every_spelling_of_an_adjacency_matrix():
    W = np.array([[0, 1, 1], [1, 0, 0], [1, 0, 0]])
    gram = RandomWalkKernel()([W, W.tolist(), W > 0, sparse.csr_array(W), Graph(W)])
    assert_allclose(gram, RandomWalkKernel()(np.array([W]))[0, 0])


def test_a_graph_keeps_its_own_copy():
    W = np.ones((2, 2))
    graph = Graph(W)
    W[0, 0] = 5
    assert graph.adjacency[0, 0] == 1
    assert not graph.adjacency.flags.writeable


def test_unlabelled_vertices_are_labelled_by_degree():
    assert Graph([[0, 2, 3], [2, 0, 0], [3, 0, 0]]).labels == ("degree 2", "degree 1", "degree 1")


def test_edge_labels_that_differ_by_direction_make_a_graph_directed():
    assert not Graph(1 - np.eye(2), edge_labels={(0, 1): "x"}).directed
    assert Graph(1 - np.eye(2), edge_labels={(0, 1): "x", (1, 0): "y"}).directed


def test_spectral_radius_of_chained_cycles_is_exact():
    W = block_diag(*[np.roll(np.eye(3), 1, axis=1)] * 8) + np.eye(24, k=3)
    order = np.random.default_rng(0).permutation(24)
    assert Graph(W[np.ix_(order, order)]).spectral_radius == pytest.approx(1, abs=1e-13)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (np.eye(3), "Put it in a list"),
        ([], "one or more graphs"),
        (np.array(3.0), "one or more graphs"),
        ([np.eye(2), np.ones((2, 3))], r"X\[1\]: adjacency must be square"),
        ([[[0, -1], [1, 0]]], r"adjacency\[0, 1\] is -1"),
        ([[[np.nan]]], "NaN"),
        (["a-b"], "real numbers"),
        ([sparse.eye_array(10**6)], "up to 10,000 vertices"),
    ],
)
def test_bad_inputs_are_named(inputs, message):
    with pytest.raises(KernelError, match=message):
        RandomWalkKernel()(inputs)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"labels": ["a"]}, "labels must be 2"),
        ({"labels": [[1], [2]]}, "labels must be 2"),
        ({"labels": [1, np.nan]}, "labels must be 2"),
        ({"edge_labels": {(0, 0): "x"}}, "not an edge"),
        ({"edge_labels": ["x"]}, "edge_labels must map"),
    ],
)
def test_bad_labels_are_named(given, message):
    with pytest.raises(KernelError, match=message):
        Graph(1 - np.eye(2), **given)
