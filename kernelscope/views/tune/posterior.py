"""The posterior along one input: mean, bands, sampled functions and the data."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Size, number
from kernelscope.figures import axis, band, color, figure, line, plain, points, round_up
from kernelscope.models.data import Input
from kernelscope.models.fit import Z95, Fit
from kernelscope.views.shared.standard import SAMPLES, redraw_button
from kernelscope.views.tune import groups
from kernelscope.views.tune.source import ChosenData

_CURVE_POINTS = (240, 1200)
_SAMPLE_POINTS = 600
_CALENDAR = np.array(["0001-01-02", "9999-12-30"], "datetime64[ms]").astype(float)


@dataclass(frozen=True)
class Curve:
    """The plotted inputs `X`: input `along` runs over its range, and the others stay at their medians."""

    source: ChosenData
    along: int
    X: Array
    samples: bool
    seed: int

    @classmethod
    def choose(cls, board: Board, source: ChosenData) -> "Curve":
        data, along = source.original, 0
        if several := len(data.inputs) > 1:
            names = {str(j): scale.name for j, scale in enumerate(data.inputs, start=1)}
            along = int(board.choice("along", "Plot along", names, style="menu")) - 1
        with board.group("Picture", folded=True, order=groups.PICTURE):
            beyond = board.integer("beyond", "Look ahead, per cent", 5 if several else 15, 0, 200) / 100
            samples = board.toggle("samples", "Sampled functions", source.is_sketch)
            seed = redraw_button(board) if samples else 0
        low, high = data.X[:, along].min(), data.X[:, along].max()
        extent = high - low or max(abs(low), 1.0)
        left = 0.1 if source.is_sketch or low == high else 0.02
        X = np.tile(np.median(data.X, axis=0), (np.clip(0 if several else 2 * len(data), *_CURVE_POINTS), 1))
        X[:, along] = np.linspace(low - left * extent, high + max(beyond, 0.02) * extent, len(X))
        return cls(source, along, X, samples, seed)

    @property
    def scale(self) -> Input:
        return self.source.original.inputs[self.along]

    def shown(self, X: Array) -> Array:
        """Positions on the plot's x axis, in the table's own units."""
        values = self.scale.decode(X[:, self.along])
        return (
            np.clip(values * 1000, *_CALENDAR).round().astype("datetime64[ms]") if self.scale.unit else values
        )

    def layout(self) -> dict[str, Any]:
        """The x axis, and a zoom that lasts until the data change."""
        dated = bool(self.scale.unit)
        ends = self.shown(np.vstack([self.X, self.source.problem.data.X]))
        ends = np.array([ends.min(), ends.max()])
        x = axis(
            plain(self.scale.name), type="date" if dated else "linear", zeroline=False, exponentformat="e"
        )
        x["range"] = (ends.astype(str) if dated else ends).tolist()
        return {"x": x, "uirevision": f"{self.source.original.digest.hex()[:12]}{self.along}{x['range']}"}


def posterior_panel(board: Board, fit: Fit, curve: Curve, size: Size) -> None:
    data, single = fit.data, len(fit.data.inputs) == 1
    x = curve.shown(curve.X)
    key = (fit.kernel, fit.problem.key, curve.X.tobytes())
    mean, sd, noisy_sd = board.cached("tune.curve", key, lambda: fit.process.predict(curve.X))
    y = data.y
    if not single:
        y = np.interp(data.X[:, curve.along], curve.X[:, curve.along], mean) + data.y - fit.unseen.mean
    dot = 11 if len(data) <= 40 else 6 if len(data) <= 200 else 3
    hover = "%{x}, %{y:.5~g}<extra></extra>"
    traces = [
        band(x, mean - Z95 * noisy_sd, mean + Z95 * noisy_sd, "95% with noise", "@0/0.13", legendrank=4),
        band(x, mean - Z95 * sd, mean + Z95 * sd, "95% without noise", "@0/0.27", legendrank=3),
        line(x, mean, "mean", width=2.5 if len(data) <= 200 else 1.5, legendrank=2, hovertemplate=hover),
        points(
            curve.shown(data.X),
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
    if curve.samples:
        step = math.ceil(len(x) / _SAMPLE_POINTS)
        drawn = board.cached(
            "tune.samples",
            (key, curve.seed),
            lambda: fit.process.samples(curve.X[::step], SAMPLES, curve.seed),
        )
        for i, sample in enumerate(drawn):
            style: dict[str, Any] = {"showlegend": not i, "legendgroup": "samples", "hoverinfo": "skip"}
            traces.append(line(x[::step], sample, "samples", color(2, 0.75), width=1.2, **style))
    heights = _heights(curve.source, y, mean)
    plot = figure(
        *traces, y=axis(plain(data.target), heights, zeroline=False), legend=size[0] > 6, **curve.layout()
    )
    caption = (
        "Click to add a point, drag to move it, double-click to remove it."
        if single
        else "The other inputs are at their medians; each dot is the curve plus that row's error."
    )
    why = "The Gram matrix was singular to round-off, so this variance was added to its diagonal."
    facts = [Fact("rows", "rows", f"{len(data):,}")]
    if fit.process.jitter:
        facts.append(Fact("jitter", "jitter added", number(fit.process.jitter, 2), "warn", why))
    board.figure(
        "posterior",
        "Prediction",
        plot,
        click=single,
        drag=3 if single else None,
        size=size,
        caption=caption,
        facts=facts,
    )


def _heights(source: ChosenData, y: Array, mean: Array) -> tuple[float, float]:
    """Room for the data and, within reason, the mean; in round steps, so that the axis mostly holds still."""
    low, high = float(source.original.y.min()), float(source.original.y.max())
    extent = high - low or abs(low) or 1.0
    margin = extent * (0.4 if len(y) <= 40 else 0.08)
    near = mean.clip(low - 2 * extent, high + 2 * extent)
    step = round_up(extent / 12)
    bottom, top = min(low - margin, y.min(), near.min()), max(high + margin, y.max(), near.max())
    return step * math.floor(bottom / step), step * math.ceil(top / step)
