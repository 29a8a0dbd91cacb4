"""A kernel on the vertices of one graph."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.exhibits.graphs.vertices import hops_from
from kernelscope.figures import Figure, axis, figure, points, steady_range
from kernelscope.figures.graphs.drawing import canvas, descriptions, dot_size, dots, edge_traces, shaded
from kernelscope.figures.parts import Trace
from kernelscope.readers.graphs.network import Network


def likeness_figure(network: Network, vertex: int, likeness: Array) -> Figure:
    """The graph coloured by likeness to the ringed `vertex`."""
    ring = {"symbol": "circle-open", "line": {"width": 3}}
    size = dot_size(len(likeness)) + 10
    chosen = dots(network.positions[[vertex]], color="@1", size=size, marker=ring, hoverinfo="skip")
    return _over_edges(network, shaded(network, likeness, "k"), chosen)


def sample_figure(network: Network, values: Array) -> Figure:
    """The graph coloured by a sampled function."""
    return _over_edges(network, shaded(network, values, "f", signed=True))


def distance_figure(network: Network, vertex: int, likeness: Array) -> Figure:
    """Likeness to `vertex` against the number of edges from it."""
    hops = hops_from(network.graph, vertex)
    near = np.flatnonzero(np.isfinite(hops))
    names = descriptions(network)
    marks = points(hops[near], likeness[near], color="@0/0.7", hovertext=[names[i] for i in near])
    far = float(hops[near].max())
    x = axis("edges away from the start", (-0.5, far + 0.5), dtick=1 + int(far) // 8, zeroline=False)
    return figure(marks, x=x, y=axis("likeness k", steady_range(likeness)), uirevision=network.name)


def _over_edges(network: Network, *traces: Trace) -> Figure:
    edges = edge_traces(network.graph.sparse_adjacency, network.positions, network.graph.directed)
    return canvas(network.positions, *edges, *traces, revision=network.name)
