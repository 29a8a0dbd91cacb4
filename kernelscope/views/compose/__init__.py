"""The Compose page: new kernels from old."""

from kernelscope.board import Board
from kernelscope.views.compose.builder import DEFAULT, KEY, builder
from kernelscope.views.compose.derive import derive


def view(board: Board) -> None:
    board.heading("Compose", "Build new kernels from old: a sum means “or”, and a product means “and”.")
    if board.tabs("view", {"build": "Build", "derive": "RBF, step by step"}) == "build":
        builder(board)
    else:
        board.get(KEY, repr(DEFAULT))  # the kernel being built stays in the link
        derive(board)
