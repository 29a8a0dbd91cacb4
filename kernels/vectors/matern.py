"""The Matérn profile 2^(1−ν)/Γ(ν) · z^ν K_ν(z), z = √(2ν) r, for every ν > 0.

As printed it is 0 · ∞ near r = 0, and K_ν overflows at large ν. A Bessel function for each entry of a Gram
matrix is also slow. So its logarithm, which is very smooth in log r², is computed at a few hundred nodes
and interpolated. The nodes do not depend on the data, and the error is that of round-off.
"""

import math
from functools import cache

import numpy as np
from numpy.polynomial import Polynomial
from numpy.polynomial.chebyshev import chebpts1
from numpy.polynomial.polynomial import polyval, polyvander
from scipy.special import kve, rgamma

from kernels.core.arrays import Array

_CLOSED_FORMS = {0.5: (1,), 1.5: (1, 1), 2.5: (1, 1, 1 / 3)}  # a polynomial in z, times exp(−z)
_LARGE_ORDER = 25  # from here up, Debye's expansion is exact to round-off
_DEBYE_TERMS = 12
_FAR = 1000  # exp(−z) is zero long before this
_PIECES_PER_UNIT = 4  # of log r²
_NODES = chebpts1(8) / 2  # on a piece of width one, about its middle


def matern_profile(squares: Array, nu: float) -> Array:
    """The correlation at the squared scaled distances r²."""
    if nu == math.inf:
        return np.exp(-squares / 2)
    capped = np.minimum(squares, min(_FAR**2 / (2 * min(nu, _LARGE_ORDER)), 1e300))
    if nu in _CLOSED_FORMS:
        z = np.sqrt(2 * nu * capped)
        return polyval(z, _CLOSED_FORMS[nu]) * np.exp(-z)
    apart = capped > 0
    values = np.ones_like(capped)
    if apart.any():
        values[apart] = np.exp(_interpolated_log(capped[apart], nu).clip(max=0))
    return values


def _interpolated_log(squares: Array, nu: float) -> Array:
    position = np.log(squares) * _PIECES_PER_UNIT
    middle = np.rint(position)
    position -= middle
    first = middle.min()
    nodes = np.exp((np.arange(first, middle.max() + 1) + _NODES[:, None]) / _PIECES_PER_UNIT)
    exact = _log_by_bessel if nu < _LARGE_ORDER else _log_by_debye
    coefficients = np.linalg.solve(polyvander(_NODES, len(_NODES) - 1), exact(nodes, nu))
    piece = (middle - first).astype(np.intp)
    total = coefficients[-1].take(piece)
    for row in coefficients[-2::-1]:
        total *= position
        total += row.take(piece)
    return total


def _log_by_bessel(squares: Array, nu: float) -> Array:
    z = math.sqrt(2 * nu) * np.sqrt(squares)
    with np.errstate(all="ignore"):
        logs = np.log((z / 2) ** nu * kve(nu, z) * (2 * rgamma(nu))) - z
    return np.where(np.isfinite(logs), logs, 0)  # K_ν overflows only where the profile has rounded to 1


def _log_by_debye(squares: Array, nu: float) -> Array:
    """Debye's uniform expansion of K_ν(νt), divided by its own limit at t = 0 so that Γ(ν) cancels."""
    t_squared = 2 * squares / nu
    root = np.sqrt(1 + t_squared)
    excess = t_squared / (1 + root)
    series = polyval(-1 / nu, _debye_coefficients())
    correction = polyval(1 / root, series) / polyval(1, series)
    return nu * (np.log1p(excess / 2) - excess) + np.log(correction / np.sqrt(root))


@cache
def _debye_coefficients() -> Array:
    """Row k holds uₖ(p), from uₖ₊₁ = p²(1 − p²) uₖ′ / 2 + ∫₀ᵖ (1 − 5t²) uₖ dt / 8."""
    p, u = Polynomial([0, 1]), Polynomial([1])
    rows = np.zeros((_DEBYE_TERMS, 3 * _DEBYE_TERMS))
    for row in rows:
        row[: len(u.coef)] = u.coef
        u = p**2 * (1 - p**2) * u.deriv() / 2 + ((1 - 5 * p**2) * u).integ() / 8
    return rows
