"""Where the time series come from: the synthetic example, or the visitor's files."""

from collections.abc import Callable, Mapping

from kernelscope.board import Board
from kernelscope.board.data import PageData
from kernelscope.datasets.series import demo_csv, demo_recordings
from kernelscope.models.snippets import example_call
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import SERIES, Recordings
from kernelscope.views.shared.importer import Importer
from kernelscope.views.systems.old_links import update_old_settings


def _identify(settings: Mapping[str, str]) -> str:
    return settings.get("data", "demo") if settings.get("view") == "series" else "demo"


_DATA = PageData("systems", ("data",), _identify, shared=("view", "show"))
IMPORTER = Importer(_DATA, "series", "Your series: tables, .ts or a ZIP", SERIES)


def receive(board: Board) -> None:
    """Take in files, whichever tab is open by the time that they arrive."""
    IMPORTER.receive_for_tab(board, "series")


def choose_recordings(board: Board) -> tuple[Recordings, Reading | None]:
    """Raises `Unreadable` if the files cannot be read as the import sheet now says."""
    IMPORTER.offer(board)
    own = _DATA.titles(board)
    name = board.choice("data", "Data", {"demo": "Synthetic"} | own) if own else "demo"
    if name == "demo":
        board.remark("Synthetic: four kinds of motion on three sensors.")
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
