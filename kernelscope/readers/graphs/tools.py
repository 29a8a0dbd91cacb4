"""GML, GEXF, Pajek and Matrix Market, read by networkx and SciPy."""

import io
import re
from xml.etree.ElementTree import Element

import networkx as nx
import numpy as np
from networkx.readwrite.gexf import GEXFReader
from scipy import sparse
from scipy.io import mminfo, mmread

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.graphs.limits import check_vertices
from kernelscope.readers.graphs.listing import Listing, listing_of
from kernelscope.readers.graphs.matrix import square_listing, two_mode_listing
from kernelscope.readers.reading import Reading


def read_gml(text: str, name: str, reading: Reading) -> Listing:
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


def read_pajek(text: str, name: str, reading: Reading) -> Listing:
    """A section at a time, as networkx would take all that follows the first for more of it."""
    graph = nx.MultiDiGraph()
    ways: list[bool] = []
    for section in re.split(r"(?m)^[ \t]*\*", re.sub(r"(?m)^[ \t]*%.*", "", text))[1:]:
        head, *lines = (line for line in f"*{section}".split("\n") if line.strip())
        kind, *numbers = head.lower().split()
        if kind in ("*partition", "*vector", "*network") and graph:  # the rest of a project file
            reading.note(f"Only the first network was read, and nothing from {brief(head)} on.")
            break
        if kind == "*vertices":
            check_vertices(name, int(numbers[0]))
            graph.add_nodes_from(str(number + 1) for number in range(int(numbers[0])))
            for id, *cells in (map("".join, re.findall(r'"([^"]*)"|(\S+)', line)) for line in lines):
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


def read_matrix_market(text: str, name: str, reading: Reading) -> Listing:
    data = ("%%" + text.lstrip("% \n") + "\n").encode()
    rows, columns, entries, _, field, _ = mminfo(io.BytesIO(data))
    check_vertices(name, rows if rows == columns else rows + columns)
    if entries > 2 * len(data) + rows or field == "complex":
        raise InputError(
            "Its entries are complex, or fewer than it declares. Save it again, with real numbers."
        )
    matrix = sparse.coo_array(mmread(io.BytesIO(data), spmatrix=False))
    return (square_listing if rows == columns else two_mode_listing)(name, matrix)
