"""Kernels on vectors."""

from kernels.vectors.categories import CategoryKernel
from kernels.vectors.dot import Linear, Polynomial
from kernels.vectors.mixture import SpectralMixture
from kernels.vectors.modulated import Bump, Envelope, Modulated, Ramp, Step, Wave
from kernels.vectors.noise import WhiteNoise
from kernels.vectors.periodic import Cosine, Periodic
from kernels.vectors.points import LENGTH_SCALE, VARIANCE, VectorKernel
from kernels.vectors.radial import RBF, Mahalanobis, Matern, Radial, RationalQuadratic

__all__ = [
    "LENGTH_SCALE",
    "RBF",
    "VARIANCE",
    "Bump",
    "CategoryKernel",
    "Cosine",
    "Envelope",
    "Linear",
    "Mahalanobis",
    "Matern",
    "Modulated",
    "Periodic",
    "Polynomial",
    "Radial",
    "Ramp",
    "RationalQuadratic",
    "SpectralMixture",
    "Step",
    "VectorKernel",
    "Wave",
    "WhiteNoise",
]
