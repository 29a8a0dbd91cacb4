"""The Mercer page: what makes a similarity a kernel."""

from kernelscope.board import Board
from kernelscope.views.mercer.approximations import approximations
from kernelscope.views.mercer.features import features
from kernelscope.views.mercer.gallery import gallery
from kernelscope.views.mercer.lift import lift
from kernelscope.views.mercer.own import own, receive_matrix
from kernelscope.views.shared.tabs import Tab, show_open_tab

_TABS = {
    "features": Tab("Features", features),
    "random": Tab("Random features", approximations),
    "lift": Tab("Lifting two rings", lift),
    "impostors": Tab("Not kernels", gallery),
    "own": Tab("Your matrix", own),
}


def view(board: Board) -> None:
    receive_matrix(board)
    show_open_tab(board, _TABS)
