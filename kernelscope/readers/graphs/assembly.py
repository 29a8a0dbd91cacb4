"""From listed edges and vertices to graphs: weights, repeats, direction and names."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

import networkx as nx
import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.decoding import loose_spelling
from kernelscope.readers.graphs.limits import Budget
from kernelscope.readers.graphs.listing import Cells, Listing, edge_roles, vertex_roles
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import is_missing
from kernelscope.readers.tables.numbers import read_numbers

_VERTEX_ROLES = ("graph", "id", "name", "label", "x", "y")
_END_ROLES = ("graph", "class", "source", "source label", "target", "target label")


def assemble(listing: Listing, budget: Budget, reading: Reading) -> list[Network]:
    """One graph, or one for each value in the column with the role "graph"."""
    reading.show(f"Edges of {listing.name}", listing.edges)
    if listing.vertices:
        reading.show(f"Vertices of {listing.name}", listing.vertices, "vertex.")
    edges = _by_role(listing.edges, edge_roles(listing, reading))
    vertices = _by_role(listing.vertices, vertex_roles(listing, reading))
    graphs = _with_vertices(edges, vertices)
    if not graphs:
        raise InputError("It holds no vertices. Check that it was saved in full.")
    for key, graph in graphs.items():
        budget.admit(key or listing.name, len(graph))
        _note_names(graph, bool(listing.vertices), reading)
    _add_edges(graphs, edges, listing, reading)
    _settle_direction(list(graphs.values()), listing, reading)
    return [
        Network.of(graph, key or listing.name, graph.graph.get("group") or listing.group)
        for key, graph in graphs.items()
    ]


def _by_role(cells: Cells, roles: Mapping[str, str]) -> Cells:
    """A role that no column has is blank."""
    blank = [""] * max(map(len, cells.values()), default=0)
    return defaultdict(lambda: blank, {role: cells[column] for role, column in roles.items()})


def _with_vertices(edges: Cells, vertices: Cells) -> dict[str, nx.DiGraph]:
    """Vertices come in the order in which they are first met, which links rely on."""
    graphs: dict[str, nx.DiGraph] = defaultdict(nx.DiGraph)
    shared = any(edges["graph"]) and not any(vertices["graph"])  # one table of vertices for all the graphs
    known = {}
    for key, id, name, label, x, y in zip(*(vertices[role] for role in _VERTEX_ROLES), strict=True):
        known[key, id] = {"name": name or id, "label": label, "position": _position(x, y)}
        if id and not shared:
            graphs[key if any(edges["graph"][:1]) else ""].add_node(id, **known[key, id])
    for key, group, a, a_label, b, b_label in zip(*(edges[role] for role in _END_ROLES), strict=True):
        for id, label in ((a, a_label), (b, b_label)):
            if id and id not in graphs[key]:
                graphs[key].add_node(id, **known.get(("", id), {}))
            if id and label:
                graphs[key].nodes[id]["label"] = label
        if group and (a or b):
            graphs[key].graph.setdefault("group", group)
    return dict(graphs)


def _position(x: str, y: str) -> tuple[float, float] | None:
    with suppress(ValueError):
        return (float(x), float(y)) if np.isfinite(float(x) + float(y)) else None
    return None


def _note_names(graph: nx.DiGraph, listed: bool, reading: Reading) -> None:
    """Point out names that may be slips, and tell equal ones apart."""
    names = nx.get_node_attributes(graph, "name")
    if listed and (strangers := [id for id in graph if id not in names]):
        count = counted(len(strangers), "vertex", "vertices")
        reading.doubt(f"The edges name {count} that the file does not list, such as {brief(strangers[0])}.")
    counts = Counter(names.values())
    if twins := {id: f"{name} ({id})" for id, name in names.items() if counts[name] > 1}:
        nx.set_node_attributes(graph, twins, "name")
        reading.note("Vertices that share a name have their id after it.")
    seen: dict[str, str] = {}
    for id in sorted(graph.nodes - names.keys()):
        if (first := seen.setdefault(loose_spelling(id), id)) != id:
            reading.note(
                f"{brief(first)} and {brief(id)} are two vertices. If they are one, spell them alike."
            )
            break


def weights_in(cells: Sequence[str], decimal: str, reading: Reading) -> Array:
    """NaN where a cell is no number. `decimal` is the mark that the table shows, or ""."""
    if decimal == "." and "decimal" not in reading.told:
        with suppress(ValueError):
            return np.array([cell or "nan" for cell in cells], dtype=object).astype(float)
    which, different = pd.factorize(np.array(cells, dtype=object))
    return read_numbers("weight", pd.Series(different, dtype="str"), reading, decimal)[which]


def _add_edges(graphs: Mapping[str, nx.DiGraph], edges: Cells, listing: Listing, reading: Reading) -> None:
    weighted = any(edges["weight"])
    weights = weights_in(edges["weight"], listing.decimal, reading).tolist()
    rows = [row for row, ends in enumerate(zip(edges["source"], edges["target"], strict=True)) if all(ends)]
    pairs = [(edges["graph"][row], edges["source"][row], edges["target"][row]) for row in rows]
    add = False
    if repeats := len(pairs) - len(set(pairs)):
        add = reading.confirm("add_repeats", "Repeated edges add up", weighted or bool(listing.format))
        done = "their weights were added" if add else "only the first was kept"
        reading.note(f"Some edges are listed again ({counted(repeats, 'time')}), and {done}.", "add_repeats")
    for row, (key, a, b) in zip(rows, pairs, strict=True):
        weight, cell = weights[row], edges["weight"][row]
        if not 0 <= weight < 1e100:
            if cell and (not is_missing(cell) or "inf" in cell.lower()):
                where = f"Line {listing.lines[row]}" if listing.lines else f"The edge {brief(a)}–{brief(b)}"
                raise InputError(
                    f"{where} has the weight {brief(cell)}. A weight must be a number of at least 0: "
                    "correct it, or leave the weights unused."
                )
            weight = 1
        if not graphs[key].has_edge(a, b):
            way = edges["direction"][row].casefold()
            graphs[key].add_edge(a, b, weight=weight, label=edges["label"][row] or None, way=way)
        elif add:
            graphs[key][a][b]["weight"] += weight
            graphs[key][a][b]["way"] = max(graphs[key][a][b]["way"], edges["direction"][row].casefold())
    if weighted and any(np.isnan(weights[row]) for row in rows):
        reading.note("Edges with no weight were given 1.")
    if any(weights[row] == 0 for row in rows):
        reading.note("An edge of weight 0 counts as no edge.")


def _settle_direction(graphs: Sequence[nx.DiGraph], listing: Listing, reading: Reading) -> None:
    """Give an edge its way back, unless it is one-way."""
    ways = {way for graph in graphs for *_, way in graph.edges(data="way")}
    uneven = any(map(_differs_backwards, graphs))
    reason = listing.one_way or ("Some edges have another weight on the way back" if uneven else "")
    one_way = False
    if ways & {"", "directed"}:
        guess = "directed" in ways or bool(reason)
        one_way = reading.confirm("directed", "Edges are one-way", guess)
        if "" in ways and "directed" not in ways and one_way == guess:
            said = f"{reason}, so edges were read as one-way." if guess else "Edges were read as two-way."
            reading.note(said, "directed")
    if uneven and not one_way:
        reading.note("Where an edge has another weight on the way back, the larger was kept.", "directed")
    for graph in graphs:
        for a, b, edge in list(graph.edges(data=True)):
            if not one_way or edge["way"] in ("undirected", "mutual"):
                edge["weight"] = max(edge["weight"], graph.get_edge_data(b, a, edge)["weight"])
                graph.add_edge(b, a, **edge)


def _differs_backwards(graph: nx.DiGraph) -> bool:
    return any(graph.has_edge(b, a) and graph[b][a]["weight"] != w for a, b, w in graph.edges(data="weight"))
