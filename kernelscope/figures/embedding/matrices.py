"""The Gram matrix by cluster, and the confusion matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, figure, heatmap, line
from kernelscope.figures.embedding.colouring import category_color, figure_label
from kernelscope.figures.standard import gram_figure
from kernelscope.results import Scores

_MOST_COUNTED = 16


def clustered_gram_figure(
    gram: Array, clusters: Array, title: str, names: Sequence[str] | None, ticks: bool
) -> Figure:
    """A Gram matrix that is sorted by cluster, with a coloured bar along each cluster's block."""
    drawing = gram_figure(gram, None, title, names, ticks)
    cells = drawing["data"][0]
    if gram.min() > 0:  # where everything is somewhat alike, the colours go to the differences
        cells["zmin"] = min(np.floor(10 * gram.min() / cells["zmax"]), 9) * cells["zmax"] / 10
    edge = -0.02 * len(gram)
    for cluster in np.unique(clusters):
        first, last = np.flatnonzero(clusters == cluster)[[0, -1]] + [0.5, 1.5]
        bars = [first, last, np.nan, edge, edge], [edge, edge, np.nan, first, last]
        drawing["data"].append(line(*bars, color=category_color(int(cluster)), width=5, hoverinfo="skip"))
    ends = [2.5 * edge, len(gram) + 0.5]
    for name, span in (("xaxis", ends), ("yaxis", ends[::-1])):
        side = drawing["layout"][name]
        side |= {"range": span, "showticklabels": "tickvals" in side}
    drawing["layout"]["margin"] = {"l": 26, "b": 26}
    return drawing


def numbered_gram_figure(gram: Array, names: Sequence[str]) -> Figure:
    """A Gram matrix small enough to have its values written in."""
    drawing = gram_figure(gram, names=names)
    drawing["data"][0]["texttemplate"] = "%{z:.2~g}"
    return drawing


def confusion_figure(scores: Scores) -> Figure:
    """Each item's label against that of its nearest neighbour."""
    classes = [figure_label(name) for name in scores.classes]
    at = np.arange(len(classes))
    counts = heatmap(scores.confusion, at, at, showscale=False, xgap=1, ygap=1)
    counts |= {"meta": {"names": classes}, "hovertemplate": "%{text}<br>%{z}<extra></extra>"}
    if len(classes) <= _MOST_COUNTED:
        counts["texttemplate"] = "%{z}"
    ticks: dict[str, Any] = {"tickvals": at, "ticktext": classes, "showgrid": False, "zeroline": False}
    x, y = axis("label of its nearest neighbour", **ticks), axis("label", autorange="reversed", **ticks)
    return figure(counts, x=x, y=y, equal=True, uirevision=len(classes))
