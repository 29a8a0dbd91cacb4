"""How a table holds a graph: as an edge list, an adjacency list, or a square or two-mode matrix."""

import re
from collections.abc import Sequence

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.graphs.assembly import weights_in
from kernelscope.readers.graphs.edge_list import header_of, line_naming_ends, read_edge_list
from kernelscope.readers.graphs.listing import Listing, folded, named_ends
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables import Grid
from kernelscope.readers.tables.cells import is_missing, is_value
from kernelscope.readers.tables.table import likely_decimal

LAYOUTS = {
    "edges": "Edge list",
    "neighbours": "Adjacency list",
    "matrix": "Adjacency matrix",
    "two-mode": "Two-mode matrix",
}
_MEANINGS = {
    "neighbours": "an adjacency list: a vertex, then its neighbours",
    "matrix": "an adjacency matrix: each cell is the weight from its row to its column",
    "two-mode": "a two-mode matrix: its rows and its columns are different vertices",
}
_JUDGED = 200  # rows and columns


def read_layout(grid: Grid, name: str, reading: Reading) -> Listing:
    guess, sure = _guess(grid)
    layout = reading.choose("layout", "Layout", LAYOUTS, guess)
    if layout == guess and not sure:
        reading.doubt(f"It was read as {_MEANINGS.get(layout, 'an edge list')}. Check the layout.", "layout")
    elif layout == guess != "edges":
        reading.note(f"It was read as {_MEANINGS[layout]}.", "layout")
    if layout == "edges":
        return read_edge_list(grid, name, reading)
    reading.show("The file", {f"column {i + 1}": cells for i, cells in enumerate(grid.cells.T)})
    listing = (
        _neighbours(grid, name, reading) if layout == "neighbours" else _matrix(grid, name, layout, reading)
    )
    reading.previews = [preview for preview in reading.previews if preview.title != "The file"]
    return listing


def looks_like_graph(grid: Grid) -> bool:
    """Stricter than the guess at a layout, as the table may be of anything."""
    if line := line_naming_ends(grid):
        ends = [named_ends(cells) for cells in grid.cells[grid.lines == line]]
        if not ends or folded(ends[0][0]) not in ("u", "i", "start", "source"):
            return True
        if folded(ends[0][0]) == "source":
            return True
    layout, sure = _guess(grid)
    if layout in ("matrix", "two-mode"):  # most pairs have no edge, unlike in a Gram or distance matrix
        body = _parts(_untitled(grid), *_named_sides(_untitled(grid)))[2]
        blank = np.isin(body, ("", "0", "0.0")) | (np.char.strip(body.astype(str), "0.e+") == "")
        loopless = layout == "matrix" and blank.diagonal().all() and blank.sum() > len(body)
        return bool(loopless or (layout == "two-mode" and _is_binary(body) and not grid.cells[0, 0]))
    rows = grid.cells[grid.lines > header_of(grid)[0]]
    if layout == "neighbours" or rows.shape[1] not in (2, 3, 4) or len(rows) < 2:
        return layout == "neighbours" and sure and grid.cells[:, 0].tolist().count("") == 0 and _closed(grid)
    skip = int(not grid.cells[0, 0])
    first, second = (
        (set(cells) - {""} for cells in rows[:, skip : skip + 2].T)
        if rows.shape[1] > skip + 1
        else (set(), set())
    )
    shared = 2 * len(first & second) >= min(len(first), len(second)) > 0
    if any(map(is_value, first)):  # measurements overlap too
        said = any(re.search(r"(?i)\b(graph|nodes|edges|a?sym)\b", comment) for _, comment in grid.comments)
        whole = all(map(str.isdecimal, first | second)) and (rows[:, 0] != rows[:, 1]).all()
        return bool(shared and whole and (said or (len(rows) == len(grid.cells) and len(first) < len(rows))))
    return shared and len(first | second) > 2


