"""What follows from a Gram matrix: distances, Mercer features, embeddings and clusters."""

from kernels.analysis.kmeans import kernel_kmeans
from kernels.analysis.locally_linear import lle
from kernels.analysis.mercer import MercerExpansion
from kernels.analysis.pca import kernel_pca
from kernels.analysis.space import FeatureSpace

__all__ = ["FeatureSpace", "MercerExpansion", "kernel_kmeans", "kernel_pca", "lle"]
