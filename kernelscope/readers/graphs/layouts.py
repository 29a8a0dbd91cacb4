"""How a table holds a graph: as an edge list, an adjacency list, or a square or two-mode matrix."""

import re

from kernelscope.readers.graphs.edge_list import header_of, line_naming_ends, read_edge_list
from kernelscope.readers.graphs.listing import Listing
from kernelscope.readers.graphs.matrix import has_words, is_binary, matrix_cells, read_matrix
from kernelscope.readers.graphs.roles import folded, named_ends
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables import Grid
from kernelscope.readers.tables.cells import is_value

_LAYOUTS = {
    "edges": "Edge list",
    "neighbours": "Adjacency list",
    "matrix": "Adjacency matrix",
    "two-mode": "Two-mode matrix",
}
_MEANINGS = {
    "edges": "an edge list: each row is an edge",
    "neighbours": "an adjacency list: a vertex, then its neighbours",
    "matrix": "an adjacency matrix: each cell is the weight from its row to its column",
    "two-mode": "a two-mode matrix: its rows and its columns are different vertices",
}


def read_layout(grid: Grid, name: str, reading: Reading) -> Listing:
    guess, sure = _guess(grid)
    layout = reading.choose("layout", "Layout", _LAYOUTS, guess)
    if layout == guess and (layout != "edges" or not sure):
        (reading.note if sure else reading.doubt)(f"It was read as {_MEANINGS[layout]}.", "layout")
    if layout == "edges":
        return read_edge_list(grid, name, reading)
    reading.show("The file", {f"column {i + 1}": cells for i, cells in enumerate(grid.cells.T)})
    if layout == "neighbours":
        listing = _read_neighbours(grid, name, reading)
    else:
        listing = read_matrix(grid, name, layout == "matrix", reading)
    reading.previews = [preview for preview in reading.previews if preview.title != "The file"]
    return listing


def looks_like_graph(grid: Grid) -> bool:
    """Stricter than the guess at a layout, as the table may be of anything."""
    if line := line_naming_ends(grid):
        names = [folded(name) for cells in grid.cells[grid.lines == line] for name in named_ends(cells)]
        if not names or names[0] == "source" or "node" in names[0]:
            return True
    layout, sure = _guess(grid)
    if layout == "neighbours":
        return sure
    if layout != "edges":  # most pairs have no edge, unlike in a Gram or distance matrix
        _, _, body, corner = matrix_cells(grid, Reading())
        if layout == "two-mode":
            return is_binary(body) and not corner
        return all(map(_is_zero, body.diagonal())) and sum(map(_is_zero, body.flat)) > len(body)
    rows = grid.cells[grid.lines > header_of(grid)[0], int(not grid.cells[0, 0]) :]
    if len(rows) < 2 or rows.shape[1] < 2 or (rows.shape[1] > 4 and not line):
        return False
    first, second = (set(cells) - {""} for cells in rows[:, :2].T)
    if not 2 * len(first & second) >= min(len(first), len(second)) > 0:
        return bool(line) and has_words(rows[:50, 0]) and has_words(rows[:50, 1])
    if not any(map(is_value, first)):
        return len(first | second) > 2
    # Measurements overlap too.
    words = " ".join([*grid.cells[0, :2], *dict(grid.comments).values()])
    said = line or re.search(r"(?i)\b(graph|nodes?|edges|a?sym|(node|id)_?1)\b", words)
    bare = len(rows) == len(grid.cells) and len(first) < len(rows) and (rows[:, 0] != rows[:, 1]).all()
    return all(map(str.isdecimal, first | second)) and bool(said or bare)


def _guess(grid: Grid) -> tuple[str, bool]:
    """The layout, and whether it is beyond doubt."""
    cells = grid.cells
    if cells.shape[1] < 3 or (line_naming_ends(grid) and cells[0, 1:].tolist() != cells[1:, 0].tolist()):
        return "edges", True
    if matrix := _guess_matrix(grid):
        return matrix
    start = int(not set(cells[0, 1:]) <= {*cells[:, 0], ""})  # below what may be a header
    widths, more = set(grid.widths[start:].tolist()), [cell for cell in cells[:, 2:].flat if cell]
    known = {cell.rstrip(":") for cell in cells[:, :2].flat}
    closed = 2 * sum(cell in known for cell in more) > len(more)  # the further cells are vertices too
    closed = closed and bool({cell.rstrip(":") for cell in cells[:, 0] if cell} & set(cells[:, 1:].flat))
    once = len(set(cells[:, 0])) == len(cells)
    regular = set(cells[1:, 1:].flat) <= {*cells[:, 0], ""} and not is_value(more[-1])
    if closed and once and (len(widths) > 1 or regular):
        return "neighbours", len(widths) > 2 or not is_value(more[-1])
    if (once and (len(widths) > 3 or cells[-1, 0].endswith(":"))) or (closed and len(widths) > 2):
        return "neighbours", False
    ragged = closed and len(widths) > 1 and not is_value(more[-1])
    return "edges", not ragged and (len(cells) < 3 or not is_binary(cells[1:, 1:3]))


def _guess_matrix(grid: Grid) -> tuple[str, bool] | None:
    rows, columns, body, corner = matrix_cells(grid, Reading())
    if rows and 2 * len(set(rows) & set(columns)) > max(len(rows), len(columns)):
        filled = [cell for cell in body[:200, :200].flat if cell]
        if 2 * sum(map(is_value, filled)) >= len(filled):
            return "matrix", sorted(rows) == sorted(columns)
    if not body.size or has_words(body[:200, :200]):
        return None
    binary, square, named = is_binary(body), len(body) == body.shape[1], bool(rows and columns)
    if not (rows or columns) and not body[-1, -1] and len(set(body[:, 0])) == len(body):
        return None  # the adjacency list of a star is square and symmetric too
    if square and len(body) > 2:
        loopless, symmetric = all(map(_is_zero, body.diagonal())), (body == body.T).all()
        if loopless and symmetric:
            return "matrix", True
        if not named and (loopless or binary or (symmetric and len(body) > 3)):
            return "matrix", len(body) > 3
    worded = named and not all(map(str.isdecimal, rows))
    if len(set(rows)) == len(rows) and binary and body.shape[1] > 3 - bool(rows or columns) - worded:
        return "two-mode", named
    if len(set(rows)) == len(rows) and worded and (not corner or body.shape[1] > 3):
        return "two-mode", not corner
    return ("matrix", False) if square and len(body) > 4 and (body != "").all() else None


def _is_zero(cell: str) -> bool:
    return not cell.strip("0.,eE+-")


def _read_neighbours(grid: Grid, name: str, reading: Reading) -> Listing:
    while (
        len(grid.cells) > 1
        and grid.widths[0] == 1
        and " " in (title := grid.cells[0, 0])
        and title not in grid.cells[1:]
    ):
        reading.note(f"Line {grid.lines[0]} was skipped as a title.")
        grid = grid.take(slice(1, None))
    first = grid.cells[0, 0]
    named = folded(first) in ("node", "vertex", "source", "id", "name") and first not in grid.cells[1:]
    if has_header := reading.confirm("column_names", "The first row has names", named):
        reading.note(f"Line {grid.lines[0]} was skipped as a header.", "column_names")
    pairs = [
        (cells[0].removesuffix(":"), other.rstrip(","))
        for cells in grid.cells[int(has_header) :]
        for other in [cell for cell in cells[1:] if cell not in ("", ":", "->")] or [""]
    ]
    return Listing(name, {"source": [a for a, _ in pairs], "target": [b for _, b in pairs]})
