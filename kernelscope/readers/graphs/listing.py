"""What every format comes down to: a table of edges and one of vertices."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import networkx as nx
import numpy as np

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.readers.graphs.limits import check_vertices
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.numbers import plain_numbers, read_numbers

Cells = Mapping[str, Sequence[str]]  # by column, with "" for a blank


@dataclass(frozen=True)
class Listing:
    name: str
    edges: Cells
    vertices: Cells = field(default_factory=dict)
    format: str = ""  # "" for a table
    lines: Sequence[int] = ()  # of the edges, in a table
    decimal: str = "."  # the mark that the table shows, or ""
    one_way: str = ""  # the reason to think so, if there is one
    classes: Mapping[str, str] = field(default_factory=dict)  # by the role "graph"


def numbers_in(cells: Sequence[str], decimal: str, reading: Reading) -> Array:
    """Weights, with NaN for a cell that is no number. `decimal` is as in a `Listing`."""
    texts, which = np.unique(np.array([*cells, ""], dtype=object), return_inverse=True)
    plain = plain_numbers(texts, ".") if decimal == "." and "decimal" not in reading.told else None
    if plain is None and not texts.any():
        plain = np.array([np.nan])
    return (read_numbers("weight", texts.tolist(), reading, decimal) if plain is None else plain)[which[:-1]]


def listing_of(graph: nx.MultiGraph, name: str, format: str, ways: Sequence[bool] | None = None) -> Listing:
    """`ways` says of each edge, by its key, whether it is one-way."""
    check_vertices(name, len(graph))
    vertices = [({"id": id}, graph.graph.get("node_default", {}) | data) for id, data in graph.nodes.items()]
    edges = []
    for a, b, key, data in graph.edges(keys=True, data=True):
        one_way = graph.is_directed() if ways is None else ways[int(key)]
        source, target = (a, b) if one_way else sorted((a, b), key=str)  # so that repeats meet
        own = {"source": source, "target": target, "direction": "directed" if one_way else "undirected"}
        edges.append((own, graph.graph.get("edge_default", {}) | data))
    group = next((str(value) for key, value in graph.graph.items() if key.lower() == "class"), "")
    return Listing(name, _columns(edges), _columns(vertices), format, classes={"": group})


def _columns(rows: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]]) -> Cells:
    """Each row is what the format itself says of an item, and the item's attributes."""
    columns: dict[str, list[str]] = defaultdict(lambda: [""] * len(rows))
    for row, (own, data) in enumerate(rows):
        for key, value in [*own.items(), *((k + " (2)" * (k.lower() in own), v) for k, v in data.items())]:
            if value is not None and (cell := str(value).strip()):
                columns[key][row] = cell
        if len(columns) * len(rows) > 20_000_000:
            raise InputError("It has too many different attributes. Export it with fewer.")
    return dict(columns)
