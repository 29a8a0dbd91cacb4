"""Places for thumbnails that do not overlap."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from kernels.core.arrays import Array

# Shares of the grid that thumbnails fill, so that gaps between groups stay visible.
_USUAL, _FULLEST, _AMONG_DOTS = 0.4, 0.56, 0.36
_INSET = 0.4  # from a cell's centre to where a name starts
_TOO_FAR = -10.0  # the merit of a name that is over two cells from its group


def unit_square(points: Array) -> Array:
    """The points stretched to fill [0, 1]². An axis without spread goes to the middle."""
    low, spread = points.min(axis=0), np.ptp(points, axis=0)
    flat = spread <= 1e-6 * spread.max()
    return np.where(flat, 0.5, (points - low) / np.where(flat, 1, spread))


def grid_for(count: int, shape: float, most_rows: int = 15) -> tuple[int, int]:
    """Columns and rows of a grid with room for `count` thumbnails and `shape` columns a row."""
    rows = int(np.clip(np.ceil(np.sqrt(count / _USUAL / shape)), 5, most_rows))
    if count > _FULLEST * round(rows * shape) * rows:  # only some will be shown, so they can be larger
        rows = round(0.8 * rows)
    return round(rows * shape), rows


def tile(points: Array, columns: int, rows: int, clusters: Array | None = None) -> tuple[Array, Array, Array]:
    """Lay points on a grid of unit cells: their positions, the items that get a cell, and its centre.

    While there is room every item gets a cell, with the least movement in all and, where it is cheap, a gap
    between `clusters`. Past that, an even spread of items get cells that hide few of the points.
    """
    positions = unit_square(points) * [columns - 2, rows - 2] + 1
    centres = _centres(columns, rows)
    if len(points) > _FULLEST * len(centres):
        shown = _farthest_point_sample(positions, round(_AMONG_DOTS * len(centres)))
        hidden = np.bincount(positions.astype(int) @ [rows, 1], minlength=len(centres))
        cost = cdist(positions[shown], centres, "sqeuclidean") + 8 * np.sqrt(hidden)
        return positions, shown, centres[linear_sum_assignment(cost)[1]]
    # LLE tends to crowd most points into a corner. Going part way to their ranks opens that up, in order.
    ranks = unit_square(positions.argsort(axis=0).argsort(axis=0)) * [columns - 2, rows - 2] + 1
    cost = cdist(0.6 * positions + 0.4 * ranks, centres, "sqeuclidean")
    cells = linear_sum_assignment(cost)[1]
    if clusters is not None and len(points) <= _USUAL * len(centres):
        cells = _separate_clusters(cost, cells, centres, clusters)
    return positions, np.arange(len(points)), centres[cells]


def free_cells(near: Array, taken: Array, columns: int, rows: int) -> Array:
    """For each point of `near`, the centre of a cell of its own, close by and clear of the points `taken`."""
    centres = _centres(columns, rows)
    covered = (cdist(centres, taken, "chebyshev") < 0.9).any(axis=1)
    cost = cdist(near * [4 / 3, 1], centres * [4 / 3, 1]) + covered * (columns + rows)
    return centres[linear_sum_assignment(cost)[1]]


def name_places(
    taken: Array, groups: Array, widths: Sequence[float], columns: int, rows: int
) -> tuple[Array, Array] | None:
    """Room for each group's name, of a width in cells: beside its cells among `taken`, and clear of the rest.

    Returns a point for each, and the side of it that the name lies on: −1, 1, or 0 for both. Returns None if
    some name has no room. A cell whose group is −1 is only kept clear.
    """
    centres = _centres(columns, rows)
    gaps = cdist(centres * [1.1, 1], taken * [1.1, 1])
    closeness = np.exp(-2 * gaps**2) @ (groups[:, None] == np.arange(len(widths)))
    merit = np.log(closeness + 1e-30) - closeness.sum(axis=1, keepdims=True) + closeness
    # A name is centred in a cell, or starts at one of its edges. That makes three places a cell.
    sides = np.repeat([0, 1, -1], len(centres))
    x, y = np.tile(centres, (3, 1)).T
    x = x - _INSET * sides
    merit = np.tile(merit, (3, 1))
    used = np.column_stack([taken[:, 0] - 0.5, taken[:, 0] + 0.5, taken[:, 1]])  # left, right and y
    chosen = np.zeros(len(widths), int)
    for group in np.argsort(np.negative(widths), kind="stable"):
        left = x + (sides - 1) * widths[group] / 2
        right = left + widths[group]
        crosses = (left[:, None] < used[:, 1]) & (right[:, None] > used[:, 0]) & (y[:, None] == used[:, 2])
        fits = (left >= 0) & (right <= columns) & ~crosses.any(axis=1) & (merit[:, group] > _TOO_FAR)
        if not fits.any():
            return None
        chosen[group] = best = np.where(fits, merit[:, group], -np.inf).argmax()
        used = np.vstack([used, [left[best] - 0.2, right[best] + 0.2, y[best]]])
    return np.column_stack([x, y])[chosen], sides[chosen]


def _centres(columns: int, rows: int) -> Array:
    return np.indices((columns, rows)).reshape(2, -1).T + 0.5


def _separate_clusters(cost: Array, cells: Array, centres: Array, clusters: Array) -> Array:
    """Assign each cluster its cells again, favouring those near its centre and away from other clusters."""
    touching = cdist(centres, centres, "chebyshev") == 1
    for cluster in np.tile(np.unique(clusters), 3):
        own = clusters == cluster
        pull = 2.5 * touching[cells[~own]].sum(axis=0) - 0.8 * touching[cells[own]].sum(axis=0)
        pull[cells[~own]] = np.inf
        cells[own] = linear_sum_assignment(cost[own] + pull)[1]
    return cells


def _farthest_point_sample(positions: Array, most: int) -> Array:
    """Up to `most` items, each the farthest from those before it."""
    chosen, gaps = [0], np.full(len(positions), np.inf)
    while len(chosen) < most:
        gaps = np.minimum(gaps, np.linalg.norm(positions - positions[chosen[-1]], axis=1))
        if gaps.max() < 0.1:
            break
        chosen.append(int(gaps.argmax()))
    return np.sort(chosen)
