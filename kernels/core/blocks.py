"""Work on many inputs a block at a time, so that temporary arrays stay small."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product

import numpy as np

from kernels.core.arrays import Array
from kernels.core.progress import each

# The work between two reports of progress, about a tenth of a second: in a product, and in factorisations.
PRODUCT_WORK, STACK_WORK = 3_000_000_000, 4_000_000
LEAST_SIDE = 400  # a product in smaller tiles is slower than in one piece


def blocks(count: int, size: int) -> list[slice]:
    """Consecutive slices of up to `size` that cover `count` positions."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def from_tiles(
    rows: Sequence[slice], columns: Sequence[slice], tile: Callable[[slice, slice], Array], symmetric: bool
) -> Array:
    """The matrix that `tile` gives block by block. Of a `symmetric` one, only half is computed."""
    matrix = np.empty((rows[-1].stop, columns[-1].stop))
    places = [(i, j) for i, j in product(rows, columns) if not symmetric or j.start >= i.start]
    for i, j in each(places, (matrix[place].size for place in places)):
        matrix[i, j] = tile(i, j)
        if symmetric and j.start > i.start:
            matrix[j, i] = matrix[i, j].T
    return matrix


def row_products(left: Array, right: Array, symmetric: bool) -> Array:
    """`left @ right.T`, in tiles if it is large enough to need reports of progress."""
    if left.size * len(right) <= 4 * PRODUCT_WORK:
        return left @ right.T
    side = max(LEAST_SIDE, math.isqrt(PRODUCT_WORK // left.shape[1]))
    rows, columns = blocks(len(left), side), blocks(len(right), side)
    return from_tiles(rows, columns, lambda i, j: left[i] @ right[j].T, symmetric)


def pieces(stack: Array) -> Iterable[Array]:
    """A stack of matrices, cut along its first axis so that factorising them reports progress."""
    count = min(len(stack), stack.size * min(stack.shape[-2:]) // STACK_WORK)
    return each(np.array_split(stack, count)) if count > 1 else [stack]
