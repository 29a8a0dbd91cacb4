"""The walks that two graphs have in common."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, bars, figure, line, steady_range
from kernelscope.figures.graphs import drawing
from kernelscope.figures.parts import Trace
from kernelscope.figures.values import Values, standing_for
from kernelscope.readers.graphs.network import Network


def walk_traces(network: Network, walk: Array | list[int]) -> list[Trace]:
    """A walk as a broad stroke, with a larger dot where it starts."""
    if not len(walk):
        return []
    at = network.positions[walk]
    stroke = line(at[:, 0], at[:, 1], "", "@5/0.45", width=10, hoverinfo="skip")
    return [
        stroke,
        drawing.dots(
            at[:1], color="@5/0.45", size=drawing.dot_size(len(network.graph)) + 14, hoverinfo="skip"
        ),
    ]


def lengths_figure(shares: Array, marked: int) -> Figure:
    """Each walk length's share of the kernel. The last bar stands for all longer walks."""
    lengths = np.arange(len(shares))
    trace = bars(lengths, 100 * shares, color=["@5" if t == marked else "@0" for t in lengths])
    names = [*map(str, lengths[:-1]), "more"]
    return figure(
        standing_for(trace, Values("share", x=names)) | {"hovertemplate": "%{y:.3~g}%<extra></extra>"},
        x=axis("length of the walk", tickvals=lengths, ticktext=names, tickangle=0),
        y=axis("share of k (%)", steady_range(100 * shares)),
    )
