"""Where the time series come from: the synthetic example, or a table and what its columns are for."""

from collections.abc import Mapping
from functools import partial

from kernelscope.board import Board
from kernelscope.board.data import PageData
from kernelscope.board.work import compute
from kernelscope.datasets.series import demo_csv, demo_recordings
from kernelscope.errors import InputError
from kernelscope.readers.series import Recordings, Roles, guess_roles, read_recordings, value_columns
from kernelscope.readers.tables import Table
from kernelscope.views.shared.table_upload import TableUpload


def _identify(settings: Mapping[str, str]) -> str:
    return settings.get("data", "demo") if settings.get("view") == "series" else "demo"


_DATA = PageData("systems", ("data",), _identify, shared=("view", "show"))
_UPLOAD = TableUpload(_DATA, "series", "Your long table: CSV or xlsx")
_QUICK_ROWS = 30_000
_ROLES = {"series": "Series", "time": "Time", "label": "Label", "channel": "Channel names"}
_MOST_TOGGLES = 24


def receive(board: Board) -> None:
    """Take in a table, whichever tab is open by the time that it arrives."""
    if arrived := _UPLOAD.receive(board, _check):
        board.set("data", arrived.id)
        board.set("view", "series")
    _DATA.select(board)


def _check(table: Table) -> None:
    if not any(column.kind == "number" for column in table.columns):
        raise InputError("It has no column of numbers. A series needs at least one channel.")


def choose_recordings(board: Board) -> Recordings:
    """Raises `InputError` if the table cannot be read as the controls now say."""
    _UPLOAD.offer(board)
    own = _DATA.titles(board)
    name = board.choice("data", "Data", {"demo": "Synthetic"} | own) if own else "demo"
    if name == "demo":
        board.remark("Synthetic: four kinds of motion on three sensors.")
        board.download(
            "template", "These as a long table", "series.csv", demo_csv, help="The layout to upload."
        )
        return demo_recordings()
    table = _UPLOAD.table(board, board.workspace.data[name])
    with board.group("Columns", folded=True):
        roles, columns = _columns(board, table)
    key = (table, roles, columns)
    work, heavy = partial(read_recordings, *key), len(table) > _QUICK_ROWS
    return compute(board, "systems.recordings", key, "Sorting the rows into series", work, heavy=heavy)


def _columns(board: Board, table: Table) -> tuple[Roles, list[str]]:
    guess = board.cached("systems.roles", table, lambda: guess_roles(table))
    names = {name: name for name in table.names}
    picks = []
    for (role, label), default in zip(_ROLES.items(), guess, strict=True):
        none = {} if role == "series" else {"": "Row order" if role == "time" else "None"}
        picks.append(board.choice(f"column_{role}", label, none | names, default, style="menu"))
    roles = Roles(*picks)
    columns = board.cached("systems.columns", (table, roles), lambda: value_columns(table, roles))
    if 1 < len(columns) <= _MOST_TOGGLES:
        board.remark("Channels to use:")
        columns = [name for name in columns if board.toggle(f"use_{table.names.index(name)}", name, True)]
    return roles, columns
