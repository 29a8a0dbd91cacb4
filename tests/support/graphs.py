"""Small graphs of every awkward sort, and slow references for them."""

import numpy as np

from kernels import Graph


def random_graph(seed, size, *, directed=False, weighted=False, density=0.5):
    rng = np.random.default_rng(seed)
    W = (rng.random((size, size)) < density) * (rng.uniform(0.3, 1.5, (size, size)) if weighted else 1.0)
    W = W * (1 - np.eye(size)) if directed else np.triu(W, 1) + np.triu(W, 1).T
    bonds = {(i, j): "-="[rng.integers(2)] for i, j in np.argwhere(W).tolist() if directed or i < j}
    return Graph(W, rng.choice(list("abc"), size), bonds)


def undirected():
    apart = np.zeros((6, 6))
    apart[[0, 1, 2, 3, 3, 4], [1, 0, 3, 2, 4, 3]] = 1
    return [
        random_graph(1, 5),
        random_graph(2, 7, weighted=True),
        random_graph(3, 6),
        Graph(apart, "aabcab"),
        Graph([[0]], "a"),
        Graph([[2, 1], [1, 0]], "ab"),
    ]


def mixed():
    chain = Graph(np.eye(4, k=1), "abca")
    cycle = Graph(np.roll(np.eye(3), 1, axis=1), "abc")
    return [*undirected(), chain, cycle, random_graph(4, 5, directed=True, weighted=True)]


def pairwise(function, graphs):
    return np.array([[function(a, b) for b in graphs] for a in graphs])


def with_loops(graph):
    """A walker at a dead end stays there."""
    W = graph.adjacency.copy()
    for i in range(len(W)):
        if not W[i].any():
            W[i, i] = W[:, i].sum() or 1
    return W


def transition(graph):
    W = with_loops(graph)
    return W.T @ np.diag(1 / W.sum(axis=1))


def laplacian(graph):
    W = with_loops(graph)
    scale = np.diag(W.sum(axis=1) ** -0.5)
    return np.eye(len(W)) - scale @ W.T @ scale


def emission(graph):
    return np.array([[label == letter for label in graph.labels] for letter in "abc"], dtype=float)


def edges_of(network):
    """As "a-b b>c:2": by name, with > for one way, and with any weight but 1."""
    weights, names, found = network.graph.adjacency, network.vertex_names, set()
    for i, j in zip(*weights.nonzero(), strict=True):
        ends = [names[i], names[j]]
        edge = "-".join(sorted(ends)) if weights[i, j] == weights[j, i] else ">".join(ends)
        found.add(edge if weights[i, j] == 1 else f"{edge}:{weights[i, j]:g}")
    return " ".join(sorted(found))
