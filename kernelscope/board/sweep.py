"""Frames: the panels at other positions of one slider, for the browser to play or to show under a drag."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from kernelscope.board.board import Board, View, attempt
from kernelscope.board.controls import Slider
from kernelscope.board.precision import COARSE
from kernelscope.board.wire import Parcel, parcel
from kernelscope.board.work import Pending
from kernelscope.errors import explain

_MOST_SECONDS = 1.0  # whatever the visitor does next waits for a batch
_MOST_IN_BATCH = 100
_SLOW_SECONDS = 0.4  # of processor time for one frame


class Sweeper:
    """Makes the frames of one board."""

    def __init__(self, view: View, board: Board) -> None:
        self.view, self.board = view, board
        self._last: Parcel | None = None

    def batch(self, key: str, values: Sequence[float], seconds: float) -> dict[str, Any] | None:
        """The frames at the first `values`, as many as `seconds` allow; None if there is no such slider.

        `tried` counts those values, as one that fails has no frame. `slow` says that one took long,
        or has none as it would need a job.
        """
        if not any(isinstance(control, Slider) and control.key == key for control in self.board.controls):
            return None
        deadline = time.monotonic() + min(seconds, _MOST_SECONDS)
        frames, tried, slow = [], 0, False
        for value in values[:_MOST_IN_BATCH]:
            tried, began = tried + 1, time.thread_time()
            try:
                frames.append(self._frame(key, float(value)))
            except Pending:
                slow = True
            except Exception as error:
                explain(error)
            slow |= time.thread_time() - began > _SLOW_SECONDS
            if time.monotonic() > deadline:
                break
        return {"frames": frames, "tried": tried, "slow": slow}

    def _frame(self, key: str, value: float) -> Parcel:
        draw, commons = partial(self._draw, key, value), self.board.workspace.commons
        self._last = commons.get((self._identity, key, value), draw) if commons else draw()
        return self._last

    def _draw(self, key: str, value: float) -> Parcel:
        board, run = self.board, replace(self.board.run, rehearsal=True)
        empty = Board(board.settings, edits={key: repr(value)}, memory=board.memory, run=run)
        frame, error = attempt(self.view, empty)
        if error:
            raise error
        frame.cut_to_slide(board.settings)
        return parcel({"value": value, "panels": list(frame.panels.values())}, COARSE, self._last)

    @cached_property
    def _identity(self) -> str:
        """Boards have the same frames if they have the same settings, and so far show the same."""
        board = self.board
        return parcel([board.run.page, sorted(board.settings.items()), list(board.panels.values())]).name
