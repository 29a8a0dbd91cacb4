"""GraphML, read by networkx once the XML is known to hold no entities and to be within the limits."""

import math
import warnings
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any
from xml.etree.ElementTree import ParseError, tostring

import networkx as nx
from defusedxml import DefusedXmlException, ElementTree
from networkx.readwrite.graphml import GraphMLReader

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.graphs.limits import Budget
from kernelscope.readers.graphs.network import Network

# Attributes that say what sort of thing a vertex or an edge is, the likeliest first.
_LABEL_ATTRIBUTES = (
    "element",
    "atom",
    "bond",
    "type",
    "kind",
    "class",
    "category",
    "group",
    "club",
    "label",
    "color",
)
_FEW = 12


def read_graphml(data: bytes, path: str, budget: Budget, notes: list[str]) -> list[Network]:
    """Every graph in the file."""
    try:
        root = ElementTree.fromstring(data.lstrip())
    except DefusedXmlException:
        raise InputError(
            "It declares XML entities, which are not read. Export it as plain GraphML."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"It is not well-formed XML ({error}). Export it again.") from None
    elements = root.findall("{*}graph")
    if not elements:
        raise InputError("It is XML, but holds no GraphML graph. Export it as GraphML.")
    stem = PurePosixPath(path).stem
    names = [f"{stem} {e.get('id', i + 1)}" for i, e in enumerate(elements)] if len(elements) > 1 else [stem]
    for name, element in zip(names, elements, strict=True):
        ends = {edge.get(end) for edge in element.iterfind(".//{*}edge") for end in ("source", "target")}
        if None in ends:
            raise InputError("An edge lacks its source or its target. Export it again.")
        budget.admit(name, len(ends | {node.get("id") for node in element.iterfind(".//{*}node")}))
    try:
        for element in root.iter():
            if not element.tag.startswith("{"):
                element.tag = f"{{{GraphMLReader.NS_GRAPHML}}}{element.tag}"
        with warnings.catch_warnings(action="ignore"):
            graphs = list(GraphMLReader()(string=tostring(root)))
    except (nx.NetworkXError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"It cannot be read as GraphML ({str(error)[:120]}). Export it again.") from None
    if len(graphs) != len(names) or not all(graphs):
        raise InputError("It holds no GraphML vertices. Export it again, with the graph selected.")
    return [_network(graph, name, notes) for graph, name in zip(graphs, names, strict=True)]


def _network(source: nx.Graph, name: str, notes: list[str]) -> Network:
    nodes = [_folded(source.graph.get("node_default", {}) | data) for _, data in source.nodes(data=True)]
    edges = [_folded(source.graph.get("edge_default", {}) | data) for *_, data in source.edges(data=True)]
    vertex_key, edge_key = _label_attribute(nodes), _label_attribute(edges)
    if vertex_key:
        notes.append(f"Vertices are labelled by their {brief(vertex_key)}.")
    graph = nx.DiGraph() if source.is_directed() else nx.Graph()
    for node, data in zip(source, nodes, strict=True):
        shown = data.get("name") or (vertex_key != "label" and data.get("label")) or node
        graph.add_node(node, name=shown, label=str(data.get(vertex_key, "")))
        if all(map(math.isfinite, position := (_float_or_nan(data.get("x")), _float_or_nan(data.get("y"))))):
            graph.nodes[node]["position"] = position
    if len({position for _, position in graph.nodes(data="position")}) == 1:
        nx.set_node_attributes(graph, None, "position")  # never laid out: all lie on one spot
    for (a, b), data in zip(source.edges(), edges, strict=True):
        if not 0 <= (weight := _float_or_nan(data.get("weight", 1))) < 1e100:
            raise InputError(
                f"The edge from {brief(a)} to {brief(b)} has the weight {brief(data['weight'])}. "
                "A weight must be a number of at least 0."
            )
        weight += graph.get_edge_data(a, b, {"weight": 0})["weight"]
        graph.add_edge(a, b, weight=weight, label=str(data[edge_key]) if edge_key in data else None)
    return Network.of(graph, name, str(_folded(source.graph).get("class", "")))


def _folded(data: dict[str, Any]) -> dict[str, Any]:
    return {str(key).casefold(): value for key, value in data.items()}


def _label_attribute(items: Sequence[dict[str, Any]]) -> str:
    """The attribute to label by. Many tools keep a name in "label", and a name never repeats."""
    for key in _LABEL_ATTRIBUTES:
        values = [str(item[key]) for item in items if key in item]
        repeats = len(set(values)) < len(values)
        symbols = len(values) <= _FEW and all(len(value) <= 2 for value in values)
        if values and (key != "label" or repeats or symbols):
            return key
    return ""


def _float_or_nan(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan
