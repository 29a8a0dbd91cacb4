"""Strings: the n-gram kernel on the visitor's texts, two at a time or as a collection."""

from kernels import NGramKernel
from kernelscope.board import Board
from kernelscope.views.shared.importer import Unreadable
from kernelscope.views.strings.collection import show_collection
from kernelscope.views.strings.pair import MOST_SHOWN, show_pair
from kernelscope.views.strings.source import choose_texts, receive_texts

_TABS = {"pair": "Two texts", "collection": "A collection"}


def view(board: Board) -> None:
    """The Strings page."""
    board.heading("Strings", NGramKernel.summary, NGramKernel.formula)
    if (arrived := receive_texts(board)) and len(arrived) > MOST_SHOWN:
        board.set("view", "collection")
    tab = board.tabs("view", _TABS)
    try:
        texts, reading = choose_texts(board)
    except Unreadable:
        return
    if tab == "pair":
        show_pair(board, texts)
    else:
        show_collection(board, texts, reading)
