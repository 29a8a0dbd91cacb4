"""The values at which a control is recorded."""

import math
from collections.abc import Iterable

import numpy as np

from kernelscope.board.controls import Slider

FINEST = 25  # 4, 7, 13 and 25 evenly spaced stops each include the ones before


def slider_stops(slider: Slider, count: int, landmarks: Iterable[float] = ()) -> list[float]:
    """Round values, evenly spaced along the track, and the `landmarks`, each in place of a stop near it."""
    if slider.high <= slider.low:
        return []
    spaced = (np.geomspace if slider.log else np.linspace)(slider.low, slider.high, FINEST)
    gaps = np.abs(np.gradient(spaced))
    values = [
        float(round(value, 0 if slider.whole else -math.floor(math.log10(gap / 2))))
        for value, gap in zip(spaced[1:-1].tolist(), gaps[1:-1], strict=True)
    ]
    values = [slider.low, *values, math.inf if slider.infinite else slider.high]
    marks = [value for value in landmarks if values[0] <= value <= values[-1]]
    apart = [
        value
        for value in values[:: (FINEST - 1) // (count - 1)]
        if slider.whole or all(abs(place(slider, value) - place(slider, mark)) > 0.015 for mark in marks)
    ]
    return sorted({*marks, *apart, values[0], values[-1]})


def place(slider: Slider, value: float) -> float:
    """Where a value lies on the track, from 0 to 1."""
    if slider.high <= slider.low:
        return 0.0
    value = min(max(value, slider.low), slider.high)
    if slider.log:
        return math.log(value / slider.low) / math.log(slider.high / slider.low)
    return (value - slider.low) / (slider.high - slider.low)
