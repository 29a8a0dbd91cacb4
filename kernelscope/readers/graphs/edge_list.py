"""Edge lists: a row an edge, under any header or none."""

import re
from collections import Counter

from kernelscope.readers.graphs.listing import Listing, folded, named_ends
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables import Grid, named_columns
from kernelscope.readers.tables.cells import is_value
from kernelscope.readers.tables.table import likely_decimal

_TOP_ROWS = 30
# networkx ends each line with the edge's attributes in braces.
_ATTRIBUTES = re.compile(r"(?m)[ \t,;]+\{((?:['\"][^{}\n]*)?)\}[ \t]*$")
_WEIGHT = re.compile(r"""['"]weight['"]: *(?:[\w.]+\()?['"]?([^,)'"]+)""")
_ONE_WAY = re.compile(r"(?i)^[#%\s]*(directed\b|asym\b)")  # as SNAP and KONECT say it


def read_edge_list(grid: Grid, name: str, reading: Reading) -> Listing:
    guess, sure = header_of(grid)
    columns, lines = named_columns(grid, reading, guess)
    if not sure:
        taken = "the columns' names, but may be an edge" if guess else "an edge, but may name the columns"
        reading.doubt(f"The first row was taken as {taken}.", "header")
    said = any(_ONE_WAY.match(comment) for _, comment in grid.comments[:_TOP_ROWS])
    return Listing(
        name,
        {column: cells.tolist() for column, cells in columns.items()},
        lines=lines.tolist(),
        decimal=likely_decimal(columns, grid.separator),
        one_way="A comment calls the graph directed" if said else "",
    )


def without_braces(text: str, reading: Reading) -> str:
    """Of networkx's attributes, the weight becomes a cell."""
    if not _ATTRIBUTES.search(text[:5000]):
        return text
    if any(name != "weight" for name in re.findall(r"'(\w+)': ", text)):
        reading.note("Of the attributes in braces, only the weight is used.")
    if not _WEIGHT.search(text):
        return _ATTRIBUTES.sub("", text)
    return _ATTRIBUTES.sub(lambda found: found[0][0] + [*_WEIGHT.findall(found[1]), "1"][0], text)


def line_naming_ends(grid: Grid) -> int:
    """The row or the comment that names the two ends, or 0."""
    for line, cells in zip(grid.lines[:_TOP_ROWS].tolist(), grid.cells, strict=False):
        ends = named_ends(cells[:100])
        if ends and not set(ends) & set(grid.cells[(grid.cells != cells).any(axis=1), :2].flat):
            return int(line)
    comment = dict(grid.comments).get(grid.lines[0] - 1, "")
    names = comment.lstrip("#% ").split(grid.separator.strip() or None)
    return int(grid.lines[0] - 1) if named_ends(names) and len(names) == grid.cells.shape[1] else 0


def header_of(grid: Grid) -> tuple[int, bool]:
    """The header's line, or 0, and whether that is beyond doubt.

    Vertices can have any names, so the guesses that suit a table of measurements would drop edges here.
    """
    if line := line_naming_ends(grid):
        return line, True
    start = int(((grid.cells[:_TOP_ROWS] != "").sum(axis=1) > 1).argmax())  # below any title
    line, top, rest = int(grid.lines[start]), grid.cells[start], grid.cells[start + 1 :]
    seen = Counter(rest[:, :2].flat)
    if not len(rest) or len(top) < 2:
        return 0, True
    if not top[0] and rest[0, 0]:  # above row numbers
        return line, True
    if seen[top[0]] or seen[top[1]]:
        return 0, True
    below = rest[:_TOP_ROWS].T
    if any(
        _is_word(name) and any(cells) and not any(map(_is_word, cells))
        for name, cells in zip(top, below, strict=True)
    ):
        return line, True
    if pair := re.fullmatch(r"(\D+)1\n(?:\1)2|(\D{2,})a\n\2b", f"{folded(top[0])}\n{folded(top[1])}"):
        is_header = not any(re.fullmatch(rf"{pair[1] or pair[2]}(\d+|\D)", folded(id)) for id in seen)
        return line * is_header, True
    if not (_is_word(top[0]) and _is_word(top[1])):
        return 0, True
    # An edge that touches no other is rare, and the more so if its ends are written unlike the rest.
    alone = sum(seen[a] == seen[b] == 1 for a, b in rest[:, :2])
    shapes = set(map(_shape, seen))
    unlike = _shape(top[0]) not in shapes and _shape(top[1]) not in shapes
    return line * (unlike or (not alone and len(rest) >= 10)), False


def _is_word(cell: str) -> bool:
    return bool(cell) and not is_value(cell)


def _shape(name: str) -> tuple[bool, ...]:
    return name.islower(), name.isupper(), len(name) > 2, "_" in name, any(map(str.isdigit, name))
