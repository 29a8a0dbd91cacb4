"""The three figures that every kernel gets: Gram matrix, spectrum and sampled functions."""

import math
from collections.abc import Sequence

import numpy as np

from kernels import Spectrum
from kernels.core.arrays import Array
from kernelscope.figures.parts import (
    Figure,
    axis,
    band,
    color,
    figure,
    heatmap,
    line,
    plain,
    points,
    steady_range,
)
from kernelscope.formatting import cut_end

_MOST_TICKS = 16
_TICK_LENGTH = 14


def gram_figure(
    gram: Array,
    positions: Array | None = None,
    title: str = "input",
    names: Sequence[str] | None = None,
    ticks: bool = True,
    spaced: bool = False,
) -> Figure:
    """The Gram matrix, first row on top, over the inputs' `positions` (1, 2, … by default).

    `names` show on hover, and if they are few and there is room for `ticks`, along the axes. With `spaced`,
    some of many stand there too.
    """
    at = np.arange(1.0, len(gram) + 1) if positions is None else positions
    half = (at[-1] - at[0]) / (len(at) - 1) / 2 if len(at) > 1 else 0.5
    low, high = float(at[0] - half), float(at[-1] + half)
    trace = heatmap(gram, at, at, hovertemplate="k(%{y:.4~g}, %{x:.4~g}) = %{z:.4~g}<extra></extra>")
    x, y = (axis(title, ends, showgrid=False, zeroline=False) for ends in ((low, high), (high, low)))
    if positions is None:
        x, y = (side | _whole_ticks(len(at)) for side in (x, y))
    if names is not None:
        trace |= {"meta": {"names": [plain(name) for name in names]}}
        trace |= {"hovertemplate": "%{text}<br>k = %{z:.4~g}<extra></extra>"}
        if ticks and (spaced or len(names) <= _MOST_TICKS):
            step = 1 if len(names) <= _MOST_TICKS else 1 + 2 * len(names) // _MOST_TICKS
            x, y = (side | _named_ticks(at[::step], names[::step]) for side in (x, y))
    return figure(trace, x=x, y=y, equal=True, uirevision=f"{title}{len(at)}")


def spectrum_figure(spectrum: Spectrum, pinned: Spectrum | None = None) -> Figure:
    """Eigenvalues on a log axis. Those lost in round-off lie in a grey band; negative ones are marked."""
    series = [("eigenvalue", spectrum)] if pinned is None else [("now", spectrum), ("pinned", pinned)]
    count = max(len(each.values) for _, each in series)
    # The sum, unlike the largest, stays put while a length scale moves, and so then does the axis.
    total = max(np.abs(each.values / count).sum() for _, each in series) or 1.0
    top = 10.0 ** min(max(math.ceil(math.log10(total) + math.log10(count) + 0.3), -280), 308)
    bottom = top * 1e-19
    ends = (0.5 - count / 50, count * 1.02 + 0.5)
    traces = []
    for i, (name, each) in enumerate(series):
        order = np.arange(1, len(each.values) + 1)
        negative = (each.values < -each.floor) & (not each.is_psd)
        sizes = np.where(negative, -each.values, each.values).clip(min=2 * bottom)
        exact = {"customdata": each.values, "hovertemplate": "%{x}: %{customdata:.3~g}<extra></extra>"}
        traces.append(points(order, sizes, name, color(i), size=5 if count > 40 else 8) | exact)
        traces[-1]["showlegend"] = pinned is not None
        if negative.any():
            crosses = points(
                order[negative], sizes[negative], "negative", "@bad", size=9, marker={"symbol": "x"}
            )
            traces.append(crosses | {"hoverinfo": "skip"})
    traces.append(band(ends, bottom, max(spectrum.floor, bottom), "round-off", "@muted/0.25"))
    y = axis("size of eigenvalue", (bottom, top), log=True, dtick=4)
    return figure(
        *traces,
        x=axis("eigenvalue number", ends, zeroline=False) | _whole_ticks(count),
        y=y,
        legend=True,
        uirevision=count,
        margin={"l": 64},
    )


def samples_figure(
    samples: Array,
    positions: Array | None = None,
    title: str = "input",
    names: Sequence[str] | None = None,
    spread: float = 0,
) -> Figure:
    """Sampled functions, one a row. Inputs with `names` are discrete, so their values are marked.

    `spread`, the typical standard deviation, holds the axis still while only the functions' shape changes.
    """
    at = np.arange(1.0, samples.shape[1] + 1) if positions is None else positions
    traces = [line(at, sample, f"sample {i + 1}", color(i)) for i, sample in enumerate(samples)]
    x = axis(title, (float(at[0]), float(at[-1])), zeroline=False)
    if names is not None:
        for trace in traces:
            trace |= {"mode": "lines+markers", "hovertext": [plain(name) for name in names]}
            trace["line"]["width"] = 1
        x = axis(title, zeroline=False) | (_named_ticks(at, names) if len(names) <= _MOST_TICKS else {})
    _, top = steady_range(0.9 * samples, 3 * spread, symmetric=True)
    y = axis("sampled value f", (-1.06 * top, 1.06 * top))
    return figure(*traces, x=x, y=y, uirevision=f"{title}{len(at)}")


def _whole_ticks(count: int) -> dict[str, object]:
    return {"dtick": 1} if count <= 8 else {}


def _named_ticks(at: Array, names: Sequence[str]) -> dict[str, object]:
    return {
        "tickvals": at,
        "ticktext": [plain(cut_end(name, _TICK_LENGTH)) for name in names],
        "automargin": True,
        "title": {"text": ""},
    }
