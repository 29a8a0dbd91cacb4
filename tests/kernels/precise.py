"""Radial Gram matrices and their elimination in 60-digit decimals, as a reference free of round-off."""

import math
from decimal import Decimal, localcontext

import numpy as np

from kernels import RBF, Matern, RationalQuadratic, WhiteNoise
from kernels.regression.gram import terms


def digits():
    return localcontext(prec=60)


def decimals(values):
    return np.vectorize(Decimal, otypes=[object])(np.asarray(values, dtype=float))


def radial_gram(kernel, A, B):
    A, B = (decimals(points).reshape(len(points), -1) for points in (A, B))
    squares = ((A[:, None] - B) ** 2).sum(axis=2) / Decimal(kernel.length_scale) ** 2
    match kernel:
        case RBF():
            values = np.exp(-squares / 2)
        case Matern(nu=2.5):
            z = np.sqrt(5 * squares)
            values = (1 + z + z**2 / 3) * np.exp(-z)
        case RationalQuadratic():
            alpha = Decimal(kernel.alpha)
            values = (1 + squares / 2 / alpha) ** -alpha
    return Decimal(kernel.variance) * values


def eliminate(matrix):
    """Gaussian elimination: the pivots, and what is left of any columns past the square."""
    rows = matrix.copy()
    for i in range(len(rows)):
        rows[i + 1 :] -= np.outer(rows[i + 1 :, i] / rows[i, i], rows[i])
    return rows.diagonal(), rows[:, len(rows) :]


def log_likelihood(kernel, x, y, jitter=0.0):
    """Of a sum of radial kernels and white noise."""
    with digits():
        identity = decimals(np.eye(len(x)))
        gram = Decimal(jitter) * identity
        for term in terms(kernel).values():
            gram += (
                Decimal(term.variance) * identity if isinstance(term, WhiteNoise) else radial_gram(term, x, x)
            )
        pivots, rest = eliminate(np.column_stack([gram, decimals(y)]))
        total = (rest[:, 0] ** 2 / pivots).sum() + pivots.prod().ln()
    return -(float(total) + len(x) * math.log(2 * math.pi)) / 2
