"""The Fredholm kernel taken apart, order by order."""

import numpy as np
from numpy.typing import ArrayLike

from kernels import FredholmKernel, Normalized, TraceKernel
from kernels.core.arrays import Array


def trace_shares(kernel: FredholmKernel, X: Array, mus: ArrayLike) -> Array:
    """Each order's part of the Gram matrix's trace: one row a value of μ, and order q in column q."""
    totals = np.logaddexp.reduce(kernel.log_order_terms(X), axis=0)
    logs = totals + np.outer(np.log(mus) - np.log(kernel.mu), np.arange(len(totals)))
    if not np.isfinite(logs).any():
        return np.zeros_like(logs)
    return np.exp(logs - np.logaddexp.reduce(logs, axis=1, keepdims=True))


def row_terms(kernel: FredholmKernel, X: Array, row: int, orders: range) -> dict[int, Array]:
    """What each order adds to one row of the normalised Gram matrix."""
    shares = kernel.order_shares(X)
    terms = {}
    for q in orders:
        cosines = Normalized(TraceKernel(q, kernel.S, kernel.T))(X[row : row + 1], X)[0] if q else 1
        terms[q] = np.sqrt(shares[row, q] * shares[:, q]) * cosines
    return terms
