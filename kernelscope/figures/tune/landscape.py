"""The likelihood over two parameters, and its two parts along one of them."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, figure, line, plain, points, round_up
from kernelscope.figures.values import Values, saved_as, standing_for
from kernelscope.models.hyperparameters import Hyperparameter

# Contours at these distances below the peak: close where the plausible settings are, wide further down.
_DEPTHS = np.array([0, 1, 3, 10, 30, 100, 300, 1000])


def map_figure(across: Hyperparameter, up: Hyperparameter, x: Array, y: Array, values: Array) -> Figure:
    """Contours of the log likelihood `values`, with the peak and the sliders' place marked."""
    true = Values("map", x, y, values, titles=("", "", "log likelihood"))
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
    drawing = figure(
        *traces, x=_axis(across, x), y=_axis(up, y), legend=True, uirevision=f"{x[[0, -1]]}{y[[0, -1]]}"
    )
    return saved_as(drawing, true)


def slice_figure(parameter: Hyperparameter, x: Array, curves: Array) -> Figure:
    """The data fit, the complexity and the log likelihood, one a row of `curves`."""
    known = np.isfinite(curves).all(axis=0)
    # The data fit plunges without limit, so the axis is set by the complexity and the peak.
    anchors = np.array([0, *curves[1, known], *np.sort(curves[2, known])[-1:]])
    reach = round_up(max(float(np.ptp(anchors)), 5.0) / 3)
    heights = (reach * (np.floor(anchors.min() / reach) - 2), reach * (np.ceil(anchors.max() / reach) + 0.2))
    styles = (("data fit", "@1", 2), ("complexity", "@2", 2), ("log likelihood", "@0", 3))
    floor = heights[0] - 100 * reach
    traces = [
        standing_for(line(x, y.clip(min=floor), name, colour, width=width), Values(y=y))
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
    return figure(
        *traces,
        x=_axis(parameter, x),
        y=axis("log probability", heights),
        legend=True,
        uirevision=f"{x[[0, -1]]}",
    )


def _axis(parameter: Hyperparameter, values: Array) -> dict[str, Any]:
    decades = {"dtick": 1} if parameter.log and values[-1] > 100 * values[0] else {}
    return axis(
        plain(parameter.name),
        (values[0], values[-1]),
        log=parameter.log,
        zeroline=False,
        exponentformat="e",
        **decades,
    )
