"""The likelihood over two parameters, as a map to click on, and its two parts along one of them."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Board
from kernelscope.figures import axis, figure, line, plain, points, round_up
from kernelscope.formatting import rounded
from kernelscope.models.fit import Fit
from kernelscope.models.hyperparameters import Hyperparameter
from kernelscope.models.landscape import MAX_ROWS, landscape, window
from kernelscope.views.tune.checks import likelihood_facts, likelihood_panel
from kernelscope.views.tune.posterior import Curve, posterior_panel

_SMALL_ROWS = 100
# Contours at these distances below the peak: close where the plausible settings are, wide further down.
_DEPTHS = np.array([0, 1, 3, 10, 30, 100, 300, 1000])


def panels(board: Board, fit: Fit, curve: Curve, parameters: dict[str, Hyperparameter]) -> None:
    usable = {path: parameter for path, parameter in parameters.items() if not parameter.redundant}
    if len(usable) < 2:
        board.prose(
            "map", "Likelihood map", ["A map needs two parameters. Add a part to the kernel."], size=(6, 12)
        )
        posterior_panel(board, fit, curve, size=(6, 7))
        return likelihood_panel(board, fit, size=(6, 5))
    with board.group("Axes of the map", folded=len(usable) <= 3):
        titles = {path: parameter.name for path, parameter in usable.items()}
        across = usable[board.choice("map_x", "Across", titles, style="menu")]
        del titles[across.path]
        up = usable[board.choice("map_y", "Up", titles, list(titles)[-1], style="menu")]
        zoom = board.slider("zoom", "Zoom in", 1, 1, 300, log=True)
    for event in board.events("map"):
        place = {
            parameter.path: rounded(np.clip(at, *parameter.span), 5)
            for parameter, at in ((across, event.x), (up, event.y))
        }
        board.set("kernel", repr(fit.kernel.replace(place)))
        board.restart()
    count = 33 if len(fit.data) <= _SMALL_ROWS else 19
    axes = {parameter.path: window(parameter, zoom, count) for parameter in (up, across)}
    _map_panel(board, fit, across, up, axes)
    posterior_panel(board, fit, curve, size=(6, 6))
    _slice_panel(board, fit, across, axes[across.path])


def _grid(board: Board, name: str, fit: Fit, axes: dict[str, Array]) -> Array:
    """Kept while only the plotted parameters move."""
    rest = fit.kernel.replace({path: values[0] for path, values in axes.items()})
    key = (rest, fit.problem.key, [(path, values.tobytes()) for path, values in axes.items()])
    slow = len(axes) > 1 and len(fit.data) > _SMALL_ROWS

    def progress(share: float) -> None:
        if slow:
            board.progress(share, "Mapping the likelihood")

    return board.cached(name, key, lambda: landscape(fit.kernel, fit.problem, axes, progress))


def _map_panel(
    board: Board, fit: Fit, across: Hyperparameter, up: Hyperparameter, axes: dict[str, Array]
) -> None:
    x, y = axes[across.path], axes[up.path]
    values = _grid(board, "tune.map", fit, axes)[2]
    values = np.where(np.isfinite(values), values, -1e300)
    peak = np.unravel_index(values.argmax(), values.shape)
    levels = np.arange(len(_DEPTHS))
    height = -np.interp(np.log1p(values[peak] - values), np.log1p(_DEPTHS), levels)
    surface = {
        "type": "contour",
        "name": "closeness to the peak",
        "x": x,
        "y": y,
        "z": height,
        "customdata": values.clip(min=-1e30),
        "colorscale": "@sequential",
        "zmin": -levels[-1],
        "zmax": 0,
        "contours": {"start": -levels[-1] + 1, "end": -1, "size": 1, "coloring": "heatmap"},
        "line": {"width": 0.5, "color": "@paper/0.7"},
        "colorbar": {
            "title": {"text": "log likelihood below the peak", "side": "right"},
            "tickvals": -levels,
            "ticktext": [f"{depth:,}" for depth in _DEPTHS],
        },
        "hovertemplate": "log likelihood %{customdata:.5~g}<extra></extra>",
    }
    rim = {"line": {"color": "@paper", "width": 2}}
    here = [np.clip([parameter.value], values[0], values[-1]) for parameter, values in ((across, x), (up, y))]
    traces = [
        surface,
        points(
            x[[peak[1]]],
            y[[peak[0]]],
            "peak on this map",
            "@ink",
            size=14,
            marker={"symbol": "star", **rim},
            hoverinfo="skip",
        ),
        points(here[0], here[1], "the sliders", "@1", size=14, marker=rim, hoverinfo="skip"),
    ]
    plot = figure(
        *traces, x=_axis(across, x), y=_axis(up, y), legend=True, uirevision=f"{x[[0, -1]]}{y[[0, -1]]}"
    )
    caption = "Click anywhere to move the two sliders there."
    if (~fit.held).sum() > MAX_ROWS:
        caption += f" Mapped on a random {MAX_ROWS} rows."
    board.figure(
        "map", "Likelihood map", plot, click=True, size=(6, 12), caption=caption, facts=likelihood_facts(fit)
    )


def _slice_panel(board: Board, fit: Fit, parameter: Hyperparameter, x: Array) -> None:
    curves = _grid(board, "tune.slice", fit, {parameter.path: x})
    known = np.isfinite(curves).all(axis=0)
    # The data fit plunges without limit, so the axis is set by the complexity and the peak.
    anchors = np.array([0, *curves[1, known], *np.sort(curves[2, known])[-1:]])
    reach = round_up(max(float(np.ptp(anchors)), 5.0) / 3)
    heights = (reach * (np.floor(anchors.min() / reach) - 2), reach * (np.ceil(anchors.max() / reach) + 0.2))
    styles = (("data fit", "@1", 2), ("complexity", "@2", 2), ("log likelihood", "@0", 3))
    floor = heights[0] - 100 * reach
    traces = [
        line(x, y.clip(min=floor), name, colour, width=width)
        for y, (name, colour, width) in zip(curves, styles, strict=True)
    ]
    traces.append(
        line(
            [np.clip(parameter.value, x[0], x[-1])] * 2,
            heights,
            color="@muted",
            width=1,
            dash="dot",
            hoverinfo="skip",
        )
    )
    plot = figure(
        *traces,
        x=_axis(parameter, x),
        y=axis("log probability", heights),
        legend=True,
        uirevision=f"{x[[0, -1]]}",
    )
    caption = "Across the map at the dot: the peak is where the two balance."
    board.figure("slice", "Fit against complexity", plot, size=(6, 6), caption=caption)


def _axis(parameter: Hyperparameter, values: Array) -> dict:
    decades = {"dtick": 1} if parameter.log and values[-1] > 100 * values[0] else {}
    return axis(
        plain(parameter.name),
        (values[0], values[-1]),
        log=parameter.log,
        zeroline=False,
        exponentformat="e",
        **decades,
    )
