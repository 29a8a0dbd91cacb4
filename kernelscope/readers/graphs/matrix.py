"""A graph as a matrix: square, or two-mode, where the rows and the columns are different vertices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.graphs.listing import Listing, numbers_in
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables import Grid
from kernelscope.readers.tables.cells import is_missing, is_value
from kernelscope.readers.tables.table import likely_decimal

_TOTALS = ("total", "totals", "grand total", "sum")
_TICKS = {"": "", "x": "1", "true": "1", "false": "0", "yes": "1", "no": "0"}


class MatrixCells(NamedTuple):
    rows: list[str]  # the names, if there are any
    columns: list[str]
    body: Array
    corner: str


def has_words(cells: Array) -> bool:
    return any(not is_value(cell) and not is_missing(cell) for cell in set(cells.flat))


def is_binary(cells: Array) -> bool:
    return set(cells.flat) <= {"", "0", "1", "0.0", "1.0"}


def matrix_cells(grid: Grid, reading: Reading) -> MatrixCells:
    """The cells below any title, parted into names and numbers."""
    titles = next((i for i, row in enumerate(grid.cells[:30]) if row[1:].any() or not has_words(row)), 0)
    cells = grid.cells[titles:].copy()
    if cells[0, :-1].all() and not cells[0, -1] and cells[1:, -1].all() and _has_names(cells):
        cells[0] = np.roll(cells[0], 1)  # R's header is one name short
    cells = _without_margins(cells, reading)
    if {cell.casefold() for cell in set(cells[1:, 1:].flat)} <= _TICKS.keys():
        cells[1:, 1:] = np.frompyfunc(lambda cell: _TICKS[cell.casefold()], 1, 1)(cells[1:, 1:])
    top, left = cells[0], cells[:, 0]
    distinct = [len(set(side[1:]) - {""}) == len(side) - 1 for side in (left, top)]
    cornered = all(distinct) and (not top[0] or (has_words(top[:1]) and len(top) == len(left)))
    columns = cornered or has_words(top[1:]) or (len(left) == len(top) + 1 and len(set(top)) == len(top))
    numbered = distinct[0] and len(top) == len(left) + 1 and is_binary(cells[:, 1:])
    rows = cornered or numbered or has_words(left[1:200])
    i = int(reading.confirm("column_names", "The first row has names", columns))
    j = int(reading.confirm("row_names", "The first column has names", rows))
    if titles:
        reading.note(f"Skipped {counted(titles, 'line')} above the matrix.")
    return MatrixCells(left[i:].tolist() * j, top[j:].tolist() * i, cells[i:, j:], top[0])


def _has_names(cells: Array) -> bool:
    """Whether there are rows below the first, and any names that they have are on the left."""
    return len(cells) > 1 and (has_words(cells[1:, 0]) or not has_words(cells[1:, -1]))


def _without_margins(cells: Array, reading: Reading) -> Array:
    """A last column of words holds the names, or else remarks. Totals may follow on both sides."""
    if min(cells.shape) > 2 and has_words(cells[1:, -1]) and not has_words(cells[1:200, 1:-1]):
        if not has_words(cells[1:, 0]) and (not cells[0, -1] or set(cells[1:, -1]) == set(cells[0, :-1])):
            cells = np.roll(cells, 1, axis=1)
        elif has_words(cells[:1, -1]) and not any(map(is_value, cells[1:, -1])) and cells[1:, 1:-1].any():
            reading.note(f"The last column, {brief(cells[0, -1])}, holds no numbers and is not used.")
            cells = cells[:, :-1]
    rows, columns = (cell.casefold() in _TOTALS for cell in (cells[-1, 0], cells[0, -1]))
    if (rows or columns) and min(cells.shape) > 2 and reading.confirm("totals", "Leave out totals", True):
        reading.note("The totals at the end of the matrix were left out.", "totals")
        return cells[: len(cells) - rows, : cells.shape[1] - columns]
    return cells


def read_matrix(grid: Grid, name: str, square: bool, reading: Reading) -> Listing:
    rows, columns, body, _ = matrix_cells(grid, reading)
    decimal = likely_decimal({"": np.array(sorted(set(body.flat)) or [""])}, grid.separator)
    weights = numbers_in(body.ravel().tolist(), decimal, reading).reshape(body.shape)
    for i, j in np.argwhere(np.isnan(weights) & (body != "")):
        if not is_missing(body[i, j]):
            line = grid.lines[i - len(body)]
            raise InputError(f"Line {line} has {brief(body[i, j])} for a number. Correct it, or the layout.")
        reading.note(f"A cell with {brief(body[i, j])} counts as no edge.")
    weights = np.nan_to_num(weights, posinf=0)
    if not square:
        return two_mode_listing(name, sparse.coo_array(weights), rows, columns)
    if len(body) != body.shape[1] or not body.size:
        raise InputError(
            f"An adjacency matrix is square, but this has {counted(len(body), 'row')} and "
            f"{counted(body.shape[1], 'column')} of numbers. Check the layout and the names."
        )
    if rows and sorted(rows) == sorted(columns):
        order = np.argsort(columns)[np.argsort(np.argsort(rows))]
        weights, body = weights[:, order], body[:, order]
    elif rows and columns:
        reading.note("The rows and the columns have different names, and were matched by their order.")
        if all(map(str.isdecimal, rows)) and not columns[0].endswith(rows[0]):
            rows = columns
    listing = square_listing(name, sparse.coo_array(weights), rows or columns)
    is_half = not np.triu(body != "", 1).any() or not np.tril(body != "", -1).any()
    return replace(listing, one_way="") if is_half else listing


def square_listing(name: str, weights: sparse.coo_array, names: Sequence[str] = ()) -> Listing:
    ids = np.array(names or [str(number + 1) for number in range(weights.shape[0])], dtype=object)
    if len(set(ids) - {""}) < len(ids):
        raise InputError("Each row and each column needs a name of its own, but some are blank or repeat.")
    edges = {"source": ids[weights.row], "target": ids[weights.col], "weight": weights.data.astype(str)}
    one_way = "The matrix is not symmetric" if (weights != weights.T).nnz else ""
    cells = {role: column.tolist() for role, column in edges.items()}
    return Listing(name, cells, {"id": ids.tolist()}, "matrix", one_way=one_way)


def two_mode_listing(
    name: str, weights: sparse.coo_array, rows: Sequence[str] = (), columns: Sequence[str] = ()
) -> Listing:
    """Each vertex has the label "row" or "column", which starts its name too where that is needed."""
    ids: list[str] = []
    kinds, shared = [], set(rows) & set(columns)
    for kind, names, count in zip(("row", "column"), (rows, columns), weights.shape, strict=True):
        ids += names if names and not shared else [f"{kind} {each}" for each in names or range(1, count + 1)]
        kinds += [kind] * count
    whole = sparse.coo_array((weights.data, (weights.row, weights.col + weights.shape[0])), (len(ids),) * 2)
    return replace(square_listing(name, whole, ids), vertices={"id": ids, "node label": kinds}, one_way="")
