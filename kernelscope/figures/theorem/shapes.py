"""Drawings of the segment, parallelogram or parallelepiped that a matrix's columns span."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, color, figure, line, steady_range
from kernelscope.figures.values import Values, standing_for

MEASURES = ("length", "area", "volume")

_SQUARE = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]])


def spanned_figure(a: Array, b: Array, rows: Sequence[int]) -> Figure:
    """What the columns of two square submatrices span, on axes that are the chosen rows."""
    a, b = a.astype(float), b.astype(float)
    titles = [f"row {row + 1}" for row in rows]
    named = list(enumerate(zip("AB", (a, b), strict=True)))
    if len(rows) == 1:
        traces = [
            standing_for(line([0, X[0, 0]], [name] * 2, name, color(i), width=10), Values(x=X[0], y=""))
            for i, (name, X) in named
        ]
        x = axis(titles[0], steady_range(a, b, symmetric=True))
        return figure(*traces, x=x, y=axis("matrix", (1.8, -0.8), type="category"), uirevision=1)
    if len(rows) == 2:
        outlines = np.hstack([outline(a), outline(b)])
        half = 0.55 * (np.ptp(outlines, axis=1).max() or 1)
        centres = (outlines.max(axis=1) + outlines.min(axis=1)) / 2
        x, y = (axis(title, (at - half, at + half)) for title, at in zip(titles, centres, strict=True))
        traces = [parallelogram(X, name, i) for i, (name, X) in named]
        return figure(*traces, x=x, y=y, equal=True, legend=True, uirevision=2)
    return space_figure([trace for i, (name, X) in named for trace in solid(X, name, i)], titles)


def outline(columns: Array, centred: bool = False) -> Array:
    """The closed path round what two columns span, one corner a column."""
    return columns @ (_SQUARE - centred / 2)


def parallelogram(columns: Array, name: str, index: int, centred: bool = False) -> dict[str, Any]:
    """The span of two columns in the plane. A dashed edge marks a negative determinant."""
    x, y = outline(columns, centred)
    dash = "dash" if np.linalg.det(columns) < 0 else "solid"
    shape = line(x, y, name, color(index), dash=dash, fill="toself", fillcolor=color(index, 0.25))
    return standing_for(shape, _column_values(columns))


def _column_values(columns: Array) -> Values:
    """A shape is saved as the columns that span it, wherever it is drawn."""
    x, y, *z = columns
    return Values("", x, y, z[0] if z else None, [f"column {j + 1}" for j in range(len(x))])


def solid(columns: Array, name: str, index: int, centred: bool = False) -> list[dict[str, Any]]:
    """The faces and edges of what two or three columns span in space."""
    count = columns.shape[1]
    corners = (np.array(list(product((0, 1), repeat=count))) - centred / 2) @ columns.T
    bits = [1 << place for place in range(count)]
    edges = [(c, c | bit) for c in range(len(corners)) for bit in bits if not c & bit]
    faces = [(c, end, end | bit) for c, end in edges for bit in bits if not end & bit]
    path = np.concatenate([[corners[start], corners[end], [np.nan] * 3] for start, end in edges])
    mesh = {"type": "mesh3d", "color": color(index), "opacity": 0.3, "flatshading": True, "hoverinfo": "skip"}
    frame = {"type": "scatter3d", "mode": "lines", "line": {"color": color(index), "width": 5}, "name": name}
    return [
        mesh | dict(zip("xyzijk", (*corners.T, *np.array(faces).T.tolist()), strict=True)),
        standing_for(frame, _column_values(columns)) | dict(zip("xyz", path.T, strict=True)),
    ]


def space_figure(traces: list[dict[str, Any]], titles: Sequence[str], reach: float | None = None) -> Figure:
    """Solids on three axes of one scale: ±`reach`, or else just enough to hold them."""
    corners = np.array([np.concatenate([trace[name] for trace in traces]) for name in "xyz"])
    low, high = np.nanmin(corners, axis=1), np.nanmax(corners, axis=1)
    half = reach or 0.51 * float((high - low).max()) or 1.0
    centres = np.zeros(3) if reach else (low + high) / 2
    scene = {
        f"{name}axis": axis(title, (at - half, at + half), nticks=4)
        for name, title, at in zip("xyz", titles, centres, strict=True)
    }
    view = {"aspectmode": "cube", "camera": {"eye": {"x": 2.0, "y": 1.3, "z": 0.85}, "center": {"z": -0.15}}}
    margin = dict.fromkeys("lrb", 0)  # a scene draws its labels inside itself
    layout = {"scene": scene | view, "margin": margin, "showlegend": True, "uirevision": 3}
    return {"data": traces, "layout": layout}
