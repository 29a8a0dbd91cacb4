"""Checks on the computation, such as round-off and timings, folded away under the controls."""

from contextlib import AbstractContextManager
from dataclasses import replace

from kernelscope.board import Board, Fact, Span

_LAST = 100  # the group's order


def diagnostics(board: Board) -> AbstractContextManager[None]:
    """The folded group that they stand in."""
    return board.group("Diagnostics", folded=True, order=_LAST)


def diagnostic(board: Board, fact: Fact) -> Fact:
    """List a fact there, and return it for its panel, where it has no chip. A warning keeps its chip."""
    if fact.tone in ("warn", "bad"):
        return fact
    with diagnostics(board):
        name = f"{fact.label[:1].upper()}{fact.label[1:]} {fact.value}".strip()
        board.remark([Span(f"{name}. ", "strong", "@ink"), fact.tip])
    return replace(fact, folded=True)
