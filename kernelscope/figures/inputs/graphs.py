"""The example graphs, and the graph whose vertices are examples."""

import numpy as np

from kernels import Graph
from kernelscope.datasets.examples import graphs, vertices
from kernelscope.figures import Figure, axis, figure
from kernelscope.figures.graphs.drawing import drawn_edges, edge_traces, labelled
from kernelscope.figures.values import Values, saved_as


def rings_with_chords() -> Figure:
    """Every fourth graph, coloured by degree."""
    rings = graphs.ring_gaining_chords().inputs
    angles = 2 * np.pi * np.arange(graphs.SIZE) / graphs.SIZE
    circle = 2.6 * np.column_stack([np.sin(angles), np.cos(angles)])
    colors = {label: i for i, label in enumerate(dict.fromkeys(l for graph in rings for l in graph.labels))}
    traces, values = [], []
    for chords in range(0, graphs.CHORDS + 1, 4):
        graph, at = rings[chords], circle + np.array([chords, 4.4 * (chords % 8 > 0)])
        traces += edge_traces(graph.adjacency, at, directed=False)
        traces.append(labelled(at, graph.labels, colors, size=10, hovertext=graph.labels, hoverinfo="text"))
        values.append(_edges(f"{chords} chords", graph))
    x = axis(graphs.AXIS, showgrid=False, zeroline=False, tickvals=list(range(0, graphs.CHORDS + 1, 4)))
    return saved_as(figure(*traces, x=x, y=axis(visible=False, scaleanchor="x")), *values)


def chain_of_groups() -> Figure:
    """Each vertex above or below its number, coloured by label."""
    graph = vertices.chain()
    numbers = np.arange(len(graph))
    place = numbers % vertices.MEMBERS
    heights = np.where(place % 2, 1, -1) * 4 * np.sin(np.pi * place / (vertices.MEMBERS - 1)) ** 0.5
    at = np.column_stack([numbers + 1, heights.round(6)])
    hover = [f"vertex {number + 1} · {label}" for number, label in enumerate(graph.labels)]
    drawing = figure(
        *edge_traces(graph.adjacency, at, directed=False),
        labelled(at, graph.labels, {"A": 0, "B": 1}, size=10, hovertext=hover, hoverinfo="text"),
        x=axis(vertices.AXIS, showgrid=False, zeroline=False),
        y=axis(visible=False),
    )
    return saved_as(drawing, _edges("edge", graph))


def _edges(name: str, graph: Graph) -> Values:
    """The places of the vertices mean nothing, so a graph is saved as its edges."""
    tails, heads, weights = drawn_edges(graph.adjacency, directed=False)
    return Values(name, tails + 1, heads + 1, weights, titles=("from vertex", "to vertex", "weight"))
