"""What the kernel on the sliders has been tuned to, and dropping it when that no longer holds.

A `problem` here is one without the edits by hand, which move no row from testing to training.
"""

from enum import Enum
from zlib import crc32

from kernels import Kernel
from kernelscope.board import Board
from kernelscope.models.fit import Problem

HOLD = "hold."  # starts the key of each parameter's switch under Optimiser
TUNED = "tuned"  # checksums of the rows that Optimise saw and of the kernel that it gave; links carry them
UNTUNED = "~untuned"  # the kernel before that
RESPLIT = "~resplit"  # set from when other rows are held out until the kernel has been dealt with


class Sight(Enum):
    """Whether the choice of the kernel has seen some rows. The value follows the name of their score."""

    BLIND = ""
    MAYBE = ", maybe seen"
    SEEN = ", but seen"


def start_afresh(board: Board, why: str, *keys: str) -> None:
    """Drop settings that no longer suit, with the Hold switches. If that loses work, it can be undone."""
    if any(board.settings.get(key) for key in {"kernel", "edits"}.intersection(keys)):
        board.undoable(why, keys=keys)
    board.unset(*keys, *([TUNED, UNTUNED] if "kernel" in keys else []))
    board.unset_all(HOLD)


def mark_as_tuned(board: Board, kernel: Kernel, problem: Problem) -> None:
    """A search that set out from values which had seen the test rows is not vouched for."""
    rows, _, vouched = board.get(TUNED).partition("-")
    tainted = _is_split(board, problem) and rows and (rows != _rows_mark(problem) or not vouched)
    board.set(TUNED, f"{_rows_mark(problem)}-{'' if tainted else _kernel_mark(kernel)}")


def sight_of_held_rows(board: Board, kernel: Kernel, start: Kernel, problem: Problem) -> Sight:
    """Only the first guess, `start`, and what Optimise made of these training rows are known to be blind."""
    rows, _, vouched = board.get(TUNED).partition("-")
    if kernel == start or not problem.held.any():
        return Sight.BLIND
    if _is_split(board, problem) and rows and rows != _rows_mark(problem):
        return Sight.SEEN
    return Sight.BLIND if vouched == _kernel_mark(kernel) else Sight.MAYBE


def sight_of_fitted_rows(board: Board, kernel: Kernel, start: Kernel) -> Sight:
    return Sight.BLIND if kernel == start else Sight.SEEN if board.get(TUNED) else Sight.MAYBE


def _is_split(board: Board, problem: Problem) -> bool:
    """Whether the test rows are from the fitted table. A second file's were never fitted, under any split."""
    return bool(problem.held.any()) and board.settings.get("holdout") != "file"


def _rows_mark(problem: Problem) -> str:
    """Of the training rows alone, so that a second file does not change it."""
    ids = problem.data.ids[~problem.held]
    return f"{crc32(ids.astype('<i8').tobytes()):x}"


def _kernel_mark(kernel: Kernel) -> str:
    return f"{crc32(repr(kernel).encode()):x}"
