"""The quick repaint against Plotly's own drawing, and the plain draw when Plotly's internals change."""

import io

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

from kernelscope.exhibits.mercer.rings import best_plane, lifted, sheet_grid, two_rings
from kernelscope.figures import axis, band, bars, figure, heatmap, line, points
from kernelscope.figures.mercer.rings import lifted_figure
from kernelscope.figures.parts import value_labels
from kernelscope.figures.systems.sparkline import sparkline

X = np.linspace(0, 1, 12)
FINE = np.linspace(0, 1, 40)
PANELS = ("line", "markers", "heatmap")

# Each changes an internal of a drawn plot, through `set(object, key, value)`.
BREAKAGES = {
    "missing": "for (const key of ['_fullLayout', '_fullData', 'calcdata']) set(plot, key, undefined)",
    "axes without sizes": "for (const axis of axes) for (const key of ['_length', '_offset']) set(axis, key)",
    "axes without ranges": "for (const axis of axes) set(axis, '_rl', [])",
    "other data on ticks": "for (const node of nodes('[class$=tick]')) set(node, '__data__', {})",
    "renamed layers": "for (const node of nodes('[class*=layer]')) set(node.className, 'baseVal', 'other')",
    "renamed ticks": "for (const node of nodes('[class$=tick]')) set(node.className, 'baseVal', 'other')",
}
# Plotly needs its own internals, so they are put back for each draw and broken again after it.
BREAK = """() => {
    const react = Plotly.react, repairs = new Map();
    function damage(plot) {
        const undo = [], axes = [plot._fullLayout.xaxis, plot._fullLayout.yaxis];
        const nodes = (selector) => plot.querySelectorAll(selector);
        const set = (object, key, value) => {
            const old = object[key];
            undo.push(() => (object[key] = old));
            object[key] = value;
        };
        BREAKAGE;
        repairs.set(plot, undo);
    }
    Plotly.react = (plot, ...rest) => {
        for (const repair of repairs.get(plot).splice(0)) repair();
        return react(plot, ...rest).then(() => damage(plot));
    };
    document.querySelectorAll(".ks-plot").forEach(damage);
}"""


def show(board, id, trace, top=1.0, **options):
    layout = {"xaxis": {"range": [-0.05, 1.05]}, "yaxis": {"range": [-0.05 * top, 1.05 * top]}}
    layout["margin"] = {"r": 90}  # or Plotly fits it to the colour bar's labels, which a repaint does not
    board.figure(id, id, {"data": [trace], "layout": layout}, size=(4, 8), **options)


def three_figures(board):
    """One figure for each kind of quick repaint. `top` stretches their y axis or colour bar."""
    power = board.slider("power", "Power", 1, 0.1, 5)
    top = board.slider("top", "Top", 1, 1, 100)
    values = top * X**power
    show(board, "line", {"type": "scatter", "mode": "lines+markers", "x": X, "y": values}, top, click=True)
    scale = {"colorscale": "@sequential", "showscale": True}
    marker = scale | {"color": values, "cmin": 0, "cmax": top, "size": 30}
    show(board, "markers", {"type": "scatter", "mode": "markers", "x": X, "y": X, "marker": marker})
    cells = {"x": X, "y": X, "z": np.outer(values, 1 - X / 2), "zmin": 0, "zmax": top}
    show(board, "heatmap", {"type": "heatmap"} | scale | cells)


