"""What each column of edges and of vertices is for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.graphs.listing import Cells, Listing
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import is_date_like, is_value

# The words for the two ends of an edge. The first four count in longer names too, such as city_from.
_ENDS = (
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("origin", "destination"), ("u", "v")),
    *(("src", "dest"), ("origin", "dest"), ("tail", "head"), ("node1", "node2"), ("vertex1", "vertex2")),
    *(("sender", "receiver"), ("sender", "recipient"), ("startid", "endid"), ("start", "end")),
)
_SORTS = "element atom bond type kind class category group club label color"
# Each role with the names that suggest it, the likeliest first.
_OF_EDGES = {"source": "", "target": "", "weight": "weight weights w value strength count"}
_OF_EDGES |= {"direction": "direction type", "graph": "graph graphid", "class": "class graphlabel"}
_OF_EDGES |= {"label": f"edgelabel {_SORTS}", "source label": "sourcelabel", "target label": "targetlabel"}
_OF_VERTICES = {"id": "", "graph": "graph graphid", "label": f"nodelabel {_SORTS} labels value column2"}
_OF_VERTICES |= {"name": "name label column2", "x": "x", "y": "y"}
_ROW_NAMES = ("rowname", "column1", "id", "edgeid", "index")
_UNIX_TIME = re.compile(r"([6-9]|[12]\d)\d{8}(\d{3})?(\.\d+)?")

_Roles = dict[str, str]  # the column that has each


def folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def named_ends(names: Iterable[str]) -> tuple[str, ...]:
    """The two names that say that they are the ends of an edge, if there are such."""
    by = {folded(name): name for name in reversed(list(names))}
    longer = [(name, name.replace(a, b)) for a, b in _ENDS[:4] for name in reversed(by) if a in name]
    return next(((by[a], by[b]) for a, b in (*_ENDS, *longer) if a in by and b in by), ())


def edges_by_role(listing: Listing, reading: Reading) -> Cells:
    """A role that no column has is blank."""
    reading.show(f"Edges, from {brief(listing.name)}", edges := listing.edges)
    ends = dict(zip(("source", "target"), named_ends(edges), strict=False))
    guess = _by_name(edges, _OF_EDGES, ends, listing)
    if not ends:
        guess |= _by_place({name: cells[:200] for name, cells in edges.items() if name not in guess.values()})
    return _chosen(edges, _OF_EDGES, guess, reading, "")


def vertices_by_role(listing: Listing, reading: Reading) -> Cells:
    """Their first column holds the ids."""
    if len(vertices := listing.vertices) > 1:
        reading.show(f"Vertices, for {brief(listing.name)}", vertices, "vertex.")
    guess = _by_name(vertices, _OF_VERTICES, dict(zip(["id"], vertices, strict=False)), listing)
    return _chosen(vertices, _OF_VERTICES, guess, reading, "vertex.")


def _by_place(edges: Cells) -> _Roles:
    """The ends share words, or else come first. With no header, a third column may be the weight."""
    names, has_header = list(edges), not all(name.startswith("column ") for name in edges)
    words = [{cell for cell in cells if cell and not is_value(cell)} for cells in edges.values()]
    pairs = (names[i::k] for k in (1, 2) for i in range(len(names) - k) if words[i] & words[i + k])
    numbered = has_header and len(names) > 2 and folded(names[0]) in _ROW_NAMES
    guess = dict(zip(("source", "target"), next(pairs, names[int(numbered) :]), strict=False))
    third = [cell for cell in edges[names[2]] if cell] if len(names) > 2 and not has_header else []
    are_times = all(_UNIX_TIME.fullmatch(cell) or is_date_like(cell) for cell in third)
    if 2 * sum(map(is_value, third)) > len(third) and not are_times:
        guess["weight"] = names[2]
    return guess


def _by_name(cells: Cells, roles: Mapping[str, str], known: _Roles, listing: Listing) -> _Roles:
    guess = dict(known)
    free = {folded(name): name for name in [*cells][::-1] if cells[name] and name not in known.values()}
    for role, names in roles.items():
        for name in names.split():
            if name in free and role not in guess and _fits(role, name, cells[free[name]], listing):
                guess[role] = free.pop(name)
    return guess


def _fits(role: str, name: str, cells: Sequence[str], listing: Listing) -> bool:
    values, is_edge_list = [cell for cell in cells if cell], not (listing.format or listing.vertices)
    if role == "direction":
        return {value.casefold() for value in set(values)} <= {"directed", "undirected", "mutual"}
    if role == "label" and name in ("label", "labels", "value", "column2") and not is_edge_list:
        # Many tools keep a name there. A name seldom repeats, and is longer than an atom's symbol.
        are_symbols = listing.format == "GraphML" and len(values) <= 12 and max(map(len, cells)) <= 2
        return bool(values) and (are_symbols or len(set(values)) <= 0.9 * len(values))
    return role not in ("class", "graph") or listing.format in ("", "TU")


def _chosen(cells: Cells, roles: Iterable[str], guess: _Roles, reading: Reading, scope: str) -> Cells:
    """A role that the user gives leaves the column that had it. A needed one goes to a spare column."""
    menu = {role: role.capitalize() for role in (*roles, "unused")}
    needed, noun = (["id"], "vertices") if scope else (["source", "target"], "edges")
    told = {column: Reading(reading.told, strict=False).role(column, menu, "", scope) for column in cells}
    guessed = {column: role for role, column in guess.items() if told[column] or role not in told.values()}
    spare = [column for column in cells if not told[column] and column not in guessed]
    given = {told[column] or guessed.get(column) for column in cells}
    guessed |= zip(spare, (role for role in needed if role not in given), strict=False)
    found = {reading.role(column, menu, guessed.get(column, "unused"), scope): column for column in cells}
    found.pop("unused", None)
    if cells and not found.keys() >= set(needed):
        raise InputError(f"The {noun} need {'a column' if scope else 'two columns'}: {' and '.join(needed)}.")
    if taken := [(role, name) for role, name in found.items() if folded(role) not in folded(name)]:
        reading.note(f"The {noun} take their {', '.join(f'{role} from {brief(c)}' for role, c in taken)}.")
    if unused := [brief(column) for column in cells if column not in found.values() and any(cells[column])]:
        reading.note(f"Not used, of the {noun}: {first_few(unused, 8)}.")
    blank = [""] * max(map(len, cells.values()), default=0)
    return defaultdict(lambda: blank, {role: cells[column] or blank for role, column in found.items()})
