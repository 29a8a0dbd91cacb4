"""Linear algebra on a tile: one small matrix for every pair of two blocks of systems.

A tile has the axes (row, column, first system, second system). The pairs come last, so that each numpy
call runs along them and its overhead is shared by about a thousand pairs.
"""

from collections.abc import Iterator

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.progress import report

_MAX_DOUBLINGS = 64


def sandwich(left: Array, tile: Array, right: Array) -> Array:
    """Lᵀ X R for every pair, with one L for each first system and one R for each second."""
    return _transposed(_left_product(right, np.ascontiguousarray(_transposed(_left_product(left, tile)))))


def stein_by_doubling(A: Array, tile: Array, B: Array) -> Array:
    """M = C + Aᵀ M B for any stable A and B. Each round doubles the number of terms of Σ (Aᵀ)ᵗ C Bᵗ."""
    total = np.array(tile, order="C")
    for a, b in zip(squarings(A), squarings(B), strict=False):
        total += sandwich(a, total, b)
        if np.abs(a).max() * np.abs(b).max() < 1e-10:
            break
    return total


def stein_by_modes(A: Array, tile: Array, B: Array) -> Array:
    """M = C + Aᵀ M B where A and B are made of 2 × 2 diagonal blocks.

    This is the division by 1 − aᵢbⱼ in the eigenbases, kept real. For a block a of Aᵀ and b of B,
    Cayley-Hamilton gives (u + v a) M = C − a C adj(b), where u = 1 − det a det b and v = tr a det b − tr b.
    """
    n, k, I, J = tile.shape
    if n % 2 or k % 2:
        even = np.pad(tile, [(0, n % 2), (0, k % 2), (0, 0), (0, 0)])
        A, B = (np.pad(Q, [(0, 0), *[(0, Q.shape[1] % 2)] * 2]) for Q in (A, B))
        return stein_by_modes(A, even, B)[:n, :k]
    (_, trace_a, det_a), (b, trace_b, det_b) = _diagonal_blocks(A), _diagonal_blocks(B)
    trace_a, det_a = (np.repeat(x, J, axis=1)[:, None] for x in (trace_a, det_a))
    trace_b, det_b = (np.tile(x, I) for x in (trace_b, det_b))
    u = 1 - det_a * det_b
    v = trace_a * det_b - trace_b
    w = u + v * trace_a  # the inverse of u + v a is (w − v a) / (u w + v² det a)
    z = v * det_a
    scale = 1 / (u * w + v * z)
    for factor in (u, v, w, z):
        factor *= scale
    shape = (n // 2, 2, k // 2, 2, I * J)
    C, AC = tile.reshape(shape), _left_product(A, tile).reshape(shape)
    u, v, w, z = (factor[:, None, :, None] for factor in (u, v, w, z))
    M, inner = w * C, z * C
    M -= v * AC
    AC *= u
    inner += AC
    adjugate = np.tile(np.array([[b[1, 1], -b[0, 1]], [-b[1, 0], b[0, 0]]]), I)
    M -= np.einsum("iajxp,xyjp->iajyp", inner, adjugate, out=AC)
    return M.reshape(tile.shape)


def angle_polynomials(tile: Array) -> tuple[Array, Array]:
    """e₀, e₁, … of the squared singular values of every matrix in a tile, and factors of the last of them.

    Householder reflections leave a bidiagonal matrix. Its squared entries weigh the edges of a path, and
    e_q is the total weight of the path's matchings of q edges: no iteration, and no subtraction.
    The tile is overwritten.
    """
    if _transposed(tile).flags.c_contiguous and not tile.flags.c_contiguous:
        e, factors = angle_polynomials(_transposed(tile))
        return e.swapaxes(1, 2), factors.swapaxes(1, 2)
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
    product = np.empty((left.shape[2], *tile.shape[1:]))
    np.matmul(left.swapaxes(1, 2), tile.transpose(1, 2, 0, 3), out=product.transpose(1, 2, 0, 3))
    return product


def _transposed(tile: Array) -> Array:
    """The tile with the two blocks of systems swapped, and so with each matrix transposed."""
    return tile.transpose(1, 0, 3, 2)


def _diagonal_blocks(A: Array) -> tuple[Array, Array, Array]:
    """The diagonal blocks on the axes (row, column, block, system), with their traces and determinants."""
    half = A.shape[1] // 2
    b = np.einsum("sixiy->xyis", A.reshape(len(A), half, 2, half, 2))
    return b, b[0, 0] + b[1, 1], b[0, 0] * b[1, 1] - b[0, 1] * b[1, 0]
