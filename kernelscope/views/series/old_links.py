"""Links and projects from before the import sheet named a column for each role, and had `use_N` toggles."""

import re
from functools import partial

from kernelscope.board import Board
from kernelscope.board.work import compute
from kernelscope.readers.reading import column_option
from kernelscope.readers.series import SERIES
from kernelscope.views.shared.import_sheet import AUTOMATIC
from kernelscope.workspace.data import UserData

_ROLES = {
    "column_series": "series",
    "column_time": "time",
    "column_label": "label",
    "column_channel": "channel_names",
}
_AS_THEN = {"layout": "long", "join_time": "0", "across": "0"}


def update_old_settings(board: Board, data: UserData) -> None:
    """Put the roles that such settings meant in their place."""
    old = {
        key: text for key, text in board.settings.items() if key in _ROLES or re.fullmatch(r"use_\d+", key)
    }
    if not old:
        return
    told = {key: text for key, text in board.settings.items() if SERIES.takes(key) and text != AUTOMATIC}
    chosen = {column_option("role", old[key]): role for key, role in _ROLES.items() if old.get(key)}
    told |= _AS_THEN | chosen
    work = partial(SERIES.read_stored, data.files, told)
    reading = compute(board, "series.old", (data.files, told), f"Reading {data.name}", work).reading
    roles = {option: guess.value for option, guess in reading.guesses.items() if option.startswith("role.")}
    settled = {role for key, role in _ROLES.items() if key in old}
    for index, (option, role) in enumerate(roles.items()):
        if role in settled or (role == "channel" and old.get(f"use_{index}") == "0"):
            chosen.setdefault(option, "unused")
        elif role == "unused" and old.get(f"use_{index}") == "1":
            chosen.setdefault(option, "channel")
    board.unset(*old)
    board.settings |= _AS_THEN | chosen
    board.forget("series.old")
