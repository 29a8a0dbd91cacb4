"""Systems: two of them side by side, sets of points, and a collection of time series."""

from kernelscope.board import Board
from kernelscope.views.systems import pair, series, sets

_TABS = {"pair": "Two systems", "sets": "Sets", "series": "Time series"}


def view(board: Board) -> None:
    """The Systems page."""
    {"pair": pair.view, "sets": sets.view, "series": series.view}[board.tabs("view", _TABS)](board)
