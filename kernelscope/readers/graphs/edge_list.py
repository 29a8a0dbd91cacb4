"""Edge lists: a row an edge, with optional columns for its weight, its label and the graph it belongs to."""

import math
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

import networkx as nx

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.graphs.limits import Budget
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.tables import Column, Table, decode_text, read_table
from kernelscope.readers.tables.numbers import read_number
from kernelscope.readers.tables.text import loose_spelling

_ENDS = (
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("u", "v"), ("start", "end"), ("tail", "head")),
    *(("origin", "destination"), ("node1", "node2"), ("vertex1", "vertex2"), ("fromnodeid", "tonodeid")),
)
_TOP_ROWS = 30
_WEIGHT = ("weight", "weights", "w", "value", "strength", "count")
# networkx ends each line with the edge's attributes in braces.
_ATTRIBUTES = re.compile(r"(?m)[ \t,]+\{([^{}\n]*)\}[ \t]*$")


def read_edge_list(
    data: bytes, path: str, budget: Budget, notes: list[str], *, directed: bool, decimal: str | None
) -> list[Network]:
    """One graph, or one for each value in a column named graph."""
    table = _table(data, path, decimal)
    source, target = _ends(table) or [c for c in table.columns if c is not table.find("weight")][:2]
    others = [column for column in table.columns if column not in (source, target)]
    weight = (
        table.find(*_WEIGHT)
        if table.header_line
        else next((c for c in others[:1] if c.kind == "number"), None)
    )
    optional = {
        "graph": table.find("graph", "graph_id"),
        "class": table.find("class", "graph_label"),
        "label": table.find("label", "edge_label"),
        "type": table.find("type"),
        "source": table.find("source_label"),
        "target": table.find("target_label"),
    }
    notes += table.notes
    if not _ends(table):
        first = (
            f"Line {table.header_line} was taken as a header" if table.header_line else "There is no header"
        )
        notes.append(f"{first}, and the first two columns were read as the ends of each edge.")
    if unused := [c.name for c in others if c is not weight and c not in optional.values()]:
        numeric = weight is None and any(c.kind == "number" for c in others if c.name in unused)
        cure = " To weight the edges, name a column weight." if numeric else ""
        notes.append(f"Not used: {', '.join(unused[:8])}.{cure}")

    notes += _lookalikes({*source.cells, *target.cells})

    cells = {role: column.cells if column else ("",) * len(table) for role, column in optional.items()}
    weights = _weights(weight) if weight else [None] * len(table)
    arrows = directed or any(cell.casefold() == "directed" for cell in cells["type"])
    graphs: dict[str, nx.DiGraph] = {}
    for row, (a, b) in enumerate(zip(source.cells, target.cells, strict=True)):
        if not (a or b):
            continue
        if (key := cells["graph"][row]) not in graphs:
            graphs[key] = nx.DiGraph(group=cells["class"][row])
        graph = graphs[key]
        for vertex, label in ((a, cells["source"][row]), (b, cells["target"][row])):
            if vertex:
                graph.add_node(vertex, **({"label": label} if label else {}))
        if a and b:
            _add_edge(graph, a, b, weights[row], cells["label"][row])
            if arrows and cells["type"][row].casefold() == "undirected" and a != b:
                _add_edge(graph, b, a, weights[row], cells["label"][row])
    if not graphs:
        raise InputError("It holds no edges. Write one a line, as the names of its two ends.")
    names = {key: key or PurePosixPath(path).stem for key in graphs}
    for key, graph in graphs.items():
        budget.admit(names[key], len(graph))
    if not arrows and any(map(_lopsided, graphs.values())):
        arrows = True
        notes.append("Some edges have another weight on the way back, so all were read as one-way.")
    return [
        Network.of(graph if arrows else graph.to_undirected(), names[key], graph.graph["group"])
        for key, graph in graphs.items()
    ]


