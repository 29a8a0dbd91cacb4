"""Small matrices on the page: typed in cell by cell, shown, and compared."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from kernels.core.arrays import Array
from kernels.core.value import literal
from kernels.matrices.minors import subsets
from kernelscope.board import Board, Fact, number
from kernelscope.errors import InputError
from kernelscope.readers.typed import read_number

LARGEST = 1e6


def check_entry(value: float, name: str) -> None:
    """Refuse an entry whose minors would not be readable."""
    if abs(value) > LARGEST or 0 < abs(value) < 1 / LARGEST:
        raise InputError(f"Each entry of {name} must be 0 or from 1e-6 to 1e6 in size, got {number(value)}.")


def edited_matrix(
    board: Board, panel: str, key: str, default: str, check: Callable[[float, str], None] = check_entry
) -> Array:
    """The matrix in the setting `key`, with what was just typed into `panel`.

    It keeps the size of `default`, and callers crop it, so that shrinking a matrix loses no entry.
    """

    def entry(text: str) -> float:
        value = read_number(text, f"Each entry of {panel}")
        check(value, panel)
        return value

    matrix, _ = board.parsed(key, default, partial(_read, default=default, entry=entry))
    for edit in board.cell_edits(panel):
        try:
            with suppress(IndexError):
                matrix[edit.row, edit.column] = entry(edit.text)
            board.set(key, matrix_text(matrix))
        except InputError as problem:
            board.notice(f"{problem} The cell keeps its value.")
    return matrix


def matrix_text(matrix: Array) -> str:
    """Rows between semicolons, entries between spaces."""
    return "; ".join(" ".join(map(literal, row)) for row in matrix.tolist())


def cells(matrix: Array, digits: int = 4) -> list[list[str]]:
    """Entries as they are shown."""
    return [[number(value, digits) for value in row] for row in matrix]


def cleaned(values: Array, sizes: Array | float) -> Array:
    """Zero for what is only the round-off of terms of these sizes."""
    return np.where(np.abs(values) <= 1e-13 * sizes, 0, values)


def set_names(size: int, q: int) -> list[str]:
    """The index sets of a compound matrix, counted from 1."""
    return [",".join(str(i + 1) for i in chosen) for chosen in subsets(size, q)]


def equality_fact(name: str, holds: bool) -> Fact:
    """Whether two sides agree."""
    return Fact(name, "", "equal" if holds else "not equal", "good" if holds else "bad")


def _read(text: str, default: str, entry: Callable[[str], float]) -> Array:
    matrix = np.array([row.split() for row in default.split(";")], dtype=float)
    rows = [[entry(cell) for cell in row.split()] for row in text.split(";")]
    if len({len(row) for row in rows}) > 1 or len(rows) > len(matrix) or len(rows[0]) > matrix.shape[1]:
        raise InputError(
            f"A matrix here has up to {len(matrix)} equal rows of up to {matrix.shape[1]} entries."
        )
    matrix[: len(rows), : len(rows[0])] = rows
    return matrix
