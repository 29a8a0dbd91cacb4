"""A sweep: the view at evenly spaced positions of a slider."""

import math
import time
from dataclasses import replace
from typing import Any

import numpy as np

from kernelscope.board.board import Board, View, attempt
from kernelscope.board.controls import Slider
from kernelscope.board.work import Pending
from kernelscope.errors import explain

SWEEP_FRAMES = 60
SWEEP_SECONDS = 3.0


def sweep(view: View, board: Board, key: str) -> dict[str, Any] | None:
    """The panels at as many positions as the time allows."""
    slider = next((control for control in board.controls if control.key == key), None)
    if not isinstance(slider, Slider):
        return None
    deadline = time.monotonic() + SWEEP_SECONDS
    frames: dict[float, dict[str, Any]] = {}
    for value in sweep_values(slider):
        board.progress(len(frames) / SWEEP_FRAMES, "Computing the sweep")
        run = replace(board.run, rehearsal=True)
        frame, error = attempt(
            view, Board(board.settings, edits={key: repr(value)}, memory=board.memory, run=run)
        )
        if error is None:
            frame.cut_to_slide(board.settings)
            frames[value] = {"value": value, "panels": list(frame.panels.values())}
        elif not isinstance(error, Pending):
            explain(error)
        if time.monotonic() > deadline and (len(frames) > 1 or isinstance(error, Pending)):
            break
    if len(frames) < 2 and isinstance(error, Pending):
        board.notice("Each position of this slider takes too long for a sweep. Move it by hand.")
    return {"key": key, "frames": [frames[value] for value in sorted(frames)]}


def sweep_values(slider: Slider) -> list[float]:
    """Values along a slider, in bit-reversed order: wherever the list is cut, it covers the whole range."""
    spaced = (np.geomspace if slider.log else np.linspace)(slider.low, slider.high, SWEEP_FRAMES).tolist()
    gaps = np.abs(np.gradient(spaced)) + 1e-300
    values = []
    for i in sorted(range(SWEEP_FRAMES), key=lambda i: f"{i:08b}"[::-1]):
        decimals = 0 if slider.whole else 1 - math.floor(math.log10(gaps[i]))
        values.append(float(min(max(round(spaced[i], decimals), slider.low), slider.high)))
    return list(dict.fromkeys(values))
