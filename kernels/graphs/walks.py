"""Kernels between graphs that walk on both at once and add up the walks that they have in common."""

import math
from typing import TYPE_CHECKING, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.params import Choice, Real
from kernels.core.progress import each, part
from kernels.core.value import declare
from kernels.graphs.counts import counted_sums, spectral_sums
from kernels.graphs.dynamics import STEPS
from kernels.graphs.graph import Graph, Graphs, as_graph, as_graphs
from kernels.graphs.product import (
    Walker,
    finite_sums,
    infinite_sums,
    product_graph,
    product_vertices,
    terms_by_length,
)

_LABELS = Choice(
    "labels",
    "Which labels must agree all along two walks for them to count as common.",
    options=("none", "vertices", "edges", "both"),
    quiet=True,
)
_WEIGHT_HELP = "What each step multiplies a walk's worth by: higher lets long walks count."
# Pairs whose series is longer than this are near the limit of w, and are solved instead.
_MAX_TERMS = 300
# The most vertices of a graph, or of a product graph, that is walked as a full matrix.
_MAX_LISTED = 3000


class WalkKernel(Kernel[Graphs, list[Graph]], abstract=True):
    """A family says in `_walker` how one graph weights its walks."""

    kind = "graphs"
    diagonal_block_size = 4

    if TYPE_CHECKING:  # each family declares it itself, after its own parameters

        @property
        def labels(self) -> str: ...

    def prepare(self, X: Graphs, name: str) -> list[Graph]:
        return as_graphs(X, name)

    def product_vertices(self, first: Graph, second: Graph) -> Array:
        """The vertices of the product graph: the pairs (i, j) whose labels agree, one a row."""
        return product_vertices(*self._pair(first, second))

    def product_adjacency(self, first: Graph, second: Graph) -> Array:
        """The edge weights Wᵢₖ W′ⱼₗ between the `product_vertices`, where the edges' labels agree."""
        a, b = self._pair(first, second)
        if (size := len(product_vertices(a, b))) > _MAX_LISTED:
            raise KernelError(
                f"The product graph has {size:,} vertices, and at most {_MAX_LISTED:,} can be listed. "
                "Use smaller graphs, or make their vertex labels agree with labels='vertices'."
            )
        return product_graph(a, b)[1]

    def terms_by_length(self, first: Graph, second: Graph, steps: int) -> Array:
        """What the common walks of each length 0 … `steps` add to k(first, second)."""
        steps = STEPS.check(steps, "steps")
        longest = min(steps, getattr(self, "steps", steps))
        a, b = (self._walker(graph) for graph in (as_graph(first, "first"), as_graph(second, "second")))
        with np.errstate(over="ignore", invalid="ignore"):
            terms = terms_by_length(a, b, getattr(self, "weight", 1), longest)
        return self._finite(np.pad(terms, (0, steps - longest)))

    def _pair(self, first: Graph, second: Graph) -> tuple[Walker, Walker]:
        """Both graphs with their own edge weights, whatever weights the family gives a step."""
        first, second = as_graph(first, "first"), as_graph(second, "second")
        return self._counting_walker(first), self._counting_walker(second)

    def _walker(self, graph: Graph) -> Walker:
        return self._counting_walker(graph)

    def _counting_walker(self, graph: Graph) -> Walker:
        ones = np.ones(len(graph))
        return Walker.on(graph, self.labels, graph.adjacency, ones, ones)

    def _walkers(self, A: list[Graph], B: list[Graph]) -> tuple[list[Walker], list[Walker]]:
        if (size := max(map(len, [*A, *B]))) > _MAX_LISTED:
            raise KernelError(
                f"This kernel takes graphs of up to {_MAX_LISTED:,} vertices, got {size:,}. "
                "Use a random walk with labels='none', or LabelEmissionKernel."
            )
        with part(0, 0):
            left = [self._walker(graph) for graph in each(A)]
            return left, left if B is A else [self._walker(graph) for graph in each(B)]


class RandomWalkKernel(WalkKernel):
    """k(G, G′) = 1ᵀ(I − w W ⊗ W′)⁻¹1: every common walk of two graphs, one of length t counting wᵗ.

    Parameters
    ----------
    weight : float, default 0.01
        w ≥ 0, with w ρ(W) ρ(W′) < 1 for every pair.
    labels : {"none", "vertices", "edges", "both"}, default "none"
        Which labels must agree all along two walks.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import Graph, RandomWalkKernel
    >>> triangle = Graph(1 - np.eye(3))
    >>> RandomWalkKernel(weight=0.1)([triangle]).round(6)  # 9 / (1 − 4w)
    array([[15.]])
    """

    title = "Random walk"
    formula = r"k(G,G') = \sum_{t\ge 0} w^t\,1^\top (W\otimes W')^t\,1 = 1^\top (I - w\,W\otimes W')^{-1} 1"
    summary = "Count the walks that can be taken on both graphs at once, long ones counting less."

    weight: float = declare(Real("w", _WEIGHT_HELP, least=0, span=(0, 0.1), sharpens=1), default=0.01)
    labels: str = declare(_LABELS, default="none")

    def evaluate(self, A: list[Graph], B: list[Graph]) -> Array:
        with part(0, 0.05 if self.labels == "none" else 0):
            radius = _largest_radius(A)
            growth = radius * (radius if B is A else _largest_radius(B))
        rate = self.weight * growth
        if rate >= 1 - 1e-12:
            verdict = "diverges" if self.labels == "none" else "can diverge"
            raise KernelError(
                f"RandomWalkKernel: weight must be below {1 / growth:.6g} for these graphs, got "
                f"{self.weight:g}. From w ρ(W) ρ(W′) = 1 up, the sum over walks {verdict}. "
                "Lower weight, or cut the walks short with NStepWalkKernel."
            )
        if self.labels != "none":
            return infinite_sums(*self._walkers(A, B), self.weight, rate)
        with part(0.05, 0.15):
            gram, unfinished = counted_sums(A, B, self.weight, _MAX_TERMS)
        if unfinished.any():
            rows, columns = np.flatnonzero(unfinished.any(axis=1)), np.flatnonzero(unfinished.any(axis=0))
            left, right = [A[i] for i in rows], [B[j] for j in columns]
            with part(0.15, 1):
                if any(graph.directed for graph in left + right):
                    solved = infinite_sums(*self._walkers(left, right), self.weight, rate)
                else:
                    solved = spectral_sums(left, right, self.weight)
            gram[np.ix_(rows, columns)] = solved
        return gram

    def slider_ranges(self, X: Graphs) -> dict[str, tuple[float, float]]:
        limit = weight_limit(as_graphs(X, "X"))
        return {"weight": (0, float(f"{0.99 * limit:.3g}") if math.isfinite(limit) else 1)}

    @classmethod
    def example(cls) -> Self:
        return cls(weight=0.025, labels="vertices")


