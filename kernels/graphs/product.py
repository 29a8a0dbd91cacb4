"""Sums over the walks of product graphs, for all pairs of two collections, without forming a product.

A vector on the product of two graphs is a matrix X, and a step is X ← mask ∘ Σ W X W′ᵀ, summed over edge
labels, where the mask keeps the pairs of vertices with equal labels. Many pairs step at once, as the
blocks of one X.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product
from typing import Any

import numpy as np
from scipy import sparse

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.progress import each, part, report
from kernels.graphs.dynamics import check_work
from kernels.graphs.graph import Graph

TOLERANCE = 1e-14

# Vertices per side of a tile: small enough to stay in the cache, large enough to hide Python's overhead.
_DENSE_TILE, _SPARSE_TILE = 48, 600
# A series longer than this is slower than a direct solve, where the product graph is small enough for one.
_LONG_SERIES, _SMALL_PRODUCT = 2000, 2500
_ADVICE = "Use shorter walks, or fewer or smaller graphs"


@dataclass(frozen=True)
class Walker:
    """Weights for the walks of one graph: where they start, each step (by edge label), where they stop."""

    start: Array
    steps: dict[Hashable, Array]
    stop: Array
    labels: Sequence[Hashable]
    symmetric: bool

    @classmethod
    def on(cls, graph: Graph, labels: str, step: Array, start: Array, stop: Array) -> "Walker":
        """`labels` says which must agree. `step` must be symmetric if the graph is undirected."""
        steps: dict[Hashable, Array] = {None: step}
        if labels in ("edges", "both") and graph.edge_labels:
            check_work(1e4 * len(set(graph.edge_labels.values())) * step.size, "Use fewer edge labels")
            steps[None] = step.copy()
            for edge, label in graph.edge_labels.items():
                if label not in steps:
                    steps[label] = np.zeros_like(step)
                steps[None][edge], steps[label][edge] = 0, step[edge]
        vertex_labels = graph.labels if labels in ("vertices", "both") else (None,) * len(graph)
        return cls(
            start, {key: W for key, W in steps.items() if W.any()}, stop, vertex_labels, not graph.directed
        )


def finite_sums(A: list[Walker], B: list[Walker], weight: float, steps: int) -> Array:
    """Σ_{t=0..steps} wᵗ startᵀ (W ⊗ W′)ᵗ stop, for every pair."""
    _check_work(A, B, steps)
    return _by_tiles(A, B, weight, lambda tile: tile.series(steps, 0, steps))


def infinite_sums(A: list[Walker], B: list[Walker], weight: float, rate: float) -> Array:
    """startᵀ (I − w W ⊗ W′)⁻¹ stop, for every pair. `rate` < 1 bounds the spectral radius of w W ⊗ W′."""
    size = max(len(a.stop) for a in A), max(len(b.stop) for b in B)
    if all(walker.symmetric for walker in A + B):
        _check_work(A, B, min(4 + 12 / np.sqrt(1 - rate), 4 * max(size)))
        return _by_tiles(A, B, weight, _Tile.conjugate_gradients)
    terms = np.log(TOLERANCE) / np.log(max(rate, 1e-3))
    if terms > _LONG_SERIES and size[0] * size[1] <= _SMALL_PRODUCT:
        pairs = list(product(A, B))
        costs = [(len(a.stop) * len(b.stop)) ** 3 + 1e6 for a, b in pairs]
        check_work(sum(costs), _ADVICE)
        return np.reshape([_direct(a, b, weight) for a, b in each(pairs, costs)], (len(A), len(B)))
    _check_work(A, B, terms)
    # Without cycles the rate is 0, yet walks are as long as the graph.
    most = int(100 * terms) + 100 * max(size)
    return _by_tiles(A, B, weight, lambda tile: tile.series(most, TOLERANCE, terms))


def terms_by_length(a: Walker, b: Walker, weight: float, steps: int) -> Array:
    """wᵗ startᵀ (W ⊗ W′)ᵗ stop for one pair, for t = 0 … steps."""
    if len({*a.labels, *b.labels}) == 1 and a.steps.keys() == b.steps.keys() == {None}:
        return _own_terms(a, np.sqrt(weight), steps) * _own_terms(b, np.sqrt(weight), steps)
    codes: dict[Hashable, int] = {}
    tile = _Tile(_Batch([a], 0, codes), _Batch([b], 0, codes), weight)
    reached = accumulate(each(range(steps)), lambda X, _: tile.step(X), initial=tile.stop)
    return np.array([np.vdot(tile.start, X) for X in reached])


def _own_terms(walker: Walker, weight: float, steps: int) -> Array:
    """Where nothing must agree, each term is the product of one for each graph."""
    reached = accumulate(
        each(range(steps)), lambda x, _: weight * (walker.steps[None] @ x), initial=walker.stop
    )
    return np.array([walker.start @ x for x in reached])


def product_vertices(a: Walker, b: Walker) -> Array:
    """The pairs (i, j) of vertices with equal labels, one a row."""
    codes: dict[Hashable, int] = {}
    return np.argwhere(_Batch([a], 0, codes).codes[:, None] == _Batch([b], 0, codes).codes)


def product_graph(a: Walker, b: Walker) -> tuple[Array, Array]:
    """The product's vertices, as rows (i, j) with equal labels, and its weights."""
    pairs = product_vertices(a, b)
    i, j = pairs.T
    weights = np.zeros((len(pairs), len(pairs)))
    for key in [key for key in a.steps if key in b.steps]:
        weights += a.steps[key][np.ix_(i, i)] * b.steps[key][np.ix_(j, j)]
    return pairs, weights


