"""Graphs: kernels on the vertices of one graph, between two graphs, and over a collection."""

from kernelscope.board import Board
from kernelscope.views.graphs import many, one, pair
from kernelscope.views.graphs.source import NoGraphs, reading_controls, receive

_TABS = {"one": "One graph", "pair": "Two graphs", "collection": "A collection"}
_VIEWS = {"one": one.show, "pair": pair.show, "collection": many.show}


def view(board: Board) -> None:
    """The Graphs page."""
    data = receive(board)
    show = _VIEWS[board.tabs("view", _TABS)]
    try:
        show(board)
    except NoGraphs as problem:
        board.heading("Graphs")
        board.prose("problem", "These files need one more step", [str(problem)], size=(12, 4))
    reading_controls(board, data)
