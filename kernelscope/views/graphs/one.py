"""On one graph: likeness spreading from a vertex, and a sampled function as vertex colours."""

import numpy as np
from scipy.sparse.csgraph import shortest_path

from kernels import (
    DiffusionKernel,
    LabelDiffusionKernel,
    RegularizedLaplacianKernel,
    Spectrum,
    VertexEmissionKernel,
)
from kernels.core.arrays import Array
from kernels.core.kernel import normalize
from kernelscope.board import Board, Fact, number
from kernelscope.figures import Figure, axis, figure, points, steady_range
from kernelscope.figures import graphs as drawing
from kernelscope.readers.graphs.files import GraphFiles
from kernelscope.readers.graphs.network import Network
from kernelscope.views.graphs.kernel import choose_kernel, graph_advice
from kernelscope.views.graphs.source import choose_graph, describe
from kernelscope.views.shared.standard import gram_panel, redraw_button, spectrum_panel

_THROUGH_LABELS = (VertexEmissionKernel, LabelDiffusionKernel)
_FAMILIES = (DiffusionKernel, RegularizedLaplacianKernel, *_THROUGH_LABELS)


def show(board: Board, uploaded: GraphFiles) -> None:
    network = choose_graph(board, uploaded, "graph", "Graph", "communities", (36, 120))
    graph, at = network.graph, network.positions
    kernel = choose_kernel(board, "on", _FAMILIES, DiffusionKernel(time=2), graph.vertices)
    normalized = board.toggle("normalize", "Normalise, so that k(i, i) = 1")
    seed = redraw_button(board)
    for event in board.events("spread"):
        board.set("vertex", network.nearest(event.x, event.y) + 1)
    hint = "Or click one in the picture."
    vertex = board.integer("vertex", "Start at vertex", 1, 1, len(graph), help=hint) - 1

    def solve() -> tuple[Array, Spectrum]:
        gram = normalize(kernel(graph)) if normalized else kernel(graph)
        return gram, Spectrum(gram)

    gram, spectrum = board.cached("graphs.table", (network, kernel, normalized), solve)
    edges = drawing.edge_traces(graph.adjacency, at, graph.directed)
    ring = {"symbol": "circle-open", "line": {"width": 3}}
    chosen = drawing.dots(
        at[[vertex]], color="@1", size=drawing.dot_size(len(at)) + 10, marker=ring, hoverinfo="skip"
    )
    board.figure(
        "spread",
        f"Likeness to vertex {network.vertex_names[vertex]}",
        drawing.canvas(at, *edges, drawing.shaded(network, gram[vertex], "k"), chosen, revision=network.name),
        click=True,
        size=(6, 6),
        caption=f"Click any vertex to start there. {describe(network)}.",
        facts=[_reach(gram[vertex])],
    )
    sample = drawing.shaded(network, spectrum.samples(1, seed)[0], "f", signed=True)
    board.figure(
        "samples",
        "A sampled function",
        drawing.canvas(at, *edges, sample, revision=network.name),
        size=(6, 6),
        caption="A random value at each vertex. Alike vertices get alike colours.",
    )
    if isinstance(kernel, _THROUGH_LABELS):
        picture = drawing.label_figure(network, drawing.label_colors([network]))
        caption = "All that this kernel sees" + ("." if graph.has_labels else ": here, the degrees.")
        board.figure("labels", "The labels", picture, size=(4, 6), caption=caption)
    else:
        caption = "Each dot is a vertex that can be reached."
        board.figure(
            "profile", "Likeness by distance", _profile(network, vertex, gram), size=(4, 6), caption=caption
        )
    names = network.vertex_names if network.vertex_names != tuple(map(str, range(1, len(at) + 1))) else None
    gram_panel(board, gram, axis="vertex", names=names, advice=graph_advice(kernel), size=(4, 6))
    spectrum_panel(board, spectrum, size=(4, 6))


def _reach(likeness: Array) -> Fact:
    shares = likeness[likeness > 0] / likeness[likeness > 0].sum()
    tip = "Over about how many vertices the likeness is spread: the exponential of its entropy."
    return Fact("reach", "vertices reached", number(round(np.exp(-shares @ np.log(shares)), 1)), tip=tip)


def _profile(network: Network, vertex: int, gram: Array) -> Figure:
    hops = shortest_path(network.graph.adjacency > 0, directed=False, unweighted=True, indices=vertex)
    near = np.flatnonzero(np.isfinite(hops))
    names = drawing.descriptions(network)
    dots = points(hops[near], gram[vertex, near], color="@0/0.7", hovertext=[names[i] for i in near])
    far = float(hops[near].max())
    x = axis("edges away from the start", (-0.5, far + 0.5), dtick=1 + int(far) // 8, zeroline=False)
    return figure(dots, x=x, y=axis("likeness k", steady_range(gram[vertex])), uirevision=network.name)
