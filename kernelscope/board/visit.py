"""One visitor on one page: turns the browser's requests into replies, and survives whatever a view raises."""

import logging
import time
from collections.abc import Mapping, Sequence
from typing import Any

from kernels.core.errors import brief
from kernelscope.board.board import Board, View, draw, render
from kernelscope.board.controls import Slider
from kernelscope.board.panels import FigurePanel
from kernelscope.board.request import Request
from kernelscope.board.state import Upload
from kernelscope.board.sweep import SWEEP_FRAMES, SWEEP_SECONDS, sweep_values
from kernelscope.board.wire import pack
from kernelscope.errors import USER_ERRORS
from kernelscope.figures.numbers import figure_csv
from kernelscope.progress import Progress

_BUG = "Kernelscope could not draw that, through a fault of its own. The server's log has the details."
_log = logging.getLogger(__name__)


class Visit:
    """Holds the page's settings between requests."""

    def __init__(self, view: View, memory: dict[str, Any]) -> None:
        self.view = view
        self.memory = memory
        self.settings: dict[str, str] = {}
        self._from_link = False
        self._answered: str | int | None = None

    def follow(self, link: Mapping[str, str]) -> None:
        """Take the settings of a link that has just been opened."""
        self.settings = dict(link)
        self._from_link = True

    def answer(
        self,
        message: Mapping[str, Any] | None = None,
        uploads: Mapping[str, Sequence[Upload]] | None = None,
        progress: Progress | None = None,
    ) -> tuple[Board, bytes]:
        """The board after a request, and the reply. A host may repeat a request; it takes effect once."""
        request = Request.from_json(message or {})
        if request.id == self._answered:
            request = Request(self._answered)
        if request.reset:
            self.settings = {}
        board = self._draw(request, uploads, progress)
        self.settings, self._from_link = board.settings, False
        if request.id is not None:
            self._answered = request.id
        for event in request.events:
            if event.type == "csv" and isinstance(panel := board.panels.get(event.target), FigurePanel):
                board.send_file(f"{panel.id}.csv", figure_csv(panel.figure))
        reply = {
            "answers": self._answered,
            "link": board.link,
            "controls": board.controls,
            "panels": list(board.panels.values()),
            "notices": board.notices,
            "files": board.files,
            "sweep": self._sweep(board, request.sweep),
        }
        return board, pack(reply, set(request.held))

    def _draw(
        self, request: Request, uploads: Mapping[str, Sequence[Upload]] | None, progress: Progress | None
    ) -> Board:
        """The new board; failing that, the last good one (or for a link, the default) with the reason."""
        attempt = Board(
            self.settings,
            edits=request.edits,
            events=request.events,
            uploads=uploads,
            memory=self.memory,
            progress=progress,
            from_link=self._from_link,
        )
        try:
            board = draw(self.view, attempt)
        except Exception as error:
            reason = _explain(error)
        else:
            if self._from_link and (unread := [key for key in self.settings if key not in board.defaults]):
                board.notice(
                    f"This view has no setting {', '.join(map(brief, unread))}; the link's was ignored."
                )
            return board
        try:
            board = render(
                self.view, {} if self._from_link else self.settings, memory=self.memory, progress=progress
            )
        except Exception:
            board = attempt  # the controls declared so far let the visitor put it right
        else:
            board.keep_refused_text(request.edits, reason)
            if self._from_link:
                reason = f"The link could not be used, so the default is shown. {reason}"
        if not any(control.error == reason for control in board.controls):
            board.notice(reason, "bad")
        return board

    def _sweep(self, board: Board, key: str) -> dict[str, Any] | None:
        """The panels at evenly spaced positions of a slider: as many as the time allows."""
        slider = next((control for control in board.controls if control.key == key), None)
        if not isinstance(slider, Slider):
            return None
        deadline = time.monotonic() + SWEEP_SECONDS
        frames: dict[float, dict[str, Any]] = {}
        for value in sweep_values(slider):
            board.progress(len(frames) / SWEEP_FRAMES, "Computing the sweep")
            try:
                frame = render(self.view, board.settings, edits={key: repr(value)}, memory=self.memory)
            except Exception as error:
                _explain(error)
            else:
                frames[value] = {"value": value, "panels": list(frame.panels.values())}
            if time.monotonic() > deadline and len(frames) > 1:
                break
        return {"key": key, "frames": [frames[value] for value in sorted(frames)]}


def _explain(error: Exception) -> str:
    if isinstance(error, USER_ERRORS):
        return str(error)
    _log.error("A view failed", exc_info=error)
    return _BUG
