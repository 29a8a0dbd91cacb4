"""A page made of tabs, each with a view of its own."""

from collections.abc import Mapping
from typing import NamedTuple

from kernelscope.board import Board, View


class Tab(NamedTuple):
    title: str
    view: View


def show_open_tab(board: Board, tabs: Mapping[str, Tab]) -> None:
    """Declare the tabs, by their names in the URL, and run the view of the open one alone."""
    name = board.tabs("view", {name: tab.title for name, tab in tabs.items()})
    tabs[name].view(board)