def _direct(a: Walker, b: Walker, weight: float) -> float:
    pairs, weights = product_graph(a, b)
    i, j = pairs.T
    reached = np.linalg.solve(np.eye(len(pairs)) - weight * weights, a.stop[i] * b.stop[j])
    return float(a.start[i] * b.start[j] @ reached)


def _check_work(A: list[Walker], B: list[Walker], steps: float) -> None:
    """Each entry of X costs a dense row, a sparse row and some passes through memory, for each edge label."""
    dense = sum(len(a.stop) * (100 + len(a.stop) * max(len(a.steps), 1)) for a in A)
    work = dense * sum(len(b.stop) for b in B) / (2 if B is A else 1)
    check_work(steps * (work + 5e5), _ADVICE)


class _Batch:
    """Consecutive walkers as one disconnected graph."""

    def __init__(self, walkers: list[Walker], first: int, codes: dict[Hashable, int]) -> None:
        self.walkers = walkers
        self.place = slice(first, first + len(walkers))
        self.sizes = np.array([len(walker.stop) for walker in walkers])
        self.offsets = self.sizes.cumsum() - self.sizes
        self.start = np.concatenate([walker.start for walker in walkers])
        self.stop = np.concatenate([walker.stop for walker in walkers])
        self.codes = np.array([codes.setdefault(label, len(codes)) for w in walkers for label in w.labels])

    @cached_property
    def dense(self) -> dict[Hashable, Array]:
        keys = dict.fromkeys(key for walker in self.walkers for key in walker.steps)
        blocks = {key: np.zeros((len(self.stop),) * 2) for key in keys}
        for walker, start, end in zip(self.walkers, self.offsets, self.sizes.cumsum(), strict=True):
            for key, W in walker.steps.items():
                blocks[key][start:end, start:end] = W
        return blocks

    @cached_property
    def compact(self) -> dict[Hashable, Any]:
        blocks = self.dense
        del self.dense
        return {
            key: W if np.count_nonzero(W) > W.size / 10 else sparse.csr_array(W) for key, W in blocks.items()
        }


def _batches(walkers: list[Walker], vertices: int, codes: dict[Hashable, int]) -> Iterator[_Batch]:
    first = size = 0
    for index, walker in enumerate(walkers):
        if size and size + len(walker.stop) > vertices:
            yield _Batch(walkers[first:index], first, codes)
            first, size = index, 0
        size += len(walker.stop)
    yield _Batch(walkers[first:], first, codes)


