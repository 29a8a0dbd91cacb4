"""A table of vertices that goes with a table of edges, in another file or on another sheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.readers.graphs.edge_list import line_naming_ends
from kernelscope.readers.graphs.formats import TABLES
from kernelscope.readers.graphs.layouts import read_layout
from kernelscope.readers.graphs.listing import Cells, Listing
from kernelscope.readers.graphs.roles import folded
from kernelscope.readers.reader import content
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import Source
from kernelscope.readers.tables import Grid, named_columns, read_grid
from kernelscope.readers.tables.cells import is_value

_VERTICES = re.compile(r"(?i)(node|vertex)s?([-_ ]?(list|table))?|vertices")
_EDGES = re.compile(r"(?i)(edge|link)s?([-_ ]?(list|table))?")
_IDS = ("id", "node", "nodeid", "vertex", "vertexid", "key", "name")
_LABEL = "Join a table of vertices to its edges"


def pair_up(sources: Sequence[Source], reading: Reading) -> list[tuple[Source, Source | None]]:
    """Each file but the tables of vertices, with the one that goes with it, if any."""
    folders = defaultdict(list)
    for source in sources:
        if source.name.rpartition(".")[2].lower() in TABLES:
            folders[source.folder].append(source)
    partners: dict[Source, Source] = {}
    for files in folders.values():
        listed = {_stem(file): file for file in files if _lists_vertices(file, files, reading)}
        only = next(iter(listed.values())) if len(listed) == 1 else None
        partners |= {
            file: partner
            for file in files
            if (partner := listed.get(_stem(file), only)) and file not in listed.values()
        }
    if partners and not reading.confirm("vertex_table", _LABEL, True):
        partners = {}
    for file in (joined := dict.fromkeys(partners.values())):
        with reading.of_file(file.name):
            reading.note("It was read as the vertices of the edges beside it.", "vertex_table")
    return [(source, partners.get(source)) for source in sources if source not in joined]


def sheets_of(data: bytes, reading: Reading) -> tuple[Grid, Grid | None]:
    """A workbook's edges, and its vertices if each has a sheet that is called so."""
    trial = reading.copy()
    grid = read_grid(data, "It", trial)
    if "sheet" not in trial.guesses:
        return grid, None
    titles = trial.guesses["sheet"].choices
    sheets = [next((n for n in titles if kind.search(titles[n])), "") for kind in (_EDGES, _VERTICES)]
    if len(set(sheets) - {""}) < 2 or not reading.confirm("vertex_table", _LABEL, True):
        return read_grid(data, "It", reading), None
    reading.note(f"Joined the sheets {titles[sheets[0]]} and {titles[sheets[1]]}.", "vertex_table")
    edges, vertices = (read_grid(data, "It", Reading({"sheet": sheet})) for sheet in sheets)
    return edges, vertices


def read_tables(grid: Grid, vertices: Source | Grid | None, name: str, reading: Reading) -> Listing:
    """The edges in `grid`, with any table of their vertices."""
    listed = _grid(vertices, reading) if isinstance(vertices, Source) else vertices
    listing = read_layout(grid, name, reading)
    if listed:
        return replace(listing, vertices=_vertex_cells(listed, listing.edges, reading))
    is_alone = not line_naming_ends(grid) and [*map(folded, grid.cells[0, :2])] in (
        ["id", "label"],
        ["id", "name"],
    )
    if is_alone and reading.confirm("vertex_table", _LABEL, True):
        reading.show(name, listing.edges)
        raise InputError("It looks like a table of vertices. Add it together with its table of edges.")
    return listing


def _vertex_cells(grid: Grid, edges: Cells, reading: Reading) -> Cells:
    """First comes the column that the edges refer to. There is a header, unless they name the first cell."""
    named = {cell for cells in edges.values() for cell in cells} - {""}
    below_titles = int(grid.lines[(grid.widths >= min(2, grid.cells.shape[1])).argmax()])
    own = Reading()  # the options for the header are those of the edges
    columns, lines = named_columns(grid, own, 0 if grid.cells[0, 0] in named else below_titles)
    for note in own.notes:
        (reading.doubt if note in own.doubts else reading.note)(f"In the table of vertices: {note}")
    table = {name: cells.tolist() for name, cells in columns.items()}
    found = {name: len(named & set(cells)) * (1 + (folded(name) in _IDS)) for name, cells in table.items()}
    id, start = max(table, key=found.__getitem__), int("0" not in named)
    places = [str(start + row) for row in range(len(lines))]
    if len(named & set(places)) > found[id] and not any(
        all(map(str.isdecimal, table[n])) for n in table if folded(n) in _IDS
    ):
        return {f"row, from {start}": places} | table  # as the links of D3 name their nodes
    return {id: table[id]} | table


def _grid(file: Source, reading: Reading) -> Grid:
    told = {option: value for option, value in reading.told.items() if option == "encoding"}
    return read_grid(content(file), file.name, Reading(told))


def _stem(file: Source) -> str:
    return folded(_EDGES.sub("", _VERTICES.sub("", file.name)).removesuffix(".csv").removesuffix(".txt"))


def _lists_vertices(file: Source, files: Sequence[Source], reading: Reading) -> bool:
    """No ends are named, and either its name says so, or it lists once each vertex of the only other file."""
    said = _VERTICES.search(file.name) and any(_EDGES.search(other.name) for other in files)
    if _EDGES.search(file.name) or not (said or len(files) == 2):
        return False
    with suppress(*USER_ERRORS):
        grid = _grid(file, reading)
        if line_naming_ends(grid):
            return False
        if said:
            return True
        ends = set(_grid(files[files[0] is file], reading).cells[1:, :2].flat)
        ids = set(grid.cells[:, 0])
        hinted = re.search("(?i)node|vert|label|attr|class|group|communit", file.name) or not is_value(
            grid.cells[0, 0]
        )
        is_keyed = folded(grid.cells[0, 0]) in _IDS or bool(hinted and not ids & set(grid.cells[:, 1:2].flat))
        return is_keyed and len(ids) == len(grid.cells) and len(ends & ids) > 0.75 * len(ends)
    return False
