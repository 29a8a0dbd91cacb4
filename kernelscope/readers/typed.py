"""Numbers and matrices as people type them into a box."""

import math
import re
from contextlib import suppress
from fractions import Fraction

from kernels.core.errors import brief
from kernelscope.errors import InputError

_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


def read_number(text: str, label: str) -> float:
    """A number as people type it: with a decimal comma, a true minus sign, ∞, or as a fraction."""
    numerator, denominator = _quotient(text, label)
    return numerator / denominator


def read_exact(text: str, label: str) -> Fraction | float:
    """`read_number` without round-off, so that 0.1 is one tenth. It keeps 15 digits; ∞ is a float."""
    if _THOUSANDS.search(text):
        raise InputError(
            f"The comma in {brief(text)} could mark thousands or decimals. Leave it out, or type a point."
        )
    numerator, denominator = _quotient(text, label)
    if math.isinf(numerator / denominator):
        return numerator / denominator
    if math.isinf(denominator):
        return Fraction(0)
    return Fraction(repr(numerator)) / Fraction(repr(denominator))


def read_matrix(text: str, name: str) -> list[list[float]]:
    """Rows on lines, between semicolons or in brackets; entries between spaces or commas."""
    lines = text.replace("]", "\n").replace("[", " ").replace(";", "\n").splitlines()
    # In a row that spaces alone divide, a comma inside an entry is a decimal comma.
    cells = [
        line.split() if len(line.split()) > 1 else line.split(",")
        for line in map(_without_list_commas, lines)
    ]
    rows = [[read_number(cell, f"Each entry of {name}") for cell in row] for row in cells if any(row)]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        lengths = ", ".join(str(len(row)) for row in rows) or "none"
        raise InputError(f"Every row of {name} needs the same number of entries, got {lengths}.")
    if not all(math.isfinite(entry) for row in rows for entry in row):
        raise InputError(f"{name} holds an infinite entry. Type a finite number there.")
    return rows


def _without_list_commas(line: str) -> str:
    return line.replace(", ", " ").strip(", \t")


def _quotient(text: str, label: str) -> tuple[float, float]:
    above, slash, below = text.replace("−", "-").replace(",", ".").replace("∞", "inf").partition("/")
    with suppress(ValueError, ZeroDivisionError):
        numerator, denominator = float(above), float(below if slash else 1)
        if not math.isnan(numerator / denominator):
            return numerator, denominator
    raise InputError(f"{label} must be a number, such as 0.5 or 1e-3, got {brief(text)}.")
