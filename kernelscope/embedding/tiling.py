"""Places for thumbnails that do not overlap."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from kernels.core.arrays import Array

_FULLEST = 0.5  # of the grid, so that gaps between groups stay visible


def unit_square(points: Array) -> Array:
    """The points stretched to fill [0, 1]². An axis without spread goes to the middle."""
    low, spread = points.min(axis=0), np.ptp(points, axis=0)
    flat = spread <= 1e-6 * spread.max()
    return np.where(flat, 0.5, (points - low) / np.where(flat, 1, spread))


def grid_for(count: int, shape: float, most_rows: int = 14) -> tuple[int, int]:
    """Columns and rows of a grid with room for `count` thumbnails and `shape` columns a row."""
    rows = int(np.clip(np.ceil(np.sqrt(count / 0.36 / shape)), 5, most_rows))
    return round(rows * shape), rows


def tile(points: Array, columns: int, rows: int) -> tuple[Array, Array, Array]:
    """Lay points on a grid of unit cells: their positions, the items that get a cell, and its centre.

    While there is room every item gets a cell, with the least movement in all. Past that, each occupied
    cell shows the item nearest to its centre.
    """
    positions = unit_square(points) * [columns - 2, rows - 2] + 1
    if len(points) <= _FULLEST * columns * rows:
        centres = np.indices((columns, rows)).reshape(2, -1).T + 0.5
        shown, cells = linear_sum_assignment(cdist(positions, centres, "sqeuclidean"))
        return positions, shown, centres[cells]
    centres = np.floor(positions) + 0.5
    order = np.argsort(np.linalg.norm(positions - centres, axis=1), kind="stable")
    shown = np.sort(order[np.unique(centres[order], axis=0, return_index=True)[1]])
    return positions, shown, centres[shown]
