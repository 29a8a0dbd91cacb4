"""A table of vertices that goes with a table of edges, in another file or on another sheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.readers.graphs.edge_list import line_naming_ends
from kernelscope.readers.graphs.listing import Listing, folded
from kernelscope.readers.reader import content
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import Source
from kernelscope.readers.tables import Grid, named_columns, read_grid
from kernelscope.readers.tables.workbook import is_workbook

_VERTICES = re.compile(r"(?i)(node|vertex)s?([-_ ]?(list|table))?|vertices")
_EDGES = re.compile(r"(?i)(edge|link|arc)s?([-_ ]?(list|table))?")
_LABEL = "Join a table of vertices to its edges"


def pair_up(sources: Sequence[Source], reading: Reading) -> list[tuple[Source, Source | None]]:
    """Each file but the tables of vertices, with the one that goes with it, if any."""
    folders = defaultdict(list)
    for source in sources:
        folders[source.folder].append(source)
    partners: dict[Source, Source] = {}
    for files in folders.values():
        candidates = files if len(files) == 2 else [file for file in files if _VERTICES.search(file.name)]
        listed = {
            _stem(file): file
            for file in candidates
            if len(files) > 1 and _lists_vertices(file, files, reading)
        }
        for file in files if listed else ():
            partner = listed.get(_stem(file), next(iter(listed.values())) if len(listed) == 1 else None)
            if (
                partner
                and file not in listed.values()
                and not re.search(r"(?i)\.(\w*ml|gexf|net|mtx)$", file.name)
            ):
                partners[file] = partner
    if partners and not reading.confirm("vertex_table", _LABEL, True):
        partners = {}
    for file in (joined := dict.fromkeys(partners.values())):
        with reading.of_file(file.name):
            reading.note("It was read as the vertices of the edges beside it.", "vertex_table")
    return [(source, partners.get(source)) for source in sources if source not in joined]


def sheets_of(data: bytes, grid: Grid, reading: Reading) -> tuple[Grid, Grid | None]:
    """The edges and the vertices of a workbook with a sheet for each; of any other file, its one `grid`."""
    titles = reading.guesses["sheet"].choices if is_workbook(data) and "sheet" in reading.guesses else {}
    found = [
        [number for number, title in titles.items() if kind.fullmatch(title)] for kind in (_EDGES, _VERTICES)
    ]
    if not all(found) or "sheet" in reading.told or not reading.confirm("vertex_table", _LABEL, True):
        return grid, None
    edges, vertices = (read_grid(data, "It", Reading({"sheet": numbers[0]})) for numbers in found)
    reading.note(f"Joined the sheets {titles[found[0][0]]} and {titles[found[1][0]]}.", "vertex_table")
    return edges, vertices


def with_vertices(listing: Listing, grid: Grid | None, reading: Reading) -> Listing:
    """The table of vertices has a header, unless the edges name its first cell."""
    if grid is None:
        names = [folded(column) for column in listing.edges]
        alone = names[0] == "id" and names[1:2] in (["label"], ["name"]) and "source" not in names
        if alone and reading.confirm("vertex_table", _LABEL, True):
            reading.show(listing.name, listing.edges)
            raise InputError("It looks like a table of vertices. Add it together with its table of edges.")
        return listing
    is_vertex = any(grid.cells[0, 0] in cells for cells in listing.edges.values())
    own = Reading()  # the options for the header are those of the edges
    columns, _ = named_columns(grid, own, 0 if is_vertex and grid.cells[0, 0] else _header(grid))
    for note in own.notes:
        reading.note(f"In the table of vertices: {note}")
    return listing._replace(vertices={column: cells.tolist() for column, cells in columns.items()})


def _header(grid: Grid) -> int:
    """The first line below any title."""
    return int(grid.lines[(grid.widths >= min(2, grid.cells.shape[1])).argmax()])


def _stem(file: Source) -> str:
    return folded(_EDGES.sub("", _VERTICES.sub("", file.name)).removesuffix(".csv").removesuffix(".txt"))


def _lists_vertices(file: Source, files: Sequence[Source], reading: Reading) -> bool:
    """No ends are named, and either its name says so, or it lists once each vertex of the other file."""
    told = {"encoding": reading.told["encoding"]} if "encoding" in reading.told else {}
    with suppress(*USER_ERRORS):
        grid = read_grid(content(file), file.name, Reading(told))
        if line_naming_ends(grid) or _EDGES.search(file.name):
            return False
        if _VERTICES.search(file.name) and any(_EDGES.search(other.name) for other in files):
            return True
        others = read_grid(content(files[files[0] is file]), "It", Reading(told)).cells[1:, :2]
        ids, beside = grid.cells[:, 0].tolist(), set(grid.cells[:, 1:2].flat)
        is_named = folded(ids[0]) in ("id", "node", "vertex") or not beside & set(ids)
        return (
            is_named
            and len(set(ids)) == len(ids)
            and len(set(others.flat) & set(ids)) > 0.75 * len(set(others.flat))
        )
    return False
