"""Graphs: kernels on the vertices of one graph, between two graphs, and over a collection."""

from kernelscope.board import Board
from kernelscope.views.graphs import many, one, pair
from kernelscope.views.graphs.source import reading_controls, receive

_TABS = {"one": "One graph", "pair": "Two graphs", "collection": "A collection"}
_VIEWS = {"one": one.show, "pair": pair.show, "collection": many.show}


def view(board: Board) -> None:
    """The Graphs page."""
    uploaded = receive(board)
    _VIEWS[board.tabs("view", _TABS)](board, uploaded)
    reading_controls(board, uploaded)
