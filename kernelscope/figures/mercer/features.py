"""Eigenfunctions, eigenvalues, and what the first few of them rebuild."""

from typing import Any

import numpy as np

from kernels import MercerExpansion
from kernels.core.arrays import Array
from kernelscope.exhibits.mercer.features import GRID, MOST_FEATURES, random_function
from kernelscope.figures import Figure, axis, diverging, figure, line, points, round_up, steady_range
from kernelscope.figures.standard import gram_figure
from kernelscope.figures.values import Values, guide, standing_for

_AXIS = "input x"
_STACKED = 6


def eigenfunctions_figure(expansion: MercerExpansion, count: int) -> Figure:
    """One curve a row, each at its own scale: the last few kept, and the next to come."""
    last = min(max(count + 1, _STACKED), len(expansion.values))
    shown = range(max(last - _STACKED, 0), last)
    curves = []
    for row, i in enumerate(shown):
        values = expansion.functions[:, i]
        hover: dict[str, Any] = {"customdata": values, "hovertemplate": "%{customdata:.3~g}<extra></extra>"}
        stacked = 0.45 * values / np.abs(values).max() - row
        curve = line(GRID, stacked, f"e{i + 1}", "@0" if i < count else "@muted/0.6", **hover)
        curves.append(standing_for(curve, Values(y=values)))
    ticks: dict[str, Any] = {
        "tickvals": [-row for row in range(len(shown))],
        "ticktext": [f"e<sub>{i + 1}</sub>" for i in shown],
    }
    y = axis("eigenfunction", (0.4 - _STACKED, 0.6), zeroline=False, **ticks)
    return figure(*curves or [guide(line(GRID, 0 * GRID))], x=axis(_AXIS, (-3, 3), zeroline=False), y=y)


def eigenvalues_figure(expansion: MercerExpansion, count: int, tail: bool) -> Figure:
    """On a log axis, with the first `count` in colour. It ends below those, or with `tail` at round-off."""
    values = expansion.values[:MOST_FEATURES]
    order = np.arange(1, len(values) + 1)
    top = 10 ** np.ceil(np.log10(max(values[0], 1e-280)) + 0.3) if len(values) else 1.0
    depth = 14 if tail or (values[:count] < top * 1e-7).any() else 7
    return figure(
        points(order[:count], values[:count], "kept"),
        points(order[count:], values[count:], "left out", "@muted/0.6", size=5),
        x=axis("feature number i", (0, MOST_FEATURES + 1), zeroline=False),
        y=axis(
            "eigenvalue λ", (top * 10.0**-depth, top), log=True, dtick=depth // 5 + 1, exponentformat="power"
        ),
        legend=True,
    )


def function_figure(expansion: MercerExpansion, count: int, seed: int) -> Figure:
    """One random function, and its part in the first `count` features."""
    whole, kept = random_function(expansion, count, seed)
    return figure(
        line(GRID, whole, "all features", "@muted/0.6", width=3),
        line(GRID, kept, f"first {count}"),
        x=axis(_AXIS, (-3, 3), zeroline=False),
        y=axis("sampled value f", steady_range(whole, kept, symmetric=True)),
        legend=True,
    )


def part_of_gram_figure(part: Array, gram: Array) -> Figure:
    """A part of the Gram matrix on the colour scale of the whole, so that what is missing is seen to fade."""
    picture = gram_figure(part, GRID, _AXIS)
    picture["data"][0] |= diverging(round_up(float(np.abs(gram).max())))
    return picture