class NStepWalkKernel(WalkKernel):
    """k(G, G′) = Σ_{t=0..n} wᵗ 1ᵀ(W ⊗ W′)ᵗ1: the common walks of two graphs, of up to n steps.

    Parameters
    ----------
    steps : int, default 3
        n, from 0 to 1,000.
    weight : float, default 1.0
        Any w ≥ 0.
    labels : {"none", "vertices", "edges", "both"}, default "none"
        Which labels must agree all along two walks.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import Graph, NStepWalkKernel
    >>> triangle = Graph(1 - np.eye(3))
    >>> NStepWalkKernel(steps=1)([triangle])  # 3² vertices and 6² steps
    array([[45.]])
    """

    title = "Random walk of n steps"
    formula = r"k(G,G') = \sum_{t=0}^{n} w^t\,1^\top (W\otimes W')^t\,1"
    summary = "Count the common walks up to a fixed length, so that the sum is finite for any weight."

    steps: int = declare(STEPS, default=3)
    weight: float = declare(Real("w", _WEIGHT_HELP, least=0, span=(0.01, 2), log=True), default=1.0)
    labels: str = declare(_LABELS, default="none")

    def evaluate(self, A: list[Graph], B: list[Graph]) -> Array:
        if self.labels == "none":
            return counted_sums(A, B, self.weight, self.steps, tolerance=0)[0]
        return finite_sums(*self._walkers(A, B), self.weight, self.steps)

    @classmethod
    def example(cls) -> Self:
        return cls(steps=4, weight=0.06, labels="vertices")


class MarginalizedKernel(WalkKernel):
    """k(G, G′) = Σ_h p(h | G) p(h | G′) over label sequences h: the chance that two walks spell the same.

    A walk starts at a uniformly chosen vertex. At each vertex it stops, or else follows an edge that is
    chosen in proportion to its weight.

    Parameters
    ----------
    stop : float, default 0.2
        The chance of stopping at each vertex, from 1e-6 to 1. At a dead end it is 1.
    labels : {"none", "vertices", "edges", "both"}, default "both"
        Which labels must agree all along two walks.

    Examples
    --------
    >>> from kernels import Graph, MarginalizedKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels="HOH")
    >>> MarginalizedKernel(stop=1)([water]).round(3)  # (2/3)² + (1/3)²
    array([[0.556]])
    """

    title = "Marginalised"
    formula = r"k(G,G') = \sum_{h} p(h\mid G)\,p(h\mid G') = p_\times^\top (I - T_\times)^{-1} q_\times"
    summary = "The chance that two walkers, one on each graph, read the same labels from start to stop."

    stop: float = declare(
        Real(
            "p",
            "The chance of stopping at each vertex: lower makes longer walks.",
            least=1e-6,
            most=1,
            span=(0.02, 1),
            sharpens=-1,
            log=True,
        ),
        default=0.2,
    )
    labels: str = declare(_LABELS, default="both")

    def _walker(self, graph: Graph) -> Walker:
        degrees = graph.adjacency.sum(axis=1)
        stop = np.where(degrees > 0, self.stop, 1)
        # D⁻¹W is similar to D^−½ W D^−½, which is symmetric where W is; start and stop absorb the D^±½.
        root = np.sqrt(np.where(degrees > 0, degrees, degrees.max() or 1))
        step = (1 - self.stop) * graph.adjacency / root / root[:, None]
        root = root / root.max()
        return Walker.on(graph, self.labels, step, 1 / root / len(graph), root * stop)

    def evaluate(self, A: list[Graph], B: list[Graph]) -> Array:
        return infinite_sums(*self._walkers(A, B), 1, (1 - self.stop) ** 2)


def weight_limit(graphs: list[Graph]) -> float:
    """The w at which the walks of the densest graph with itself diverge; infinite if no graph has a cycle."""
    with part(0, 0):
        growth = _largest_radius(graphs) ** 2
    return 1 / growth if growth > 0 else math.inf


def _largest_radius(graphs: list[Graph]) -> float:
    return max(graph.spectral_radius for graph in each(graphs))
