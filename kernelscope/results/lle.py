"""Locally linear embedding (Roweis and Saul) in a kernel's feature space."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from kernels.core.arrays import Array
from kernelscope.results.alignment import turned_like, upright
from kernelscope.results.eigen import smallest
from kernelscope.results.space import nearest
from kernelscope.results.tsne import kernel_pca

_RIDGE = 1e-3  # of the local matrix's trace, as in scikit-learn


def lle(squared: Array, neighbours: int) -> tuple[Array, int]:
    """The points, and the number of separate groups in the neighbour graph.

    Each group whose neighbours all lie within it adds a zero eigenvalue, and plain LLE would draw it as one
    dot. Such groups are embedded one by one, and set side by side as their centres lie in feature space.
    """
    size = len(squared)
    if size < 4:
        return kernel_pca(squared), 1
    near = nearest(squared, min(neighbours, size - 1))
    groups = _closed_groups(squared, near)
    if not groups.any():
        residual = sparse.eye_array(size) - _by_rows(near, _weights(squared, near))
        cost = (residual.T @ residual).toarray()
        cost += 2 * np.abs(cost).sum(axis=1).max() / size  # lifts the constant vector above all others
        return smallest(cost, 2), 1
    points = np.empty((size, 2))
    radii = np.sqrt(np.bincount(groups) / size)
    overview = upright(kernel_pca(squared))  # turning each group like this keeps it from flipping by itself
    for group, centre in enumerate(_centres(squared, groups, radii, overview)):
        members = np.flatnonzero(groups == group)
        own = turned_like(lle(squared[np.ix_(members, members)], neighbours)[0], overview[members])
        points[members] = centre + radii[group] * own / np.linalg.norm(own, axis=1).max()
    return points, len(radii)


def _weights(squared: Array, near: Array) -> Array:
    """How to rebuild each item from its neighbours, with weights that sum to one."""
    to_item = np.take_along_axis(squared, near, axis=1)
    local = (to_item[:, :, None] + to_item[:, None, :] - squared[near[:, :, None], near[:, None, :]]) / 2
    local /= to_item.sum(axis=1)[:, None, None]
    # Distances that are not Euclidean, such as Martin's, can make the local matrix indefinite.
    ridge = _RIDGE - 2 * np.linalg.eigvalsh(local)[:, 0].clip(max=0)
    local += ridge[:, None, None] * np.eye(near.shape[1])
    weights = np.linalg.solve(local, np.ones((*near.shape, 1)))[..., 0]
    return weights / weights.sum(axis=1, keepdims=True)


def _by_rows(near: Array, values: Array) -> sparse.csr_array:
    size, count = near.shape
    starts = np.arange(0, near.size + 1, count)
    return sparse.csr_array((values.ravel(), near.ravel(), starts), shape=(size, size), copy=True)


def _closed_groups(squared: Array, near: Array) -> Array:
    """All zeros, unless several sets of items have no neighbour link that leaves them.

    Then each of those is a group, as is any other sizeable strongly connected set; strays join the nearest.
    """
    if len(near) < 2 * (near.shape[1] + 1):  # too few for two such sets
        return np.zeros(len(near), int)
    _, parts = connected_components(_by_rows(near, np.ones(near.shape)), connection="strong")
    leaky = np.bincount(parts, (parts[near] != parts[:, None]).any(axis=1)) > 0
    if np.sum(~leaky) == 1:
        return np.zeros_like(parts)
    outside = (leaky & (np.bincount(parts) < 4))[parts]
    inside = np.flatnonzero(~outside)
    parts[outside] = parts[inside[squared[np.ix_(outside, inside)].argmin(axis=1)]]
    return np.unique(parts, return_inverse=True)[1]


def _centres(squared: Array, groups: Array, radii: Array, overview: Array) -> Array:
    """Centres for discs of the given radii that do not overlap, with like groups close together."""
    shares = np.eye(len(radii))[groups] / np.bincount(groups)
    between = shares.T @ squared @ shares
    between -= np.add.outer(between.diagonal(), between.diagonal()) / 2
    centres = turned_like(kernel_pca(between), shares.T @ overview)
    centres *= 0.9 / (np.linalg.norm(centres, axis=1).max() or 1)
    turns = 2.4 * np.arange(len(radii))  # a nudge apart for centres that project to one spot
    centres += 1e-3 * np.column_stack([np.cos(turns), np.sin(turns)])
    wanted = 2.4 * np.add.outer(radii, radii)
    np.fill_diagonal(wanted, 0)
    for _ in range(300):
        offsets = centres[:, None] - centres
        gaps = np.linalg.norm(offsets, axis=2).clip(min=1e-12)
        overlaps = (wanted - gaps).clip(min=0)
        if overlaps.max() < 0.05 * radii.min():
            break
        centres += 0.4 * (offsets * (overlaps / gaps)[..., None]).sum(axis=1)
    return centres