def _guess(grid: Grid) -> tuple[str, bool]:
    """The layout, and whether it is beyond doubt."""
    if grid.cells.shape[1] < 3 or (line_naming_ends(grid) and not _is_labelled_square(grid)):
        return "edges", True
    cells = _untitled(grid)
    rows, columns, body = _parts(cells, *_named_sides(cells))
    if body.size and all(is_value(cell) or is_missing(cell) for cell in set(body[:_JUDGED, :_JUDGED].flat)):
        binary, square = _is_binary(body), len(body) == body.shape[1]
        if square and rows and sorted(rows) == sorted(columns):
            return "matrix", True
        loopless = square and all(cell.strip("0.,e+-") == "" for cell in body.diagonal())
        symmetric = square and (body == body.T).all()
        if (
            square
            and not (rows and columns)
            and len(body) > 2
            and (loopless or binary or (symmetric and len(body) > 3))
        ):
            return "matrix", len(body) > 3 or bool(loopless and symmetric)
        if loopless and symmetric and len(body) > 2:  # R renames columns
            return "matrix", True
        numbered = all(map(str.isdecimal, rows))
        unique = len(set(rows)) == len(rows)
        if unique and binary and body.shape[1] > (1 if rows and columns and not numbered else 2):
            return "two-mode", bool(rows and columns)
        if unique and columns and not numbered and (not cells[0, 0] or body.shape[1] > 3):
            return "two-mode", not cells[0, 0]
        if square and len(body) > 4 and (body != "").all():
            return "matrix", False
    widths, more = set(grid.widths[1:].tolist()), [cell for cell in grid.cells[:, 2:].flat if cell]
    once = len(set(grid.cells[:, 0])) == len(grid.cells)
    if _closed(grid) and (len(widths) > 2 or (once and (len(widths) > 1 or not is_value(more[0])))):
        return "neighbours", len(widths) > 2 or not is_value(more[0])
    if once and (len(widths) > 3 or grid.cells[-1, 0].endswith(":")):
        return "neighbours", False
    return "edges", True


def _is_labelled_square(grid: Grid) -> bool:
    """Vertices may be called i and j, or u and v."""
    return grid.cells[0, 1:].tolist() == grid.cells[1:, 0].tolist()


def _closed(grid: Grid) -> bool:
    """Whether the cells past the second column are mostly vertices that the first two have too."""
    more = [cell for cell in grid.cells[:, 2:].flat if cell]
    known = {cell.rstrip(":") for cell in grid.cells[:, :2].flat}
    return 2 * sum(cell in known for cell in more) > len(more)


def _is_binary(body: Array) -> bool:
    return set(body.flat) <= {"", "0", "1", "0.0", "1.0"}


def _neighbours(grid: Grid, name: str, reading: Reading) -> Listing:
    top = grid.cells[0]
    named = folded(top[0]) in ("node", "vertex", "source", "id") and top[0] not in grid.cells[1:]
    if reading.confirm("column_names", "The first row has names", named):
        reading.note(f"Line {grid.lines[0]} was skipped as a header.", "column_names")
        grid = grid.take(slice(1, None))
    pairs = [
        (cells[0].removesuffix(":"), other.rstrip(","))
        for cells in grid.cells
        for other in [cell for cell in cells[1:] if cell not in ("", ":", "->")] or [""]
    ]
    return Listing(name, {"source": [a for a, _ in pairs], "target": [b for _, b in pairs]})


def _untitled(grid: Grid) -> Array:
    """The cells below any title, with a header that is one name short, as R writes it, moved to the right."""
    top = (grid.cells[:30] != "").sum(axis=1)
    is_title = (top == 1) & np.array([not is_value(cell) and bool(cell) for cell in grid.cells[:30, 0]])
    cells = grid.cells[is_title.argmin() :].copy()
    if cells[0, :-1].all() and not cells[0, -1] and cells[1:, -1].all() and len(cells) > 1:
        cells[0] = np.roll(cells[0], 1)
    return cells


