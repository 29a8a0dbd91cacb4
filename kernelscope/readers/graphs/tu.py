"""TU data sets: NAME_A.txt lists all the edges, and NAME_graph_indicator.txt each vertex's graph."""

from collections.abc import Mapping, Sequence

from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.decoding import decode_text
from kernelscope.readers.graphs.listing import Listing
from kernelscope.readers.reader import content
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import Source

_PARTS = ("A.txt", "graph_indicator.txt", "graph_labels.txt", "node_labels.txt", "edge_labels.txt")


def tu_sets(sources: Sequence[Source]) -> dict[str, dict[str, Source]]:
    """The files of each set, by the ends of their names."""
    stems = {s.path.removesuffix(end) for s in sources for end in _PARTS[1:3] if s.path.endswith(f"_{end}")}
    return {
        stem[:-1]: {s.path.removeprefix(stem): s for s in sources if s.path.startswith(stem)}
        for stem in sorted(stems)
    }


def read_tu(parts: Mapping[str, Source], name: str, reading: Reading) -> list[Listing]:
    def lines(part: str, count: int | None = None, noun: str = "") -> list[str]:
        if part not in parts and count is None:
            raise InputError(f"{name}_{part} is missing. Upload it with the other files of the set.")
        text = decode_text(content(parts[part]), f"{name}_{part}") if part in parts else ""
        found = [line.strip() for line in text.split("\n") if line.strip()]
        if part in parts and count not in (None, len(found)):
            raise InputError(f"{name}_{part} has {len(found):,} lines for {count:,} {noun}. Give each one.")
        return found

    owners = {str(id): f"{name} {graph}" for id, graph in enumerate(lines("graph_indicator.txt"), start=1)}
    pairs = [line.replace(",", " ").split() for line in lines("A.txt")]
    for number, pair in enumerate(pairs, start=1):
        if len(pair) != 2 or pair[0] not in owners or owners[pair[0]] != owners.get(pair[1]):
            raise InputError(
                f"Line {number} of {name}_A.txt must join two vertices of one graph. "
                f"They are numbered from 1 to {len(owners):,}, by the lines of {name}_graph_indicator.txt."
            )
    if unused := [source.name for part, source in parts.items() if part not in _PARTS]:
        reading.note(f"Not used: {first_few(unused)}.")
    graphs = sorted(set(owners.values()), key=lambda graph: (len(graph), graph))
    labels = lines("graph_labels.txt", len(graphs), "graphs")
    classes = {graph: f"class {label}" for graph, label in zip(graphs, labels, strict=False)}
    edges = {"source": [a for a, _ in pairs], "target": [b for _, b in pairs]}
    edges |= {"graph": [owners[a] for a, _ in pairs], "edge label": lines(_PARTS[4], len(pairs), "edges")}
    vertices = {"id": list(owners), "graph": list(owners.values())}
    vertices |= {"node label": lines(_PARTS[3], len(owners), "vertices")}
    one_way = "" if {(b, a) for a, b in pairs} == set(map(tuple, pairs)) else "Not every edge is listed back"
    return [Listing(name, edges, vertices, "TU", one_way=one_way, classes=classes)]
