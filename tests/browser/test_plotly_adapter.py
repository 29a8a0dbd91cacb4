"""The quick repaint against Plotly's own drawing, and the plain draw when Plotly's internals change."""

import numpy as np
import pytest

X = np.linspace(0, 1, 12)
PANELS = ("line", "markers", "heatmap")

# Each changes an internal of a drawn plot, through `set(object, key, value)`.
BREAKAGES = {
    "missing": "for (const key of ['_fullLayout', '_fullData', 'calcdata']) set(plot, key, undefined)",
    "axes without methods": "for (const axis of axes) for (const key of ['c2p', 'p2c']) set(axis, key, null)",
    "axes without sizes": "for (const axis of axes) for (const key of ['_length', '_offset']) set(axis, key)",
    "axes that give NaN": "for (const axis of axes) set(axis, 'c2p', () => NaN)",
    "other data on nodes": "for (const node of nodes('.trace, .hm')) set(node, '__data__', {})",
    "other data on ticks": "for (const node of nodes('text')) set(node, '__data__', {})",
    "renamed layers": "for (const node of nodes('.trace, .hm')) set(node.className, 'baseVal', 'other')",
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


def marker_colours(board):
    fills = "nodes => nodes.map((node) => node.style.fill.match(/\\d+/g).map(Number))"
    return np.array(board.panel("markers").locator(".point").evaluate_all(fills))


def test_the_quick_repaint_colours_markers_as_plotly_does(plain):
    board = plain.mount(three_figures).hold_plotly()
    before = marker_colours(board)
    quick = marker_colours(board.type("power", 3).type("top", 10))
    assert plain.page.evaluate("reacts") == 0
    assert np.abs(quick - before).max() > 50
    assert board.panel("markers").locator(".colorbar text").all_text_contents()[-1] == "10"
    assert np.abs(marker_colours(board.catch_up("markers")) - quick).max() <= 2
    assert plain.page.evaluate("reacts") == 1


def test_a_marker_with_no_value_is_left_to_plotly(plain):
    def view(board):
        values = np.where(board.slider("cut", "Cut", 1, 0, 1) < X, np.nan, X)
        marker = {"colorscale": "@sequential", "color": values, "cmin": 0, "cmax": 1}
        show(board, "markers", {"type": "scatter", "mode": "markers", "x": X, "y": X, "marker": marker})

    board = plain.mount(view).hold_plotly()
    before = marker_colours(board)
    assert (marker_colours(board.type("cut", 0.5))[-1] != before[-1]).any()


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
        assert np.abs(board.picture(panel) - wanted[panel]).mean() < 0.2, panel
        assert "10" in board.panel(panel).locator("text").all_text_contents(), panel

    # Gestures may do nothing now, but the fixture allows them no error.
    figure = board.panel("line").locator(".ks-figure")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        figure.press(key)
    for event in ("pointermove", "pointerdown", "pointerup"):
        figure.locator(".ks-plot").dispatch_event(event, {"clientX": 450, "clientY": 350})
    assert not board.settle().root.locator(".ks-notice").count()
