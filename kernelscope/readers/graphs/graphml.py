"""GraphML. networkx reads it, once the document is flat and has only the keys and edges that it expects."""

import warnings
from xml.etree.ElementTree import Element

from networkx.readwrite.graphml import GraphMLReader

from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.graphs.listing import Listing, listing_of
from kernelscope.readers.reading import Reading

_SPACE = f"{{{GraphMLReader.NS_GRAPHML}}}"


def read_graphml(root: Element, name: str, reading: Reading) -> list[Listing]:
    """Every graph in the file."""
    for element in root.iter():
        element.tag = element.tag if "yworks" in element.tag else _SPACE + element.tag.rpartition("}")[2]
    if not (elements := root.findall("{*}graph")):
        raise InputError("It is XML, but holds no GraphML graph. Export it as GraphML or GEXF.")
    keys = {data.get("key"): {"name": data.get("key"), "type": str} for data in root.iterfind(".//{*}data")}
    defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    for key in root.iterfind("{*}key"):  # as texts, so that a type that networkx lacks does no harm
        keys[key.get("id")] = {"name": (title := key.get("attr.name") or key.get("id", "")), "type": str}
        for kind in defaults:
            if key.get("for", "all") in (kind, "all"):
                defaults[kind][title] = key.findtext("{*}default", "")
    listings = []
    for number, element in enumerate(elements, start=1):
        ways = _flatten(element, reading)
        with warnings.catch_warnings(action="ignore"):
            graph = GraphMLReader(force_multigraph=True).make_graph(element, keys, {})
        graph.graph |= {"node_default": defaults["node"], "edge_default": defaults["edge"]}
        title = f"{name} {element.get('id', number)}" if len(elements) > 1 else name
        listings.append(listing_of(graph, title, "GraphML", ways))
    return listings


def _flatten(top: Element, reading: Reading) -> list[bool]:
    """Lift the contents of groups to the top, and number the edges. Returns whether each is one-way."""
    edges = {edge: graph for graph in top.iter(f"{_SPACE}graph") for edge in graph.iterfind("{*}edge")}
    ways: list[bool] = []
    for edge, graph in edges.items():
        default = graph.get("edgedefault", top.get("edgedefault")) == "directed"
        one_way = edge.get("directed", str(default)).lower() in ("true", "1")
        ends = [edge.attrib["source"], edge.attrib["target"]]
        if (arrows := edge.find(".//{*}Arrows")) is not None:  # yEd calls every graph directed
            heads = [arrows.get(end, "none") != "none" for end in ("source", "target")]
            one_way, ends = one_way and heads[0] != heads[1], ends[::-1] if heads[0] else ends
        edge.attrib = {"id": str(len(ways)), "source": ends[0], "target": ends[1]}
        ways.append(one_way)
    nodes, joined = (
        top.findall(".//{*}node"),
        {edge.get(end) for edge in edges for end in ("source", "target")},
    )
    if groups := {node for node in nodes if node.find("{*}graph") is not None}:
        reading.note(f"Opened {counted(len(groups), 'group')}. One stays as a vertex only if it has an edge.")
    for node in nodes:
        node.attrib = {"id": node.attrib["id"]}
    kept = [node for node in nodes if node not in groups or node.get("id") in joined]
    top[:] = [*top.findall("{*}data"), *top.findall(".//{*}hyperedge"), *kept, *edges]
    top.set("edgedefault", "directed")
    return ways
