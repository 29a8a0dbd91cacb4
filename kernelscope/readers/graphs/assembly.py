"""From listed edges and vertices to graphs: weights, repeats and direction."""

from collections import defaultdict
from collections.abc import Collection, Mapping

import networkx as nx
import numpy as np

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.graphs.limits import Budget
from kernelscope.readers.graphs.listing import Cells, Listing, numbers_in
from kernelscope.readers.graphs.names import check_names
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.graphs.roles import edges_by_role, vertices_by_role
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import is_missing


def assemble(listing: Listing, budget: Budget, reading: Reading) -> list[Network]:
    """One graph, or one for each value in the column with the role "graph"."""
    edges = edges_by_role(listing, reading)
    graphs = _with_vertices(edges, vertices_by_role(listing, reading))
    if not graphs:
        raise InputError("It holds no vertices. Check that it was saved in full.")
    for key, graph in graphs.items():
        budget.admit(key or listing.name, len(graph))
        check_names(graph, bool(listing.vertices), reading)
    _add_edges(graphs, edges, listing, reading)
    _settle_direction(graphs.values(), listing.one_way, reading)
    classes = {**dict(zip(edges["graph"][::-1], edges["class"][::-1], strict=True)), **listing.classes}
    return [Network.of(graph, key or listing.name, classes.get(key, "")) for key, graph in graphs.items()]


def _with_vertices(edges: Cells, vertices: Cells) -> dict[str, nx.DiGraph]:
    """Vertices come in the order in which they are first met, which links rely on."""
    graphs: dict[str, nx.DiGraph] = defaultdict(nx.DiGraph)
    known, several = {}, any(edges["graph"])
    roles = ("graph", "id", "name", "label", "x", "y")
    for key, id, name, label, x, y in zip(*(vertices[role] for role in roles), strict=True):
        known[key, id] = {"name": name or id, "label": label, "position": (x, y)}
        if id and (key or not several):  # or else it waits for each graph that has an edge to it
            graphs[key if several else ""].add_node(id, **known[key, id])
    ends = ("graph", "source", "source label", "target", "target label")
    for key, a, a_label, b, b_label in zip(*(edges[role] for role in ends), strict=True):
        for id, label in ((a, a_label), (b, b_label)):
            if id and (label or id not in graphs[key]):
                graphs[key].add_node(id, **known.get(("", id), {}) | ({"label": label} if label else {}))
    return graphs


def _add_edges(graphs: Mapping[str, nx.DiGraph], edges: Cells, listing: Listing, reading: Reading) -> None:
    weights, weighted = numbers_in(edges["weight"], listing.decimal, reading), any(edges["weight"])
    for row in np.flatnonzero(~((weights >= 0) & (weights < 1e100))).tolist() if weighted else ():
        if not is_missing(cell := edges["weight"][row]) or "inf" in cell.lower():
            where = (
                f"Line {listing.lines[row]}" if listing.lines else f"An edge of {brief(edges['source'][row])}"
            )
            raise InputError(
                f"{where} has the weight {brief(cell)}. Make it 0 or more, or leave weights unused."
            )
        reading.note("Edges with no weight were given 1.")
    if (weights == 0).any():
        reading.note("An edge of weight 0 counts as no edge.")
    columns = (edges[role] for role in ("graph", "source", "target", "label", "direction"))
    rows = [row for row in zip(*columns, np.nan_to_num(weights, nan=1), strict=True) if row[1] and row[2]]
    add = weighted or listing.format not in ("", "TU")
    if repeats := len(rows) - len({row[:3] for row in rows}):
        add = reading.confirm("add_repeats", "Repeated edges add up", add)
        done = "their weights were added" if add else "only the first was kept"
        reading.note(f"Some edges are listed again ({counted(repeats, 'time')}), and {done}.", "add_repeats")
    for key, a, b, label, way, weight in rows:
        if (edge := graphs[key].get_edge_data(a, b)) is None:
            graphs[key].add_edge(a, b, weight=weight, label=label or None, way=way.casefold())
        else:
            edge.update(weight=edge["weight"] + add * weight, way=max(edge["way"], way.casefold()))


def _settle_direction(graphs: Collection[nx.DiGraph], reason: str, reading: Reading) -> None:
    """Give an edge its way back, unless it is one-way. `reason` is any for thinking that all are."""
    edges = [(graph, *edge) for graph in graphs for edge in graph.edges(data=True)]
    ways = {edge["way"] for *_, edge in edges}
    uneven = any(graph.get_edge_data(b, a, edge)["weight"] != edge["weight"] for graph, a, b, edge in edges)
    reason = reason or ("Some edges have another weight on the way back" if uneven else "")
    guess = "directed" in ways or bool(reason)
    one_way = bool(ways & {"", "directed"}) and reading.confirm("directed", "Edges are one-way", guess)
    if "" in ways and "directed" not in ways and one_way == guess:
        reading.note(
            f"{reason}, so edges are one-way." if guess else "Edges were read as two-way.", "directed"
        )
    if uneven and not one_way:
        reading.note("Where an edge has another weight on the way back, the larger was kept.", "directed")
    for graph, a, b, edge in edges:
        if not one_way or edge["way"] in ("undirected", "mutual"):
            edge["weight"] = max(edge["weight"], graph.get_edge_data(b, a, edge)["weight"])
            graph.add_edge(b, a, **edge)
