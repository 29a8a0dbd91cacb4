"""Where the time series come from: the synthetic example, or a table and what its columns are for."""

from kernelscope.board import Board
from kernelscope.datasets.series import demo_csv, demo_recordings
from kernelscope.readers.series import Recordings, Roles, guess_roles, read_recordings, value_columns
from kernelscope.readers.tables import Table
from kernelscope.views.shared.table_upload import READING_SETTINGS, TableUpload

_UPLOAD = TableUpload("systems", "series", "Your long table: CSV or xlsx")
_ROLES = {"series": "Series", "time": "Time", "label": "Label", "channel": "Channel names"}
_MOST_TOGGLES = 24


def choose_recordings(board: Board) -> Recordings:
    """Raises `InputError` if the table cannot be read as the controls now say."""
    if _UPLOAD.receive(board):
        board.unset(*READING_SETTINGS, "item")
        board.unset_all("column_", "use_")
        board.set("data", "upload")
    file = _UPLOAD.kept(board)
    if file is None and board.get("data") == "upload":
        board.notice("A link cannot carry an uploaded table, so the synthetic example is shown.")
        board.unset("data")
    if file is None or board.choice("data", "Data", {"demo": "Synthetic", "upload": "Your table"}) == "demo":
        board.remark("Synthetic: four kinds of motion on three sensors.")
        board.download(
            "template", "These as a long table", "series.csv", demo_csv, help="The layout to upload."
        )
        return demo_recordings()
    table = _UPLOAD.table(board, file)
    with board.group("Columns", folded=True):
        roles, columns = _columns(board, table)
    return board.cached(
        "systems.recordings", (table, roles, columns), lambda: read_recordings(table, roles, columns)
    )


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
