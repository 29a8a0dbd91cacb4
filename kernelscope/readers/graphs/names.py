"""The names of vertices: their order, and those that repeat or may be slips."""

import re
from collections import Counter
from collections.abc import Sequence

import networkx as nx

from kernels.core.errors import brief
from kernelscope.formatting import counted
from kernelscope.readers.decoding import loose_spelling
from kernelscope.readers.reading import Reading


def check_names(graph: nx.DiGraph, listed: bool, reading: Reading) -> None:
    """Point out names that may be slips, and tell equal ones apart. `listed` vertices have a name."""
    names = nx.get_node_attributes(graph, "name")
    strangers = [id for id in graph if id not in names]
    if listed and strangers:
        count = counted(len(strangers), "vertex", "vertices")
        reading.doubt(f"The edges name {count} that the file does not list, such as {brief(strangers[0])}.")
    counts = Counter(names.values())
    if twins := {id: f"{name} ({id})" for id, name in names.items() if counts[name] > 1}:
        nx.set_node_attributes(graph, twins, "name")
        reading.note("Vertices that share a name have their id after it.")
    seen: dict[str, str] = {}
    if slips := [(a, b) for b in sorted(strangers) if (a := seen.setdefault(loose_spelling(b), b)) != b]:
        first, second = map(brief, slips[0])
        reading.note(f"{first} and {second} are two vertices. If they are one, spell them alike.")


def are_places(names: Sequence[str]) -> bool:
    """Whether the names are 1, 2, 3 and so on, in order."""
    return all(name == str(place) for place, name in enumerate(names, start=1))


def in_name_order(names: Sequence[str]) -> list[int]:
    """The indices that sort names, with 9 before 10."""
    keys = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()) for name in names]
    return sorted(range(len(names)), key=keys.__getitem__)
