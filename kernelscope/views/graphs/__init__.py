"""Graphs: kernels on the vertices of one graph, between two graphs, and over a collection."""

from contextlib import suppress

from kernelscope.board import Board
from kernelscope.views.graphs import many, one, pair
from kernelscope.views.graphs.source import open_upload, receive, upload_controls
from kernelscope.views.shared.importer import Unreadable

_TABS = {"one": "One graph", "pair": "Two graphs", "collection": "A collection"}
_VIEWS = {"one": one.show, "pair": pair.show, "collection": many.show}


def view(board: Board) -> None:
    """The Graphs page."""
    data = receive(board)
    show = _VIEWS[board.tabs("view", _TABS)]
    with suppress(Unreadable):
        if data:
            open_upload(board, data)
        show(board)
    upload_controls(board, data)
