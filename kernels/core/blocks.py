"""Work on many inputs a block at a time, so that temporary arrays stay small."""

from collections.abc import Callable, Sequence

import numpy as np

from kernels.core.arrays import Array


def blocks(count: int, size: int) -> list[slice]:
    """Consecutive slices of up to `size` that cover `count` positions."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def from_tiles(
    rows: Sequence[slice], columns: Sequence[slice], tile: Callable[[slice, slice], Array], symmetric: bool
) -> Array:
    """The matrix that `tile` gives block by block. Of a `symmetric` one, only half is computed."""
    matrix = np.empty((rows[-1].stop, columns[-1].stop))
    for i in rows:
        for j in columns:
            matrix[i, j] = matrix[j, i].T if symmetric and j.start < i.start else tile(i, j)
    return matrix
