"""An embedding is known only up to rotation and mirroring. These choose both."""

import numpy as np

from kernels.core.arrays import Array


def upright(points: Array) -> Array:
    """Centred, with a root-mean-square radius of 1, and with the signs that put early items top left."""
    points = points - points.mean(axis=0)
    lean = np.linspace(1, 0, len(points)) ** 2 @ points
    return points * np.where(lean > 0, [-1, 1], [1, -1]) / (np.sqrt(2 * np.mean(points**2)) or 1)


def aligned(points: Array, reference: Array) -> Array:
    """The centred points, rotated or mirrored to lie as close as they can to `reference`."""
    points = points - points.mean(axis=0)
    return points @ best_rotation(points, reference)


def best_rotation(centred: Array, reference: Array) -> Array:
    """The orthogonal matrix that brings centred points closest to `reference`."""
    left, _, right = np.linalg.svd(centred.T @ reference)
    return left @ right
