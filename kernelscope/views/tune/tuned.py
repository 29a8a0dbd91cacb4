"""What the kernel on the sliders has been tuned to, and dropping it when that no longer holds."""

from zlib import crc32

from kernelscope.board import Board
from kernelscope.models.fit import Problem

HOLD = "hold."  # starts the key of each parameter's switch under Optimiser
TUNED = "~tuned"  # a checksum of the rows that were held out from Optimise


def start_afresh(board: Board, why: str, *keys: str) -> None:
    """Drop settings that no longer suit, with the Hold switches. If that loses work, it can be undone."""
    if any(board.settings.get(key) for key in {"kernel", "edits"}.intersection(keys)):
        board.undoable(why, keys=keys)
    board.unset(*keys, *([TUNED] if "kernel" in keys else []))
    board.unset_all(HOLD)


def mark_as_tuned(board: Board, problem: Problem) -> None:
    board.set(TUNED, _held_rows(problem))


def has_seen_held_rows(board: Board, problem: Problem) -> bool:
    """Whether Optimise ran while other rows, or none, were held out."""
    return bool(problem.held.any()) and board.settings.get(TUNED, _held_rows(problem)) != _held_rows(problem)


def _held_rows(problem: Problem) -> str:
    return str(crc32(problem.data.ids[problem.held].tobytes()))
