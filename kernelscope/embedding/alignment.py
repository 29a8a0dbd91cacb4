"""Eigenvectors have no sign and clusters no names. These choose both, so that pictures hold still."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from kernels.core.arrays import Array


def upright(points: Array) -> Array:
    """Centred, with a root-mean-square radius of 1, and with the signs that put early items top left."""
    points = points - points.mean(axis=0)
    lean = np.linspace(1, 0, len(points)) ** 2 @ points
    return points * np.where(lean > 0, [-1, 1], [1, -1]) / (np.sqrt(2 * np.mean(points**2)) or 1)


def turned_like(points: Array, reference: Array) -> Array:
    """The centred points, rotated or mirrored to lie as close as they can to `reference`."""
    points = points - points.mean(axis=0)
    left, _, right = np.linalg.svd(points.T @ reference)
    return points @ left @ right


def numbered_in_order(clusters: Array) -> Array:
    """The same clusters, numbered from 0 in order of first appearance."""
    _, firsts, inverse = np.unique(clusters, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[inverse]


def numbered_like(clusters: Array, reference: Array) -> Array:
    """The same clusters, numbered so that as many items as can keep their number in `reference`."""
    count = clusters.max() + 1
    shared = np.zeros((count, max(count, reference.max() + 1)))
    np.add.at(shared, (clusters, reference), 1)
    return linear_sum_assignment(shared[:, :count], maximize=True)[1][clusters]
