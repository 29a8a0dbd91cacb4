"""Kernels on sets, after Wolf and Shashua: the angles between their spans in a base kernel's features."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.kernel import Kernel
from kernels.core.params import Integer
from kernels.core.progress import each
from kernels.core.value import Part, declare
from kernels.matrices.symmetric import ORDER
from kernels.sets.spans import Sets, Subspace, gram_of_spans, listed, order_value, product_value, span
from kernels.vectors import RBF, Linear

_BASE = Part("k", "The kernel between members.", of=Kernel, scale_free=True)
RANK = Integer(
    "r",
    "How many leading directions of each span are kept; 0 keeps them all.",
    least=0,
    span=(0, 8),
    quiet=True,
)


class SpanKernel(Kernel[Sets, Sequence[Subspace]], abstract=True):
    """e_q(cos²θ) between spans. A family declares `rank`, and either declares `q` or overrides `evaluate`."""

    kind = "sets"

    kernel: Kernel = declare(_BASE, default=Linear())

    def _sets(self, X: Sets, name: str) -> list[Any]:
        return listed(X, name, "set")

    def prepare(self, X: Sets, name: str) -> list[Subspace]:
        sets = each(list(enumerate(self._sets(X, name))))
        return [span(self.kernel, members, vars(self)["rank"], f"{name}[{i}]") for i, members in sets]

    def _break_even(self) -> float:
        return 10

    def evaluate(self, A: Sequence[Subspace], B: Sequence[Subspace]) -> Array:
        return gram_of_spans(self.kernel, A, B, lambda cosines, *_: order_value(cosines, vars(self)["q"]))

    def evaluate_diagonal(self, A: Sequence[Subspace]) -> Array:
        return np.array([float(math.comb(space.dimension, vars(self)["q"])) for space in A])

    def slider_ranges(self, X: Sets) -> dict[str, tuple[float, float]]:
        sets = self._sets(X, "X")
        most = min(max(map(len, sets)), 8)
        inner = {f"kernel.{path}": ends for path, ends in self.kernel.slider_ranges(sets[0]).items()}
        order = {"q": (1, min(vars(self)["rank"] or most, most))} if "q" in vars(self) else {}
        return {**inner, **order, "rank": (0, most)}

    def weight_sizes(self, X: Sets) -> dict[str, int]:
        members = self._sets(X, "X")[0]
        return {f"kernel.{path}": size for path, size in self.kernel.weight_sizes(members).items()}


class SetKernel(SpanKernel):
    """k(A, B) = e_q(cos²θ), over the principal angles between the spans of φ(A) and φ(B).

    An input is a set of up to 2,000 members, and sets may differ in size.

    Parameters
    ----------
    kernel : Kernel, default Linear()
        The kernel between members, whose feature map is φ. It may take any kind of input.
    q : int, default 1
        The order of the elementary symmetric polynomial e_q, at least 1.
    rank : int, default 0
        How many leading principal directions of each span are kept. 0 keeps them all.

    Examples
    --------
    >>> from kernels import SetKernel
    >>> plane, diagonal = [[1, 0, 0], [0, 1, 0]], [[0, 1, 1]]
    >>> SetKernel()([plane, diagonal]).round(6)
    array([[2. , 0.5],
           [0.5, 1. ]])
    """

    title = "Set"
    formula = r"k(A,B) = e_q(\cos^2\theta),\quad \theta = \angle\big(\phi(A),\ \phi(B)\big)"
    summary = "Two sets are alike if their members span the same directions in a base kernel's features."

    q: int = declare(ORDER, default=1)
    rank: int = declare(RANK, default=0)

    @classmethod
    def example(cls) -> Self:
        return cls(RBF(0.6))


class SetDeterminantKernel(SpanKernel):
    """k(A, B) = Π cos²θᵢ = det(K_AB)² / (det K_AA det K_BB): Wolf and Shashua's kernel between sets.

    It is 0 between spans of different dimensions; `rank` makes them equal.

    Parameters
    ----------
    kernel : Kernel, default Linear()
        The kernel between members, whose feature map is φ. It may take any kind of input.
    rank : int, default 0
        How many leading principal directions of each span are kept. 0 keeps them all.

    Examples
    --------
    >>> from kernels import SetDeterminantKernel
    >>> flat, tilted = [[1, 0, 0], [0, 1, 0]], [[1, 0, 0], [0, 1, 1]]
    >>> SetDeterminantKernel()([flat], [tilted]).round(6)
    array([[0.5]])
    """

    title = "Set determinant"
    formula = r"k(A,B) = \prod_i \cos^2\theta_i = \det(K_{AB})^2 / (\det K_{AA}\, \det K_{BB})"
    summary = "Two sets are alike only if every direction that one spans is nearly spanned by the other."

    rank: int = declare(RANK, default=0)

    def evaluate(self, A: Sequence[Subspace], B: Sequence[Subspace]) -> Array:
        return gram_of_spans(self.kernel, A, B, product_value)

    def evaluate_diagonal(self, A: Sequence[Subspace]) -> Array:
        return np.ones(len(A))

    @classmethod
    def example(cls) -> Self:
        return cls(RBF(1.0))
