"""A turning subspace: 6 × 3 matrices whose columns turn in three planes, each at its own speed.

S then picks speeds, T picks planes, and order q mixes the speeds q at a time.
"""

from functools import cache

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernelscope.examples import Example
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
    """Each matrix as a clock with one hand a column."""
    degrees = np.arange(0.0, 181, 30)
    matrices, radius = turned(degrees), 14.0
    rim = np.append(radius * np.exp(2j * np.pi * np.linspace(0, 1, 40)), np.nan)
    faces = (degrees[:, None] + rim).ravel()
    traces = [line(faces.real, faces.imag, color="@muted/0.5", width=1, hoverinfo="skip")]
    for j, speed in enumerate(SPEEDS):
        tips = radius / max(LENGTHS) * (matrices[:, 2 * j, j] + 1j * matrices[:, 2 * j + 1, j])
        hands = (degrees[:, None] + tips[:, None] * [0, 1, np.nan]).ravel()
        name = f"column {j + 1}: {speed}θ"
        traces.append(line(hands.real, hands.imag, name, color(j), width=2.5 + j, hoverinfo="skip"))
    x = axis(AXIS, (-16, 196), tickvals=degrees, showgrid=False, zeroline=False)
    return figure(*traces, x=x, y=axis("", (-20, 20), visible=False), legend=True, equal=True)
