"""Listing every minor, beside the eigenvalue route: the work, the time and the accuracy."""

import time
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from kernels import compound
from kernels.core.arrays import Array
from kernels.matrices.minors import determinants, minor_count
from kernels.matrices.symmetric import ORDER, elementary_symmetric
from kernelscope.board import Board, Fact, Span, number
from kernelscope.figures import Figure, axis, figure, line, points
from kernelscope.formatting import rounded

LARGEST = 50
_MAX_LISTED = 2_000_000  # entries of submatrices, so that the page stays quick
_UNITS = (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60), ("s", 1), ("ms", 1e-3))


class Run(NamedTuple):
    """One route's result and duration. Without a value it was not run, and the duration is an estimate."""

    value: float | None
    seconds: float


def view(board: Board) -> None:
    """Both routes on two seeded random n × n matrices."""
    board.heading(
        "Why the theorem pays",
        "A matrix has astronomically many minors, yet their dot product takes only the eigenvalues of AᵀB.",
        r"\langle C_q(A), C_q(B)\rangle = \operatorname{tr} C_q(A^\top B) = e_q(\lambda_1, \dots, \lambda_n)",
    )
    n = board.integer("size", "size", 10, 2, LARGEST, symbol="n", help="A and B are random n × n matrices.")
    q = board.integer("order", "order", 4, 1, n, symbol="q", help=ORDER.help)
    board.remark(
        "Both routes run now, on the machine that serves this page. Brute force is estimated once it is slow."
    )
    brute, quick = race(n, q)
    orders = np.arange(1, n + 1)
    work = np.array([_listing_work(n, int(order)) for order in orders])
    board.figure(
        "work",
        "Work at each order",
        figure(
            line(orders, work, "list every minor", "@1"),
            line(orders, np.full(n, _eigenvalue_work(n)), "eigenvalues", "@0"),
            points([q, q], [work[q - 1], _eigenvalue_work(n)], color=["@1", "@0"], size=11),
            x=_order_axis(n),
            y=axis("arithmetic operations", (1, 100 * max(work.max(), _eigenvalue_work(n))), log=True),
            legend=True,
        ),
        caption="About ⅔q³ for each minor, against 12n³ for the product and its eigenvalues.",
        facts=[Fact("minors", "minors in each matrix", number(float(minor_count(n, n, q))))],
        size=(6, 9),
    )
    board.figure(
        "accuracy",
        "From eigenvalues to the kernel",
        _accuracy_figure(n),
        caption="For n eigenvalues from 1 down to 0.0001, against exact fractions.",
        size=(6, 9),
    )
    board.table(
        "race",
        "The same number, two ways",
        ["Route", "k(A, B)", "Operations", "Time"],
        [
            [
                name,
                Span("too slow to run", "muted") if run.value is None else number(run.value, 10),
                number(operations),
                duration(run),
            ]
            for name, run, operations in (
                ("List every minor", brute, work[q - 1]),
                ("Eigenvalues, which give every order at once", quick, _eigenvalue_work(n)),
            )
        ],
        facts=[
            Fact("brute_time", "brute force", duration(brute)),
            Fact("eigenvalue_time", "eigenvalues", duration(quick)),
        ],
        size=(12, 3),
    )


@cache
def race(n: int, q: int) -> tuple[Run, Run]:
    """Brute force and the eigenvalue route. The estimate scales up the time of a thousand minors."""
    rng = np.random.default_rng(n)
    A, noise = rng.standard_normal((2, n, n)) / np.sqrt(n)
    B = A + noise / 4
    quick = min(
        (_timed(lambda: elementary_symmetric(np.linalg.eigvals(A.T @ B))[q]) for _ in range(3)),
        key=lambda run: run.seconds,
    )
    count = minor_count(n, n, q)
    if count * q * q <= _MAX_LISTED:
        return _timed(lambda: np.vdot(compound(A, q), compound(B, q))), quick
    sample = rng.standard_normal((1000, q, q))
    return Run(None, 2 * count / len(sample) * _timed(lambda: determinants(sample)[0]).seconds), quick


def duration(run: Run) -> str:
    """In the largest unit that fits."""
    name, unit = next(((name, unit) for name, unit in _UNITS if run.seconds >= 2 * unit), _UNITS[-1])
    if run.value is None:  # an estimate is good to two digits at best
        return f"about {number(rounded(run.seconds / unit), 2)} {name}"
    return f"{number(run.seconds / unit, 2)} {name}"


def _timed(compute: Callable[[], Any]) -> Run:
    start = time.perf_counter()
    return Run(float(compute()), time.perf_counter() - start)


def _listing_work(n: int, q: int) -> float:
    return 2.0 * minor_count(n, n, q) * (1 + 2 * q**3 // 3)


def _eigenvalue_work(n: int) -> float:
    return 12.0 * n**3


def _order_axis(n: int) -> dict[str, object]:
    return axis("order q", (0.5, n + 0.5), dtick=1 if n <= 12 else 5)


@cache
def _accuracy_figure(n: int) -> Figure:
    values = np.logspace(0, -4, n)
    exact = elementary_symmetric(np.array([Fraction(value) for value in values])).astype(float)
    traces = [
        line(
            np.arange(1, n + 1), np.abs(e / exact - 1)[1:].clip(1e-16, 1e4), name, shade, mode="lines+markers"
        )
        for e, name, shade in (
            (_newton(values), "Newton's identities", "@3"),
            (elementary_symmetric(values), "expanding Π(1 + λx), as done here", "@0"),
        )
    ]
    y = axis("relative error (cut off at 10,000)", (1e-17, 1e5), log=True, dtick=4)
    return figure(*traces, x=_order_axis(n), y=y, legend=True)


def _newton(values: Array) -> Array:
    """e_q = (1/q) Σⱼ (−1)^(j+1) e_{q−j} pⱼ, from the power sums pⱼ."""
    signed_sums = -((-values) ** np.arange(1, len(values) + 1)[:, None]).sum(axis=1)
    e = [1.0]
    for q in range(1, len(values) + 1):
        e.append(signed_sums[:q] @ e[::-1] / q)
    return np.array(e)
