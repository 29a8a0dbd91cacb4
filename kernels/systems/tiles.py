"""Linear algebra on a tile: one small matrix for every pair of two blocks of systems.

A tile has the axes (first system, row, second system, column). It is one large matrix made of the small ones,
so that a system's factor is applied to all its pairs by one call of BLAS.
"""

from collections.abc import Iterator

import numpy as np

from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.errors import KernelError
from kernels.core.progress import report

_MAX_DOUBLINGS = 64
_ENTRIES_AT_ONCE = 2**14  # they fit the processor's cache, and BLAS starts no threads for them


def sandwich(left: Array, tile: Array, right: Array) -> Array:
    """Lᵀ X R for every pair of a real tile, with one L for each first system and one R for each second."""
    if np.iscomplexobj(right):
        return _left_product(left, _right_product(tile, _as_real(right)).view(complex))
    return _left_product(left, _right_product(tile, right))


def real_sandwich(left: Array, tile: Array, right: Array) -> Array:
    """The real part of Lᵀ X R, for a complex tile."""
    parts = _as_real(right.conj().swapaxes(1, 2)).swapaxes(1, 2)
    return _right_product(_left_product(left, tile).view(float), parts)


def stein_by_doubling(A: Array, tile: Array, B: Array) -> Array:
    """M = C + Aᵀ M B for any stable A and B. Each round doubles the number of terms of Σ (Aᵀ)ᵗ C Bᵗ."""
    total = np.array(tile, order="C")
    for a, b in zip(squarings(A), squarings(B), strict=False):
        total += sandwich(a, total, b)
        if np.abs(a).max() * np.abs(b).max() < 1e-10:
            break
    return total


def stein_by_modes(a: Array, tile: Array, b: Array) -> Array:
    """M = C + Aᵀ M B where A and B have only the complex diagonals a and b. The tile is overwritten.

    This is the division by d = 1 − aᵢbⱼ. numpy divides complex numbers slowly, so it is done as d̄ / |d|²,
    both of which are matrices of low rank.
    """
    a, b = a.ravel(), b.ravel().conj()
    rows = np.column_stack([np.ones(a.size), a.real, a.imag, np.abs(a) ** 2])
    ones = np.ones(b.size)
    conjugates = np.array([ones, -b, 1j * b]).view(float)
    squares = np.array([ones, -2 * b.real, -2 * b.imag, np.abs(b) ** 2]).repeat(2, axis=1)
    flat = tile.reshape(a.size, b.size)
    for some in blocks(a.size, max(1, _ENTRIES_AT_ONCE // b.size)):
        factors = rows[some, :3] @ conjugates
        factors /= rows[some] @ squares
        flat[some] *= factors.view(complex)
    return flat.reshape(tile.shape)


def pair_sums(tile: Array) -> Array:
    """The real part of the sum of each pair's entries."""
    first, rows, second, _ = tile.shape
    columns = np.ones(rows) @ tile.view(float).reshape(first, rows, -1)
    ones = np.ones(tile.shape[3], tile.dtype).view(float)  # 1, 0, 1, 0, … if it is complex
    return (columns.reshape(first * second, -1) @ ones).reshape(first, second)


def angle_polynomials(tile: Array) -> tuple[Array, Array]:
    """e₀, e₁, … of the squared singular values of many matrices, and factors of the last of them.

    Here the axes are (row, column, first, second), so that each numpy call runs along the pairs.
    Householder reflections leave a bidiagonal matrix. Its squared entries weigh the edges of a path, and
    e_q is the total weight of the path's matchings of q edges: no iteration, and no subtraction.
    The matrices are overwritten.
    """
    if len(tile) < tile.shape[1]:
        tile = tile.swapaxes(0, 1)
    pairs, count = tile.shape[2:], tile.shape[1]
    rest = tile.reshape(*tile.shape[:2], -1)
    scratch = np.empty(rest.size)
    previous, current = np.zeros((2, count + 1, rest.shape[2]))
    previous[0] = current[0] = 1
    squares = np.empty((2 * count - 1, rest.shape[2]))
    for edge, square in enumerate(squares):
        report(1 - (1 - edge / len(squares)) ** 3)  # what is left shrinks in both directions
        column, rest = rest[:, 0], rest[:, 1:]
        np.einsum("ip,ip->p", column, column, out=square)
        top = edge // 2 + 1
        previous[1 : top + 1] = current[1 : top + 1] + square * previous[:top]
        previous, current = current, previous
        if rest.size and len(rest) > 1:
            length = np.copysign(np.sqrt(square), column[0])
            column[0] += length
            projection = np.einsum("ip,ijp->jp", column, rest)
            projection /= np.maximum(length * column[0], 1e-300)
            rest -= np.multiply(column[:, None], projection, out=scratch[: rest.size].reshape(rest.shape))
        rest = rest.swapaxes(0, 1)
    return current.reshape(-1, *pairs), squares[::2].reshape(-1, *pairs)


def squarings(A: Array) -> Iterator[Array]:
    """A, A², A⁴, … for a stack of stable matrices. The caller stops when they are small enough."""
    for _ in range(_MAX_DOUBLINGS):
        yield A
        A = A @ A
    raise KernelError("The discounted sum is too close to diverging to be computed. Raise decay (λ).")


def _left_product(left: Array, tile: Array) -> Array:
    """Lᵀ X for every pair, with one L for each first system."""
    product = left.swapaxes(1, 2) @ tile.reshape(*tile.shape[:2], -1)
    return product.reshape(len(tile), -1, *tile.shape[2:])


def _right_product(tile: Array, right: Array) -> Array:
    """X R for every pair, with one real R for each second system."""
    rows = tile.reshape(-1, *tile.shape[2:])
    product = np.empty((*rows.shape[:2], right.shape[2]))
    np.matmul(rows.swapaxes(0, 1), np.ascontiguousarray(right), out=product.swapaxes(0, 1))
    return product.reshape(*tile.shape[:3], -1)


def _as_real(matrices: Array) -> Array:
    """Each complex column as two real ones."""
    return np.ascontiguousarray(matrices).view(float)
