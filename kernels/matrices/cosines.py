"""Normalised values of Σ_q w_q tr C_q(Z_AᵀZ_B), which never overflow, by the cheapest accurate route.

- Few minors: list them. The Gram matrix is then one product of feature vectors.
- Otherwise expand the eigenvalues of each Z_AᵀZ_B, which gives every order at once.
- That product squares the condition number. Where this would cost digits, read order q off the polynomial
  det(I + x Z_AᵀZ_B) on a circle where its term is the largest, with the large and small scales kept apart.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from kernels.core.arrays import Array
from kernels.core.blocks import blocks, from_tiles, pieces, row_products
from kernels.core.progress import each, part
from kernels.matrices.minors import BLOCK, determinants, minor_count, over_submatrices
from kernels.matrices.stack import Stack
from kernels.matrices.symmetric import elementary_symmetric

_NEGLIGIBLE = 1e-32  # a share whose square root is below round-off
_MAX_FEATURES = 10_000_000  # numbers held at once, over all inputs
_MAX_LOSS = 1e4  # how far the eigenvalue route may magnify round-off


def log_lengths(A: Stack, log_weights: Array) -> Array:
    """log k(a, a) for each input, where `log_weights` holds log w_0 … log w_width."""
    return np.logaddexp.reduce(A.log_orders + log_weights, axis=1)


def shares(A: Stack, log_weights: Array) -> Array:
    """The part of k(a, a) that each order gives: one row an input, all zero where k(a, a) = 0."""
    total = log_lengths(A, log_weights)
    parts = np.exp(A.log_orders + log_weights - _finite_or_zero(total)[:, None])
    return np.where(parts > _NEGLIGIBLE, parts, 0)


def cosines(A: Stack, B: Stack, log_weights: Array, log_mu: float | None = None) -> Array:
    """k(a, b) / √(k(a, a) k(b, b)). Give `log_mu` if w_q = μ^q, so that one determinant sums the orders."""
    left, right = shares(A, log_weights), shares(B, log_weights)
    orders = np.flatnonzero(left.any(axis=0) & right.any(axis=0)).tolist()
    route = _on_circle
    if not any(orders) or _few_minors(A, B, orders):
        route = _by_minors
    elif log_mu is not None:
        return _by_determinant(A, B, log_mu)
    elif orders != [A.width] and _well_conditioned(A, left) and _well_conditioned(B, right):
        return _by_eigenvalues(A, B, left, right)
    result = np.zeros((len(A), len(B)))
    for q in each(orders):
        result += np.sqrt(np.outer(left[:, q], right[:, q])) * (route(A, B, q) if q else 1)
    return result


def _few_minors(A: Stack, B: Stack, orders: list[int]) -> bool:
    features = (len(A) + len(B)) * sum(minor_count(A.matrices.shape[1], A.width, q) for q in orders)
    work = features * max(orders) ** 2
    return features <= _MAX_FEATURES and work <= max(20_000, 20 * len(A) * len(B) * A.width**2)


def _well_conditioned(A: Stack, parts: Array) -> bool:
    """Round-off in the eigenvalues reaches order q magnified by e_{q−1}/e_q, with the largest one at 1."""
    logs = _relative_orders(A, parts)
    inputs, orders = np.nonzero(parts[:, 1:])
    steps = A.log_orders[inputs, orders] - A.log_orders[inputs, orders + 1] + A.factors.logs[inputs, 0]
    loss = np.log(parts[inputs, orders + 1]) + steps
    return bool(np.abs(logs).max() < 500 and (loss < np.log(_MAX_LOSS)).all())


def _relative_orders(A: Stack, parts: Array) -> Array:
    """`log_orders` with each input scaled to σ₁ = 1, and 0 for the orders that have no share."""
    scale = _finite_or_zero(A.factors.logs[:, :1])
    return np.where(parts > 0, A.log_orders - scale * np.arange(A.width + 1), 0)


def _by_minors(A: Stack, B: Stack, q: int) -> Array:
    def features(stack: Stack) -> Array:
        length = stack.log_orders[:, q]
        scale = np.where(np.isfinite(length), np.exp(-_finite_or_zero(length) / (2 * q)), 0)
        units = stack.matrices * scale[:, None, None]
        groups = np.array_split(units, 1 + units.size * minor_count(units.shape[1], stack.width, q) // 10**8)
        minors = np.concatenate([over_submatrices(group, q, determinants) for group in each(groups)])
        flat = minors.reshape(len(stack), -1)
        norms = np.linalg.norm(flat, axis=1, keepdims=True)
        return flat / np.where(norms > 0, norms, 1)

    with part(0, 0.5):
        sides = [features(stack) for stack in each([A] if B is A else [A, B])]
    with part(0.5, 1):
        return row_products(sides[0], sides[-1], symmetric=B is A)


def _by_eigenvalues(A: Stack, B: Stack, left: Array, right: Array) -> Array:
    def scaled_side(stack: Stack, parts: Array) -> tuple[Array, Array]:
        scale = np.exp(-_finite_or_zero(stack.factors.logs[:, 0]) / 2)
        weights = np.sqrt(parts) * np.exp(-_relative_orders(stack, parts) / 2)
        return stack.matrices * scale[:, None, None], weights

    (Za, wa), (Zb, wb) = scaled_side(A, left), scaled_side(B, right)

    def block(i: slice, j: slice) -> Array:
        values = [np.linalg.eigvals(piece) for piece in pieces(_products(Za[i], Zb[j]))]
        e = elementary_symmetric(np.concatenate(values))
        weights = wa[i, None] * wb[j]
        return (np.where(weights > 0, e, 0) * weights).sum(axis=-1)

    return _in_blocks(A, B, block)


def _by_determinant(A: Stack, B: Stack, log_mu: float) -> Array:
    Fa, Fb = (
        np.concatenate(_orthonormal_halves(stack, np.full(len(stack), log_mu)), axis=1) for stack in (A, B)
    )
    return _in_blocks(A, B, lambda i, j: determinants(_products(Fa[i], Fb[j])))


def _on_circle(A: Stack, B: Stack, q: int) -> Array:
    if q == A.width:  # a single minor of the product
        Ua, Ub = A.factors.U, B.factors.U
        return _in_blocks(A, B, lambda i, j: determinants(_products(Ua[i], Ub[j])))

    def scaled_side(stack: Stack) -> tuple[Array, Array, Array, float]:
        before, at = _finite_or_zero(stack.log_orders[:, q - 1 : q + 1]).T
        log_radius = before - at  # here the terms q − 1 and q tie, and by log-concavity none is larger
        logs = stack.factors.logs + log_radius[:, None]
        log_share = np.where(
            np.isfinite(stack.log_orders[:, q]), at + q * log_radius - np.logaddexp(0, logs).sum(axis=1), 0
        )
        variance = (expit(logs) * expit(-logs)).sum(axis=1).max()
        return *_orthonormal_halves(stack, log_radius), np.exp(-log_share / 2), variance

    (Va, Ua, wa, variance_a), (Vb, Ub, wb, variance_b) = scaled_side(A), scaled_side(B)
    # By Bernstein's inequality, orders further from q than this are below round-off and cannot alias onto it.
    count = min(A.width + 1, int(15 + np.sqrt(160 + 80 * max(variance_a, variance_b))))
    points = np.exp(2j * np.pi * np.arange(count // 2 + 1) / count)

    def block(i: slice, j: slice) -> Array:
        fixed, varying = _products(Va[i], Vb[j]), _products(Ua[i], Ub[j])
        values = np.array([determinants(fixed + varying / point) for point in each(points)])
        return np.fft.irfft(values, count, axis=0)[q % count] * np.outer(wa[i], wb[j])

    return _in_blocks(A, B, block)


def _orthonormal_halves(A: Stack, log_radius: Array) -> tuple[Array, Array]:
    """The two halves of an orthonormal basis of the columns of [I; √r Z], for each input."""
    U, logs, V = A.factors
    scaled = (logs + log_radius[:, None])[:, None, :]
    return V * np.sqrt(expit(-scaled)), U * np.sqrt(expit(scaled))


def _products(left: Array, right: Array) -> Array:
    """aᵀb for every pair, from one matrix product."""
    return np.tensordot(left, right, (1, 1)).transpose(0, 2, 1, 3)


def _in_blocks(A: Stack, B: Stack, block: Callable[[slice, slice], Array]) -> Array:
    side = int(np.clip(np.sqrt(BLOCK) // A.width, 1, np.clip(max(len(A), len(B)) // 6, 4, 64)))
    return from_tiles(blocks(len(A), side), blocks(len(B), side), block, symmetric=B is A)


def _finite_or_zero(logs: Array) -> Array:
    return np.where(np.isfinite(logs), logs, 0)
