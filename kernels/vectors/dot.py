"""Kernels built on the dot product. They have finitely many features, so Gram matrices have low rank."""

from typing import Any, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.params import Integer, Matrix, Real
from kernels.core.value import declare
from kernels.vectors.points import VARIANCE, VectorKernel


class Linear(VectorKernel):
    """k = σ² xᵀAx′ with A PSD; by default, the dot product."""

    title = "Linear"
    formula = r"k(x,x') = \sigma^2\, x^\top A\, x'"
    summary = "The plain dot product: every function is a straight line, or a plane, through the origin."

    A: Any = declare(Matrix("A", "How much each direction counts; it must be PSD.", quiet=True), default=None)
    variance: float = declare(VARIANCE, default=1.0)

    def _weighted(self, points: Array) -> Array:
        return points if self.A is None else points @ np.array(self.A)

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        return self._weighted(A) @ B.T

    def evaluate_unscaled_diagonal(self, A: Array) -> Array:
        return np.einsum("ij,ij->i", self._weighted(A), A)


class Polynomial(VectorKernel):
    """k = σ² (xᵀx′ + c)ᴹ with c ≥ 0."""

    title = "Polynomial"
    formula = r"k(x,x') = \sigma^2\, (x^\top x' + c)^M"
    summary = "The features are all products of up to M coordinates, so every function is a polynomial."

    degree: int = declare(
        Integer("M", "The highest power in the functions.", least=1, most=1000, span=(1, 8), sharpens=1),
        default=2,
    )
    offset: float = declare(
        Real("c", "How much the lower powers count; at 0 only the highest is left.", least=0, span=(0, 10)),
        default=1.0,
    )
    variance: float = declare(VARIANCE, default=1.0)

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        return (A @ B.T + self.offset) ** self.degree

    def evaluate_unscaled_diagonal(self, A: Array) -> Array:
        return (np.einsum("ij,ij->i", A, A) + self.offset) ** self.degree

    @classmethod
    def example(cls) -> Self:
        return cls(degree=3, offset=3)
