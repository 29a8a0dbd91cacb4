"""One visitor on one page: turns the browser's requests into replies, and survives whatever a view raises."""

import logging
import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from kernels.core.errors import brief
from kernelscope.board.board import Board, View, draw, render
from kernelscope.board.state import Event, Upload
from kernelscope.board.wire import pack
from kernelscope.errors import USER_ERRORS
from kernelscope.figures.numbers import figure_csv

SWEEP_FRAMES = 60
SWEEP_SECONDS = 3.0

_BUG = "Kernelscope could not draw that, through a fault of its own. The server's log has the details."
_log = logging.getLogger(__name__)


class Visit:
    """Holds the page's settings between requests."""

    def __init__(self, view: View, memory: dict[str, Any]) -> None:
        self.view = view
        self.memory = memory
        self.settings: dict[str, str] = {}
        self._from_link = False
        self._answered: Any = None

    def follow(self, link: Mapping[str, str]) -> None:
        """Take the settings of a link that has just been opened."""
        self.settings = dict(link)
        self._from_link = True

    def answer(
        self,
        request: Mapping[str, Any] | None = None,
        uploads: Mapping[str, Sequence[Upload]] | None = None,
        progress: Callable[[float, str], None] | None = None,
    ) -> tuple[Board, bytes]:
        """The board after a request, and the reply. Streamlit repeats a request; it takes effect once."""
        if not request or request["id"] == self._answered:
            request = {}
        events = [Event(**event) for event in request.get("events", ())]
        if request.get("reset"):
            self.settings = {}
        board = self._draw(edits=request.get("edits"), events=events, uploads=uploads, progress=progress)
        self.settings, self._from_link = board.settings, False
        self._answered = request.get("id", self._answered)
        for event in events:
            if event.type == "csv" and "figure" in board.panels.get(event.target, ()):
                content = figure_csv(board.panels[event.target]["figure"])
                board.files.append({"name": f"{event.target}.csv", "content": content})
        reply = {
            "answers": self._answered,
            "link": board.link,
            "controls": board.controls,
            "panels": list(board.panels.values()),
            "notices": board.notices,
            "files": board.files,
            "sweep": self._sweep(board, request["sweep"]) if request.get("sweep") else None,
        }
        return board, pack(reply, set(request.get("held", ())))

    def _draw(self, **happenings: Any) -> Board:
        """The new board; failing that, the last good one (or for a link, the default) with the reason."""
        failed = Board(self.settings, memory=self.memory, from_link=self._from_link, **happenings)
        try:
            board = draw(self.view, failed)
        except Exception as error:
            reason = _explain(error)
        else:
            if self._from_link and (unread := [key for key in self.settings if key not in board.defaults]):
                board.notice(
                    f"This view has no setting {', '.join(map(brief, unread))}; the link's was ignored."
                )
            return board
        try:
            settings = {} if self._from_link else self.settings
            board = render(self.view, settings, memory=self.memory, progress=happenings["progress"])
            _keep_typed_text(board, failed.edits, reason)
            reason = (
                f"The link could not be used, so the default is shown. {reason}"
                if self._from_link
                else reason
            )
        except Exception:
            board = failed  # the controls declared so far let the visitor put it right
        if not any(control.get("error") == reason for control in board.controls):
            board.notice(reason, "bad")
        return board

    def _sweep(self, board: Board, key: str) -> dict[str, Any] | None:
        """The panels at evenly spaced positions of a slider: as many as the time allows."""
        control = next((c for c in board.controls if c["key"] == key and c["type"] == "slider"), None)
        if control is None:
            return None
        deadline = time.monotonic() + SWEEP_SECONDS
        frames: dict[float, dict[str, Any]] = {}
        for value in _positions(control):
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


def _positions(slider: Mapping[str, Any]) -> list[float]:
    """Values along a slider, in bit-reversed order: wherever the list is cut, it covers the whole range."""
    low, high = slider["low"], slider["high"]
    spaced = (np.geomspace if slider.get("log") else np.linspace)(low, high, SWEEP_FRAMES).tolist()
    steps = np.abs(np.gradient(spaced)) + 1e-300
    digits = [0 if slider.get("whole") else 1 - math.floor(math.log10(step)) for step in steps]
    order = sorted(range(SWEEP_FRAMES), key=lambda i: f"{i:08b}"[::-1])
    return list(dict.fromkeys(float(min(max(round(spaced[i], digits[i]), low), high)) for i in order))


def _explain(error: Exception) -> str:
    if isinstance(error, USER_ERRORS):
        return str(error)
    _log.error("A view failed", exc_info=error)
    return _BUG


def _keep_typed_text(board: Board, edits: Mapping[str, str], reason: str) -> None:
    for control in board.controls:
        if control["type"] == "text" and control["key"] in edits:
            control.update(value=edits[control["key"]], error=reason)
