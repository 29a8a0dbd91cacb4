"""Edge lists: a row an edge, under any header or none."""

import re
from collections import Counter
from itertools import islice

import numpy as np

from kernelscope.readers.graphs.listing import Cells, Listing
from kernelscope.readers.graphs.roles import folded, named_ends
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables import Grid, named_columns
from kernelscope.readers.tables.cells import is_missing, is_value
from kernelscope.readers.tables.table import likely_decimal

_TOP_ROWS = 30
# networkx ends each line with the edge's attributes in braces.
_ATTRIBUTES = re.compile(r"(?m)([ \t,;])\{((?:['\"][^{}\n]*)?)\}[ \t]*$")
_WEIGHT = re.compile(r"""['"]weight['"]: *(?:[\w.]+\()?['"]?([^,)'"]+)""")
_NOUN = re.compile(r"(?i)\b(name|node|person|friend|user|author|actor|character|parent|employee|manager)s?\b")
_ONE_WAY = re.compile(r"(?i)[#%\s]*(directed|asym)\b")  # as SNAP and KONECT say it


def read_edge_list(grid: Grid, name: str, reading: Reading) -> Listing:
    guess, sure = header_of(grid)
    columns, lines = named_columns(grid, reading, guess)
    if not sure:
        taken = "the columns' names, but may be an edge" if guess else "an edge, but may name the columns"
        reading.doubt(f"The first row was taken as {taken}.", "header")
    kept = np.isin(grid.lines, lines)
    vertices = set(grid.cells[kept, :2].flat) - {""}
    for row in np.flatnonzero((grid.lines > guess) & ~kept)[:_TOP_ROWS]:
        if vertices.intersection(grid.cells[row, :2]):
            reading.doubt(f"Line {grid.lines[row]} was left out, but may be an edge.", "totals")
    said = "A comment calls the graph directed" * any(_ONE_WAY.match(text) for _, text in grid.comments)
    edges = {column: cells.tolist() for column, cells in columns.items()}
    for column, cells in edges.items():  # pandas writes 2.0 for 2 in a column with a blank
        if all(not cell or re.fullmatch(r"\d+\.0", cell) for cell in cells):
            edges[column] = [cell[:-2] for cell in cells]
    edges |= _two_sides(edges, grid, reading)
    return Listing(name, edges, {}, "", lines.tolist(), likely_decimal(columns, grid.separator), said)


def _two_sides(edges: Cells, grid: Grid, reading: Reading) -> dict[str, list[str]]:
    """Where the first two columns are each numbered from 1, user 1 need not be film 1."""
    ends = dict(islice(edges.items(), 2))
    ids = [set(cells) for cells in ends.values()]
    if len(ids) < 2 or not ids[0] & ids[1] or not all(map(str.isdecimal, ids[0] | ids[1])):
        return {}
    said = any(re.match(r"%\s*bip\b", text) for _, text in grid.comments)  # as KONECT says it
    if reading.confirm("two_sides", "The ends are different kinds of vertex", said):
        reading.note(
            "The two ends are different kinds of vertex, so each is named by its column.", "two_sides"
        )
        return {column: [f"{column} {id}" for id in cells] for column, cells in ends.items()}
    if not named_ends(ends) and all(column.lower().endswith("id") for column in ends):
        reading.doubt(
            "Equal numbers at the two ends are one vertex, but may be different kinds.", "two_sides"
        )
    return {}


def without_braces(text: str, reading: Reading) -> str:
    """Of networkx's attributes, the weight becomes a cell."""
    inside = "".join(attributes for _, attributes in _ATTRIBUTES.findall(text))
    if set(re.findall(r"'(\w+)': ", inside)) - {"weight"}:
        reading.note("Of the attributes in braces, only the weight is used.")
    if not _WEIGHT.search(inside):
        return _ATTRIBUTES.sub("", text)
    return _ATTRIBUTES.sub(lambda found: found[1] + [*_WEIGHT.findall(found[2]), "1"][0], text)


def line_naming_ends(grid: Grid) -> int:
    """The row or the comment that names the two ends, or 0."""
    for line, cells in zip(grid.lines[:_TOP_ROWS].tolist(), grid.cells, strict=False):
        ends = set(named_ends(cells[:100]))
        is_plain = line == grid.lines[0] and ends != {"u", "v"}  # though a vertex is called source
        if ends and (is_plain or not ends & set(grid.cells[(grid.cells != cells).any(axis=1), :2].flat)):
            return int(line)
    names = dict(grid.comments).get(grid.lines[0] - 1, "").lstrip("#% ").split(grid.separator.strip() or None)
    return int(grid.lines[0] - 1) if named_ends(names) and len(names) == grid.cells.shape[1] else 0


def header_of(grid: Grid) -> tuple[int, bool]:
    """The header's line, or 0, and whether that is sure. The usual guess would drop an edge of words."""
    if line := line_naming_ends(grid):
        return line, True
    start = int(((grid.cells[:_TOP_ROWS] != "").sum(axis=1) > 1).argmax())  # below any title
    line, top, rest = int(grid.lines[start]), grid.cells[start], grid.cells[start + 1 :]
    seen = Counter(rest[:, :2].flat)
    if len(rest) > 2 and top[:2].tolist() == [str(len(seen)), str(len(rest))] and not top[2:].any():
        return line, False  # it counts the vertices and the edges
    if not len(rest) or len(top) < 2 or (top[0] and (seen[top[0]] or seen[top[1]])):
        return 0, True
    words = [[not (is_missing(x) or is_value(x)) for x in cells] for cells in grid.cells[start:][:30].T]
    if not top[0] or any(column[0] and not any(column[1:]) for column in words):  # a word above numbers
        return line, True
    if pair := re.fullmatch(r"(\D+)1 (?:\1)2|(\D{2,})a \2b", f"{folded(top[0])} {folded(top[1])}"):
        is_usual = any(re.fullmatch(rf"{pair[1] or pair[2]}(\d+|\D)", folded(id)) for id in seen)
        return 0 if is_usual else line, True
    if not (words[0][0] and words[1][0]):
        return 0, True
    # An edge that touches no other is rare, and the more so if its ends are written unlike the rest.
    is_only = len(rest) >= 10 and not any(seen[a] == seen[b] == 1 for a, b in rest[:, :2])
    unlike = _NOUN.search(f"{top[0]} {top[1]}") or not set(map(_shape, top[:2])) & set(map(_shape, seen))
    return line * bool(is_only or unlike), False


def _shape(name: str) -> tuple[bool, ...]:
    return name.islower(), name.isupper(), len(name) > 2, "_" in name, any(map(str.isdigit, name))
