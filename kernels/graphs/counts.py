"""Unlabelled walks. As 1ᵀ(W ⊗ W′)ᵗ1 = (1ᵀWᵗ1)(1ᵀW′ᵗ1), a Gram matrix is one product of walk counts."""

import numpy as np
from scipy import sparse

from kernels.core.arrays import Array
from kernels.core.blocks import row_products
from kernels.core.progress import each, part, report
from kernels.graphs.dynamics import check_work
from kernels.graphs.graph import MOST_DENSE, Graph
from kernels.graphs.product import TOLERANCE


class _Union:
    """A collection as one disconnected graph, with the weight of the walks so far from each vertex."""

    def __init__(self, graphs: list[Graph]) -> None:
        ends = np.cumsum([len(graph) for graph in graphs])
        self.offsets = np.r_[0, ends[:-1]]
        edges = [_entries(graph) for graph in graphs]
        weights = np.concatenate([values for _, values in edges])
        i, j = np.hstack([np.add(at, first) for (at, _), first in zip(edges, self.offsets, strict=True)])
        self.weights = sparse.csr_array((weights, (i, j)), shape=(ends[-1], ends[-1]))
        self.walks = np.ones(ends[-1])
        self.counts = [np.add.reduceat(self.walks, self.offsets)]

    def advance(self, walks: Array) -> None:
        self.walks = walks
        self.counts.append(np.add.reduceat(walks, self.offsets))

    def peaks(self) -> Array:
        return np.maximum.reduceat(self.walks, self.offsets)


def _entries(graph: Graph) -> tuple[tuple[Array, ...], Array]:
    if len(graph) > MOST_DENSE:
        edges = graph.sparse_adjacency.tocoo()
        return edges.coords, edges.data
    at = np.nonzero(graph.adjacency)
    return at, graph.adjacency[at]


def counted_sums(
    A: list[Graph], B: list[Graph], weight: float, steps: int, tolerance: float = TOLERANCE
) -> tuple[Array, Array]:
    """Σ_{t=0..steps} wᵗ (1ᵀWᵗ1)(1ᵀW′ᵗ1) for every pair, and which pairs longer walks would still change.

    The terms after t, as a share of the whole sum, are at most wᵗ max(Wᵗ1) max(W′ᵗ1).
    """
    left = _Union(A)
    right = left if B is A else _Union(B)
    for done in range(steps):
        report(0.6 * done / steps)
        next_left = left.weights @ left.walks
        if B is A:
            left.advance(np.sqrt(weight) * next_left)
        else:  # move a power of two between the sides, so that neither overflows while their product is small
            next_right = weight * (right.weights @ right.walks)
            shift = (np.frexp(next_right.max())[1] - np.frexp(next_left.max())[1]) // 2
            left.advance(np.ldexp(next_left, shift))
            right.advance(np.ldexp(next_right, -shift))
        if not left.walks.max() * right.walks.max() > tolerance:
            break
    with part(0.6, 1):
        gram = row_products(np.transpose(left.counts), np.transpose(right.counts), symmetric=B is A)
    return gram, np.outer(left.peaks(), right.peaks()) > tolerance


def spectral_sums(A: list[Graph], B: list[Graph], weight: float) -> Array:
    """Σᵢⱼ (1ᵀuᵢ)² (1ᵀu′ⱼ)² / (1 − w λᵢ λ′ⱼ) for undirected graphs, at a cost that does not depend on w."""
    check_work(50 * sum(map(len, A)) * sum(map(len, B)), "Lower weight, or use fewer graphs")
    graphs = list({*A, *B})
    costs = [len(graph) ** 3 / 20 + 2e4 for graph in graphs]  # in units of one term of the sum
    factorised = sum(costs) / (sum(costs) + sum(map(len, A)) * sum(map(len, B)))
    with part(0, factorised):
        spectra = {graph: _spectrum(graph) for graph in each(graphs, costs)}
    values, masses = np.hstack([spectra[graph] for graph in B])
    offsets = np.cumsum([0, *map(len, B[:-1])])
    with part(factorised, 1):
        rows = (
            sum(mass / (1 - weight * value * values) for value, mass in spectra[graph].T) * masses
            for graph in each(A, map(len, A))
        )
        return np.array([np.add.reduceat(row, offsets) for row in rows])


def _spectrum(graph: Graph) -> Array:
    values, vectors = np.linalg.eigh(graph.adjacency)
    return np.array([values, vectors.sum(axis=0) ** 2])
