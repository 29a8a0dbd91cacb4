"""Where the time series come from: the synthetic example, or the visitor's files."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from kernelscope.board import Board
from kernelscope.board.data import PageData
from kernelscope.datasets.series import demo_csv, demo_recordings
from kernelscope.models.snippets import example_call
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import SERIES, Recordings
from kernelscope.views.series.old_links import update_old_settings
from kernelscope.views.shared.importer import Importer
from kernelscope.workspace.data import UserData, pages_with


def _identify(settings: Mapping[str, str]) -> str:
    return settings.get("data", "demo")


def _identify_in_tab(settings: Mapping[str, str]) -> str:
    return _identify(settings) if settings.get("view") == "series" else "demo"


_DATA = PageData("series", ("data",), _identify, shared=("view", "show"), former_name="systems")
IMPORTER = Importer(_DATA, "series", "Your series: tables, .ts or a ZIP", SERIES)


def receive(board: Board) -> None:
    """Take in files, and put the settings of the data on show in place."""
    if arrived := IMPORTER.receive(board):
        board.set("data", arrived.id)
    else:
        _turn_to_unseen(board)
    _read_as_last_time(board, _DATA.select(board))


def receive_for_tab(board: Board) -> None:
    """`receive`, on Systems. Files open the tab, whichever is open by the time that they arrive."""
    if arrived := IMPORTER.receive(board):
        board.set("data", arrived.id)
        board.set("view", "series")
    elif board.settings.get("view") == "series":
        _turn_to_unseen(board)
    _read_as_last_time(board, replace(_DATA, identify=_identify_in_tab).select(board))


def _turn_to_unseen(board: Board) -> None:
    """Show what has just been uploaded on the other page, unless other data is asked for."""
    page, held = board.run.page, _DATA.held(board)
    if not held or page not in pages_with(_DATA.page) or board.changed("data"):
        return
    is_named = board.from_link and board.settings.keys() - {"view"}
    if not is_named and f"{page}/{held[-1].id}" not in board.workspace.settings:
        board.set("data", held[-1].id)


def _read_as_last_time(board: Board, data: UserData | None) -> None:
    """How files are read holds on both pages. The kernel and the picture are each page's own."""
    if data is None or board.from_link or IMPORTER.changed(board) or board.run.rehearsal:
        return
    last = board.workspace.last_settings(data)
    if last and last is not board.workspace.settings.get(f"{board.run.page}/{data.id}"):
        board.unset(*filter(SERIES.takes, list(board.settings)))
        board.settings |= {key: text for key, text in last.items() if SERIES.takes(key)}


def choose_recordings(board: Board) -> tuple[Recordings, Reading | None]:
    """Raises `Unreadable` if the files cannot be read as the import sheet now says."""
    IMPORTER.offer(board)
    own = _DATA.titles(board)
    name = board.choice("data", "Data", {"demo": "Synthetic"} | own) if own else "demo"
    if name == "demo":
        board.remark("Synthetic: four kinds of motion on three sensors.")
        board.remark("Train a classifier on them, on the Bench →", href="bench?data=series")
        board.download(
            "template", "These as a long table", "series.csv", demo_csv, help="One of the layouts to upload."
        )
        return demo_recordings(), None
    data = board.workspace.data[name]
    update_old_settings(board, data)
    recordings, imported = IMPORTER.open(board, data)
    return recordings, imported.reading


def recordings_code(board: Board) -> Callable[[], str]:
    """Writes the Python expression that gives the recordings on show."""
    data = board.workspace.data.get(board.run.data)
    return IMPORTER.items_code(board, data, "series") if data else lambda: f"{example_call('series')}.items"
