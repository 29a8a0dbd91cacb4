"""The example matrices and sets."""

from typing import Any

import numpy as np

from kernelscope.datasets.examples import matrices, sets
from kernelscope.figures import Figure, axis, color, figure, line
from kernelscope.figures.values import Values, saved_as


def dials() -> Figure:
    """Each matrix as three dials, one for the plane of each column."""
    degrees = np.arange(0.0, 181, 30)
    inputs, radius = matrices.turned(degrees), 12.5
    heights = -2.2 * radius * np.arange(len(matrices.SPEEDS))
    rim = np.append(radius * np.exp(2j * np.pi * np.linspace(0, 1, 40)), np.nan)
    traces = []
    for j, height in enumerate(heights):
        centres = degrees[:, None] + 1j * height
        tips = radius / max(matrices.LENGTHS) * (inputs[:, 2 * j, j] + 1j * inputs[:, 2 * j + 1, j])
        arrow = [0, 1, 0.7 + 0.2j, 1, 0.7 - 0.2j, np.nan]
        faces, hands = (centres + rim).ravel(), (centres + tips[:, None] * arrow).ravel()
        traces += [
            line(faces.real, faces.imag, color="@muted/0.5", width=1, hoverinfo="skip"),
            line(hands.real, hands.imag, color=color(j), width=2.5, hoverinfo="skip"),
        ]
    names = [f"column {j + 1}<br>rows {2 * j + 1}, {2 * j + 2}" for j in range(len(matrices.SPEEDS))]
    bare = {"showgrid": False, "zeroline": False}
    x = axis(matrices.AXIS, (-14, 194), tickvals=degrees) | bare
    y = axis("", (heights[-1] - 14, 14), tickvals=heights, ticktext=names, automargin=True) | bare
    titles = ("column", "row", "entry")
    across, down = (np.arange(1, size + 1) for size in inputs.shape[:0:-1])
    values = [
        Values(f"{at:g}°", across, down, X, titles=titles) for at, X in zip(degrees, inputs, strict=True)
    ]
    return saved_as(figure(*traces, x=x, y=y, equal=True), *values)


def strokes() -> Figure:
    """Five of the sets, each at its bend."""
    dotted: dict[str, Any] = {
        "mode": "lines+markers",
        "marker": {"size": 8, "color": "@0"},
        "hoverinfo": "skip",
    }
    shown = {bend: sets.stroke(bend).T for bend in (-300, -150, 0, 150, 300)}
    traces = [line(bend + 36 * x, 36 * y, color="@0/0.3", **dotted) for bend, (x, y) in shown.items()]
    values = [Values(f"bend {bend}", x, y, titles=("x₁", "x₂", "")) for bend, (x, y) in shown.items()]
    x = axis(sets.AXIS, (-350, 350), tickvals=[-300, -150, 0, 150, 300], zeroline=False)
    return saved_as(figure(*traces, x=x, y=axis(range=(-150, 150), visible=False), equal=True), *values)
