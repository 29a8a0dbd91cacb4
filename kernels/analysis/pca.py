"""Kernel principal component analysis (Schölkopf, Smola and Müller)."""

import numpy as np
from numpy.typing import ArrayLike

from kernels.analysis.eigen import largest
from kernels.analysis.space import FeatureSpace, as_space, checked_count
from kernels.core.arrays import Array
from kernels.core.progress import part


def kernel_pca(gram: ArrayLike | FeatureSpace, dimensions: int = 2) -> Array:
    """Y = U Λ^½ for the largest eigenvalues of HKH = U Λ Uᵀ, where H = I − 11ᵀ/N centres the features.

    These are the items' coordinates along the directions in feature space where they vary most, one item
    a row. The sign of each column is arbitrary.

    Parameters
    ----------
    gram : (N, N) array or FeatureSpace
        The Gram matrix K.
    dimensions : int
        How many coordinates. Those past the rank of HKH are zero.

    Examples
    --------
    >>> from kernels import Linear, kernel_pca
    >>> abs(kernel_pca(Linear()([1, 2, 6]), dimensions=1)).round(6).ravel()
    array([2., 1., 3.])
    """
    space = as_space(gram)
    with part(0, 0.3):
        squared = space.squared
    with part(0.3, 1):
        return space.diameter * classical_scaling(squared, checked_count(dimensions, "dimensions"))


def classical_scaling(squared: Array, dimensions: int = 2) -> Array:
    """Kernel PCA from squared distances D, for which HKH = −HDH/2."""
    centred = squared - squared.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    centred *= -0.5
    values, vectors = largest(centred, dimensions)
    points = np.zeros((len(squared), dimensions))
    points[:, : len(values)] = vectors * np.sqrt(values.clip(min=0))
    return points
