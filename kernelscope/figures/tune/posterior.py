"""The posterior along one input: of the whole kernel, and of each part of a sum."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernels.regression import Prediction
from kernelscope.figures import Figure, axis, band, color, figure, line, plain, points, round_up
from kernelscope.figures.parts import Trace, band_values
from kernelscope.figures.values import Values, guide, standing_for
from kernelscope.formatting import cut_end
from kernelscope.models.curve import Curve
from kernelscope.models.fit import Z95, Fit

DATA_TRACE = 3  # the index of the trace whose markers are the rows
BLANK = "(blank)"

_BY_HAND = "@4"
_CROWD = 1_000
_HALF_BOX = 0.35
_HOVER, _LEVEL_HOVER = "%{x}, %{y:.5~g}<extra></extra>", "%{y:.5~g}<extra></extra>"


def posterior_figure(
    fit: Fit, curve: Curve, prediction: Prediction, coming: Array, samples: Sequence[Array], legend: bool
) -> Figure:
    """The mean, its bands and the data.

    `coming` is the mean at `curve.plotted_future`, and `samples` are functions at `curve.sample_inputs`.
    """
    problem, rows = fit.problem, curve.shown_rows(fit.data)
    mean, sd, noisy_sd = prediction
    y = curve.partial_residuals(fit, mean)[rows]
    width = 2.5 if len(rows) <= 200 or curve.scale.levels else 1.5
    traces = [
        _band(curve, *problem.band(mean, noisy_sd), "95% with noise", "@0/0.13", legendrank=4),
        _band(curve, *problem.band(mean, sd), "95% without noise", "@0/0.27", legendrank=3),
        _line(curve, problem.natural(mean), "median" if problem.log else "mean", width=width, legendrank=2),
        *_data_traces(fit, curve, rows, y),
    ]
    if len(rows) > _CROWD:  # the dots would hide it
        traces.append(guide(_line(curve, problem.natural(mean), width=2)))
    if len(coming):
        x = curve.positions(curve.plotted_future)
        size = 8 if len(x) <= 40 else 4
        dots = points(
            x, problem.natural(coming), "forecast", "@3", size=size, hovertemplate=_HOVER, legendrank=2
        )
        traces.append(standing_for(dots, Values(x=_inputs(curve, curve.plotted_future))))
    for i, sample in enumerate(samples):
        style: dict[str, Any] = {
            "showlegend": not i,
            "legendgroup": "samples",
            "hoverinfo": "skip",
            "width": 1.2,
        }
        x = curve.positions(curve.sample_inputs)
        drawn = line(x, problem.natural(sample), "samples", color(2, 0.75), **style)
        traces.append(standing_for(drawn, Values(f"sample {i + 1}", _inputs(curve, curve.sample_inputs))))
    heights = _y_range(curve.data.y, np.append(y, problem.natural(coming)), problem.natural(mean))
    up = axis(plain(fit.data.target), heights, zeroline=False)
    return figure(*traces, y=up, legend=legend, **_x_layout(fit, curve))


def part_figure(fit: Fit, curve: Curve, mean: Array, sd: Array, index: int) -> Figure:
    """The mean and 95% band of part number `index`."""
    return figure(
        _band(curve, mean - Z95 * sd, mean + Z95 * sd, color=color(index, 0.2)),
        _line(curve, mean, color=color(index)),
        y=_part_axis(fit),
        **_x_layout(fit, curve),
    )


def noise_figure(fit: Fit, curve: Curve, sd: Array, index: int) -> Figure:
    """The 95% band of a part that is only noise, and each fitted row's leave-one-out error."""
    training = fit.problem.training
    rows = curve.shown_rows(training)
    errors = (training.y - fit.unseen.mean[~fit.held])[rows]
    X = training.X[rows]
    dots = points(_spread(curve, X), errors, color=color(index), size=7 if len(rows) <= 200 else 4)
    return figure(
        _band(curve, -Z95 * sd, Z95 * sd, color=color(index, 0.15)),
        standing_for(dots, Values("leave-one-out error", _inputs(curve, X))),
        y=_part_axis(fit),
        **_x_layout(fit, curve),
    )


