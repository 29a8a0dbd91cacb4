"""Systems: two of them side by side, sets of points, and many time series."""

from kernelscope.board import Board
from kernelscope.views.series import page, source
from kernelscope.views.shared.tabs import Tab, show_open_tab
from kernelscope.views.systems import pair, sets

_TABS = {
    "pair": Tab("Two systems", pair.view),
    "sets": Tab("Sets", sets.view),
    "series": Tab("Time series", page.show),
}


def view(board: Board) -> None:
    """The Systems page."""
    source.receive_for_tab(board)
    show_open_tab(board, _TABS)
