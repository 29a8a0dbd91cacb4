"""Time series: a page of its own, which is also the last tab of Systems."""

from kernelscope.board import Board
from kernelscope.views.series import page, source


def view(board: Board) -> None:
    """The Time series page."""
    source.receive(board)
    page.show(board)
