"""Each system rewritten once, in a state basis that suits computation whatever basis it came in."""

from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array

# Round-off in a modal basis grows with up to the cube of its condition number.
_MAX_MODAL_CONDITION = 300
_NEGLIGIBLE = 1e-11


class Canonical(NamedTuple):
    """The observable part of a system: y = (P @ frame) @ output @ x, with x in a new basis.

    If `modal`, Q is made of 2 × 2 diagonal blocks and `output` is the identity. The process noise is
    Σ gain @ (P @ frame)ᵀ e over `gains`, each with its own white noise e in the space of observations.
    """

    frame: Array
    metric: Array  # a square matrix whose columns have the inner products of those of P @ frame
    output: Array
    Q: Array
    x0: Array
    gains: Array
    poles: Array
    modal: bool


def canonical(P: Array, Q: Array, S: Array, x0: Array) -> Canonical:
    """The canonical form of a system. Nothing in it has the size of an observation."""
    frame, output = _orthonormal_frame(P)
    if not len(output):  # P = 0, so one unobserved state stands for the whole system
        zero = np.zeros((1, 1))
        return Canonical(np.zeros((len(Q), 1)), zero, zero, zero, zero[0], zero[None], zero[0], modal=False)
    modes = _modes(output @ Q @ frame) if len(output) == len(Q) else None
    if modes:
        basis, inverse, blocks, poles = modes
        into = inverse @ output
        gains = inverse @ _gains(np.eye(len(Q)), blocks, output @ S @ output.T) @ inverse.T
        return Canonical(frame @ basis, basis, np.eye(len(Q)), blocks, into @ x0, gains, poles, modal=True)
    into, back = _observable_basis(output, Q)
    output, Q = output @ back, into @ Q @ back
    gains = _gains(output, Q, into @ S @ into.T)
    metric = np.eye(len(output))
    return Canonical(frame, metric, output, Q, into @ x0, gains, np.linalg.eigvals(Q), modal=False)


def _orthonormal_frame(P: Array) -> tuple[Array, Array]:
    """F and T such that P F has orthonormal columns and P = (P F) T."""
    scale = max(P.max(), -P.min()) or 1.0
    if 1e-100 < scale < 1e100:
        squares, vectors = np.linalg.eigh(P.T @ P)
        if squares[0] > 1e-3 * squares[-1]:
            return vectors / np.sqrt(squares), (vectors * np.sqrt(squares)).T
    lengths = _column_lengths(P / scale) * scale
    _, values, rows = np.linalg.svd(P / lengths, full_matrices=False)
    return _split(values, rows, lengths)[::-1]


def _observable_basis(output: Array, Q: Array) -> tuple[Array, Array]:
    """Maps into and back from the states in which the first n observations are orthonormal."""
    step = Q / max(1.0, np.abs(np.linalg.eigvals(Q)).max())
    observability = [output / np.abs(output).max()]
    for _ in range(len(Q) - 1):
        observability.append(observability[-1] @ step)
    stacked = np.vstack(observability)
    lengths = _column_lengths(stacked)
    _, values, rows = np.linalg.svd(stacked / lengths, full_matrices=False)
    return _split(values, rows, lengths)


def _column_lengths(matrix: Array) -> Array:
    """Column norms, by which to equilibrate the states. A column that is only round-off is not scaled up."""
    lengths = np.linalg.norm(matrix, axis=0)
    return np.where(lengths > 1e-14 * lengths.max(), lengths, lengths.max() or 1.0)


def _split(values: Array, rows: Array, lengths: Array) -> tuple[Array, Array]:
    """Σ Vᵀ of an SVD without its negligible part, in the original units, and a right inverse of it."""
    keep = values > _NEGLIGIBLE * values[0]
    values, rows = values[keep, None], rows[keep]
    return values * rows * lengths, (rows / values / lengths).T


def _modes(Q: Array) -> tuple[Array, Array, Array, Array] | None:
    """A real basis of invariant planes, its inverse, Q in it and the poles; None if it is ill-conditioned."""
    n = len(Q)
    poles, vectors = np.linalg.eig(Q)
    complex_vectors = vectors[:, poles.imag > 0]
    columns = np.zeros((n + n % 2, n))
    columns[0 : 2 * complex_vectors.shape[1] : 2] = complex_vectors.real.T
    columns[1 : 2 * complex_vectors.shape[1] : 2] = complex_vectors.imag.T
    real = np.flatnonzero(poles.imag == 0)
    columns[2 * complex_vectors.shape[1] : n] = vectors[:, real[np.argsort(poles[real].real)]].real.T
    planes = np.linalg.qr(columns.reshape(-1, 2, n).swapaxes(1, 2))[0]
    basis = np.hstack(list(planes))[:, :n]
    values = np.linalg.svd(basis, compute_uv=False)
    if values[0] > _MAX_MODAL_CONDITION * values[-1]:
        return None
    inverse = np.linalg.inv(basis)
    full = inverse @ Q @ basis
    plane = np.arange(n) // 2
    blocks = np.where(plane[:, None] == plane, full, 0.0)
    largest = np.abs(poles).max()
    if np.abs(full - blocks).max() > 1e-12 * largest or np.abs(blocks).max() > 30 * largest:
        return None
    return basis, inverse, blocks, poles


def _gains(output: Array, Q: Array, S: Array) -> Array:
    """Factors G₀, G₁, … with Σ G Gᵀ = S that tie the process noise to white noise among the observations.

    G₀ carries the noise that shows at once, and is P⁺(P S Pᵀ)^½ when P has independent columns. Otherwise
    some noise first shows l steps later, and G_l is the same construction on what it shows then.
    """
    variances, directions = np.linalg.eigh(S)
    keep = variances > len(S) * np.finfo(float).eps * max(variances[-1], 0)
    remaining = directions[:, keep] * np.sqrt(variances[keep])
    gains: list[Array] = []
    while remaining.size and len(gains) < len(S):
        left, values, right = np.linalg.svd(output @ remaining)
        rank = int((values > _NEGLIGIBLE * np.abs(output).max() * np.abs(remaining).max()).sum())
        gains.append(remaining @ right[:rank].T @ left[:, :rank].T)
        remaining, output = remaining @ right[rank:].T, output @ Q
    return np.array(gains or [np.zeros(output.T.shape)])
