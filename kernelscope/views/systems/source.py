"""Where the time series come from: the synthetic example, or a table and what its columns are for."""

import hashlib

from kernelscope.board import Board
from kernelscope.errors import InputError
from kernelscope.series import Recordings, Roles, guess_roles, read_recordings
from kernelscope.series.demo import demo_csv, demo_recordings
from kernelscope.series.reading import value_columns
from kernelscope.tables import EXTENSIONS, Ambiguous, Table, read_table
from kernelscope.tables.grid import MAX_BYTES
from kernelscope.views.tune.reading import SETTINGS, Kept, table_of

_MEMORY = "systems.upload"
_ROLES = {"series": "Series", "time": "Time", "label": "Label", "channel": "Channel names"}
_MOST_TOGGLES = 24


def choose_recordings(board: Board) -> Recordings:
    """Raises `InputError` if the table cannot be read as the controls now say."""
    _receive(board)
    file: Kept | None = board.memory.get(_MEMORY)
    if file is None and board.get("data") == "upload":
        board.notice("A link cannot carry an uploaded table, so the synthetic example is shown.")
        board.unset("data")
    if file is None or board.choice("data", "Data", {"demo": "Synthetic", "upload": "Your table"}) == "demo":
        board.remark("Synthetic: four kinds of motion on three sensors.")
        board.download(
            "template", "These as a long table", "series.csv", demo_csv, help="The layout to upload."
        )
        return demo_recordings()
    table = table_of(board, file)
    with board.group("Columns", folded=True):
        roles, columns = _columns(board, table)
    return board.cached(
        "systems.recordings", (table, roles, columns), lambda: read_recordings(table, roles, columns)
    )


def _receive(board: Board) -> None:
    """Keep a table that has just arrived. A file that is no table leaves the last one in place."""
    for upload in board.upload(
        "series", "Your long table: CSV or xlsx", EXTENSIONS, megabytes=MAX_BYTES // 10**6
    ):
        board.progress(0.1, "Reading the table")
        try:
            sheets = read_table(upload.content, upload.name).sheets
        except Ambiguous:
            sheets = ()
        except InputError as problem:
            board.notice(str(problem), "bad")
            continue
        board.memory[_MEMORY] = Kept(
            upload.name, upload.content, hashlib.sha256(upload.content).digest(), sheets
        )
        board.unset(
            *SETTINGS, "item", *(key for key in board.settings if key.startswith(("column_", "use_")))
        )
        board.set("data", "upload")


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