def _table(data: bytes, path: str, decimal: str | None) -> Table:
    if not data.startswith(b"PK") and b"{" in data[:2000]:
        data = _ATTRIBUTES.sub(_weight_cell, decode_text(data, "It")).encode()
    table = read_table(data, "It", decimal=decimal, header_line=0)
    if line := _header_line(table):
        table = read_table(data, "It", decimal=decimal, header_line=line)
    if sum(column is not table.find("weight") for column in table.columns) < 2:
        raise InputError("An edge list needs two columns, the ends of each edge, but it has one.")
    if len(table.columns) > 3 and not _ends(table) and len(table.columns) - len(table) in (0, 1):
        raise InputError(
            "It looks like an adjacency matrix. List its edges instead, as source,target,weight."
        )
    return table


def _weight_cell(attributes: re.Match[str]) -> str:
    weight = re.search(r"""['"]weight['"]: *([^,]+)""", attributes[1])
    return attributes[0][0] + (weight[1] if weight else "1")


def _ends(table: Table) -> Sequence[Column]:
    for names in _ENDS:
        if len(found := [column for name in names if (column := table.find(name))]) == 2:
            return found
    return ()


def _header_line(bare: Table) -> int:
    """The line that names the two ends; else a first line of words above numbers; else 0.

    Vertices can have any names, so the guesses that suit a table of measurements would drop edges here.
    """
    rows = zip(bare.columns[0].lines[:_TOP_ROWS], *(column.cells for column in bare.columns), strict=False)
    for line, *cells in rows:
        words = {re.sub(r"[\W_]", "", cell.casefold()) for cell in cells}
        if any(words.issuperset(names) for names in _ENDS):
            return int(line)
    if _names_a_pair(bare):
        return bare.columns[0].lines[0]
    is_vertex = any(a.cells[0] in b.cells[1:] for a in bare.columns[:2] for b in bare.columns[:2])
    above_numbers = (
        _is_word(c.cells[0]) and not any(map(_is_word, c.cells[1:_TOP_ROWS])) for c in bare.columns
    )
    return bare.columns[0].lines[0] if len(bare) > 1 and not is_vertex and any(above_numbers) else 0


def _names_a_pair(bare: Table) -> bool:
    """Whether the first line is like person1,person2 or gene_a,gene_b, and no vertex is named in that way."""
    top = "\n".join(column.cells[0] for column in bare.columns[:2]).casefold()
    pair = re.fullmatch(r"(\D{2,})1\n(?:\1)2|(\D{2,}[ _])a\n\2b", top)
    if pair is None or len(bare) < 2:
        return False
    stem = pair[1] or pair[2]
    return not any(cell.casefold().startswith(stem) for c in bare.columns[:2] for cell in c.cells[1:])


def _is_word(cell: str) -> bool:
    return bool(cell) and not read_number(cell)


def _lookalikes(names: set[str]) -> list[str]:
    """A note on the first two vertices whose names may be one name typed in two ways."""
    seen: dict[str, str] = {}
    for name in sorted(names - {""}):
        first = seen.setdefault(loose_spelling(name), name)
        if first != name:
            return [f"{brief(first)} and {brief(name)} are two vertices. If they are one, spell them alike."]
    return []


def _weights(column: Column) -> Sequence[float | None]:
    values = column.values.tolist()
    for value, cell, line in zip(values, column.cells, column.lines, strict=True):
        if cell and not 0 <= value < 1e100:
            raise InputError(
                f"Line {line} has the weight {brief(cell)}. A weight must be a number of at least 0; "
                "correct it, or leave it blank for 1."
            )
    return [1.0 if math.isnan(value) else value for value in values]


def _add_edge(graph: nx.DiGraph, a: str, b: str, weight: float | None, label: str) -> None:
    """A repeated edge adds its weight, and without weights counts once."""
    before = graph.get_edge_data(a, b, {"weight": 0})["weight"]
    graph.add_edge(a, b, weight=1 if weight is None else before + weight, label=label or None)


def _lopsided(graph: nx.DiGraph) -> bool:
    return any(graph.has_edge(b, a) and graph[b][a]["weight"] != w for a, b, w in graph.edges(data="weight"))
