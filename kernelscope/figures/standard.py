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
from kernelscope.figures.values import Values, guide, standing_for
from kernelscope.formatting import cut_end

_MOST_TICKS = 16
_TICK_LENGTH = 14
_DEPTHS = (4, 8, 12, 19)  # decades on the axis of a whole spectrum: few, so that it seldom jumps in a drag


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


def spectrum_figure(spectrum: Spectrum, pinned: Spectrum | None = None, *, tail: bool = True) -> Figure:
    """Eigenvalues on a log axis that fits them. Negative ones are marked.

    Those lost in round-off lie in a grey band. Without `tail`, so do all that are too small to matter, which
    leaves the axis to the gaps among the leading ones.
    """
    series = [("eigenvalue", spectrum)] if pinned is None else [("now", spectrum), ("pinned", pinned)]
    count = max(len(each.values) for _, each in series)
    bottom, level, top = (_whole_axis if tail else _leading_axis)([each for _, each in series])
    lowest = 2 * bottom if tail else math.sqrt(bottom) * math.sqrt(level)
    ends = (0.5 - count / 50, count * 1.02 + 0.5)
    traces = []
    for i, (name, each) in enumerate(series):
        order = np.arange(1, len(each.values) + 1)
        negative = (each.values < -each.floor) & (not each.is_psd)
        sizes = np.where(negative, -each.values, each.values)
        sizes = sizes.clip(min=lowest) if tail else np.where(sizes < level, lowest, sizes)
        exact = {"customdata": each.values, "hovertemplate": "%{x}: %{customdata:.3~g}<extra></extra>"}
        dots = points(order, sizes, name, color(i), size=5 if count > 40 else 8) | exact
        traces.append(standing_for(dots, Values(y=each.values, titles=("", "eigenvalue", ""))))
        traces[-1]["showlegend"] = pinned is not None
        if negative.any():
            crosses = points(
                order[negative], sizes[negative], "negative", "@bad", size=9, marker={"symbol": "x"}
            )
            traces.append(guide(crosses) | {"hoverinfo": "skip"})
    if level > bottom:
        traces.append(guide(band(ends, bottom, level, "round-off" if tail else "negligible", "@muted/0.25")))
    decades = math.log10(top) - math.log10(bottom)
    y = axis("size of eigenvalue", (bottom, top), log=True, dtick=math.ceil(decades / 5))
    return figure(
        *traces,
        x=axis("eigenvalue number", ends, zeroline=False) | _whole_ticks(count),
        y=y,
        legend=True,
        uirevision=count,
        margin={"l": 64},
    )


def _whole_axis(spectra: Sequence[Spectrum]) -> tuple[float, float, float]:
    """The bottom of an axis that holds every eigenvalue, the first spectrum's round-off, and the top."""
    count = max(len(each.values) for each in spectra)
    # The sum, unlike the largest, stays put while a length scale moves, and so then does the axis.
    total = max(np.abs(each.values / count).sum() for each in spectra) or 1.0
    top = _power(math.ceil(math.log10(total) + math.log10(count) + 0.3))
    smallest = min(np.abs(each.values).min() for each in spectra)
    depth = next((depth for depth in _DEPTHS if smallest > 2 * top * 10.0**-depth), _DEPTHS[-1])
    return top * 10.0**-depth, spectra[0].floor, top


def _leading_axis(spectra: Sequence[Spectrum]) -> tuple[float, float, float]:
    """The bottom of an axis for the eigenvalues that matter, the size below which they do not, and the top.

    Those under about a hundredth of the mean add up to about a hundredth of the trace at most.
    """
    sizes = np.abs(np.concatenate([each.values for each in spectra]))
    mean = (sizes / len(sizes)).sum() or 1.0
    top = 1.5 * _power(math.ceil(math.log10(max(sizes.max(), mean)) - 0.1))
    level = _power(round(math.log10(mean)) - 2)
    if negatives := [-each.values[-1] for each in spectra if not each.is_psd]:
        level = min(level, _power(math.floor(math.log10(min(negatives)))))
    if sizes.min() < level:
        return level / (top / level) ** 0.1, level, top
    bottom = _power(math.floor(math.log10(sizes.min()) + 0.1)) / 1.5
    return bottom, bottom, top


def _power(exponent: int) -> float:
    """A power of ten, with room on both sides within floating point."""
    return 10.0 ** min(max(exponent, -280), 308)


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
