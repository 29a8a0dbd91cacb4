"""The semirings on the page, each with a counterexample to the form with permanents."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from kernels import Semiring, Spectrum
from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.exhibits.theorem.exact import Boolean, LogSum, Tropical
from kernelscope.exhibits.theorem.matrices import read_entry
from kernelscope.formatting import exact_number
from kernelscope.models.snippets import snippet
from kernelscope.readers.typed import read_exact


class SemiringCase(NamedTuple):
    """A semiring on the page. The top left 2 × 2 corners of A and B break the naive form."""

    title: str
    meaning: str
    A: str
    B: str
    bump: Callable[[Array], Array]  # the entries of an input, from the squared distance to its centre
    bump_code: str  # the same in Python
    element: Callable[[Any], Any]  # from an exact number to what adds and multiplies as the semiring does
    show: Callable[[Any], str] = str


SEMIRINGS = {
    "real": SemiringCase(
        "Real (+, ×)",
        "adds up the weights of all routes",
        "1 1 0; 1 1 2; 0 2 1; 1 0 1",
        "1 1 2; 1 1 0; 2 0 1; 0 1 1",
        lambda squares: np.exp(-squares),
        "np.exp(-squares)",
        Fraction,
        exact_number,
    ),
    "boolean": SemiringCase(
        "Boolean (or, and)",
        "says whether there is any route",
        "1 1 0; 0 0 1; 1 0 1; 0 1 0",
        "1 1 1; 0 1 0; 0 0 1; 1 0 0",
        lambda squares: squares < 1,
        "squares < 1",
        Boolean,
    ),
    "tropical": SemiringCase(
        "Tropical (min, +)",
        "is the cost of the cheapest route (type inf for no route)",
        "1 2 6; 5 4 1; 3 inf 2; 2 6 4",
        "0 1 5; 3 6 2; 4 2 inf; 5 3 1",
        lambda squares: squares,
        "squares",
        Tropical,
    ),
    "log": SemiringCase(
        "Log (log-sum-exp, +)",
        "is the log of the chance of any route (type -inf for none)",
        "0 -1 -2; -2 -1 0; -1 -3 -1; -2 0 -3",
        "-1 0 -2; -1 -2 0; 0 -2 -1; -3 -1 -1",
        lambda squares: -squares,
        "-squares",
        LogSum.of,
    ),
}
CENTRES = np.linspace(-3, 3, 41)


@cache
def bump_similarity(name: str) -> tuple[Array, Spectrum]:
    """AᵀB for bumps that slide along a line, one a column, and its spectrum."""
    bumps = SEMIRINGS[name].bump(np.subtract.outer(np.linspace(-6, 6, 97), CENTRES) ** 2)
    gram = Semiring(name).product(bumps.T, bumps)
    return gram, Spectrum(gram)


def bump_snippet(name: str) -> str:
    """`bump_similarity`, which need not be a kernel."""
    return snippet(
        f"semiring = Semiring({name!r})",
        "squares = np.subtract.outer(np.linspace(-3, 3, 41), np.linspace(-6, 6, 97)) ** 2",
        f"X = {SEMIRINGS[name].bump_code}  # a bump in each row",
        gram="semiring.product(X, X.T)",
    )


def read_semiring_entry(name: str, text: str, matrix: str) -> Fraction | float:
    """One entry of a matrix over the semiring `name`, whose own zero is always allowed."""
    value = read_exact(text, f"Each entry of {matrix}")
    if name == "boolean" and value not in (0, 1):
        raise InputError(f"Each entry of {matrix} must be 0 or 1 in the Boolean semiring.")
    return value if value == Semiring(name).zero else read_entry(text, matrix)
