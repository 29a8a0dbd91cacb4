"""The product of two graphs as something to draw, and examples of its walks."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from kernels import Graph, RandomWalkKernel
from kernels.core.arrays import Array
from kernels.graphs.walks import WalkKernel
from kernelscope.readers.graphs.network import Network

MOST_VERTICES = 200
_LISTED, _DRAWS = 12, 60


class ProductGraph(NamedTuple):
    network: Network
    pairs: Array  # for each vertex, its vertex in the first graph and in the second


def product_of(first: Network, second: Network, labels: str) -> ProductGraph | None:
    """None if it is empty or too large to draw. `labels` is as for the walk kernels."""
    kernel = RandomWalkKernel(labels=labels)
    matched = labels in ("vertices", "both")
    left, right = (
        Counter(label if matched else "" for label in each.graph.labels) for each in (first, second)
    )
    if not 0 < sum(count * right[label] for label, count in left.items()) <= MOST_VERTICES:
        return None
    pairs = kernel.product_vertices(first.graph, second.graph)
    weights = kernel.product_adjacency(first.graph, second.graph)
    agreed = [first.graph.labels[i] if matched else "" for i in pairs[:, 0]]
    network = Network(
        Graph(weights / (weights.max() or 1), agreed),
        f"{first.name} × {second.name}, {labels}",
        tuple(f"{first.vertex_names[i]},{second.vertex_names[j]}" for i, j in pairs),
        given_short_labels=tuple(first.short_labels[i] if matched else "" for i in pairs[:, 0]),
    )
    return ProductGraph(network, pairs)


def common_walks(
    product: ProductGraph, length: int, start: int | None = None
) -> tuple[float, list[list[int]]]:
    """How many walks of a length there are, and a few of them: those that turn back least come first."""
    edges = (product.network.graph.adjacency > 0).astype(float)
    onward = [np.ones(len(edges))]  # from each vertex, the walks of 0, 1, … steps
    for _ in range(length):
        onward.append(edges @ onward[-1])
    options = np.tile(np.ones(len(edges)) if start is None else np.eye(len(edges))[start], (_DRAWS, 1))
    if not (count := float(options[0] @ onward[-1])):
        return 0, []
    rng, steps = np.random.default_rng(0), []
    for remaining in reversed(onward):
        totals = (options * remaining).cumsum(axis=1)
        steps.append((totals <= rng.random((_DRAWS, 1)) * totals[:, -1:]).sum(axis=1))
        options = edges[steps[-1]]
    walks = np.unique(np.transpose(steps), axis=0).tolist()
    walks.sort(key=lambda walk: -sum(len(set(side)) for side in product.pairs[walk].T.tolist()))
    return count, walks[:_LISTED]


def shares_by_length(kernel: WalkKernel, first: Graph, second: Graph, value: float, longest: int) -> Array:
    """The share of the kernel's `value` from walks of each length up to `longest`, and then from the rest."""
    terms = kernel.terms_by_length(first, second, longest)
    return np.append(terms, max(value - terms.sum(), 0)) / (value or 1)


def gram_and_shares(kernel: WalkKernel, first: Graph, second: Graph, longest: int) -> tuple[Array, Array]:
    """The Gram matrix of two graphs, and what the walks of each length add to their kernel."""
    gram = kernel([first, second])
    return gram, shares_by_length(kernel, first, second, gram[0, 1], longest)