def moving_figures(t):
    """Figures of every kind that a repaint follows, as `t` goes from 0 to 1."""
    unit = {"x": axis("x", (-0.1, 1.1)), "y": axis("y", (-0.1, 1.1))}
    curve, some = X ** (1 + 3 * t), X[: 4 + int(6 * t)]
    hill = np.exp(-8 * (np.subtract.outer(X, X) - 0.5 * t) ** 2) * X
    shapes = ["circle", "square", "diamond-open", "triangle-up", "x", "line-ns-open"] * 2
    scale = {"colorscale": "@diverging", "cmin": -1 - t, "cmax": 1 + t, "showscale": True}
    stem = {"type": "percent", "symmetric": False, "value": 0, "valueminus": 100, "width": 0}
    words = {"mode": "markers+text", "text": [f"a &lt; {t}", "b"], "textfont": {"size": 20}}
    level = {"start": 0.3, "end": 0.7, "size": 0.3, "coloring": "none"}
    rings = {
        "type": "contour",
        "x": FINE,
        "y": FINE,
        "autocontour": False,
        "contours": level,
        "showscale": False,
    }
    rings |= {"z": 3 * np.hypot.outer(FINE - 0.8 * t, FINE - 0.5) ** 2, "line": {"color": "@2", "width": 3}}
    tile = {"xref": "x", "yref": "y", "xanchor": "center", "yanchor": "middle", "sizing": "fill"}
    tile |= {"source": sparkline(curve[:, None]), "x": 0.4 + 0.2 * t, "y": 0.5, "sizex": 0.8, "sizey": 0.9}
    heights = [1 + t, 0.5 - 1.5 * t]
    return {
        "lines": figure(
            band(X, curve / 2, curve),
            line(X, np.where(np.isclose(X, X[5]), np.nan, 1 - curve), dash="dash"),
            line(X[::3], curve[::3] / 3, line={"shape": "spline"}, fill="tozeroy"),
            **unit,
        ),
        "symbols": figure(points(X, curve, size=16, marker={"symbol": shapes}), **unit),
        "stems": figure(points(some, some, "more", error_y=stem), legend=True, **unit),
        "colours": figure(points(X, X, color=X - 1.5 * t, size=20, marker=scale), margin={"r": 90}, **unit),
        "words": figure(
            points(
                [0.2, 0.8], [0.4 + 0.3 * t, 0.6 - 0.3 * t], textposition=["top right", "bottom left"], **words
            ),
            **unit,
        ),
        "bars": figure(bars(["a", "b"], heights) | value_labels(heights), y=axis("y", (-2, 3))),
        "cells": figure(heatmap(hill[::3, ::4], top=1, xgap=2, ygap=2, showscale=False)),
        "smooth": figure(heatmap(hill, X, X, top=1, zsmooth="best", showscale=False), **unit),
        "contour": figure(rings, **unit),
        "images": figure(points([0], [0]), images=[tile], equal=True, **unit),
        "log": figure(
            line(X, 100**curve), x=unit["x"], y=axis("y", (1e-2 ** (1 + t), 1e3), log=True, dtick=1 + t)
        ),
        "ranges": figure(
            line(X, curve), x=axis("x", (-t, 1 + t)), y=axis("y", (-0.1 - 2 * t, 1.1 + 3.6 * t))
        ),
    }


def moving_view(board):
    for id, each in moving_figures(board.slider("t", "t", 0, 0, 1)).items():
        board.figure(id, id, each, size=(3, 4))


def pictures(board):
    """Each panel's pixels, cut from one screenshot."""
    screen = np.asarray(Image.open(io.BytesIO(board.page.screenshot())).convert("RGB"), dtype=float)
    script = "(all) => all.map((node) => [node.dataset.panel, node.getBoundingClientRect().toJSON()])"
    return {
        panel: screen[int(box["top"]) : int(box["bottom"]), int(box["left"]) : int(box["right"])]
        for panel, box in board.root.locator(".ks-panel").evaluate_all(script)
    }


def unlike(first, second):
    """How many pixels of either picture have no like colour within a pixel of their place in the other."""

    def strays(a, b):
        low, high = (extreme(b, size=(3, 3, 1)) for extreme in (minimum_filter, maximum_filter))
        return np.count_nonzero((np.maximum(low - a, a - high) > 40).any(axis=2))

    return strays(first, second) + strays(second, first)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_quick_repaint_shows_what_plotly_then_draws(plain, theme):
    plain.page.evaluate("document.querySelector('article').remove()")
    board = plain.mount(moving_view, theme=theme, style="--ks-height: 740px").hold_plotly()
    before = pictures(board)
    quick = pictures(board.type("t", 1))
    assert plain.page.evaluate("reacts") == 0
    board.root.locator(".ks-figure").evaluate_all(
        "all => all.map((f) => f.dispatchEvent(new Event('pointerenter')))"
    )
    assert not board.root.locator(".ks-repaint, .ks-ticks, .ks-outdated").count()
    for panel, drawn in pictures(board.settle()).items():
        assert unlike(quick[panel], drawn) < unlike(before[panel], drawn) / 10, panel


def test_moved_ranges_get_the_ticks_that_plotly_would_choose(plain):
    def view(board):
        three_figures(board)
        cells, hidden = heatmap(float(board.link.get("top", 1)) * np.eye(2)), axis(visible=False)
        margin = {"t": 0, "b": 0, "r": 90}  # so that the labels at the colour bar's ends have no room
        board.figure("tight", "Tight", figure(cells, x=hidden, y=hidden, margin=margin), size=(4, 4))

    board, panels = plain.mount(view).hold_plotly(), (*PANELS, "tight")
    for top in (1.7, 8, 45):
        draws = plain.page.evaluate("reacts")
        board.type("top", top)
        assert plain.page.evaluate("reacts") == draws
        quick = {panel: sorted(board.labels(panel)) for panel in panels}
        assert quick == {panel: sorted(board.catch_up(panel).labels(panel)) for panel in panels}


