"""A ring that gains one chord at a time. Its vertices are labelled by degree, so the labels change too."""

from functools import cache

import numpy as np

from kernels import Graph, Kernel
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example
from kernelscope.figures import Figure, axis, figure
from kernelscope.figures.graphs import edge_traces, labelled

SIZE, CHORDS = 10, 16
AXIS = "chords added to the ring"


def example(kernel: Kernel) -> Example:
    """The same inputs for every kernel between graphs."""
    return _ring_gaining_chords()


@cache
def _ring_gaining_chords() -> Example:
    half = np.eye(SIZE, k=1) + np.eye(SIZE, k=SIZE - 1)
    graphs = [Graph(half + half.T)]
    for _ in range(CHORDS):
        half[_next_chord(graphs[-1].adjacency)] = 1
        graphs.append(Graph(half + half.T))
    title = "Inputs: a ring gaining chords, each vertex labelled by its degree"
    return Example(graphs, np.arange(CHORDS + 1.0), AXIS, title, _drawing(graphs))


def _next_chord(weights: Array) -> tuple[int, int]:
    """The longest chord between vertices of low degree, so that the degrees rise together."""
    degrees = weights.sum(axis=1)
    free = np.argwhere(np.triu(weights == 0, 1)).tolist()
    i, j = min(free, key=lambda ends: (degrees[ends].sum(), abs(ends[1] - ends[0] - SIZE / 2)))
    return i, j


def _drawing(graphs: list[Graph]) -> Figure:
    angles = 2 * np.pi * np.arange(SIZE) / SIZE
    circle = 2.6 * np.column_stack([np.sin(angles), np.cos(angles)])
    colors = {label: i for i, label in enumerate(dict.fromkeys(l for graph in graphs for l in graph.labels))}
    traces = []
    for chords in range(0, CHORDS + 1, 4):
        graph, at = graphs[chords], circle + np.array([chords, 4.4 * (chords % 8 > 0)])
        traces += edge_traces(graph.adjacency, at, directed=False)
        traces.append(labelled(at, graph.labels, colors, size=10, hovertext=graph.labels, hoverinfo="text"))
    x = axis(AXIS, showgrid=False, zeroline=False, tickvals=list(range(0, CHORDS + 1, 4)))
    return figure(*traces, x=x, y=axis(visible=False, scaleanchor="x"))
