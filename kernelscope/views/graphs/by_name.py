"""Choose a vertex or a graph by its name. The setting is its place from 1, which is what links hold."""

from collections.abc import Sequence

from kernels.core.errors import brief
from kernelscope.board import Board
from kernelscope.board.controls import TextBox
from kernelscope.formatting import cut_middle
from kernelscope.readers.graphs.names import are_places, in_name_order

_MOST_IN_MENU = 300


def choose_by_name(
    board: Board, key: str, label: str, names: Sequence[str], default: int = 0, *, help: str = ""
) -> int:
    """An index into `names`: by a slider if they count from 1, else by a menu, or if they are many, typed."""
    if are_places(names):
        return board.integer(key, label, default + 1, 1, len(names), help=help) - 1
    if len(names) <= _MOST_IN_MENU:
        options = {str(i + 1): cut_middle(names[i], 40) for i in in_name_order(names)}
        return int(board.choice(key, label, options, str(default + 1), help=help, style="menu")) - 1
    box, error = f"{key}:name", ""
    if (typed := board.picked(box)) is not None:
        wanted = typed.strip()
        found = [i for i, name in enumerate(names) if name.casefold() == wanted.casefold()]
        if found:
            board.set(key, next((i for i in found if names[i] == wanted), found[0]) + 1)
        else:
            error = f"None is called {brief(wanted)}. Type a whole name, such as {brief(names[-1])}."
    place = board.get(key, str(default + 1))
    index = (
        int(place) - 1 if place.isdecimal() and len(place) < 9 and 0 < int(place) <= len(names) else default
    )
    shown = board.typed_text(box, names[index], error)
    board.add_control(TextBox(box, label, value=shown, error=error, help=f"Type its name. {help}".strip()))
    return index
