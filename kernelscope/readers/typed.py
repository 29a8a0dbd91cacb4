"""Numbers and matrices as people type them into a box."""

import math
from contextlib import suppress

from kernels.core.errors import brief
from kernelscope.errors import InputError


def read_number(text: str, label: str) -> float:
    """A number as people type it: with a decimal comma, a true minus sign, ∞, or as a fraction."""
    above, slash, below = text.replace("−", "-").replace(",", ".").replace("∞", "inf").partition("/")
    with suppress(ValueError, ZeroDivisionError):
        value = float(above) / float(below if slash else 1)
        if not math.isnan(value):
            return value
    raise InputError(f"{label} must be a number, such as 0.5 or 1e-3, got {brief(text)}.")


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
