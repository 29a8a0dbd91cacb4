"""Where the page's graphs come from: a built-in family, or the visitor's files."""

from kernelscope.board import Board, Span
from kernelscope.datasets.graphs.families import FAMILIES, member
from kernelscope.formatting import counted
from kernelscope.readers.graphs import limits
from kernelscope.readers.graphs.files import EXTENSIONS, GraphFiles, read_graphs
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.tables.numbers import DECIMAL_MARKS
from kernelscope.views.shared.table_upload import choose_decimal_mark

UPLOAD = "upload"

_FILES = "graphs.files"
_MOST_REMARKS = 6


def receive(board: Board) -> GraphFiles:
    """The visitor's graphs. New files replace the last ones, unless they hold nothing that can be read."""
    arrived = board.upload("graphs", "Your graphs", EXTENSIONS, accept="many", megabytes=limits.MEGABYTES)
    if arrived:
        files = tuple((upload.name, upload.content) for upload in arrived)
        board.progress(0.1, "Reading the graphs")
        new = read_graphs(files, directed=board.get("directed", "0") == "1")
        for name, reason in new.skipped[:3]:
            board.notice(f"{name} was skipped. {reason}", "warn" if new.networks else "bad")
        if not new.networks and not new.skipped:
            board.notice("The upload holds no edge list, GraphML file or TU data set.", "bad")
        if new.networks or new.ambiguous:
            board.unset("decimal")
            board.memory[_FILES] = files
            board.cached("graphs.reading", (files, *_options(board)), lambda: new)
            _turn_to(board, len(new.networks))
    if not (files := board.memory.get(_FILES, ())):
        return GraphFiles()
    directed, decimal = _options(board)
    key = (files, directed, decimal)
    return board.cached("graphs.reading", key, lambda: read_graphs(files, directed=directed, decimal=decimal))


def reading_controls(board: Board, uploaded: GraphFiles) -> None:
    """What the files do not say themselves, and what was assumed or skipped."""
    if _FILES not in board.memory:
        with board.group("What you can upload", folded=True):
            board.remark(
                f"Edge lists (source, target, weight), GraphML, or a zipped TU data set. {limits.SUMMARY}"
            )
        return
    if board.changed("decimal") and uploaded.networks and board.get("graph", "communities") != UPLOAD:
        _turn_to(board, len(uploaded.networks))
        board.restart()
    with board.group("How your files are read", folded=not (uploaded.skipped or uploaded.notes)):
        board.toggle("directed", "Edge lists are one-way")
        choose_decimal_mark(board)
        for name, reason in uploaded.skipped[:_MOST_REMARKS]:
            board.remark(Span(f"{name} was skipped. {reason}", color="@warn"))
        if len(uploaded.skipped) > _MOST_REMARKS:
            board.remark(f"{len(uploaded.skipped) - _MOST_REMARKS} more files were skipped.")
        for note in uploaded.notes[:_MOST_REMARKS]:
            board.remark(note)
        board.remark(limits.SUMMARY)
        if board.button("forget", "Remove my graphs"):
            board.forget("graphs.")
            board.restart()


def choose_graph(
    board: Board, uploaded: GraphFiles, key: str, label: str, default: str, sizes: tuple[int, int]
) -> Network:
    """A menu of graphs, with a slider for the size of a family: `sizes` is its default and its end."""
    own = {UPLOAD: "Your upload"} if uploaded.networks else {}
    options = own | {name: family.title for name, family in FAMILIES.items()}
    name = board.choice(key, label, options, default, style="menu")
    if name != UPLOAD:
        size = board.integer(f"{key}_size", "Vertices", sizes[0], 3, sizes[1]) if FAMILIES[name].sized else 0
        return member(name, size)
    count = len(uploaded.networks)
    first = 2 if key == "second" else 1
    which = board.integer(f"{key}_number", "Which one", first, 1, count) if count > 1 else 1
    return uploaded.networks[which - 1]


def describe(network: Network) -> str:
    """Its size, for a caption."""
    kind = "one-way edge" if network.graph.directed else "edge"
    return f"{counted(len(network.graph), 'vertex', 'vertices')}, {counted(network.edge_count, kind)}"


def _options(board: Board) -> tuple[bool, str | None]:
    decimal = board.get("decimal", "auto")
    return board.get("directed", "0") == "1", decimal if decimal in DECIMAL_MARKS else None


def _turn_to(board: Board, count: int) -> None:
    """Show the upload in every tab, and open the one that suits its number of graphs."""
    if not count:
        return
    board.unset(
        "vertex", "start", "shown", "item", "graph_number", "first_number", "second_number", "compared"
    )
    for key in ("graph", "first", "second", "collection")[: 2 * count]:
        board.set(key, UPLOAD)
    board.set("view", {1: "one", 2: "pair"}.get(count, "collection"))
