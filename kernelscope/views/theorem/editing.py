"""Small matrices on the page: typed in cell by cell, shown, and compared."""

from contextlib import suppress
from functools import partial

from kernels.core.arrays import Array
from kernelscope.board import Board, Fact
from kernelscope.errors import InputError
from kernelscope.exhibits.theorem.matrices import EntryReader, matrix_text, read_entry, read_over
from kernelscope.formatting import exact_number, exact_text


def edited_matrix(board: Board, panel: str, key: str, default: str, entry: EntryReader = read_entry) -> Array:
    """The exact matrix in the setting `key`, with what was just typed into `panel`.

    It keeps the size of `default`, and callers crop it, so that shrinking a matrix loses no entry.
    """
    matrix, _ = board.parsed(key, default, partial(read_over, default, panel, entry))
    for edit in board.cell_edits(panel):
        try:
            with suppress(IndexError):
                matrix[edit.row, edit.column] = entry(edit.text, panel)
            board.set(key, matrix_text(matrix))
        except InputError as problem:
            board.notice(f"{problem} The cell keeps its value.")
    return matrix


def typed_cells(matrix: Array) -> list[list[str]]:
    """Entries that can be edited. They have no thousands separator, which would read as a decimal comma."""
    return [[exact_text(value).replace("-", "−").replace("inf", "∞") for value in row] for row in matrix]


def result_cells(matrix: Array) -> list[list[str]]:
    """Entries that are only read."""
    return [[exact_number(value) for value in row] for row in matrix]


def equality_fact(name: str, holds: bool) -> Fact:
    """Whether two sides agree."""
    return Fact(name, "", "equal" if holds else "not equal", "good" if holds else "bad")
