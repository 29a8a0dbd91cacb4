"""What every format comes down to, a table of edges and one of vertices; and what their columns are for."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.reading import Reading

Cells = Mapping[str, Sequence[str]]  # by column, with "" for a blank

# The words for the two ends of an edge. They count inside longer names too, as in city_from and FromNodeId.
_ENDS = (
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("src", "dest"), ("u", "v"), ("start", "end")),
    *(("tail", "head"), ("origin", "destination"), ("origin", "dest"), ("node1", "node2"), ("i", "j")),
    *(("vertex1", "vertex2"), ("sender", "receiver"), ("sender", "recipient"), ("parent", "child")),
)
_SORTS = ("element", "atom", "bond", "type", "kind", "class", "category", "group", "club", "label", "color")
# Each role with the names that suggest it, the likeliest first.
_OF_EDGES = {
    "source": (),
    "target": (),
    "weight": ("weight", "weights", "w", "value", "strength", "count"),
    "direction": ("direction", "type"),
    "graph": ("graph", "graphid"),
    "class": ("class", "graphlabel"),
    "label": ("edgelabel", *_SORTS),
    "source label": ("sourcelabel",),
    "target label": ("targetlabel",),
}
_OF_VERTICES = {
    "id": ("id", "node", "nodeid", "vertex", "vertexid", "key"),
    "graph": ("graph", "graphid"),
    "label": (*_SORTS, "labels", "value", "column2"),
    "name": ("name", "label", "column2"),
    "x": ("x",),
    "y": ("y",),
}
_ROW_NAMES = ("rowname", "column1", "id", "edgeid", "index")


class Listing(NamedTuple):
    name: str
    edges: Cells
    vertices: Cells = MappingProxyType({})
    format: str = ""  # "" for a table
    lines: Sequence[int] = ()  # of the edges, in a table
    decimal: str = "."  # the mark that the table shows, or ""
    one_way: str = ""  # the reason to think so, if there is one
    group: str = ""


def folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def named_ends(names: Iterable[str]) -> tuple[str, ...]:
    """The two names that say that they are the ends of an edge, if there are such."""
    spelled = {name: folded(name) for name in names}
    by_spelling = {spelling: name for name, spelling in reversed(spelled.items())}
    for first, second in _ENDS:
        if first in by_spelling and second in by_spelling:
            return by_spelling[first], by_spelling[second]
    for first, second in _ENDS[:4]:
        for name, spelling in spelled.items():
            if first in spelling and (other := by_spelling.get(spelling.replace(first, second))):
                return name, other
    return ()


def edge_roles(listing: Listing, reading: Reading) -> dict[str, str]:
    """The column that has each role."""
    edges = listing.edges

    def fits(role: str, column: str) -> bool:
        if role == "direction":
            return {cell.casefold() for cell in edges[column]} <= {"directed", "undirected", "mutual", ""}
        if role == "label" and folded(column) == "label" and listing.format:
            return _sorts_them(edges[column], listing)
        return role != "class" or not listing.format

    guess = dict(zip(("source", "target"), named_ends(edges), strict=False))
    guess = _by_name(edges, _OF_EDGES, guess, fits)
    spare = [column for column in edges if column not in guess.values()]
    has_header = not all(re.fullmatch(r"column \d+", column) for column in edges)
    if has_header and spare[2:] and folded(spare[0]) in _ROW_NAMES:
        del spare[0]
    if "source" not in guess:
        guess = dict(zip(("source", "target"), spare or edges, strict=False)) | guess
        if not has_header and spare[2:] and _are_weights(edges[spare[2]]):
            guess["weight"] = spare[2]
    roles = _chosen(edges, _OF_EDGES, guess, ("source", "target"), reading, "")
    if "source" not in roles or "target" not in roles:
        raise InputError("An edge list needs two columns, for the source and the target of each edge.")
    if not listing.format and {roles["source"], roles["target"]} != set(named_ends(edges)):
        reading.note(f"Each edge joins {brief(roles['source'])} and {brief(roles['target'])}.")
    if "weight" in roles and folded(roles["weight"]) != "weight":
        reading.note(f"The weights were taken from {brief(roles['weight'])}.")
    return roles


def vertex_roles(listing: Listing, reading: Reading) -> dict[str, str]:
    """As `edge_roles`. There are none if no vertex is listed."""
    if not (vertices := listing.vertices):
        return {}

    def fits(role: str, column: str) -> bool:
        unsure = role == "label" and folded(column) in ("label", "labels", "value", "column2")
        return not unsure or _sorts_them(vertices[column], listing)

    guess = _by_name(vertices, _OF_VERTICES, {"id": id_column(vertices)}, fits)
    roles = _chosen(vertices, _OF_VERTICES, guess, ("id",), reading, "vertex.")
    if "id" not in roles:
        raise InputError("A table of vertices needs a column with the role Id, which the edges refer to.")
    if "label" in roles:
        reading.note(f"Vertices are labelled by their {brief(roles['label'])}.")
    return roles


def id_column(vertices: Cells) -> str:
    """The one so named, or else the first that is not of row numbers."""
    first, *rest = vertices
    is_index = first in ("row name", "column 1") and rest[:1] not in ([], ["column 2"])
    named = (column for column in vertices if folded(column) in _OF_VERTICES["id"])
    return next(named, rest[0] if is_index and vertices[first][0] in ("0", "1") else first)


def _by_name(
    cells: Cells, names: Mapping[str, Sequence[str]], guess: dict[str, str], fits: Callable[[str, str], bool]
) -> dict[str, str]:
    for role, suggestive in names.items():
        free = {folded(column): column for column in reversed(list(cells)) if column not in guess.values()}
        if found := [free[name] for name in suggestive if name in free and fits(role, free[name])]:
            guess.setdefault(role, found[0])
    return guess


def _chosen(
    cells: Cells,
    roles: Iterable[str],
    guess: dict[str, str],
    needed: Sequence[str],
    reading: Reading,
    scope: str,
) -> dict[str, str]:
    """A role that the user gives leaves the column that had it. A needed one goes to a spare column."""
    menu = {role: role.capitalize() for role in (*roles, "unused")}
    told = {column: Reading(reading.told, strict=False).role(column, menu, "", scope) for column in cells}
    guessed = {column: role for role, column in guess.items() if told[column] or role not in told.values()}
    spare = [column for column in cells if not told[column] and column not in guessed]
    given = {told[column] or guessed.get(column) for column in cells}
    guessed |= zip(spare, (role for role in needed if role not in given), strict=False)
    chosen = {column: reading.role(column, menu, guessed.get(column, "unused"), scope) for column in cells}
    found = {role: column for column, role in chosen.items() if role != "unused"}
    if unused := [brief(column) for column in cells if column not in found.values()]:
        reading.note(f"Not used, of the {'vertices' if scope else 'edges'}: {first_few(unused, 8)}.")
    return found


def _sorts_them(cells: Sequence[str], listing: Listing) -> bool:
    """Many tools keep a name in "label". A name seldom repeats, and is longer than an atom's symbol."""
    values = [cell for cell in cells if cell]
    symbols = listing.format == "GraphML" and len(values) <= 12 and all(len(value) <= 2 for value in values)
    return symbols or len(set(values)) <= 0.9 * len(values)


def _are_weights(cells: Sequence[str]) -> bool:
    """Numbers, but for Unix times in seconds or milliseconds."""
    sample = [cell for cell in cells[:200] if cell]
    times = all(re.fullmatch(r"([6-9]|[12]\d)\d{8}(\d{3})?(\.\d+)?", cell) for cell in sample)
    numbers = [cell for cell in sample if re.fullmatch(r"[-+\d.,]+([eE][-+]?\d+)?", cell)]
    return 2 * len(numbers) > len(sample) and not times
