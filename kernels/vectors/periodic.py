"""Kernels that repeat. They work coordinate by coordinate: of the Euclidean distance, neither is PSD."""

from typing import Any, Self

import numpy as np

from kernels.core.arrays import Array
from kernels.core.params import Reals
from kernels.core.value import declare
from kernels.vectors.distance import squared_distances
from kernels.vectors.points import PERIOD, VARIANCE, VectorKernel


def angles(points: Array, period: float) -> Array:
    """2πx/p. The remainder is taken first, and is exact, so points far from the origin keep their phase."""
    return np.fmod(points, period) / period * (2 * np.pi)


def _on_circles(points: Array, period: float) -> Array:
    """Each coordinate wrapped round the unit circle: shape (N, D, 2)."""
    turned = angles(points, period)
    return np.stack([np.cos(turned), np.sin(turned)], axis=-1)


class Periodic(VectorKernel):
    """k = σ² exp(−2 Σⱼ sin²(π dⱼ/p)/ℓ²), d = x − x′: RBF on coordinates wrapped round circles."""

    title = "Periodic"
    formula = r"k(x,x') = \sigma^2 \exp\left(-\frac{2}{\ell^2}\sum_j \sin^2\frac{\pi (x_j-x'_j)}{p}\right)"
    summary = "Inputs a whole number of periods apart are the same, so one free shape repeats for ever."

    period: float = declare(PERIOD, default=1.0)
    length_scale: Any = declare(
        Reals(
            "ℓ",
            "Small values put more detail inside each period.",
            above=0,
            infinite=True,
            single=True,
            sharpens=-1,
            span=(0.1, 10),
            log=True,
        ),
        default=1.0,
    )
    variance: float = declare(VARIANCE, default=1.0)

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        # The chord between two points of the circle is 2 sin(πd/p), so no sine is taken per pair.
        left, right = (_on_circles(points, self.period).reshape(len(points), -1) for points in (A, B))
        scales = np.broadcast_to(self.length_scale, A.shape[1]).repeat(2)
        squares = squared_distances(left, right, tuple(scales))
        squares *= -0.5
        return np.exp(squares, out=squares)

    @classmethod
    def example(cls) -> Self:
        return cls(period=2)


class Cosine(VectorKernel):
    """k = σ² Πⱼ cos(2π dⱼ/p), d = x − x′."""

    title = "Cosine"
    formula = r"k(x,x') = \sigma^2 \prod_j \cos\frac{2\pi (x_j-x'_j)}{p}"
    summary = "Inputs half a period apart are opposites, so every function is one pure wave."

    period: float = declare(PERIOD, default=1.0)
    variance: float = declare(VARIANCE, default=1.0)

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        left, right = _on_circles(A, self.period), _on_circles(B, self.period)
        gram = left[:, 0] @ right[:, 0].T
        for j in range(1, A.shape[1]):
            gram *= left[:, j] @ right[:, j].T
        return gram

    @classmethod
    def example(cls) -> Self:
        return cls(period=2)
