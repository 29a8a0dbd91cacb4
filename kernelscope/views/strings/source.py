"""Which texts are compared: a ready-made set, which becomes a data set of the visitor's once they change it.

Its texts stay a setting, so a link carries them.
"""

from collections.abc import Mapping
from itertools import count

from kernelscope.board import Board
from kernelscope.board.controls import Selector
from kernelscope.board.data import PageData
from kernelscope.datasets.texts import SETS
from kernelscope.errors import InputError
from kernelscope.readers.texts import MOST_CHARACTERS, split_texts
from kernelscope.workspace.data import UserData, id_of_text, is_data_id
from kernelscope.workspace.workspace import OWNER

_OWN = "~own"
_FIRST = next(iter(SETS))


def _ready_made(settings: Mapping[str, str]) -> str:
    return settings["set"] if settings.get("set") in SETS else _FIRST


_DATA = PageData(
    "strings",
    ("set", _OWN),
    lambda settings: settings.get(_OWN) or _ready_made(settings),
    inherited=("kernel", "normalize", "seed"),
)


def choose_texts(board: Board) -> list[str]:
    own = _select(board)
    titles = {key: title for key, (title, _) in SETS.items()} | _DATA.titles(board)
    if own:
        board.get("set", _FIRST)
        board.run.formerly = _ready_made(board.settings)
        board.add_control(Selector.of("set", "Start from", titles, own.id, style="menu"))
    else:
        board.choice("set", "Start from", titles, style="menu")
    default = SETS[_ready_made(board.settings)][1]
    texts: list[str] = board.text(
        "texts", "Texts, one a line", default, parse=split_texts, lines=7, live=True, limit=MOST_CHARACTERS
    )
    changed = "texts" in board.link and not any(control.error for control in board.controls)
    if not own and changed and _hold(board, id := id_of_text("strings", board.link["texts"])):
        board.settings |= {_OWN: id, OWNER: id}
        board.restart()
    return texts


def _select(board: Board) -> UserData | None:
    if (picked := board.picked("set")) is not None:
        board.unset(_OWN)
        if is_data_id(picked):
            board.unset("set")
            board.set(_OWN, picked)
    elif is_data_id(id := board.settings.get(_OWN, "")):
        _hold(board, id)
        if "texts" not in board.settings and (kept := _DATA.settings_of(board, id).get("texts")):
            board.set("texts", kept)  # Reset leaves data alone
    return _DATA.select(board)


def _hold(board: Board, id: str) -> bool:
    """Whether it is among the data sets. With too many of those, the texts stay with their ready-made set."""
    if id not in board.workspace.data:
        names = (f"Your texts {number}".removesuffix(" 1") for number in count(1))
        name = next(name for name in names if name not in _DATA.titles(board).values())
        try:
            board.workspace.put(UserData(id, "strings", name, options={"typed": True}))
        except InputError:
            return False
    return True
