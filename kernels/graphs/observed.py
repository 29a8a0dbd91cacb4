"""Kernels between graphs that watch labels over time, averaged over the starting vertices.

Each graph becomes a matrix Y with a row a label and a column a time. The kernels are those of matrices on Y.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, Self, TypeAlias

import numpy as np

from kernels.core.arrays import Array
from kernels.core.blocks import row_products
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.params import Choice, Real
from kernels.core.progress import each, report
from kernels.core.value import declare
from kernels.graphs.dynamics import STEPS, TIME, check_work, diffuse, emissions, saturating_emissions
from kernels.graphs.graph import Graph, Graphs, as_graphs

# Between graphs, more steps or time can raise similarity or lower it, so `sharpens` is 0.
_STEPS, _TIME = replace(STEPS, sharpens=0), replace(TIME, sharpens=0)

MAX_ENTRIES = 100_000_000

STARTS = Choice(
    "starts",
    "Average over all pairs of starting vertices, or count only the pairs with the same label.",
    options=("all", "same label"),
    quiet=True,
)

# What each row of Y stands for, and Y.
Trajectory: TypeAlias = tuple[list[Hashable], Array]


class ObservedKernel(Kernel[Graphs, list[Trajectory]], abstract=True):
    """k = tr YᵀY′ unless a family says otherwise. A family declares `starts` and writes `_observe`."""

    kind = "graphs"

    if TYPE_CHECKING:  # each family declares these itself, in its own order

        @property
        def steps(self) -> int: ...
        @property
        def starts(self) -> str: ...

    def _observe(self, graph: Graph) -> Array:
        """What is seen, by time, label and starting vertex."""
        raise NotImplementedError

    def _work(self, graph: Graph) -> float:
        return self.steps * len(graph._emission[0]) * len(graph) ** 2

    def prepare(self, X: Graphs, name: str) -> list[Trajectory]:
        graphs = as_graphs(X, name)
        check_work(sum(map(self._work, graphs)), "Use fewer steps, or fewer or smaller graphs")
        costs = (self._work(graph) + 1e5 for graph in graphs)
        return [self._trajectory(graph) for graph in each(graphs, costs)]

    def _break_even(self) -> float:
        return 10_000

    def _trajectory(self, graph: Graph) -> Trajectory:
        labels, P = graph._emission
        seen = self._observe(graph)
        if self.starts == "all":
            return labels, seen.mean(axis=2).T
        _check_entries(len(labels) ** 2 * len(seen) * 20)
        rows: list[Hashable] = [(now, start) for now in labels for start in labels]
        return rows, (seen @ P.T).reshape(len(seen), -1).T / len(graph)

    def evaluate(self, A: list[Trajectory], B: list[Trajectory]) -> Array:
        left, right = aligned(A, B)
        return row_products(left.reshape(len(A), -1), right.reshape(len(B), -1), symmetric=B is A)

    def evaluate_diagonal(self, A: list[Trajectory]) -> Array:
        return np.array([np.vdot(Y, Y) for _, Y in A])


def aligned(A: list[Trajectory], B: list[Trajectory]) -> tuple[Array, Array]:
    """Both collections as stacks of matrices whose rows mean the same. A label that a graph lacks is zero."""
    both = A if B is A else A + B
    place = {row: i for i, row in enumerate(dict.fromkeys(row for rows, _ in both for row in rows))}
    times = A[0][1].shape[1]
    _check_entries(len(both) * len(place) * times)
    stack = np.zeros((len(both), len(place), times))
    for matrix, (rows, Y) in zip(stack, both, strict=True):
        report(0)
        matrix[[place[row] for row in rows]] = Y
    return (stack, stack) if B is A else (stack[: len(A)], stack[len(A) :])


def _check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise KernelError(
            "These graphs have too many distinct labels for their trajectories to fit in memory. "
            "Use fewer labels or steps, or starts='all'."
        )


class LabelEmissionKernel(ObservedKernel):
    """k(G, G′) = Σ_{t=0..n} ⟨yₜ, y′ₜ⟩, with yₜ = P (W D⁻¹)ᵗ x₀ the label chances from a uniform start.

    Parameters
    ----------
    steps : int, default 3
        n, from 0 to 1,000.
    starts : {"all", "same label"}, default "all"
        Whether all pairs of starting vertices count, or only those with equal labels.

    Examples
    --------
    >>> from kernels import Graph, LabelEmissionKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels="HOH")
    >>> LabelEmissionKernel(steps=1)([water]).round(3)  # 5/9 at each time
    array([[1.111]])
    """

    title = "Label emission"
    formula = r"k(G,G') = \sum_{t=0}^{n} \langle y_t, y'_t\rangle,\quad y_t = P(WD^{-1})^t x_0"
    summary = "Drop a walker anywhere on each graph, and count how often both see the same label at once."

    steps: int = declare(_STEPS, default=3)
    starts: str = declare(STARTS, default="all")

    def _observe(self, graph: Graph) -> Array:
        return emissions(graph, self.steps)


class GraphDiffusionKernel(ObservedKernel):
    """k(G, G′) = ⟨P exp(−τL̃) x₀, P′ exp(−τL̃′) x′₀⟩, with x₀ uniform and P mapping vertices to labels.

    Parameters
    ----------
    time : float, default 1.0
        τ, from 0 to 1e6.
    starts : {"all", "same label"}, default "all"
        Whether all pairs of starting vertices count, or only those with equal labels.

    Examples
    --------
    >>> from kernels import Graph, GraphDiffusionKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels="HOH")
    >>> oxygen = Graph([[0, 1], [1, 0]], labels="OO")
    >>> GraphDiffusionKernel(time=1)([oxygen], [oxygen, water]).round(3)
    array([[1.   , 0.393]])
    """

    title = "Diffusion between graphs"
    formula = r"k(G,G') = \langle P e^{-\tau\tilde L} x_0,\ P' e^{-\tau\tilde L'} x'_0\rangle"
    summary = "Warm both graphs, wait, and compare how much of the heat lies on each label."

    time: float = declare(_TIME, default=1.0)
    starts: str = declare(STARTS, default="all")

    def _work(self, graph: Graph) -> float:
        return 20 * len(graph) ** 3

    def _observe(self, graph: Graph) -> Array:
        return (graph._emission[1] @ diffuse(graph, self.time, np.eye(len(graph))))[None]

    @classmethod
    def example(cls) -> Self:
        return cls(starts="same label")


class NonlinearWalkKernel(ObservedKernel):
    """k(G, G′) = Σ_{t=0..n} ⟨ȳₜ, ȳ′ₜ⟩, with ȳₜ the mean of P xₜ over starts and xₜ₊₁ = tanh(g W D⁻¹xₜ) / g.

    Parameters
    ----------
    gain : float, default 1.0
        g, from 0 to 1e6. At 0 the system is linear, and this is `LabelEmissionKernel`.
    steps : int, default 3
        n, from 0 to 1,000.
    starts : {"all", "same label"}, default "all"
        Whether all pairs of starting vertices count, or only those with equal labels.

    Examples
    --------
    >>> from kernels import Graph, NonlinearWalkKernel
    >>> oxygen = Graph([[0, 1], [1, 0]], labels="OO")
    >>> NonlinearWalkKernel(gain=1, steps=1)([oxygen]).round(3)  # 1 + tanh² 1
    array([[1.58]])
    """

    title = "Nonlinear walk"
    formula = r"k = \sum_{t=0}^{n} \langle P x_t, P'x'_t\rangle,\quad x_{t+1} = \tanh(g\,WD^{-1}x_t)/g"
    summary = (
        "A walk in which a vertex can hold only so much, so that bottlenecks lose what crowds into them."
    )

    gain: float = declare(
        Real("g", "How soon a vertex is full: none holds more than 1/g.", least=0, most=1e6, span=(0, 10)),
        default=1.0,
    )
    steps: int = declare(_STEPS, default=3)
    starts: str = declare(STARTS, default="all")

    def _work(self, graph: Graph) -> float:
        return 2 * self.steps * len(graph) ** 3

    def _observe(self, graph: Graph) -> Array:
        return saturating_emissions(graph, self.steps, self.gain)

    @classmethod
    def example(cls) -> Self:
        return cls(gain=2, steps=5, starts="same label")
