"""The posterior along one input: of the whole kernel, and of each part of a sum."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernels.regression import Prediction
from kernelscope.figures import Figure, axis, band, color, figure, line, plain, points, round_up
from kernelscope.models.curve import Curve
from kernelscope.models.fit import Z95, Fit

DATA_TRACE = 3  # the index of the trace whose markers are the rows


def posterior_figure(
    fit: Fit, curve: Curve, prediction: Prediction, samples: Sequence[Array], legend: bool
) -> Figure:
    """The mean, its bands and the data. `samples` are functions at `curve.sample_inputs`."""
    data, x = fit.data, curve.positions(curve.X)
    mean, sd, noisy_sd = prediction
    y = curve.partial_residuals(fit, mean)
    dot = 11 if len(data) <= 40 else 6 if len(data) <= 200 else 3
    hover = "%{x}, %{y:.5~g}<extra></extra>"
    traces = [
        band(x, mean - Z95 * noisy_sd, mean + Z95 * noisy_sd, "95% with noise", "@0/0.13", legendrank=4),
        band(x, mean - Z95 * sd, mean + Z95 * sd, "95% without noise", "@0/0.27", legendrank=3),
        line(x, mean, "mean", width=2.5 if len(data) <= 200 else 1.5, legendrank=2, hovertemplate=hover),
        points(
            curve.positions(data.X),
            y,
            "data",
            np.where(fit.held, "@1", "@ink").tolist() if fit.held.any() else "@ink",
            size=dot,
            customdata=data.ids,
            legendrank=1,
            hovertemplate=hover,
        ),
    ]
    if fit.held.any():  # the data are one trace, so that all can be dragged; this one is only for the legend
        traces.append(points(x[:1], [np.nan], "held out", "@1", size=max(dot, 6), legendrank=1))
    for i, sample in enumerate(samples):
        style: dict[str, Any] = {"showlegend": not i, "legendgroup": "samples", "hoverinfo": "skip"}
        traces.append(
            line(curve.positions(curve.sample_inputs), sample, "samples", color(2, 0.75), width=1.2, **style)
        )
    up = axis(plain(data.target), _y_range(curve.data.y, y, mean), zeroline=False)
    return figure(*traces, y=up, legend=legend, **_x_layout(fit, curve))


def part_figure(fit: Fit, curve: Curve, mean: Array, sd: Array, index: int) -> Figure:
    """The mean and 95% band of part number `index`."""
    x = curve.positions(curve.X)
    return figure(
        band(x, mean - Z95 * sd, mean + Z95 * sd, color=color(index, 0.2)),
        line(x, mean, color=color(index)),
        y=axis(plain(fit.data.target)),
        **_x_layout(fit, curve),
    )


def noise_figure(fit: Fit, curve: Curve, sd: Array, index: int) -> Figure:
    """The 95% band of a part that is only noise, and each fitted row's leave-one-out error."""
    fitted = ~fit.held
    errors = (fit.data.y - fit.unseen.mean)[fitted]
    size = 7 if len(errors) <= 200 else 4
    return figure(
        band(curve.positions(curve.X), -Z95 * sd, Z95 * sd, color=color(index, 0.15)),
        points(curve.positions(fit.data.X[fitted]), errors, color=color(index), size=size),
        y=axis(plain(fit.data.target)),
        **_x_layout(fit, curve),
    )


def _x_layout(fit: Fit, curve: Curve) -> dict[str, Any]:
    """The x axis, and a zoom that lasts until the data change."""
    dated = bool(curve.scale.unit)
    positions = curve.positions(np.vstack([curve.X, fit.data.X]))
    ends = np.array([positions.min(), positions.max()])
    x = axis(plain(curve.scale.name), type="date" if dated else "linear", zeroline=False, exponentformat="e")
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
