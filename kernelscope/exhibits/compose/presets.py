"""Kernels worth starting from. Their settings suit inputs from −3 to 3."""

import math
from typing import NamedTuple

from kernels import (
    RBF,
    Bump,
    Cosine,
    Exp,
    Kernel,
    Linear,
    Matern,
    Modulated,
    Periodic,
    PolynomialOf,
    Ramp,
    Step,
    WhiteNoise,
)


class Preset(NamedTuple):
    title: str
    kernel: Kernel


def derivation(length_scale: float, degree: int) -> list[Kernel]:
    """From the linear kernel to RBF, one closure rule a step. The third is exp's series up to `degree`."""
    scaled = Linear() / length_scale**2
    series = PolynomialOf(scaled, tuple(1 / math.factorial(n) for n in range(degree + 1)))
    return [Linear(), scaled, series, Exp(scaled), Modulated(Exp(scaled), Bump(width=length_scale))]


PRESETS = {
    "locally-periodic": Preset("Locally periodic", RBF(2) * Periodic(1, 1.2)),
    "trend-season": Preset(
        "Trend plus season", Linear(variance=0.5) + Periodic(1, 1.2, variance=0.5) + WhiteNoise(0.01)
    ),
    "growing": Preset("A season that grows", Modulated(Periodic(0.8, 1.2), Ramp(-3))),
    "two-scales": Preset("Slow swell, quick ripple", RBF(2) + Matern(1.5, 0.15, variance=0.03)),
    "change-point": Preset(
        "Change point: smooth, then rough",
        Modulated(RBF(0.8), Step(width=0.1, direction="down")) + Modulated(Matern(0.5, 0.5), Step(width=0.1)),
    ),
    "spectral": Preset(
        "Spectral mixture: two notes", RBF(3) * Cosine(2.5) + RBF(1.5, variance=0.2) * Cosine(0.5)
    ),
    "parabolas": Preset("Parabolas from lines", (Linear() + 1) * (Linear() + 1)),
    "rbf": Preset("RBF from the linear kernel", derivation(2, 1)[-1]),
    "single": Preset("Start from one RBF", RBF()),
}
