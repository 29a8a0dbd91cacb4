"""Locally linear embedding (Roweis and Saul) in a kernel's feature space."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.linalg import norm
from scipy.sparse.csgraph import connected_components

from kernels.analysis.eigen import smallest
from kernels.analysis.pca import classical_scaling
from kernels.analysis.procrustes import aligned, upright
from kernels.analysis.space import FeatureSpace, as_space, checked_count, nearest
from kernels.core.arrays import Array
from kernels.core.progress import each, part, report

_RIDGE = 1e-3  # of the local matrix's trace, as in scikit-learn


class Embedding(NamedTuple):
    """The items' `points`, one a row, and the number of separate `groups` in their neighbour graph."""

    points: Array
    groups: int


def lle(gram: ArrayLike | FeatureSpace, neighbours: int = 5) -> Embedding:
    """The points Y in the plane that minimise ‖Y − WY‖², where W best rebuilds each item from its neighbours.

    This is locally linear embedding in the kernel's feature space. Row i of W solves Cw = 1, scaled to sum to
    one, with Cⱼₗ = Kᵢᵢ − Kᵢⱼ − Kᵢₗ + Kⱼₗ over the neighbours of i. The result has `points`, an (N, 2) array,
    and a count of `groups`. Duplicates share a point.

    Each group whose neighbours all lie within it adds a zero eigenvalue, and plain LLE would draw it as one
    dot. Such groups are embedded one by one and set side by side, so the gaps between them are not to scale.

    Parameters
    ----------
    gram : (N, N) array or FeatureSpace
        The Gram matrix K.
    neighbours : int
        How many nearest items each one is rebuilt from.

    Examples
    --------
    >>> from kernels import RBF, lle
    >>> points, groups = lle(RBF()([0, 0.3, 0.5, 0.9, 7, 7.2, 7.6, 7.7]), neighbours=3)
    >>> points.shape, groups
    ((8, 2), 2)
    """
    with part(0, 0.2):
        space, rows = as_space(gram).distinct()
    with part(0.2, 1):
        points, groups = _embed(space.squared, checked_count(neighbours, "neighbours"))
    return Embedding(points[rows], groups)


def _embed(squared: Array, neighbours: int) -> tuple[Array, int]:
    size = len(squared)
    if size < 4:
        return classical_scaling(squared), 1
    near = nearest(squared, min(neighbours, size - 1))
    groups = _closed_groups(squared, near)
    if not groups.any():
        cost = _cost(near, _weights(squared, near))
        report(0.15)
        with part(0.15, 1):
            return smallest(cost, 2), 1
    points = np.empty((size, 2))
    radii = np.sqrt(np.bincount(groups) / size)
    # Each group is aligned with kernel PCA of all items, so that it does not flip as a parameter moves.
    with part(0.1, 0.4):
        overview = upright(classical_scaling(squared))
    centres = _centres(squared, groups, radii, overview)
    with part(0.4, 1):
        for group, centre in each(enumerate(centres), radii**4):
            members = np.flatnonzero(groups == group)
            own = aligned(_embed(squared[np.ix_(members, members)], neighbours)[0], overview[members])
            points[members] = centre + radii[group] * own / np.linalg.norm(own, axis=1).max()
    return points, len(radii)


def _weights(squared: Array, near: Array) -> Array:
    """How to rebuild each item from its neighbours, with weights that sum to one."""
    to_item = np.take_along_axis(squared, near, axis=1)
    local = (to_item[:, :, None] + to_item[:, None, :] - squared[near[:, :, None], near[:, None, :]]) / 2
    local /= to_item.sum(axis=1)[:, None, None]
    identity = np.eye(near.shape[1])
    try:
        np.linalg.cholesky(local + 1e-13 * identity)
    except np.linalg.LinAlgError:  # distances that are not Euclidean, such as Martin's, make it indefinite
        local -= 2 * np.linalg.eigvalsh(local)[:, :1, None].clip(max=0) * identity
    local += _RIDGE * identity
    weights = np.linalg.solve(local, np.ones((*near.shape, 1)))[..., 0]
    return weights / weights.sum(axis=1, keepdims=True)


def _cost(near: Array, weights: Array) -> Array:
    """(I − W)ᵀ(I − W), and a constant that makes the constant eigenvector the largest."""
    size = len(near)
    columns = np.column_stack([np.arange(size), near])
    values = np.column_stack([np.ones(size), -weights])
    places = (size * columns[:, :, None] + columns[:, None, :]).ravel()
    cost = np.bincount(places, (values[:, :, None] * values[:, None, :]).ravel(), size**2).reshape(size, size)
    cost += 2 * norm(cost.T, 1, check_finite=False) / size
    return cost


def _links(near: Array) -> sparse.csr_array:
    size, count = near.shape
    starts = np.arange(0, near.size + 1, count)
    return sparse.csr_array((np.ones(near.size), near.ravel(), starts), shape=(size, size), copy=True)


def _closed_groups(squared: Array, near: Array) -> Array:
    """All zeros, unless several sets of items have no neighbour link that leaves them.

    Then each of those is a group, as is any other strongly connected set of four or more.
    The remaining items join the nearest group.
    """
    if len(near) < 2 * (near.shape[1] + 1):  # too few for two such sets
        return np.zeros(len(near), int)
    _, parts = connected_components(_links(near), connection="strong")
    has_exit = np.bincount(parts, (parts[near] != parts[:, None]).any(axis=1)) > 0
    if np.sum(~has_exit) == 1:
        return np.zeros_like(parts)
    outside = (has_exit & (np.bincount(parts) < 4))[parts]
    inside = np.flatnonzero(~outside)
    parts[outside] = parts[inside[squared[np.ix_(outside, inside)].argmin(axis=1)]]
    return np.unique(parts, return_inverse=True)[1]


def _centres(squared: Array, groups: Array, radii: Array, overview: Array) -> Array:
    """Centres for discs of the given radii that do not overlap, with like groups close together."""
    shares = np.eye(len(radii))[groups] / np.bincount(groups)
    between = shares.T @ squared @ shares
    between -= np.add.outer(between.diagonal(), between.diagonal()) / 2
    centres = aligned(classical_scaling(between), shares.T @ overview)
    centres *= 0.9 / (np.linalg.norm(centres, axis=1).max() or 1)
    turns = 2.4 * np.arange(len(radii))  # a nudge apart for centres that project to one spot
    centres += 1e-3 * np.column_stack([np.cos(turns), np.sin(turns)])
    wanted = 2.4 * np.add.outer(radii, radii)
    np.fill_diagonal(wanted, 0)
    for _ in range(300):
        report(0)
        offsets = centres[:, None] - centres
        gaps = np.linalg.norm(offsets, axis=2).clip(min=1e-12)
        overlaps = (wanted - gaps).clip(min=0)
        if overlaps.max() < 0.05 * radii.min():
            break
        centres += 0.4 * (offsets * (overlaps / gaps)[..., None]).sum(axis=1)
    return centres
