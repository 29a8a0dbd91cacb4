"""Find a matrix among a file's cells, with the names and labels round it."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted, distinct_names, first_few
from kernelscope.readers.matrices.square import as_square, triangle_side
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.tables import Grid
from kernelscope.readers.tables.cells import is_missing, is_value
from kernelscope.readers.tables.header import find_header, names_of
from kernelscope.readers.tables.numbers import read_numbers

_ROLES = {"matrix": "Matrix", "name": "Name", "label": "Label", "unused": "Unused"}
_MOST_BESIDE = 4  # columns of numbers beside the matrix, such as an index and a class


class Entries(NamedTuple):
    """A square of numbers, with NaN for a blank. `names` and `labels` are empty if the file has none."""

    values: Array
    names: list[str]
    labels: list[str]


def find_entries(grid: Grid, reading: Reading) -> Entries:
    reading.show("First rows", {f"column {i + 1}": cells for i, cells in enumerate(grid.cells.T)})
    titles, body, above = _split_header(grid, reading)
    columns = distinct_names([title or f"column {i + 1}" for i, title in enumerate(titles)])
    guesses = _guess_roles(titles, body)
    ends = (0, len(columns) - 1)
    roles = [
        reading.role(name, _ROLES, guess) if guess != "matrix" or i in ends else guess
        for i, (name, guess) in enumerate(zip(columns, guesses, strict=True))
    ]
    used = {role: [i for i, each in enumerate(roles) if each == role] for role in _ROLES}
    order = sorted(range(len(columns)), key=lambda i: guesses[i] == "matrix")
    reading.show("First rows", {columns[i]: body.cells[:, i].tolist() for i in order})
    if not used["matrix"]:
        raise InputError("It has no column of numbers. Check the separator, or add the file of the matrix.")
    for role, start in (("label", "Labels are from"), ("unused", "Not used:")):
        if used[role]:
            reading.note(f"{start} {first_few([brief(columns[i]) for i in used[role]])}.")
    names, labels = (
        [" ".join(cells).strip() for cells in body.cells[:, used[role]]] if used[role] else []
        for role in ("name", "label")
    )
    across = [titles[i] for i in used["matrix"]]
    values = _numbers(body._replace(cells=body.cells[:, used["matrix"]]), reading)
    return _named(Entries(values, names, labels), across if all(across) else [], above, reading)


def _named(found: Entries, across: list[str], above: str, reading: Reading) -> Entries:
    """Square, with the names of the rows, or else those `across` the top."""
    values, names, labels = found
    if names != across and len(set(names)) == len(across) > 0 and sorted(names) == sorted(across):
        reading.note("The columns were put in the order of the rows.")
        values, across = values[:, pd.Index(across).get_indexer(names)], names
    is_lower = triangle_side(values) == "lower"
    first, second = (across, names) if is_lower else (names, across)
    is_shifted = len(first) == len(second) > 1 and first[1:] == second[:-1] != second[1:]
    square = as_square(values, reading, is_shifted or (is_lower and bool(above and names)))
    if len(square) > len(values):
        outer = (across[:1] or [above]) if is_lower else (across[-1:] or [""])
        names = names and (outer + names if is_lower else names + outer)
        labels = labels and (["", *labels] if is_lower else [*labels, ""])
    elif len(names) == len(across) and len(set(names) & set(across)) not in (0, len(set(names))):
        row, column = next(pair for pair in zip(names, across, strict=True) if pair[0] != pair[1])
        reading.doubt(f"Row {brief(row)} was taken to be the same item as column {brief(column)}.")
    return Entries(square, names or (across if len(across) == len(square) else []), labels)


def _split_header(grid: Grid, reading: Reading) -> tuple[list[str], Grid, str]:
    """A title or "" for each column; the rows below; and a name alone above them, as PHYLIP has."""
    start = _first_row(grid)
    guess = int(grid.lines[start])
    if not _is_header(grid.take(slice(start, None))):  # numpy writes names as a comment
        commented = names_of(grid, guess - 1, guess, reading) if guess - 1 in dict(grid.comments) else []
        guess = guess - 1 if len(commented) == grid.cells.shape[1] else 0
    line, body = find_header(grid, [], reading, guess)
    body = body if line else grid.take(slice(start, None))
    if not len(body.lines):
        raise WrongKind("It has names but no rows of numbers. Check that it was saved in full.")
    is_counted = start > 1 and grid.cells[start - 2, 0] == str(len(body.lines) + 1)
    above = grid.cells[start - 1, 0] if is_counted and not line else ""
    if skipped := int((grid.lines < (line or body.lines[0])).sum()) - bool(above):
        reading.note(f"Skipped {counted(skipped, 'line')} above the matrix.", "header")
    titles = names_of(grid, line, line + 1, reading) if line in dict(grid.comments) else []
    if line in grid.lines:
        header = grid.take(grid.lines == line)
        titles = header.cells[0, : header.widths[0]].tolist()
    if fraction := next((title for title in titles if re.fullmatch(r"-?\d*[.,]\d+(e.*)?", title)), ""):
        reading.doubt(f"Line {line} was taken as names, though {fraction} may be an entry.", "header")
    if titles and titles[0] and len(titles) + 1 == body.widths.max():
        titles = ["", *titles]  # R gives its row names no heading
    width = max(len(titles), body.widths.max())
    cells = np.pad(body.cells, ((0, 0), (0, max(width - body.cells.shape[1], 0))), constant_values="")
    return titles + [""] * (width - len(titles)), body._replace(cells=cells[:, :width]), above


def _first_row(grid: Grid) -> int:
    """Past any titles, which are narrow, and are not how a triangle starts."""
    top = grid.cells[:30]
    filled = (top != "").sum(axis=1)
    widest = max(filled.max(), (grid.cells[-1] != "").sum())
    for row, cells in enumerate(top[:-1]):
        grows = row + 2 < len(top) and filled[row + 2] == filled[row + 1] + 1 == filled[row] + 2
        numbers = sum(map(is_value, cells[:4]))
        is_count = filled[row] == 1 and not is_value(top[row + 1, 0])
        if filled[row] > max(widest / 2, 1) or (grows and numbers and not is_count):
            return row
    return 0


def _is_header(grid: Grid) -> bool:
    """Names may be numbers too. Then they stand down the side as well, or the rows are one too many."""
    if len(grid.cells) < 2:
        return False
    top, side, numeric = grid.cells[0], grid.cells[1:, 0], _numeric(grid.take(slice(1, None)))
    if any(_is_word(cell) for cell in top[numeric]):
        return True
    is_short = grid.widths[0] == grid.widths[1:].min() - 1 == grid.widths.max() - 1
    has_corner = _is_word(top[0]) or not (top[0] or is_missing(grid.cells[-1, -1]))
    is_unique = len(set(side) - {""}) == len(side)
    if is_unique and (has_corner or is_short) and len(set(side) - set(top)) <= is_short:
        return True
    return numeric.sum() == len(side) == len(set(top[numeric]) - {""}) and bool(side[-1])


def _is_word(cell: str) -> bool:
    return not (is_missing(cell) or is_value(cell))


def _numeric(body: Grid) -> Array:
    """For each column, whether it has more numbers than words, in a spread of rows."""
    some = body.cells[np.unique(np.linspace(0, len(body.cells) - 1, 9).astype(int))]
    return np.array([sum(map(is_value, cells)) >= sum(map(_is_word, cells)) for cells in some.T])


def _guess_roles(titles: list[str], body: Grid) -> list[str]:
    rows = len(body.lines)
    blank = [not title and not cells.any() for title, cells in zip(titles, body.cells.T, strict=True)]
    inside = np.flatnonzero(_numeric(body))
    if 0 < len(inside) - rows <= _MOST_BESIDE:
        inside = _most_symmetric(body, inside)
    roles = ["matrix" if i in inside else "unused" for i in range(len(titles))]
    for i in (i for i, role in enumerate(roles) if role == "unused" and not blank[i]):
        kinds = len(set(body.cells[:, i]))
        called_label = re.fullmatch(r"(?i)label|class|group|category|target|y", titles[i])
        is_name = kinds == rows or (i == 0 and set(body.cells[:, i]) <= set(titles))
        role = "name" if is_name and not called_label else "label" if 1 < kinds < rows or called_label else ""
        roles[i] = role if role and role not in roles else "unused"
    return roles


def _most_symmetric(body: Grid, numeric: Array) -> Array:
    """The run of columns that makes a symmetric square; or all of them, if none nearly does."""
    rows, size = len(body.lines), min(len(body.lines), 30)
    corner = body.cells[:size, numeric[: size + _MOST_BESIDE]]
    corner = pd.to_numeric(pd.Series(corner.ravel()).str.replace(",", "."), errors="coerce")
    values = corner.to_numpy(float).reshape(size, -1)
    squares = [values[:, start : start + size] for start in range(len(numeric) - rows + 1)]
    unlike = [(np.abs(each - each.T) > 0.05 * np.abs(each)).mean() for each in squares]
    start = int(np.argmin(unlike))
    is_triangle = bool(triangle_side(values)) and not unlike[0] and np.isnan(values[:, 0]).all()
    return numeric[start : start + rows] if unlike[start] < 0.25 and not is_triangle else numeric


def _numbers(block: Grid, reading: Reading) -> Array:
    cells = block.cells
    if reading.told.get("decimal", ".") == ".":
        with suppress(ValueError):
            return np.where(cells == "", "nan", cells).astype(float)
    which, different = pd.factorize(cells.ravel())
    likely = {",": ".", ";": ","}.get(block.separator, "")
    values = read_numbers("matrix", different.tolist(), reading, likely)
    for index in np.flatnonzero(np.isnan(values)):
        if not is_missing(different[index]):
            line = block.lines[np.argmax(which == index) // cells.shape[1]]
            raise InputError(f"{brief(different[index])} on line {line} is not a number. Correct it.")
    return values[which].reshape(cells.shape)
