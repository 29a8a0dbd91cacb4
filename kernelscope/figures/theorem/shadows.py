"""Two parallelograms, their shadows on three walls, and the kernel between them."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.exhibits.theorem.shadows import FIRST_MATRIX, kernel_along_tilts
from kernelscope.figures import Figure, axis, color, figure, line, points
from kernelscope.figures.theorem.shapes import parallelogram, solid, space_figure
from kernelscope.figures.values import guide

_REACH = 1.9


def room_figure(B: Array) -> Figure:
    """Both parallelograms in space, with their shadows."""
    traces = []
    for i, (name, X) in enumerate({"A": FIRST_MATRIX, "B": B}.items()):
        traces += [*solid(X, name, i, centred=True), *_shadows(X, i)]
    return space_figure(traces, "xyz", _REACH)


def wall_figure(B: Array, wall: str) -> Figure:
    """The two shadows on a wall, such as "xz"."""
    rows = ["xyz".index(name) for name in wall]
    x, y = (axis(name, (-_REACH, _REACH)) for name in wall)
    first = parallelogram(FIRST_MATRIX[rows], "A", 0, centred=True)
    return figure(first, parallelogram(B[rows], "B", 1, centred=True), x=x, y=y, equal=True)


def tilt_figure(tilt: float, spin: float, shear: float, value: float) -> Figure:
    """The kernels of orders 2 and 1 at every tilt, with the present `value` marked."""
    tilts = np.linspace(0, 180, 61)
    return figure(
        line(tilts, kernel_along_tilts(2, tilts, spin, shear), "q = 2", "@2"),
        line(tilts, kernel_along_tilts(1, tilts, spin, shear), "q = 1", "@muted", dash="dot"),
        points([tilt], [value], "now", "@ink", size=11, showlegend=False),
        x=axis("tilt φ (degrees)", (-6, 186), dtick=45),
        y=axis("k(A, B)", (-17.5, 17.5)),
        legend=True,
    )


def _shadows(columns: Array, index: int) -> list[dict[str, Any]]:
    """The three shadows, on the far walls of the room."""
    traces = []
    for wall in range(3):
        flat = columns * (np.arange(3) != wall)[:, None]
        for trace in solid(flat, "", index, centred=True):
            trace["xyz"[wall]] = trace["xyz"[wall]] - (0.99 - index / 100) * _REACH
            style = (
                {"opacity": 0.12}
                if trace["type"] == "mesh3d"
                else {"opacity": 0.6, "line": {"color": color(index), "width": 2}}
            )
            traces.append(guide(trace) | style | {"showlegend": False, "hoverinfo": "skip"})
    return traces
