"""The Mercer page: what makes a similarity a kernel."""

from kernelscope.board import Board
from kernelscope.views.mercer.features import features
from kernelscope.views.mercer.gallery import gallery
from kernelscope.views.mercer.lift import lift

_TABS = {
    "features": ("Features", features),
    "lift": ("Lifting two rings", lift),
    "impostors": ("Not kernels", gallery),
}


def view(board: Board) -> None:
    _TABS[board.tabs("view", {name: title for name, (title, _) in _TABS.items()})][1](board)
