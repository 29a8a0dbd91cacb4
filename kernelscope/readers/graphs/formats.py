"""Which format a file is in, told by its content, whatever it is called."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from xml.etree.ElementTree import ParseError

import networkx as nx
from defusedxml import DefusedXmlException, ElementTree

from kernelscope.errors import USER_ERRORS
from kernelscope.readers import tables
from kernelscope.readers.decoding import decode_text
from kernelscope.readers.formats import extension
from kernelscope.readers.graphs import tools
from kernelscope.readers.graphs.edge_list import without_braces
from kernelscope.readers.graphs.graphml import read_graphml
from kernelscope.readers.graphs.listing import Listing
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.tables.grid import split_text

TABLES = (*tables.EXTENSIONS, "edges", "edgelist", "el", "ncol", "adjlist", "nodes")
EXTENSIONS = (*TABLES, "graphml", "xml", "gexf", "gml", "net", "paj", "mtx", "zip")
_OF_TEXT = {
    "Matrix Market": (r"\A\s*%+MatrixMarket", tools.read_matrix_market),
    "Pajek": (r"(?im)^[ \t]*\*vertices\s", tools.read_pajek),
    "GML": (r'(?m)(^|" )[ \t]*graph\s*\[', tools.read_gml),
}
# Their lines would pass for edges.
_NOT_READ = {
    "Graphviz DOT": r"(?m)^(strict )?(di)?graph\b[^\n,]*\n?\{",
    "DIMACS": r"(?m)^p (edge|col|sp|max|min) \d+ \d+",
    "UCINET DL": r"(?i)\Adl\s+n\w* ?=",
    "JSON": r'\A[\s\[]*\{\s*"',
}


def parse_file(data: bytes, path: PurePosixPath, reading: Reading) -> list[Listing] | tables.Grid:
    """The graphs of a graph tool's file, or the cells of a table."""
    text, suffix = decode_text(data, "It", reading), extension(path.name)
    if suffix in ("graphml", "xml", "gexf") or re.search(r"<(graphml|gexf)\b", text[:2000]):
        with _read_as("GEXF" if "<gexf" in text[:2000] else "GraphML"):
            if (root := ElementTree.fromstring(text.lstrip())).tag.endswith("gexf"):
                return [tools.read_gexf(root, path.stem)]
            return read_graphml(root, path.stem, reading)
    for format, (start, read) in _OF_TEXT.items():
        if re.search(start, text[:20_000]):
            with _read_as(format):
                return [read(text, path.stem, reading)]
    for format, start in _NOT_READ.items():
        if re.search(start, text[:20_000]):
            raise WrongKind(f"It is {format}, which is not read. Save it as an edge list or GraphML.")
    if suffix.isalpha() and suffix not in EXTENSIONS and not path.name.startswith("out."):  # as KONECT has it
        raise WrongKind("It is in no format of graphs that is read. Save it as an edge list or GraphML.")
    if not (grid := split_text(without_braces(text, reading), reading, ragged=True)).cells.size:
        raise WrongKind("It is empty, or holds only comments. Check that it was saved with its rows.")
    return grid


@contextmanager
def _read_as(format: str) -> Iterator[None]:
    try:
        yield
    except USER_ERRORS:
        raise
    except DefusedXmlException:
        raise WrongKind("It declares XML entities, which are not read. Export it without them.") from None
    except ParseError as error:
        raise WrongKind(f"It is not well-formed XML ({error}). Export it again.") from None
    except (
        nx.NetworkXError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RuntimeError,
        OverflowError,
    ) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:120]
        raise WrongKind(f"It cannot be read as {format} ({cause}). Export it again.") from None
