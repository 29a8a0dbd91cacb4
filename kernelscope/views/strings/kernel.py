"""The kernel's controls, which both tabs share."""

from kernels import NGramKernel
from kernelscope.board import Board, kernel_sliders
from kernelscope.errors import InputError
from kernelscope.models.texts import DEFAULT_KERNEL


def choose_kernel(board: Board) -> tuple[NGramKernel, bool]:
    """The kernel, and whether to normalise it."""
    kernel = kernel_sliders(board, "kernel", DEFAULT_KERNEL, only=["n"])
    if not isinstance(kernel, NGramKernel):
        raise InputError(f"This page takes an NGramKernel, got {type(kernel).__name__}.")
    return kernel, board.toggle("normalize", "Normalise, so that k(s, s) = 1", True)


def choose_unit(board: Board) -> None:
    with board.group("What counts as a letter", folded=True):
        kernel_sliders(board, "kernel", DEFAULT_KERNEL, only=["unit", "ignore_case"])
