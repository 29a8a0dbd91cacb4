"""Two rings in the plane, and among the features of the quadratic kernel."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.exhibits.mercer.rings import Plane, lifted
from kernelscope.figures import Figure, axis, figure, points
from kernelscope.figures.values import Values, guide, standing_for

_RINGS = ((-1, "inner ring", "@0", "circle"), (1, "outer ring", "@1", "diamond"))
_AXES: dict[float, tuple[str, ...]] = {0: ("x₁", "x₂", "height"), 1: ("x₁²", "√2 x₁x₂", "x₂²")}
_MOVING_AXES = ("x₁ → x₁²", "x₂ → √2 x₁x₂", "0 → x₂²")


def rings_figure(flat: Array, sides: Array, shift: float, amount: float, plane: Plane) -> Figure:
    """The points, with the curve where the plane cuts the lifted sheet."""
    ys = np.linspace(-2.4, 2.4, 81)
    xs = ys + shift
    scores = plane.score(lifted(np.stack(np.meshgrid(xs, ys), axis=-1), amount))
    boundary = {
        "type": "contour",
        "x": xs,
        "y": ys,
        "z": scores,
        "name": "boundary",
        "hoverinfo": "skip",
        "showscale": False,
        "contours": {"start": 0, "end": 0, "size": 1, "coloring": "none"},
        "autocontour": False,
        "line": {"color": "@2", "width": 3},
    }
    rings = [
        points(flat[sides == side, 0], flat[sides == side, 1], name, hue, marker={"symbol": symbol})
        for side, name, hue, symbol in _RINGS
    ]
    return figure(
        *rings,
        standing_for(boundary, Values("score")),
        x=axis("x₁", (xs[0], xs[-1])),
        y=axis("x₂", (ys[0], ys[-1])),
        equal=True,
        legend=True,
    )


def lifted_figure(raised: Array, sides: Array, sheet: Array, amount: float, plane: Plane) -> Figure:
    """The lifted points on their sheet, and the separating plane."""
    low, high = _box(raised, amount)
    traces: list[dict[str, Any]] = [
        {
            "type": "scatter3d",
            "mode": "markers",
            "name": name,
            "marker": {"color": hue, "size": 3.5, "symbol": symbol},
        }
        | _coordinates(raised[sides == side])
        for side, name, hue, symbol in _RINGS
    ]
    mesh = {"type": "scatter3d", "mode": "lines", "name": "sheet", "hoverinfo": "skip"}
    traces.append(guide(mesh) | {"line": {"color": "@muted", "width": 1}} | _coordinates(sheet))
    if len(corners := plane.section(low, high)):
        fan = list(range(1, len(corners) - 1))
        triangles = {"i": [0] * len(fan), "j": fan, "k": [j + 1 for j in fan]}
        look = {"color": "@2", "opacity": 0.35, "hoverinfo": "skip", "lighting": {"ambient": 1, "diffuse": 0}}
        traces.append(guide({"type": "mesh3d", "name": "plane"}) | _coordinates(corners) | triangles | look)
    titles = _AXES.get(amount, _MOVING_AXES)
    scene: dict[str, Any] = {
        f"{name}axis": axis(title, (a, b), nticks=5, tickangle=0, gridcolor="@grid", zeroline=False)
        for name, title, a, b in zip("xyz", titles, low, high, strict=True)
    }
    scene |= {
        "aspectmode": "cube",
        "camera": {"eye": {"x": -0.68, "y": -1.9, "z": 0.72}, "center": {"x": 0, "y": 0, "z": -0.12}},
    }
    return {
        "data": traces,
        "layout": {
            "scene": scene,
            "showlegend": False,
            "margin": dict.fromkeys("lrtb", 0),
            "uirevision": "lift",
        },
    }


def _box(raised: Array, amount: float) -> tuple[Array, Array]:
    """The corners of the axes. Each end doubles until it holds the points, so it seldom moves in a drag."""
    least = np.array([[-0.5 if amount == 1 else -2, -2, -0.5], [3, 2, 3]])
    needed = np.array([raised.min(axis=0), raised.max(axis=0)]) / least
    low, high = least * 2 ** np.ceil(np.log2(needed.clip(min=1)))
    return low, high


def _coordinates(rows: Array) -> dict[str, Array]:
    return dict(zip("xyz", np.ascontiguousarray(rows.T), strict=True))
