"""Compound matrices: all the q × q minors of a matrix."""

import math
from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array, finite_array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError
from kernels.core.progress import each
from kernels.matrices.symmetric import ORDER

MAX_WORK = 50_000_000  # entries gathered into submatrices
BLOCK = 1_000_000  # numbers in one temporary array


def compound(matrix: ArrayLike, q: int) -> Array:
    """C_q(A) = [det A_{I,J}]: every q × q minor of A, with the index sets I and J in lexicographic order.

    Parameters
    ----------
    matrix : (m, n) or (N, m, n) array
        A, or a stack of matrices, which gives the stack of their compounds.
    q : int
        The order, from 1 to min(m, n).

    Examples
    --------
    >>> from kernels import compound
    >>> compound([[2, 0], [1, 2], [0, 1]], 2).ravel()
    array([4., 2., 1.])
    """
    with np.errstate(over="ignore", invalid="ignore"):
        result = over_submatrices(finite_array(matrix, "matrix", 2, 3), q, determinants)
    if not np.isfinite(result).all():
        raise KernelError("The minors are too large for floating point. Scale the matrix down.")
    return result


def subsets(size: int, q: int) -> Array:
    """The sets of q positions among `size`, one a row, in lexicographic order."""
    return np.array(list(combinations(range(size), q)), dtype=np.intp).reshape(-1, q)


def minor_count(rows: int, columns: int, q: int) -> int:
    """How many q × q minors a matrix has."""
    return math.comb(rows, q) * math.comb(columns, q)


def determinants(squares: Array) -> Array:
    """The determinant of each matrix in a stack. The smallest are written out, which is quicker."""
    match squares.shape[-1]:
        case 1:
            return squares[..., 0, 0]
        case 2:
            return squares[..., 0, 0] * squares[..., 1, 1] - squares[..., 0, 1] * squares[..., 1, 0]
    return np.linalg.det(squares)


def over_submatrices(matrices: Array, q: int, function: Callable[[Array], Array], cost: int = 1) -> Array:
    """`function` of every q × q submatrix, laid out as a compound matrix. `cost` is its work an entry."""
    *stack, m, n = matrices.shape
    q = ORDER.check(q, "q")
    if q > min(m, n):
        raise KernelError(f"q must be at most {min(m, n)} for a {m} × {n} matrix, got {q}.")
    count, work = minor_count(m, n, q), max(math.prod(stack), 1) * q * q * cost
    if count * work > MAX_WORK:
        amount = f"{count:,}" if count < 10**15 else f"about 10^{math.log10(count):.0f}"
        raise KernelError(
            f"A {m} × {n} matrix has {amount} minors of order {q}, too many to list. Lower q, or use fewer "
            "or smaller matrices. TraceKernel sums over real minors without listing them."
        )
    rows, columns = subsets(m, q), subsets(n, q)
    result = np.empty((*stack, count))
    for part in each(blocks(count, max(1, BLOCK // work))):
        i, j = np.divmod(np.arange(part.start, part.stop), len(columns))
        result[..., part] = function(matrices[..., rows[i, :, None], columns[j, None, :]])
    return result.reshape(*stack, len(rows), len(columns))
