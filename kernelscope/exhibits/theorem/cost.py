"""Listing every minor against using eigenvalues: the work, the time and the accuracy."""

import time
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from kernels import TraceKernel, compound
from kernels.core.arrays import Array
from kernels.matrices.minors import determinants, minor_count
from kernels.matrices.symmetric import elementary_symmetric
from kernelscope.formatting import number, rounded
from kernelscope.models.snippets import snippet

_MAX_LISTED = 2_000_000  # entries of submatrices, so that the page stays quick
_UNITS = (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60), ("s", 1), ("ms", 1e-3))


class Timing(NamedTuple):
    """One route's result and duration. Without a value it was not run, and the duration is an estimate."""

    value: float | None
    seconds: float


@cache
def race(n: int, q: int) -> tuple[Timing, Timing]:
    """Brute force and the eigenvalue route. The estimate scales up the time of a thousand minors."""
    rng = np.random.default_rng(n)
    A, noise = rng.standard_normal((2, n, n)) / np.sqrt(n)
    B = A + noise / 4
    quick = min(
        (_timed(lambda: elementary_symmetric(np.linalg.eigvals(A.T @ B))[q]) for _ in range(3)),
        key=lambda timing: timing.seconds,
    )
    count = minor_count(n, n, q)
    if count * q * q <= _MAX_LISTED:
        return _timed(lambda: np.vdot(compound(A, q), compound(B, q))), quick
    sample = rng.standard_normal((1000, q, q))
    return Timing(None, 2 * count / len(sample) * _timed(lambda: determinants(sample)[0]).seconds), quick


def race_snippet(n: int, q: int) -> str:
    """The trace kernel on the two matrices of the `race`."""
    drawn = f"A, noise = np.random.default_rng({n}).standard_normal((2, {n}, {n})) / np.sqrt({n})"
    return snippet(TraceKernel(q), drawn, "X = [A, A + noise / 4]")


def duration(timing: Timing) -> str:
    """In the largest unit that fits."""
    name, unit = next(((name, unit) for name, unit in _UNITS if timing.seconds >= 2 * unit), _UNITS[-1])
    if timing.value is None:  # an estimate is good to two digits at best
        return f"about {number(rounded(timing.seconds / unit), 2)} {name}"
    return f"{number(timing.seconds / unit, 2)} {name}"


def listing_work(n: int, q: int) -> float:
    """Arithmetic operations: about ⅔q³ for each minor of either matrix."""
    return 2.0 * minor_count(n, n, q) * (1 + 2 * q**3 // 3)


def eigenvalue_work(n: int) -> float:
    """Arithmetic operations for AᵀB and its eigenvalues."""
    return 12.0 * n**3


def relative_errors(n: int) -> tuple[Array, Array]:
    """Of e₁ … eₙ for eigenvalues from 1 to 0.0001: by Newton's identities, and by expanding Π(1 + λx)."""
    values = np.logspace(0, -4, n)
    exact = elementary_symmetric(np.array([Fraction(value) for value in values])).astype(float)
    return np.abs(_newton(values) / exact - 1)[1:], np.abs(elementary_symmetric(values) / exact - 1)[1:]


def _timed(compute: Callable[[], Any]) -> Timing:
    start = time.perf_counter()
    return Timing(float(compute()), time.perf_counter() - start)


def _newton(values: Array) -> Array:
    """e_q = (1/q) Σⱼ (−1)^(j+1) e_{q−j} pⱼ, from the power sums pⱼ."""
    signed_sums = -((-values) ** np.arange(1, len(values) + 1)[:, None]).sum(axis=1)
    e = [1.0]
    for q in range(1, len(values) + 1):
        e.append(signed_sums[:q] @ e[::-1] / q)
    return np.array(e)
