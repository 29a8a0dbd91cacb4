"""Each system rewritten once, in a state basis that suits computation whatever basis it came in."""

from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array

# Round-off in an eigenbasis grows with up to the cube of its condition, here the inverse's largest entry.
_MAX_MODAL_CONDITION = 100
_NEGLIGIBLE = 1e-11


class Canonical(NamedTuple):
    """The observable part of a system: y = (P @ frame) @ output @ x, where P @ frame has orthonormal columns.

    If it is `modal`, `output` is the identity and Q = vectors @ diag(poles) @ inverse, with the poles below
    the real axis last. The process noise is Σ gain @ (P @ frame)ᵀ e over `gains`, each with its own white
    noise e in the space of observations.
    """

    frame: Array
    output: Array
    Q: Array
    x0: Array
    gains: Array
    poles: Array
    vectors: Array | None = None
    inverse: Array | None = None

    @property
    def modal(self) -> bool:
        return self.vectors is not None


def canonical(P: Array, Q: Array, S: Array, x0: Array) -> Canonical:
    """The canonical form of a system. Nothing in it has the size of an observation."""
    frame, output = _orthonormal_frame(P)
    if not len(output):  # P = 0, so one unobserved state stands for the whole system
        zero = np.zeros((1, 1))
        return Canonical(np.zeros((len(Q), 1)), zero, zero, zero[0], zero[None], zero[0])
    step = output @ Q @ frame
    if len(output) == len(Q) and (modes := _modes(step)):
        identity = np.eye(len(Q))
        return Canonical(
            frame, identity, step, output @ x0, _gains(identity, step, output @ S @ output.T), *modes
        )
    into, back = _observable_basis(output, Q)
    output, Q = output @ back, into @ Q @ back
    gains = _gains(output, Q, into @ S @ into.T)
    return Canonical(frame, output, Q, into @ x0, gains, np.linalg.eigvals(Q))


def _orthonormal_frame(P: Array) -> tuple[Array, Array]:
    """F and T such that P F has orthonormal columns and P = (P F) T."""
    with np.errstate(all="ignore"):
        inner = P.T @ P
        size = inner.trace()
    if 1e-200 < size < 1e200:
        squares, vectors = np.linalg.eigh(inner)
        if squares[0] > 1e-3 * squares[-1]:
            return vectors / np.sqrt(squares), (vectors * np.sqrt(squares)).T
    scale = np.abs(P).max() or 1.0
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


def _modes(Q: Array) -> tuple[Array, Array, Array] | None:
    """The poles, their unit eigenvectors and the inverse of those; None if they are ill-conditioned."""
    poles, vectors = np.linalg.eig(Q)
    order = np.argsort(poles.imag < 0, kind="stable")
    poles, vectors = poles[order].astype(complex), vectors[:, order].astype(complex)
    try:
        inverse = np.linalg.inv(vectors)
    except np.linalg.LinAlgError:
        return None
    if not np.abs(inverse).max() < _MAX_MODAL_CONDITION:
        return None
    if np.abs(vectors * poles @ inverse - Q).max() > 1e-12 * np.abs(poles).max():
        return None
    return poles, vectors, inverse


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
