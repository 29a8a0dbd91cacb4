"""A set of points on a stroke that curls up into a ring."""

from functools import cache
from typing import Any

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example
from kernelscope.figures import axis, figure, line

AXIS = "bend (degrees)"
_LENGTH = 4.0


def stroke(degrees: float, count: int = 6) -> Array:
    """Evenly spaced points on an arc of fixed length that turns through an angle, centred on the origin."""
    along, turn = np.linspace(-0.5, 0.5, count), np.radians(degrees)
    chords = _LENGTH * along * np.sinc(along * turn / (2 * np.pi))
    arc = chords[:, None] * np.column_stack([np.cos(along * turn / 2), np.sin(along * turn / 2)])
    return arc - arc.mean(axis=0)


def example(kernel: Kernel) -> Example:
    """The same inputs for every kernel on sets."""
    return _curling()


@cache
def _curling() -> Example:
    bends = np.linspace(-300, 300, 51)
    dotted: dict[str, Any] = {
        "mode": "lines+markers",
        "marker": {"size": 8, "color": "@0"},
        "hoverinfo": "skip",
    }
    traces = [
        line(bend + 36 * x, 36 * y, color="@0/0.3", **dotted)
        for bend in (-300, -150, 0, 150, 300)
        for x, y in [stroke(bend).T]
    ]
    x = axis(AXIS, (-350, 350), tickvals=[-300, -150, 0, 150, 300], zeroline=False)
    drawing = figure(*traces, x=x, y=axis(range=(-150, 150), visible=False), equal=True)
    title = "Inputs: sets of six points, on a stroke that curls up"
    return Example(np.array([stroke(bend) for bend in bends]), bends, AXIS, title, drawing)
