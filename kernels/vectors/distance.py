"""Squared distances in units of the length scale.

Coordinates are subtracted before anything else: ‖x‖² + ‖x′‖² − 2xᵀx′ loses the distance between points
that lie far from the origin, such as timestamps.
"""

import numpy as np
from scipy.spatial.distance import cdist

from kernels.core.arrays import Array


def squared_distances(A: Array, B: Array, length_scale: float | tuple[float, ...]) -> Array:
    """r² = Σⱼ (aⱼ − bⱼ)² / ℓⱼ² for every pair of rows. An infinite ℓⱼ leaves its coordinate out."""
    scales = np.broadcast_to(length_scale, A.shape[1])
    used = np.isfinite(scales)
    if not used.any():
        return np.zeros((len(A), len(B)))
    A, B, scales = A[:, used], B[:, used], scales[used]
    shortest = scales.min()
    if len(scales) == 1:
        gaps = A - B.T
    else:
        gaps = cdist(A, B, w=None if (scales == shortest).all() else (shortest / scales) ** 2)
    gaps /= shortest
    return np.square(gaps, out=gaps)


def whitened(A: Array, B: Array, covariance: Array) -> tuple[Array, Array]:
    """Both sets in coordinates where the Euclidean distance is the Mahalanobis distance of `covariance`."""
    values, vectors = np.linalg.eigh(covariance)
    basis = vectors / np.sqrt(values)
    return (A - A[0]) @ basis, (B - A[0]) @ basis
