"""The Binet-Cauchy kernels of a walk's trajectory Y = [y₀ … yₙ], yₜ = P (W D⁻¹)ᵗ x₀, taken without QR."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.params import Integer
from kernels.core.value import declare
from kernels.core.weights import Weight, Weights, resized
from kernels.graphs.dynamics import STEPS, emissions
from kernels.graphs.graph import Graph, Graphs
from kernels.graphs.observed import STARTS, ObservedKernel, Trajectory, aligned
from kernels.matrices import DeterminantKernel, FredholmKernel, TraceKernel
from kernels.matrices.symmetric import FORM, MU, ORDER

_TIMES = Weight("S", "How much each moment of the walk counts.", quiet=True, order="q")
_FEW_STEPS = Integer(STEPS.symbol, STEPS.help, least=0, most=100, span=(0, 6), sharpens=1)


class WalkMatrixKernel(ObservedKernel, abstract=True):
    """A family says in `_on_matrices` which kernel compares the trajectories."""

    def _on_matrices(self) -> Kernel:
        raise NotImplementedError

    def _observe(self, graph: Graph) -> Array:
        return emissions(graph, self.steps)

    def prepare(self, X: Graphs, name: str) -> list[Trajectory]:
        if (q := getattr(self, "q", 1)) > self.steps + 1:
            raise KernelError(
                f"{type(self).__name__}: q must be at most steps + 1 = {self.steps + 1}, the moments in the "
                f"trajectory, got {q}. Lower q or raise steps."
            )
        return super().prepare(X, name)

    def _break_even(self) -> float:
        return 100

    def _stacks(self, A: list[Trajectory], B: list[Trajectory]) -> tuple[Any, Any]:
        left, right = aligned(A, B)
        prepared = self._on_matrices().prepare(left, "X")
        return prepared, prepared if B is A else self._on_matrices().prepare(right, "Y")

    def evaluate(self, A: list[Trajectory], B: list[Trajectory]) -> Array:
        return self._on_matrices().evaluate(*self._stacks(A, B))

    def evaluate_diagonal(self, A: list[Trajectory]) -> Array:
        return self._on_matrices().evaluate_diagonal(self._stacks(A, A)[0])

    def evaluate_normalized(self, A: list[Trajectory], B: list[Trajectory]) -> Array:
        return self._on_matrices().evaluate_normalized(*self._stacks(A, B))

    def evaluate_nonzero(self, A: list[Trajectory]) -> Array:
        return np.asarray(self._on_matrices().evaluate_nonzero(self._stacks(A, A)[0]))

    def slider_ranges(self, X: Graphs) -> dict[str, tuple[float, float]]:
        if not hasattr(self, "q"):
            return {}
        return {"q": (1, self.steps + 1), "steps": (self.q - 1, max(self.q, _FEW_STEPS.span[1]))}

    def weight_sizes(self, X: Graphs) -> dict[str, int]:
        return {"S": self.steps + 1}

    def _following(self, changed: Mapping[str, Any]) -> dict[str, Any]:
        if "steps" not in changed or "S" not in self.declarations():
            return {}
        steps = self.declarations()["steps"].check(changed["steps"], f"{type(self).__name__}: steps")
        return {"S": resized(vars(self)["S"], steps + 1)}


class WalkTraceKernel(WalkMatrixKernel):
    """k(G, G′) = tr C_q(S YᵀY′), where Y = [y₀ … yₙ] holds a walk's label chances, one time a column.

    Parameters
    ----------
    q : int, default 2
        The order, from 1 to n + 1. At 1 this is `LabelEmissionKernel`.
    steps : int, default 3
        n, from 0 to 100.
    starts : {"all", "same label"}, default "all"
        Whether all pairs of starting vertices count, or only those with equal labels.
    S : None, Profile, (n + 1,) or (n + 1, n + 1) array, default None
        The PSD weight of the times. None is the identity, and a list is a diagonal.

    Examples
    --------
    >>> from kernels import Graph, WalkTraceKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels="HOH")
    >>> WalkTraceKernel(q=2, steps=1)([water]).round(3)  # det Y = 1/3
    array([[0.111]])
    """

    title = "Walk trajectory, order q"
    formula = r"k(G,G') = \operatorname{tr}\, C_q(S\,Y^\top Y'),\quad Y = [\,y_0 \cdots y_n\,]"
    summary = "Compare the areas or volumes that the label chances sweep out as a walk goes on."

    q: int = declare(ORDER, default=2)
    steps: int = declare(_FEW_STEPS, default=3)
    starts: str = declare(STARTS, default="all")
    S: Weights = declare(_TIMES, default=None)

    def _on_matrices(self) -> Kernel:
        return TraceKernel(q=self.q, S=self.S)

    @classmethod
    def example(cls) -> Self:
        return cls(starts="same label")


class WalkDeterminantKernel(WalkMatrixKernel):
    """k(G, G′) = det C_q(S YᵀY′), where Y = [y₀ … yₙ] holds a walk's label chances, one time a column.

    It is zero unless all n + 1 columns are independent.

    Parameters
    ----------
    q : int, default 1
        The order, from 1 to n + 1.
    steps : int, default 1
        n, from 0 to 100.
    starts : {"all", "same label"}, default "all"
        Whether all pairs of starting vertices count, or only those with equal labels.
    S : None, Profile, (n + 1,) or (n + 1, n + 1) array, default None
        The PSD weight of the times. None is the identity, and a list is a diagonal.

    Examples
    --------
    >>> from kernels import Graph, WalkDeterminantKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels="HOH")
    >>> WalkDeterminantKernel(steps=1)([water]).round(3)  # det Y = 1/3
    array([[0.111]])
    """

    title = "Walk trajectory, determinant"
    formula = r"k(G,G') = \det C_q(S\,Y^\top Y'),\quad Y = [\,y_0 \cdots y_n\,]"
    summary = "Compare the whole volume that the label chances span; it is zero once a walk stops changing."

    q: int = declare(ORDER, default=1)
    steps: int = declare(_FEW_STEPS, default=1)
    starts: str = declare(STARTS, default="all")
    S: Weights = declare(_TIMES, default=None)

    def _on_matrices(self) -> Kernel:
        return DeterminantKernel(q=self.q, S=self.S)

    @classmethod
    def example(cls) -> Self:
        return cls(starts="same label")


class WalkFredholmKernel(WalkMatrixKernel):
    """k(G, G′) = Σ_{q≥1} μ^q/q! tr C_q(S YᵀY′), or det(I + μ S YᵀY′).

    Y = [y₀ … yₙ] holds a walk's label chances, one time a column.

    Parameters
    ----------
    mu : float, default 1.0
        μ > 0. Large values favour the high orders.
    steps : int, default 3
        n, from 0 to 100.
    form : {"series", "determinant"}, default "series"
        The first formula or the second. They are different functions.
    starts : {"all", "same label"}, default "all"
        Whether all pairs of starting vertices count, or only those with equal labels.
    S : None, Profile, (n + 1,) or (n + 1, n + 1) array, default None
        The PSD weight of the times. None is the identity, and a list is a diagonal.

    Examples
    --------
    >>> from kernels import Graph, WalkFredholmKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels="HOH")
    >>> WalkFredholmKernel(mu=1, steps=1)([water]).round(3)  # 10/9 + 1/18
    array([[1.167]])
    """

    title = "Walk trajectory, Fredholm"
    formula = r"k(G,G') = \sum_q \tfrac{\mu^q}{q!}\operatorname{tr}\, C_q(S\,Y^\top Y')"
    summary = "Every order of a walk's trajectory counts at once, and μ shifts the weight between them."

    mu: float = declare(MU, default=1.0)
    steps: int = declare(_FEW_STEPS, default=3)
    form: str = declare(FORM, default="series")
    starts: str = declare(STARTS, default="all")
    S: Weights = declare(_TIMES, default=None)

    def _on_matrices(self) -> Kernel:
        return FredholmKernel(mu=self.mu, form=self.form, S=self.S)

    @classmethod
    def example(cls) -> Self:
        return cls(mu=10, starts="same label")
