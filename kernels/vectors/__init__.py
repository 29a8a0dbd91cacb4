"""Kernels on vectors."""

from kernels.vectors.dot import Linear, Polynomial
from kernels.vectors.modulated import Bump, Modulated, Ramp, Step, Wave
from kernels.vectors.noise import WhiteNoise
from kernels.vectors.periodic import Cosine, Periodic
from kernels.vectors.radial import RBF, Mahalanobis, Matern, RationalQuadratic

__all__ = [
    "RBF",
    "Bump",
    "Cosine",
    "Linear",
    "Mahalanobis",
    "Matern",
    "Modulated",
    "Periodic",
    "Polynomial",
    "Ramp",
    "RationalQuadratic",
    "Step",
    "Wave",
    "WhiteNoise",
]