def _by_tiles(A: list[Walker], B: list[Walker], weight: float, solve: Callable[["_Tile"], Array]) -> Array:
    codes: dict[Hashable, int] = {}
    gram = np.zeros((len(A), len(B)))
    column_batches = list(_batches(B, _DENSE_TILE, codes))
    vertices, done = sum(len(a.stop) for a in A), 0.0
    for rows in _batches(A, _SPARSE_TILE, codes):
        needed = [batch for batch in column_batches if B is not A or batch.place.stop > rows.place.start]
        start, done = done, done + len(rows.stop) / vertices
        # Within one collection the rows get shorter, as only a triangle is computed.
        with part(*(1 - (1 - share) ** 2 if B is A else share for share in (start, done))):
            for columns in each(needed, (len(batch.stop) for batch in needed)):
                gram[rows.place, columns.place] = solve(_Tile(rows, columns, weight))
    return np.triu(gram) + np.triu(gram, 1).T if B is A else gram


class _Tile:
    """The product graphs of every pair from two batches."""

    def __init__(self, rows: _Batch, columns: _Batch, weight: float) -> None:
        self.rows, self.columns = rows, columns
        self.mask = (rows.codes[:, None] == columns.codes).astype(float)
        self.stop = self.mask * np.outer(rows.stop, columns.stop)
        self.start = np.outer(rows.start, columns.start)
        self.factors = [
            (W, weight * columns.dense[key].T) for key, W in rows.compact.items() if key in columns.dense
        ]
        self.members = np.repeat(np.eye(len(columns.sizes)), columns.sizes, axis=0)

    def step(self, X: Array) -> Array:
        moved = (left @ X @ right for left, right in self.factors)
        total = next(moved, np.zeros(X.shape))
        for term in moved:
            total += term
        total *= self.mask
        return total

    def dot(self, X: Array, Y: Array) -> Array:
        """The inner product within each pair's block."""
        return np.add.reduceat((X * Y) @ self.members, self.rows.offsets)

    def spread(self, values: Array) -> Array:
        """One value a pair, repeated over the pair's block."""
        return (values @ self.members.T).repeat(self.rows.sizes, axis=0)

    def series(self, steps: int, tolerance: float, expected: float) -> Array:
        """Sum the walks by length, up to `steps` or until a term is below `tolerance` times the first.

        No weight is negative, so what is left out then is below `tolerance` times the sum.
        Progress is counted towards the `expected` number of steps.
        """
        term, total, negligible = self.stop, self.stop.copy(), tolerance * self.stop
        for done in range(steps):
            report(done / expected)
            term = self.step(term)
            if not (term > negligible).any():
                break
            total += term
        return self.dot(self.start, total)

    def conjugate_gradients(self) -> Array:
        """Solve (I − w W ⊗ W′) x = stop for every pair at once, each with its own step sizes.

        Where start = stop, the error of startᵀx is the residual squared, so a looser goal is enough.
        """
        goal = TOLERANCE if np.array_equal(self.start * self.mask, self.stop) else 1e-24
        residual, direction = self.stop.copy(), self.stop.copy()
        square = self.dot(residual, residual)
        threshold, total = goal * square, np.zeros_like(square)
        first = square.sum()
        for _ in range(1000 + 20 * max(self.stop.shape)):
            if not (active := square > threshold).any():
                return total
            report(math.log(max(square.sum() / first, goal), goal))  # the residual falls geometrically
            image = direction - self.step(direction)
            step_size = np.divide(square, self.dot(direction, image), out=np.zeros_like(square), where=active)
            total += step_size * (square if goal == TOLERANCE else self.dot(self.start, direction))
            image *= self.spread(step_size)
            residual -= image
            previous, square = square, self.dot(residual, residual)
            direction *= self.spread(np.divide(square, previous, out=np.zeros_like(square), where=active))
            direction += residual
        raise KernelError(
            "The sum over walks is too close to diverging to be computed. Favour shorter walks."
        )
