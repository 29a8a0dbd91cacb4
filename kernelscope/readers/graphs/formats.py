"""GML, GEXF, Pajek and Matrix Market, read by networkx and SciPy."""

import io
import re
import shlex
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

import networkx as nx
import numpy as np
from networkx.readwrite.gexf import GEXFReader
from scipy import sparse
from scipy.io import mminfo, mmread

from kernelscope.errors import InputError
from kernelscope.readers.graphs.layouts import NOT_SYMMETRIC, square, two_mode
from kernelscope.readers.graphs.limits import check_vertices
from kernelscope.readers.graphs.listing import Cells, Listing


def listing_of(graph: nx.Graph, name: str, format: str, ways: Sequence[bool] | None = None) -> Listing:
    """`ways` says of each edge of a multigraph, by its key, whether it is one-way."""
    check_vertices(name, len(graph))
    vertices = [
        ({"id": id}, graph.graph.get("node_default", {}) | data) for id, data in graph.nodes(data=True)
    ]
    edges, place = [], {id: number for number, id in enumerate(graph)}
    for a, b, key, data in graph.edges(keys=True, data=True):
        one_way = graph.is_directed() if ways is None else ways[int(key)]
        source, target = (a, b) if one_way or place[a] <= place[b] else (b, a)  # so that repeats meet
        own = {"source": source, "target": target, "direction": "directed" if one_way else "undirected"}
        edges.append((own, graph.graph.get("edge_default", {}) | data))
    group = next((str(value) for key, value in graph.graph.items() if str(key).lower() == "class"), "")
    return Listing(
        name, _columns(edges) or {"source": [], "target": []}, _columns(vertices), format, group=group
    )


def _columns(rows: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]]) -> Cells:
    """Each row is what the format itself says of an item, and the item's attributes."""
    columns: dict[str, list[str]] = {}
    for row, (own, data) in enumerate(rows):
        attributes = {f"{key} (2)" if str(key).lower() in own else key: value for key, value in data.items()}
        for key, value in {**own, **attributes}.items():
            if value is not None and (cell := str(value).strip()):
                if key not in columns:
                    if len(columns) * len(rows) > 20_000_000:
                        raise InputError("It has too many different attributes. Export it with fewer.")
                    columns[key] = [""] * len(rows)
                columns[key][row] = cell
    return {str(key): cells for key, cells in columns.items()}


def read_gml(text: str, name: str) -> Listing:
    text = re.sub(
        r"(?m)^((?:[^#\n]*\s)??graph\s*\[)",
        r"\1 multigraph 1 ",
        re.sub(r"\bmultigraph\s+\d", "", text),
        count=1,
    )
    graph = nx.parse_gml(text, label=None)
    for _, data in graph.nodes(data=True):
        if isinstance(drawn := data.pop("graphics", None), dict):
            data |= {axis: drawn[axis] for axis in "xy" if axis in drawn}
    return listing_of(graph, name, "GML")


def read_gexf(root: Element, name: str) -> Listing:
    """Whatever its version. Time is ignored, and attributes are read as texts."""
    reader = GEXFReader()
    for element in root.iter():
        space, _, tag = element.tag.rpartition("}")
        is_drawing = space.endswith("viz")
        element.tag = f"{{{reader.NS_VIZ if is_drawing and tag == 'position' else reader.NS_GEXF}}}{tag}"
        element.attrib = {key: text for key, text in element.items() if key not in ("start", "end", "mode")}
        if tag == "attribute":
            element.set("type", "string")
        elif tag in ("spells", "parents"):
            element.clear()
    if (top := root.find("{*}graph")) is None:
        raise InputError("It holds no GEXF graph. Export it again, with the graph selected.")
    ways = []
    for number, edge in enumerate(top.iterfind(".//{*}edge")):
        ways.append(edge.attrib.pop("type", top.get("defaultedgetype")) == "directed")
        edge.attrib |= {"id": str(number), "source": edge.attrib["source"], "target": edge.attrib["target"]}
    for attribute in top.iterfind("{*}attributes/{*}attribute[@title='networkx_key']"):
        attribute.set("title", "key")
    top.set("defaultedgetype", "directed")
    reader.simple_graph = False
    graph = reader.make_graph(top)
    for _, data in graph.nodes(data=True):
        place = data.pop("viz", {}).get("position", {})
        data |= {axis: place[axis] for axis in "xy" if place} | {"spells": None, "parents": None}
    for *_, data in graph.edges(data=True):
        data |= {"id": None, "spells": None}
    return listing_of(graph, name, "GEXF", ways)


def read_pajek(text: str, name: str) -> Listing:
    """A section at a time, as networkx would take all that follows the first for more of it."""
    graph = nx.MultiDiGraph()
    ways: list[bool] = []
    for section in re.split(r"(?m)^\s*\*", re.sub(r"(?m)^\s*%.*", "", text))[1:]:
        head, *lines = (line for line in f"*{section}".split("\n") if line.strip())
        kind, *numbers = head.lower().split()
        if kind in ("*partition", "*vector", "*network") and graph:  # the rest of a project file
            break
        if kind == "*vertices":
            check_vertices(name, int(numbers[0]))
            graph.add_nodes_from(str(number + 1) for number in range(int(numbers[0])))
            for id, *cells in (shlex.split(line.replace("'", "’")) for line in lines):
                graph.add_node(id, **dict(zip(("name", "x", "y"), cells, strict=False)))
            continue
        if kind in ("*edgeslist", "*arcslist"):
            part = nx.parse_adjlist(lines, create_using=nx.MultiDiGraph)
        elif kind in ("*edges", "*arcs"):
            part = nx.parse_pajek(["*vertices 0", "*arcs", *lines])
        elif kind == "*matrix":
            weights = np.loadtxt(lines, ndmin=2)
            ids = np.array(graph, dtype=object)
            columns = ids[-weights.shape[1] :]  # in a two-mode network, the last vertices
            part = nx.DiGraph(
                [(ids[i], columns[j], {"weight": weights[i, j]}) for i, j in np.argwhere(weights)]
            )
            kind = "*arcs" if len(weights) == len(ids) else "*edges"
        else:
            continue
        for a, b, data in part.edges(data=True):
            graph.add_edges_from([(a, b, len(ways), data)])
            ways.append(kind.startswith("*arcs"))
    return listing_of(graph, name, "Pajek", ways)


def read_matrix_market(text: str, name: str) -> Listing:
    data = ("%%" + text.lstrip("% \n") + "\n").encode()
    rows, columns, entries, _, field, _ = mminfo(io.BytesIO(data))
    check_vertices(name, rows if rows == columns else rows + columns)
    if entries > 2 * len(data) + rows or field == "complex":
        raise InputError(
            "Its entries are complex, or fewer than it declares. Save it again, with real numbers."
        )
    matrix = sparse.coo_array(mmread(io.BytesIO(data), spmatrix=False))
    if rows != columns:
        return two_mode(name, [], [], matrix.shape, matrix.row, matrix.col, matrix.data)
    listing = square(name, [], rows, matrix.row, matrix.col, matrix.data)
    return listing._replace(one_way=NOT_SYMMETRIC) if (matrix != matrix.T).nnz else listing
