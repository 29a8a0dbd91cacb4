"""The positions of a slider at which a sweep is computed."""

import math

import numpy as np

from kernelscope.board.controls import Slider

SWEEP_FRAMES = 60
SWEEP_SECONDS = 3.0


def sweep_values(slider: Slider) -> list[float]:
    """Values along a slider, in bit-reversed order: wherever the list is cut, it covers the whole range."""
    spaced = (np.geomspace if slider.log else np.linspace)(slider.low, slider.high, SWEEP_FRAMES).tolist()
    gaps = np.abs(np.gradient(spaced)) + 1e-300
    values = []
    for i in sorted(range(SWEEP_FRAMES), key=lambda i: f"{i:08b}"[::-1]):
        decimals = 0 if slider.whole else 1 - math.floor(math.log10(gaps[i]))
        values.append(float(min(max(round(spaced[i], decimals), slider.low), slider.high)))
    return list(dict.fromkeys(values))