def test_a_scene_is_repainted_where_plotly_draws_it(plain):
    def view(board):
        board.figure(
            "lifted", "Lifted", lifted_rings(board.slider("radius", "Radius", 0.5, 0.1, 1.5)), size=(8, 12)
        )

    def lifted_rings(radius):
        flat, sides = two_rings(radius, 0.07, 0)
        return lifted_figure(lifted(flat), sides, lifted(sheet_grid(0)), 1, best_plane(lifted(flat), sides))

    board = plain.mount(view).hold_plotly()
    before = board.picture("lifted")
    quick = board.type("radius", 1.1).picture("lifted")
    assert plain.page.evaluate("reacts") == 0
    drawn = board.catch_up("lifted").settle().picture("lifted")
    assert unlike(quick, drawn) < unlike(before, drawn) / 4


def test_what_a_repaint_cannot_paint_is_left_to_plotly(plain):
    def view(board):
        t = board.slider("t", "t", 1, 0, 1)
        scale = {"colorscale": "@sequential", "cmin": 0, "cmax": 1}
        changes = {
            "no_value": {"marker": scale | {"color": np.where(t < X, np.nan, X)}},
            "unknown_symbol": {"y": t * X, "marker": {"symbol": "star"}},
            "unknown_attribute": {"y": t * X, "opacity": 0.5},
            "tags": {"y": t * X, "mode": "text", "text": ["<b>bold</b>"]},
            "new_name": {"name": f"at {t}"},
        }
        for id, change in changes.items():
            board.figure(id, id, figure(points(X, X) | change, y=axis("y", (0, 1))), size=(4, 6))

    board = plain.mount(view).hold_plotly().type("t", 0.5)
    assert plain.page.evaluate("reacts") == 5
    assert not board.root.locator(".ks-repaint").count()


def test_a_figure_out_of_view_is_drawn_when_it_comes_back(plain):
    def view(board):
        top = board.slider("top", "Top", 1, 1, 100)
        board.prose("filler", "Filler", ["Text."], size=(12, 24))
        show(board, "line", line(X, top * X), top)

    board = plain.mount(view).hold_plotly().type("top", 50)
    assert plain.page.evaluate("reacts") == board.root.locator(".ks-repaint").count() == 0
    board.panel("line").scroll_into_view_if_needed()
    board.panel("line").get_by_text("50", exact=True).wait_for()


@pytest.mark.parametrize("fixed", [{}, {"zmin": 0}, {"zmax": 100}], ids=["neither end", "low", "high"])
def test_a_heatmap_with_no_fixed_colour_range_is_left_to_plotly(plain, fixed):
    def view(board):
        z = board.slider("top", "Top", 1, 1, 100) * np.outer(X, X)
        show(board, "heatmap", {"type": "heatmap", "x": X, "y": X, "z": z} | fixed)

    board = plain.mount(view).hold_plotly().type("top", 50)
    assert plain.page.evaluate("reacts") == 1
    assert "50" in board.panel("heatmap").locator(".colorbar text").all_text_contents()


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_figures_follow_their_sliders_when_plotlys_internals_change(plain, breakage):
    board = plain.mount(three_figures).hold_plotly()
    board.type("power", 3).type("top", 10)
    wanted = {panel: board.catch_up(panel).picture(panel) for panel in PANELS}
    board.type("power", 1).type("top", 1)
    for panel in PANELS:
        assert np.abs(board.catch_up(panel).picture(panel) - wanted[panel]).mean() > 0.3, panel

    draws = plain.page.evaluate("reacts")
    plain.page.evaluate(BREAK.replace("BREAKAGE", BREAKAGES[breakage]))
    board.type("power", 3).type("top", 10)
    assert plain.page.evaluate("reacts") > draws
    for panel in PANELS:
        assert np.abs(board.picture(panel) - wanted[panel]).mean() < 0.25, panel
        assert "10" in board.labels(panel), panel

    # Gestures may do nothing now, but the fixture allows them no error.
    figure = board.panel("line").locator(".ks-figure")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        figure.press(key)
    for event in ("pointermove", "pointerdown", "pointerup"):
        figure.locator(".ks-plot").dispatch_event(event, {"clientX": 450, "clientY": 350})
    assert not board.settle().root.locator(".ks-notice").count()
