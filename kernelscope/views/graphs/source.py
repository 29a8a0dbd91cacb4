"""Where the page's graphs come from: a built-in family, or the visitor's files."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kernelscope.board import Board
from kernelscope.board.data import PageData
from kernelscope.datasets.graphs.families import FAMILIES, member
from kernelscope.datasets.graphs.sets import COLLECTIONS
from kernelscope.errors import InputError
from kernelscope.figures.graphs.drawing import MOST_EDGES
from kernelscope.formatting import counted
from kernelscope.models.snippets import example_call
from kernelscope.readers.graphs import limits
from kernelscope.readers.graphs.files import GRAPHS
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.reading import Reading
from kernelscope.views.graphs.by_name import choose_by_name
from kernelscope.views.shared.importer import Importer, Unreadable
from kernelscope.workspace.data import UserData, is_data_id

_MENUS = {"one": ("graph",), "pair": ("first", "second"), "collection": ("collection",)}  # by tab


class ChosenGraph(NamedTuple):
    network: Network
    code: Callable[[], str]  # writes the Python expression that gives its graph


def _identify(settings: Mapping[str, str]) -> str:
    """The open tab's first upload. The built-in graphs count as one, so a kernel can be tried on each."""
    names = (settings.get(key, "") for key in _MENUS.get(settings.get("view", ""), _MENUS["one"]))
    return next(filter(is_data_id, names), "examples")


_DATA = PageData("graphs", ("graph", "first", "second", "collection"), _identify, shared=("view", "show"))
_IMPORTER = Importer(_DATA, "graphs", "Your graphs", GRAPHS)


def receive(board: Board) -> UserData | None:
    """Take in what has arrived. Returns the upload that is on show, if one is."""
    _IMPORTER.offer(board)
    if arrived := _IMPORTER.receive(board):
        _turn_to(board, arrived)
    data = _DATA.select(board)
    if data and board.pressed("forget"):
        board.workspace.remove(data.id)
        board.undoable(f"Removed {data.name}")
        board.restart()
    return data


def open_upload(board: Board, data: UserData) -> None:
    """The import sheet. Raises `Unreadable` if the files give no graph as they are now read."""
    try:
        _IMPORTER.open(board, data)
    except Unreadable:
        board.heading("Graphs")
        key = _MENUS.get(board.settings.get("view", ""), _MENUS["one"])
        others = COLLECTIONS if key == ("collection",) else _family_titles()
        board.choice(
            next(k for k in key if board.settings.get(k) == data.id),
            "Graphs",
            own_graphs(board) | others,
            style="menu",
        )
        raise


def own_graphs(board: Board) -> dict[str, str]:
    """The visitor's uploads, as options for a menu."""
    return _DATA.titles(board)


def reading_of(board: Board, id: str) -> Reading:
    return _IMPORTER.read(board, board.workspace.data[id]).reading


def networks_of(board: Board, id: str) -> list[Network]:
    """An upload's graphs, read as its own settings say."""
    data = board.workspace.data[id]
    if (imported := _IMPORTER.read(board, data)).data is None:
        raise InputError(f"{data.name} needs one more step, under “One graph”. {imported.problem}")
    return imported.data


def upload_controls(board: Board, data: UserData | None) -> None:
    with board.group("Your files" if data else "What you can upload", folded=True, order=1):
        board.remark(
            "An edge list, with or without a table of vertices; an adjacency matrix or list; GraphML, GEXF, "
            f"GML, Pajek, Matrix Market, or a TU data set. {limits.SUMMARY}"
        )
        if data:
            board.button("forget", "Remove these graphs")


def graphs_code(board: Board, name: str, size: int = 0) -> Callable[[], str]:
    """Writes the Python expression that gives the graphs of an upload, a built-in collection or a family."""
    if data := board.workspace.data.get(name):
        return _IMPORTER.items_code(board, data, "graphs")
    return lambda: f"{example_call(name, size=size) if size else example_call(name)}.items"


def choose_graph(board: Board, key: str, label: str, default: str, sizes: tuple[int, int]) -> ChosenGraph:
    """A menu of graphs, with a slider for the size of a family: `sizes` is its default and its end."""
    options = own_graphs(board) | _family_titles()
    name = board.choice(key, label, options, default, style="menu")
    if name in FAMILIES:
        size = board.integer(f"{key}_size", "Vertices", sizes[0], 3, sizes[1]) if FAMILIES[name].sized else 0
        networks = [member(name, size)]
    else:
        networks, size = networks_of(board, name), 0
    names, index, code = [network.name for network in networks], 0, graphs_code(board, name, size)
    if names[1:]:
        index = choose_by_name(board, f"{key}_number", "Which one", names, 1 if key == "second" else 0)
    return ChosenGraph(networks[index], lambda: f"{code()}[{index}]")


def describe(network: Network) -> str:
    """Its size, for a caption."""
    kind = "one-way edge" if network.graph.directed else "edge"
    drawn = f", of which {MOST_EDGES:,} are drawn" if network.edge_count > MOST_EDGES else ""
    return f"{counted(len(network.graph), 'vertex', 'vertices')}, {counted(network.edge_count, kind)}{drawn}"


def _family_titles() -> dict[str, str]:
    return {name: family.title for name, family in FAMILIES.items()}


def _turn_to(board: Board, data: UserData) -> None:
    """Show the upload in every tab that it has the graphs for, and open the one that suits their number."""
    count = len(_IMPORTER.read(board, data).data or ())
    for key in _DATA.selectors[: 2 * max(count, 1)]:
        board.set(key, data.id)
    board.set("view", "collection" if count > 2 else "pair" if count == 2 else "one")
