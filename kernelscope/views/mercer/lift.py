"""The quadratic kernel lifts two rings into 3-D, where a plane parts them."""

from typing import Any

import numpy as np

from kernels import Polynomial
from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, number
from kernelscope.exhibits.rings import OUTER_RADIUS, Plane, best_plane, lifted, two_rings, web
from kernelscope.figures import Figure, axis, figure, points

_RINGS = ((-1, "inner ring", "@0", "circle"), (1, "outer ring", "@1", "diamond"))
_AXES: dict[float, tuple[str, ...]] = {0: ("x₁", "x₂", "height"), 1: ("x₁²", "√2 x₁x₂", "x₂²")}
_MOVING_AXES = ("x₁ → x₁²", "x₂ → √2 x₁x₂", "0 → x₂²")
_CONE = "Lifted, the sheet rolls up into a cone, and a plane can cut off its tip."


def lift(board: Board) -> None:
    board.heading(
        "Mercer's theorem",
        "No line parts two rings. Among the quadratic kernel's three features, a plane does.",
        r"(x^\top x')^2 = \varphi(x)^\top\varphi(x'),\quad \varphi(x) = (x_1^2,\ \sqrt2\,x_1x_2,\ x_2^2)",
    )
    amount = board.slider("lift", "lift", 1, 0, 1, help="0 leaves the points flat; 1 puts them at φ(x).")
    with board.group("The rings"):
        radius = board.slider("radius", "inner radius", 0.7, 0.1, OUTER_RADIUS)
        scatter = board.slider("scatter", "scatter", 0.07, 0, 0.4)
        shift = board.slider(
            "shift",
            "off centre",
            0,
            0,
            2,
            help="φ gives x and −x the same features, so the origin must be in the middle.",
        )
    flat, sides = two_rings(radius, scatter, shift)
    raised = lifted(flat, amount)
    plane = best_plane(raised, sides)
    right = float(((plane.score(raised) > 0) == (sides > 0)).mean())

    fact = Fact("separated", "on the correct side", f"{right:.0%}", "good" if right == 1 else "warn")
    board.figure(
        "rings",
        "The inputs",
        _inputs(flat, sides, shift, amount, plane),
        size=(5, 8),
        caption="The curve is where the plane cuts the lifted sheet.",
    )
    board.figure(
        "lifted",
        "The features",
        _space(raised, sides, lifted(web(shift), amount), amount, plane),
        size=(7, 12),
        facts=[fact],
        caption=f"{_CONE if amount else 'Not lifted yet: the sheet is flat.'} Drag to turn.",
    )
    full = lifted(flat)
    gap = float(np.abs(full @ full.T - Polynomial(2, offset=0)(flat)).max())
    trick = [
        "Finding the plane takes only dot products of features, and (xᵀx′)² gives those without any lifting.",
        "That is what lets RBF, with infinitely many features, do the same.",
    ]
    fact = Fact(
        "trick_gap", "|φᵀφ′ − k| ≤", number(gap, 2), tip="The largest difference over all pairs of points."
    )
    board.prose("trick", "The kernel trick", trick, size=(5, 4), facts=[fact])


def _inputs(flat: Array, sides: Array, shift: float, amount: float, plane: Plane) -> Figure:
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
        boundary,
        x=axis("x₁", (xs[0], xs[-1])),
        y=axis("x₂", (ys[0], ys[-1])),
        equal=True,
        legend=True,
    )


def _space(raised: Array, sides: Array, sheet: Array, amount: float, plane: Plane) -> Figure:
    low, high = np.floor(2 * raised.min(axis=0) - 0.2) / 2, np.ceil(2 * raised.max(axis=0) + 0.2) / 2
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
    traces.append(mesh | {"line": {"color": "@muted", "width": 1}} | _coordinates(sheet))
    if len(corners := plane.section(low, high)):
        fan = list(range(1, len(corners) - 1))
        triangles = {"i": [0] * len(fan), "j": fan, "k": [j + 1 for j in fan]}
        look = {"color": "@2", "opacity": 0.35, "hoverinfo": "skip", "lighting": {"ambient": 1, "diffuse": 0}}
        traces.append({"type": "mesh3d", "name": "plane"} | _coordinates(corners) | triangles | look)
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


def _coordinates(rows: Array) -> dict[str, Array]:
    return dict(zip("xyz", np.ascontiguousarray(rows.T), strict=True))
