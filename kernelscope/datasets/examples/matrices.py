"""A turning subspace: 6 × 3 matrices whose columns turn in three planes, each at its own speed.

S then picks speeds, T picks planes, and order q mixes the speeds q at a time.
"""

from functools import cache

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example
from kernelscope.figures import Figure, axis, color, figure, line

SPEEDS = (1, 2, 4)
LENGTHS = (1.3, 1.0, 0.8)
AXIS = "turn θ (degrees)"


def turned(degrees: Array) -> Array:
    """One matrix an angle θ. Column j lies in rows 2j and 2j + 1, turned by its speed times θ."""
    matrices = np.zeros((len(degrees), 2 * len(SPEEDS), len(SPEEDS)))
    for j, (speed, length) in enumerate(zip(SPEEDS, LENGTHS, strict=True)):
        angles = speed * np.radians(degrees)
        matrices[:, 2 * j : 2 * j + 2, j] = length * np.column_stack([np.cos(angles), np.sin(angles)])
    return matrices


def example(kernel: Kernel) -> Example:
    """The same inputs for every kernel on matrices."""
    return _turning_subspace()


@cache
def _turning_subspace() -> Example:
    degrees = np.linspace(0, 180, 121)
    return Example(
        turned(degrees), degrees, AXIS, "Inputs: three columns, each turning in its own plane", _clocks()
    )


def _clocks() -> Figure:
    """Each matrix as three dials, one for the plane of each column."""
    degrees = np.arange(0.0, 181, 30)
    matrices, radius = turned(degrees), 12.5
    heights = -2.2 * radius * np.arange(len(SPEEDS))
    rim = np.append(radius * np.exp(2j * np.pi * np.linspace(0, 1, 40)), np.nan)
    traces = []
    for j, height in enumerate(heights):
        centres = degrees[:, None] + 1j * height
        tips = radius / max(LENGTHS) * (matrices[:, 2 * j, j] + 1j * matrices[:, 2 * j + 1, j])
        arrow = [0, 1, 0.7 + 0.2j, 1, 0.7 - 0.2j, np.nan]
        faces, hands = (centres + rim).ravel(), (centres + tips[:, None] * arrow).ravel()
        traces += [
            line(faces.real, faces.imag, color="@muted/0.5", width=1, hoverinfo="skip"),
            line(hands.real, hands.imag, color=color(j), width=2.5, hoverinfo="skip"),
        ]
    names = [f"column {j + 1}<br>rows {2 * j + 1}, {2 * j + 2}" for j in range(len(SPEEDS))]
    bare = {"showgrid": False, "zeroline": False}
    x = axis(AXIS, (-14, 194), tickvals=degrees) | bare
    y = axis("", (heights[-1] - 14, 14), tickvals=heights, ticktext=names, automargin=True) | bare
    return figure(*traces, x=x, y=y, equal=True)
