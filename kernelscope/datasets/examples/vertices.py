"""The vertices of a chain of four close-knit groups, numbered from left to right."""

from functools import cache

import numpy as np

from kernels import Graph, Kernel
from kernelscope.datasets.examples import Example
from kernelscope.figures import axis, figure
from kernelscope.figures.graphs import edge_traces, labelled

GROUPS, MEMBERS = 4, 8
AXIS = "vertex"


def example(kernel: Kernel) -> Example:
    """The same graph for every kernel on vertices."""
    return _chain_of_groups()


@cache
def _chain_of_groups() -> Example:
    numbers = np.arange(GROUPS * MEMBERS)
    group, place = np.divmod(numbers, MEMBERS)
    gaps = np.abs(numbers[:, None] - numbers)
    # Groups two apart carry the same labels, so only kernels that watch labels find them alike.
    labels = np.where((group % 2 == 0) != (place % 4 == 3), "A", "B")
    graph = Graph((gaps == 1) | ((group[:, None] == group) & (gaps > 0) & (gaps <= 3)), labels)
    heights = np.where(place % 2, 1, -1) * 4 * np.sin(np.pi * place / (MEMBERS - 1)) ** 0.5
    at = np.column_stack([numbers + 1, heights.round(6)])
    hover = [f"vertex {number + 1} · {label}" for number, label in enumerate(graph.labels)]
    drawing = figure(
        *edge_traces(graph.adjacency, at, directed=False),
        labelled(at, graph.labels, {"A": 0, "B": 1}, size=10, hovertext=hover, hoverinfo="text"),
        x=axis(AXIS, showgrid=False, zeroline=False),
        y=axis(visible=False),
    )
    title = "Inputs: the vertices of four groups in a chain, coloured by label"
    return Example(graph.vertices, numbers + 1.0, AXIS, title, drawing)
