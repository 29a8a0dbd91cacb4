"""From files to graphs. One that cannot be read is named with its reason, and the rest go on."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError

import networkx as nx
from defusedxml import DefusedXmlException, ElementTree

from kernels.core.progress import each
from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.readers import tables
from kernelscope.readers.decoding import decode_text
from kernelscope.readers.graphs import formats, limits, tu
from kernelscope.readers.graphs.assembly import assemble
from kernelscope.readers.graphs.edge_list import without_braces
from kernelscope.readers.graphs.graphml import read_graphml
from kernelscope.readers.graphs.layouts import read_layout
from kernelscope.readers.graphs.listing import Listing
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.graphs.vertex_table import pair_up, sheets_of, with_vertices
from kernelscope.readers.reader import Reader, content
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.sources import Source
from kernelscope.readers.tables.grid import split_text
from kernelscope.readers.tables.workbook import is_workbook

_OF_TABLES = (*tables.EXTENSIONS, "edges", "edgelist", "el", "ncol", "adjlist", "nodes")
EXTENSIONS = (*_OF_TABLES, "graphml", "xml", "gexf", "gml", "net", "paj", "mtx", "zip")
OPTIONS = (
    *("encoding", "sheet", "separator", "comments", "header", "subheader", "join_header", "totals", "uneven"),
    *("decimal", "multipliers", "row_names", "column_names"),
    *("layout", "vertex_table", "directed", "add_repeats"),
)
# Each format of text, by how it starts.
_FORMATS: dict[str, tuple[str, Callable[[str, str], Listing]]] = {
    "Matrix Market": (r"\A\s*%+MatrixMarket", formats.read_matrix_market),
    "Pajek": (r"(?im)^\s*\*vertices\s", formats.read_pajek),
    "GML": (r'(?m)(^|" )\s*graph\s*\[', formats.read_gml),
}
_PARSE_ERRORS = (
    nx.NetworkXError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RuntimeError,
    OverflowError,
)

Work = Callable[[limits.Budget, Reading], list[Network]]


def read_graphs(sources: Sequence[Source], reading: Reading) -> list[Network]:
    """A graph with no class takes its folder's."""
    networks: list[Network] = []
    budget, parts = limits.Budget(), list(_parts(sources, reading))
    for source, read in each(parts):
        spent = replace(budget)
        try:
            with reading.of_file(source.name) if parts[1:] else nullcontext():
                found = read(spent, reading)
        except USER_ERRORS as error:
            if not parts[1:]:
                raise
            reading.skip(source.path, str(error))
            continue
        budget = spent
        networks += [replace(network, group=network.group or source.label) for network in found]
    if not networks:
        reasons = " ".join(f"{name}: {reason}" for name, reason in reading.skipped[:3])
        raise InputError(reasons or "It holds no graph. Add an edge list, a matrix or a graph tool's file.")
    return networks


GRAPHS = Reader(read_graphs, OPTIONS, EXTENSIONS, limits.MEGABYTES)


def _parts(sources: Sequence[Source], reading: Reading) -> Iterator[tuple[Source, Work]]:
    """The files that are read together: a TU set, edges with their vertices, or one on its own."""
    ends = (tu.INDICATOR, "_graph_labels.txt")
    stems = {s.path.removesuffix(end) for s in sources for end in ends if s.path.endswith(end)}
    by_path = {source.path: source for source in sources}
    for stem in sorted(stems):
        parts = {
            s.removeprefix(f"{stem}_").removesuffix(".txt"): by_path[s]
            for s in by_path
            if s.startswith(f"{stem}_")
        }
        whole = replace(next(iter(parts.values())), path=stem, label="")
        yield whole, partial(tu.read_tu, parts, whole.name)
    prefixes = tuple(f"{stem}_" for stem in stems)
    rest = [
        s
        for s in sources
        if not (s.path.startswith(prefixes) or s.name.lower().startswith(("readme", "licen")))
    ]
    for source, vertices in pair_up(rest, reading):
        yield source, partial(_read_file, source, vertices)


def _read_file(
    source: Source, vertices: Source | None, budget: limits.Budget, reading: Reading
) -> list[Network]:
    data, path = content(source), PurePosixPath(source.name)
    found = _parse(data, path.stem, path.suffix[1:].lower(), reading)
    if isinstance(found, tables.Grid):
        listed = tables.read_grid(content(vertices), vertices.name, reading) if vertices else None
        edges, listed = (found, listed) if listed else sheets_of(data, found, reading)
        found = [with_vertices(read_layout(edges, path.stem, reading), listed, reading)]
    return [network for listing in found for network in assemble(listing, budget, reading)]


def _parse(data: bytes, name: str, suffix: str, reading: Reading) -> list[Listing] | tables.Grid:
    """By content, whatever the file is called."""
    if is_workbook(data):
        return tables.read_grid(data, "It", reading)
    format = "XML"
    try:
        if suffix in ("graphml", "xml", "gexf") or re.search(rb"<(graphml|gexf)\b", data[:2000]):
            root = _xml(data)
            format = "GEXF" if root.tag.endswith("gexf") else "GraphML"
            return [formats.read_gexf(root, name)] if format == "GEXF" else read_graphml(root, name, reading)
        if suffix not in ("", *EXTENSIONS) and not re.match(rb"\s*(%+MatrixMarket|\*|graph\s*\[)", data):
            raise WrongKind("It is in no format of graphs that is read. Save it as an edge list or GraphML.")
        text = decode_text(data, "It", reading)
        for format, (start, read) in _FORMATS.items():  # noqa: B007 (the message below names it)
            if re.search(start, text[:20_000]):
                return [read(text, name)]
    except USER_ERRORS:
        raise
    except _PARSE_ERRORS as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:120]
        raise WrongKind(f"It cannot be read as {format} ({cause}). Export it again.") from None
    grid = split_text(without_braces(text, reading), reading)
    if not grid.cells.size:
        raise WrongKind("It is empty, or holds only comments. Check that it was saved with its rows.")
    return grid


def _xml(data: bytes) -> Element:
    try:
        root: Element = ElementTree.fromstring(data.lstrip())
    except DefusedXmlException:
        raise WrongKind("It declares XML entities, which are not read. Export it without them.") from None
    except ParseError as error:
        raise WrongKind(f"It is not well-formed XML ({error}). Export it again.") from None
    return root
