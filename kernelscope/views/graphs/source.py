"""Where the page's graphs come from: a built-in family, or the visitor's files."""

from collections.abc import Mapping
from functools import partial

from kernelscope.board import Board, Span
from kernelscope.board.data import PageData
from kernelscope.board.work import compute
from kernelscope.datasets.graphs.families import FAMILIES, member
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.graphs import limits
from kernelscope.readers.graphs.files import EXTENSIONS, GraphFiles, read_stored
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.tables.numbers import DECIMAL_MARKS
from kernelscope.views.shared.table_upload import choose_decimal_mark
from kernelscope.workspace.data import UserData, is_data_id

_MOST_REMARKS = 6
_QUICK_BYTES = 100_000
_ARRIVED = "arrived.graphs"
_MENUS = {"one": ("graph",), "pair": ("first", "second"), "collection": ("collection",)}  # by tab


def _identify(settings: Mapping[str, str]) -> str:
    """The open tab's first upload. The built-in graphs count as one, so a kernel can be tried on each."""
    names = (settings.get(key, "") for key in _MENUS.get(settings.get("view", ""), _MENUS["one"]))
    return next(filter(is_data_id, names), "examples")


_DATA = PageData("graphs", ("graph", "first", "second", "collection"), _identify, shared=("view", "show"))


def receive(board: Board) -> UserData | None:
    """Take in what has arrived. Returns the upload that is on show, if one is."""
    board.upload("graphs", "Your graphs", EXTENSIONS, accept="many", megabytes=limits.MEGABYTES)

    def check(data: UserData) -> None:
        reading = _read(board, _ARRIVED, data)
        if not reading.networks and not reading.ambiguous:
            reasons = " ".join(f"{name}: {reason}" for name, reason in reading.skipped[:3])
            reasons = reasons.removeprefix(f"{data.name}: ")
            raise InputError(reasons or "It holds no edge list, GraphML file or TU data set.")
        for name, reason in reading.skipped[:3]:
            board.notice(f"{name} was skipped. {reason}")

    if arrived := _DATA.receive(board, "graphs", check):
        _turn_to(board, arrived, len(_read(board, _ARRIVED, arrived).networks))
    data = _DATA.select(board)
    if arrived:
        board.memory[f"graphs.reading.{arrived.id}"] = board.memory.pop(_ARRIVED)
    if data and board.pressed("forget"):
        board.workspace.remove(data.id)
        board.undoable(f"Removed {data.name}")
        board.restart()
    return data


def own_graphs(board: Board) -> dict[str, str]:
    """The visitor's uploads, as options for a menu."""
    return _DATA.titles(board)


def reading_of(board: Board, id: str) -> GraphFiles:
    """An upload's graphs, read as its own settings say."""
    return _read(board, f"graphs.reading.{id}", board.workspace.data[id])


def reading_controls(board: Board, data: UserData | None) -> None:
    """What the files do not say themselves, and what was assumed or skipped."""
    if data is None:
        with board.group("What you can upload", folded=True, order=1):
            board.remark(
                f"Edge lists (source, target, weight), GraphML, or a zipped TU data set. {limits.SUMMARY}"
            )
        return
    reading = reading_of(board, data.id)
    with board.group("How your files are read", folded=not (reading.skipped or reading.notes), order=1):
        board.toggle("directed", "Edge lists are one-way")
        choose_decimal_mark(board)
        for name, reason in reading.skipped[:_MOST_REMARKS]:
            board.remark(Span(f"{name} was skipped. {reason}", color="@warn"))
        if len(reading.skipped) > _MOST_REMARKS:
            board.remark(f"{len(reading.skipped) - _MOST_REMARKS} more files were skipped.")
        for note in reading.notes[:_MOST_REMARKS]:
            board.remark(note)
        board.remark(limits.SUMMARY)
        board.button("forget", "Remove these graphs")


def networks_of(board: Board, id: str) -> list[Network]:
    """An upload's graphs. Raises `NoGraphs` if, as it is now read, it has none."""
    reading = reading_of(board, id)
    if not reading.networks:
        raise NoGraphs(" ".join(f"{name}: {reason}" for name, reason in reading.skipped[:3]))
    return reading.networks


class NoGraphs(InputError):
    """The page stays on the upload, so that its reading can be put right."""


def choose_graph(board: Board, key: str, label: str, default: str, sizes: tuple[int, int]) -> Network:
    """A menu of graphs, with a slider for the size of a family: `sizes` is its default and its end."""
    options = own_graphs(board) | {name: family.title for name, family in FAMILIES.items()}
    name = board.choice(key, label, options, default, style="menu")
    if name in FAMILIES:
        size = board.integer(f"{key}_size", "Vertices", sizes[0], 3, sizes[1]) if FAMILIES[name].sized else 0
        return member(name, size)
    networks = networks_of(board, name)
    first = 2 if key == "second" else 1
    which = board.integer(f"{key}_number", "Which one", first, 1, len(networks)) if networks[1:] else 1
    return networks[which - 1]


def describe(network: Network) -> str:
    """Its size, for a caption."""
    kind = "one-way edge" if network.graph.directed else "edge"
    return f"{counted(len(network.graph), 'vertex', 'vertices')}, {counted(network.edge_count, kind)}"


def _read(board: Board, name: str, data: UserData) -> GraphFiles:
    settings = _DATA.settings_of(board, data.id)
    directed = settings.get("directed") == "1"
    decimal = settings["decimal"] if settings.get("decimal") in DECIMAL_MARKS else None
    work = partial(read_stored, data.files, directed=directed, decimal=decimal)
    heavy = sum(file.size for file in data.files) > _QUICK_BYTES or None
    return compute(board, name, (data.files, directed, decimal), f"Reading {data.name}", work, heavy=heavy)


def _turn_to(board: Board, data: UserData, count: int) -> None:
    """Show the upload in every tab that it has the graphs for, and open the one that suits their number."""
    for key in _DATA.selectors[: 2 * max(count, 1)]:
        board.set(key, data.id)
    board.set("view", "collection" if count > 2 else "pair" if count == 2 else "one")
