from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

from kernels import Graph, KernelError, MarginalizedKernel, Normalized, NStepWalkKernel, RandomWalkKernel
from tests.support.graphs import mixed, pairwise, random_graph, undirected

LABELS = ["none", "vertices", "edges", "both"]


def limit(graphs):
    return 1 / max(np.abs(np.linalg.eigvals(graph.adjacency)).max() for graph in graphs) ** 2


def kronecker(a, b, labels, step=lambda graph: graph.adjacency):
    """The product's weights and which of its vertices exist, entry by entry."""
    pairs = [(i, j) for i in range(len(a)) for j in range(len(b))]
    kept = np.array([labels in ("none", "edges") or a.labels[i] == b.labels[j] for i, j in pairs], float)
    W = np.kron(step(a), step(b)) * np.outer(kept, kept)
    if labels in ("edges", "both"):
        W *= [[a.edge_labels.get((i, k)) == b.edge_labels.get((j, l)) for k, l in pairs] for i, j in pairs]
    return W, kept


def spelled(graph, steps, first, step, last):
    """Every walk, one at a time: the total worth of each label sequence."""
    totals, walks = Counter(), [((graph.labels[i],), i, first) for i in range(len(graph))]
    for _ in range(steps + 1):
        for word, end, worth in walks:
            totals[word] += worth * last(end)
        walks = [
            ((*word, graph.edge_labels.get((i, j)), graph.labels[j]), j, worth * step(i, j))
            for word, i, worth in walks
            for j in np.flatnonzero(graph.adjacency[i]).tolist()
        ]
    return totals


def dot(a, b):
    return sum(value * b[word] for word, value in a.items())


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("share", [0, 0.3, 0.95, 0.99999])
@pytest.mark.parametrize("collection", [undirected, mixed])
def test_random_walk_is_the_inverse_on_the_product_graph(collection, share, labels):
    graphs = collection()
    weight = share * limit(graphs)

    def brute(a, b):
        W, kept = kronecker(a, b, labels)
        return kept @ np.linalg.solve(np.eye(len(W)) - weight * W, kept)

    kernel, expected = RandomWalkKernel(weight, labels), pairwise(brute, graphs)
    assert_allclose(kernel(graphs), expected, rtol=1e-9)
    assert_allclose(kernel(graphs[:3], graphs[1:]), expected[:3, 1:], rtol=1e-9)
    assert_allclose(kernel.diag(graphs), np.diag(expected), rtol=1e-9)


@pytest.mark.parametrize("labels", ["none", "both"])
def test_directed_cycles_at_the_limit(labels):
    cycles = [Graph(np.roll(np.eye(size), 1, axis=1), "a" * size) for size in (3, 4)]
    assert_allclose(RandomWalkKernel(0.99999, labels)(cycles), np.outer([3, 4], [3, 4]) * 1e5, rtol=1e-9)


@pytest.mark.parametrize("labels", ["none", "vertices"])
def test_graphs_without_cycles_take_any_weight(labels):
    chain = Graph(np.eye(3, k=1), "aaa")
    assert RandomWalkKernel(10, labels)([chain])[0, 0] == pytest.approx(9 + 10 * 4 + 100)
    triangle = Graph(1 - np.eye(3), "aaa")
    assert RandomWalkKernel(10, labels)([chain], [triangle])[0, 0] == pytest.approx(9 + 10 * 12 + 100 * 12)


def test_large_collections_are_cut_into_tiles_without_a_seam():
    graphs = [random_graph(seed, 4 + seed % 23, density=0.15) for seed in range(60)]
    kernel = RandomWalkKernel(0.8 * limit(graphs), "both")
    gram = kernel(graphs)
    for i, j in np.random.default_rng(0).integers(60, size=(25, 2)):
        assert gram[i, j] == pytest.approx(kernel([graphs[i]], [graphs[j]])[0, 0], rel=1e-10)


def test_weight_past_the_limit_is_refused_with_the_limit():
    graphs = [np.zeros((2, 2)), 1 - np.eye(5)]
    assert np.linalg.inv(np.eye(25) - 0.5 * np.kron(graphs[1], graphs[1])).sum() < 0
    for weight in (1 / 16, 0.5):
        with pytest.raises(KernelError, match=r"weight must be below 0\.0625"):
            RandomWalkKernel(weight)(graphs)


def test_slider_ends_just_under_the_limit_of_the_whole_collection():
    graphs = mixed()
    _, top = Normalized(RandomWalkKernel()).slider_ranges(graphs)["kernel.weight"]
    assert 0.98 * limit(graphs) < top < limit(graphs)


def test_only_the_pairs_asked_for_need_to_converge():
    dense, edge = 1 - np.eye(5), 1 - np.eye(2)
    assert RandomWalkKernel(0.2)([dense], [edge])[0, 0] == pytest.approx(10 / (1 - 0.2 * 4))


def test_n_steps_count_the_walks_that_spell_the_same():
    graphs = mixed()
    counts = [spelled(g, 3, 1, lambda i, j, g=g: 0.7 * g.adjacency[i, j], lambda _: 1) for g in graphs]
    assert_allclose(NStepWalkKernel(3, 0.49, "both")(graphs), pairwise(dot, counts))


@pytest.mark.parametrize("labels", LABELS)
def test_n_steps_tend_to_the_random_walk(labels):
    graphs = mixed()
    weight = 0.5 * limit(graphs)
    assert_allclose(NStepWalkKernel(60, weight, labels)(graphs), RandomWalkKernel(weight, labels)(graphs))


def test_one_label_everywhere_is_no_label():
    graphs = [Graph(graph.adjacency, "x" * len(graph)) for graph in mixed()]
    assert_allclose(NStepWalkKernel(5, 2, "both")(graphs), NStepWalkKernel(5, 2)(graphs))


def test_marginalised_is_the_chance_that_two_walks_spell_the_same():
    graphs, stop = mixed(), 0.85

    def chances(graph):
        W, degrees = graph.adjacency, graph.adjacency.sum(axis=1)
        step, last = lambda i, j: (1 - stop) * W[i, j] / degrees[i], lambda i: stop if degrees[i] else 1
        return spelled(graph, 5, 1 / len(graph), step, last)

    distributions = [chances(graph) for graph in graphs]
    assert_allclose([sum(p.values()) for p in distributions], 1, atol=1e-4)
    assert_allclose(MarginalizedKernel(stop)(graphs), pairwise(dot, distributions), atol=1e-9)


@pytest.mark.parametrize("stop", [1, 0.2, 1e-3])
@pytest.mark.parametrize("collection", [undirected, mixed])
def test_marginalised_is_the_random_walk_with_probabilities(collection, stop):
    def step(graph):
        return (1 - stop) * graph.adjacency / graph.adjacency.sum(axis=1, keepdims=True).clip(min=1e-9)

    def brute(a, b):
        W, kept = kronecker(a, b, "vertices", step)
        ends = np.kron(*(np.where(graph.adjacency.any(axis=1), stop, 1) for graph in (a, b)))
        return kept @ np.linalg.solve(np.eye(len(W)) - W, kept * ends) / len(W)

    graphs = collection()
    assert_allclose(MarginalizedKernel(stop, "vertices")(graphs), pairwise(brute, graphs), rtol=1e-9)


def test_explosive_sizes_are_refused():
    graphs = [Graph(1 - np.eye(300))] * 200
    with pytest.raises(KernelError, match="past the limit"):
        NStepWalkKernel(1000, 1e-5, "vertices")(graphs)
    with pytest.raises(KernelError, match="too large for floating point"):
        NStepWalkKernel(1000)(graphs[:2])
