"""Doretto's closed-form fit of a linear dynamical system to one sequence of observations."""

from typing import Any

import numpy as np
import scipy.linalg

from kernels.core.arrays import Array
from kernels.core.errors import KernelError

MIN_STEPS = 3
# The components come from a Gram matrix, which resolves singular values down to about 1e-8 of the largest.
_RANK_TOLERANCE = 1e-6


def windows(rows: Array, length: int) -> Array:
    """Each run of `length` consecutive rows, joined into one row."""
    count = len(rows) - length + 1
    return rows if length == 1 else np.hstack([rows[lag : lag + count] for lag in range(length)])


def identify(rows: Array, order: int, lags: int, noise: str, max_radius: float) -> dict[str, Any]:
    """The arguments of the `LDS` that fits the rows."""
    needed = MIN_STEPS + lags - 1
    if len(rows) < needed or not rows.size:
        raise KernelError(
            f"observations must have at least {needed} time steps (rows) and one channel, got shape "
            f"{rows.shape}. Give a longer recording{' or fewer lags' if lags > 1 else ''}."
        )
    rows = windows(rows.reshape(len(rows), -1), lags)
    if not np.ptp(rows, axis=0).any():
        raise KernelError("The observations never change, so there are no dynamics to fit.")
    mean = rows.mean(axis=0)
    centred = rows - mean
    P = _components(centred, min(order, len(rows) - 2))
    states = centred @ P
    Q = np.linalg.lstsq(states[:-1], states[1:], rcond=1e-10)[0].T
    radius = float(np.abs(np.linalg.eigvals(Q)).max())
    if radius > max_radius:
        Q = _stabilised(Q, max_radius)
    innovations = states[1:] - states[:-1] @ Q.T
    centred -= states @ P.T
    residual_variances = np.einsum("ti,ti->i", centred, centred) / len(rows)
    return {
        "P": P,
        "Q": Q,
        "S": innovations.T @ innovations / len(innovations),
        "R": residual_variances if noise == "diagonal" else residual_variances.mean(),
        "x0": states[0],
        "mean": mean,
        "fitted_radius": radius if radius > max_radius else None,
    }


def _components(centred: Array, most: int) -> Array:
    """The leading right singular vectors, through the smaller of the two Gram matrices."""
    unit = centred / np.abs(centred).max()
    wide = len(unit) < unit.shape[1]
    values, vectors = np.linalg.eigh(unit @ unit.T if wide else unit.T @ unit)
    count = min(most, int((values > _RANK_TOLERANCE**2 * values[-1]).sum()))
    leading = np.ascontiguousarray(vectors[:, ::-1][:, :count])
    return np.linalg.qr(unit.T @ leading)[0] if wide else leading


def _stabilised(Q: Array, radius: float) -> Array:
    """Q with each pole beyond `radius` moved straight in to it. The others, and every frequency, stay."""
    form, basis, count = scipy.linalg.schur(Q, sort=lambda re, im: np.hypot(re, im) > radius)
    start = 0
    while start < count:
        size = 2 if start + 1 < len(Q) and form[start + 1, start] else 1
        block = form[start : start + size, start : start + size]
        block *= radius / abs(np.linalg.det(block)) ** (1 / size)
        start += size
    return basis @ form @ basis.T
