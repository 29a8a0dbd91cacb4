"""The terms of one minor, and the routes that they stand for."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.exhibits.theorem.matrices import set_names
from kernelscope.figures import Figure, axis, bars, figure, line, points, steady_range
from kernelscope.figures.values import Values, saved_as
from kernelscope.formatting import number


def routes_figure(A: Array, B: Array, zero: float, q: int) -> Figure:
    """Columns of A, rows and columns of B in three layers, joined where an entry is not the zero."""
    m, n = A.shape
    ends, middles = ((np.arange(size) + 0.5) / size for size in (n, m))
    clashes = np.flatnonzero((np.not_equal([A, B], zero).sum(axis=2) > 1).all(axis=0))
    along = 1 / (n + 1)  # this far along their edges, the labels of one side are evenly spaced
    edges, labels = [], []
    for side, X in ((0, A), (2, B)):
        for i, j in np.argwhere(zero != X):
            shade = "@bad" if q > 1 and i == next(iter(clashes), None) else "@muted/0.6"
            edges.append(line([side, 1], [ends[j], middles[i]], color=shade, hoverinfo="skip"))
            place = (1 - along) * np.array([side, ends[j]]) + along * np.array([1, middles[i]])
            labels.append((*place, number(float(X[i, j]))))
    layers = [
        points([x] * len(ys), ys, color=shade, size=26, **_labelled(set_names(len(ys), 1), "@paper"))
        for x, ys, shade in ((0, ends, "@0"), (1, middles, "@ink"), (2, ends, "@1"))
    ]
    if labels:
        xs, ys, texts = zip(*labels, strict=True)
        layers.append(points(xs, ys, color="@paper", size=18, **_labelled(texts, "@ink")))
    ticks = {"tickvals": [0, 1, 2], "ticktext": ["column of A", "row", "column of B"]}
    x = axis("", (-0.35, 2.35), showgrid=False, zeroline=False) | ticks
    drawing = figure(*edges, *layers, x=x, y=axis("", (1, 0), visible=False), margin={"l": 0, "r": 0})
    across, down, titles = range(1, n + 1), range(1, m + 1), ("column", "row", "entry")
    return saved_as(
        drawing,
        *(Values(name, across, down, X.astype(float), titles=titles) for name, X in (("A", A), ("B", B))),
    )


def _labelled(texts: Sequence[str], shade: str) -> dict[str, Any]:
    return {"mode": "markers+text", "text": list(texts), "textfont": {"color": shade}, "hoverinfo": "skip"}


def terms_figure(row_sets: Sequence[str], terms: Array, marked: int) -> Figure:
    """The products of minors that add up to one entry, one bar a set of rows."""
    heights = terms.astype(float)
    shades = ["@2" if i == marked else "@muted" for i in range(len(terms))]
    return figure(
        bars(row_sets, heights, color=shades),
        x=axis("rows", type="category"),
        y=axis("minor of A × minor of B", steady_range(heights)),
    )