def _named_sides(cells: Array) -> tuple[bool, bool]:
    """Whether the rows have names in the first column, and the columns in the first row."""

    def has_words(line: Array) -> bool:
        return any(not is_value(cell) and not is_missing(cell) for cell in line[:_JUDGED])

    def are_distinct(line: Array) -> bool:
        return len(set(line) - {""}) == len(line)

    top, left = cells[0], cells[:, 0]
    has_corner = not top[0] or (has_words(top[:1]) and not has_words(top[1:]) and len(top) == len(left))
    if has_corner and are_distinct(top[1:]) and are_distinct(left[1:]):
        return True, True
    rows, columns = has_words(left[1:]), has_words(top[1:])
    rows = rows or (
        len(top) == len(left) + 1 - columns
        and are_distinct(left[int(columns) :])
        and _is_binary(cells[int(columns) :, 1:])
    )
    return rows, columns or (len(left) == len(top) + 1 and are_distinct(top) and not rows)


def _parts(cells: Array, named_rows: bool, named_columns: bool) -> tuple[list[str], list[str], Array]:
    """The names of the rows and of the columns, if any, and the cells between."""
    left, top = int(named_rows), int(named_columns)
    return cells[top:, 0].tolist() * left, cells[0, left:].tolist() * top, cells[top:, left:]


def _matrix(grid: Grid, name: str, layout: str, reading: Reading) -> Listing:
    cells = _untitled(grid)
    if titles := len(grid.cells) - len(cells):
        reading.note(f"Skipped {counted(titles, 'line')} above the matrix.")
    named_rows, named_columns = _named_sides(cells)
    rows, columns, body = _parts(
        cells,
        reading.confirm("row_names", "The first column has names", named_rows),
        reading.confirm("column_names", "The first row has names", named_columns),
    )
    decimal = likely_decimal({"": body.ravel()}, grid.separator)
    weights = weights_in(body.ravel().tolist(), decimal, reading).reshape(body.shape)
    for i, j in np.argwhere(np.isnan(weights) & (body != "")):
        if not is_missing(body[i, j]):
            line = grid.lines[i - len(body)]
            raise InputError(f"Line {line} has {brief(body[i, j])} for a number. Correct it, or the layout.")
    weights = np.nan_to_num(weights, posinf=0)
    if layout == "two-mode":
        i, j = np.nonzero(weights)
        return two_mode(name, rows, columns, weights.shape, i, j, weights[i, j])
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
    if (
        rows
        and all(map(str.isdecimal, rows))
        and not all(map(str.isdecimal, columns))
        and not columns[0].endswith(rows[0])
    ):
        rows = columns
    half = not np.triu(body != "", 1).any() or not np.tril(body != "", -1).any()
    i, j = np.nonzero(weights)
    listing = square(name, rows or columns, len(body), i, j, weights[i, j])
    return listing if half or (weights == weights.T).all() else listing._replace(one_way=NOT_SYMMETRIC)


NOT_SYMMETRIC = "The matrix is not symmetric"


def square(name: str, names: Sequence[str], size: int, i: Array, j: Array, weights: Array) -> Listing:
    """Of a matrix with these entries. Without `names`, its vertices are numbered from 1."""
    ids = np.array(names or [str(number + 1) for number in range(size)], dtype=object)
    if len(set(ids) - {""}) < size:
        raise InputError("Each row and each column needs a name of its own, but some are blank or repeat.")
    edges = {"source": ids[i].tolist(), "target": ids[j].tolist(), "weight": list(map(str, weights.tolist()))}
    return Listing(name, edges, {"id": ids.tolist()}, "matrix")


def two_mode(
    name: str,
    rows: Sequence[str],
    columns: Sequence[str],
    shape: Sequence[int],
    i: Array,
    j: Array,
    weights: Array,
) -> Listing:
    """Of a matrix whose rows and columns are different vertices, which `kind` tells apart."""
    if not rows or not columns or set(rows) & set(columns):
        rows = [f"row {each}" for each in rows or range(1, shape[0] + 1)] if not rows or columns else rows
        columns = [f"column {each}" for each in columns or range(1, shape[1] + 1)]
    listing = square(name, [*rows, *columns], sum(shape), i, j + shape[0], weights)
    return listing._replace(vertices={**listing.vertices, "kind": ["row"] * shape[0] + ["column"] * shape[1]})
