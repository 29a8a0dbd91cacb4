"""What follows from a Gram matrix: distances, features, embeddings and clusters. Also spectral densities."""

from kernels.analysis.density import SpectralDensity
from kernels.analysis.features import fourier_features, nystrom_features
from kernels.analysis.kmeans import kernel_kmeans
from kernels.analysis.locally_linear import lle
from kernels.analysis.mercer import MercerExpansion
from kernels.analysis.pca import kernel_pca
from kernels.analysis.space import FeatureSpace

__all__ = [
    "FeatureSpace",
    "MercerExpansion",
    "SpectralDensity",
    "fourier_features",
    "kernel_kmeans",
    "kernel_pca",
    "lle",
    "nystrom_features",
]