def _data_traces(fit: Fit, curve: Curve, rows: Array, y: Array) -> list[Trace]:
    """The rows are one trace, so that all can be dragged. The traces after it are only for the legend."""
    x, held, by_hand = _spread(curve, fit.data.X[rows]), fit.held[rows], fit.data.by_hand[rows]
    dot = 11 if len(rows) <= 40 else 6 if len(rows) <= 200 else 3
    shade = (
        np.select([held, by_hand], ["@1", _BY_HAND], "@ink").tolist() if (held | by_hand).any() else "@ink"
    )
    marker = {}
    if by_hand.any():
        sizes, symbols = np.where(by_hand, max(dot, 11), dot), np.where(by_hand, "diamond", "circle")
        marker = {"size": sizes.tolist(), "symbol": symbols.tolist(), "opacity": 1, "line": {"width": 0}}
    hover = _LEVEL_HOVER if curve.scale.levels else _HOVER
    style: dict[str, Any] = {"customdata": fit.data.ids[rows], "legendrank": 1, "hovertemplate": hover}
    dots = points(x, y, "data", shade, size=dot, marker=marker, showlegend=shade == "@ink", **style)
    name = "data" if len(fit.data.inputs) == 1 else "partial residual"
    roles = np.select([held, by_hand], ["held out", "by hand"], "").tolist()
    traces = [standing_for(dots, Values(name, _inputs(curve, fit.data.X[rows]), label=roles))]
    if shade != "@ink":
        traces.append(points(x[:1], [np.nan], "data", "@ink", size=max(dot, 6), legendrank=1))
    if held.any():
        traces.append(points(x[:1], [np.nan], "held out", "@1", size=max(dot, 6), legendrank=1))
    if by_hand.any():
        key = {"symbol": "diamond"}
        traces.append(points(x[:1], [np.nan], "by hand", _BY_HAND, size=11, marker=key, legendrank=1))
    return traces


def _band(curve: Curve, low: Array, high: Array, name: str = "", color: str = "", **more: Any) -> Trace:
    """Along a text input, a box for each level."""
    x = curve.positions(curve.X)
    if not curve.scale.levels:
        return band(x, low, high, name, color, **more)
    gap = np.full(len(x), np.nan)
    corners = x[:, None] + _HALF_BOX * np.array([-1, 1, 1, -1, -1, np.nan])
    outline = {"x": corners.ravel(), "y": np.column_stack([low, low, high, high, low, gap]).ravel()}
    boxes = band(x, low, high, name, color, **more) | outline
    return standing_for(boxes, *band_values(_inputs(curve, curve.X), low, high, name))


def _line(curve: Curve, y: Array, name: str = "", color: str = "@0", **more: Any) -> Trace:
    """Along a text input, a bar across each level's box."""
    x, true = curve.positions(curve.X), Values(name or "mean", _inputs(curve, curve.X), y)
    if not curve.scale.levels:
        return standing_for(line(x, y, name, color, hovertemplate=_HOVER, **more), true)
    ends, heights = x[:, None] + _HALF_BOX * np.array([-1, 1, np.nan]), np.outer(y, [1, 1, np.nan])
    return standing_for(
        line(ends.ravel(), heights.ravel(), name, color, hovertemplate=_LEVEL_HOVER, **more), true
    )


def _inputs(curve: Curve, X: Array) -> Array | list[str]:
    """The plotted input as it is saved: for a text input, the names of its levels."""
    if not curve.scale.levels:
        return curve.positions(X)
    return [plain(name) or BLANK for name in curve.scale.cells(X[:, curve.along])]


def _spread(curve: Curve, X: Array) -> Array:
    """Where rows are drawn. Those of one level are spread across its box."""
    x = curve.positions(X)
    return x + 0.8 * _HALF_BOX * np.random.default_rng(0).uniform(-1, 1, len(x)) if curve.scale.levels else x


def _part_axis(fit: Fit) -> dict[str, Any]:
    """Parts add up, so with a log target they are parts of the logarithm."""
    return axis("log of " * fit.problem.log + plain(fit.data.target))


def _x_layout(fit: Fit, curve: Curve) -> dict[str, Any]:
    """The x axis, and a zoom that lasts until the data change."""
    scale, dated = curve.scale, bool(curve.scale.unit)
    x = axis(plain(scale.name), type="date" if dated else "linear", zeroline=False, exponentformat="e")
    if scale.levels:
        names = [plain(cut_end(str(name), 20) or BLANK) for name in scale.cells(curve.X[:, curve.along])]
        x |= {"tickvals": list(range(len(names))), "ticktext": names, "range": [-0.5, len(names) - 0.5]}
        x |= {"showgrid": False, "automargin": True}
    else:
        positions = curve.positions(np.vstack([curve.X, fit.data.X]))
        ends = np.array([positions.min(), positions.max()])
        x["range"] = (ends.astype(str) if dated else ends).tolist()
    return {"x": x, "uirevision": f"{curve.data.digest.hex()[:12]}{curve.along}{x['range']}"}


def _y_range(original: Array, y: Array, mean: Array) -> tuple[float, float]:
    """Room for the data and, within reason, the mean; in round steps, so that the axis mostly holds still."""
    low, high = float(original.min()), float(original.max())
    extent = high - low or abs(low) or 1.0
    margin = extent * (0.4 if len(y) <= 40 else 0.08)
    near = mean.clip(low - 2 * extent, high + 2 * extent)
    step = round_up(extent / 12)
    bottom, top = min(low - margin, y.min(), near.min()), max(high + margin, y.max(), near.max())
    return step * math.floor(bottom / step), step * math.ceil(top / step)
