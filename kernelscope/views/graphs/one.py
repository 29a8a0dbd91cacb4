"""On one graph: likeness spreading from a vertex, and a sampled function as vertex colours."""

from functools import partial

from kernels import (
    DiffusionKernel,
    LabelDiffusionKernel,
    RegularizedLaplacianKernel,
    VertexEmissionKernel,
)
from kernelscope.board import Board, Fact, number
from kernelscope.board.work import compute
from kernelscope.exhibits.graphs.vertices import gram_and_spectrum, perplexity
from kernelscope.figures.graphs import drawing
from kernelscope.figures.graphs.vertices import distance_figure, likeness_figure, sample_figure
from kernelscope.views.graphs.by_name import choose_by_name
from kernelscope.views.graphs.kernel import choose_kernel, graph_advice
from kernelscope.views.graphs.source import choose_graph, describe
from kernelscope.views.shared.standard import gram_panel, redraw_button, spectrum_panel

_THROUGH_LABELS = (VertexEmissionKernel, LabelDiffusionKernel)
_FAMILIES = (DiffusionKernel, RegularizedLaplacianKernel, *_THROUGH_LABELS)


def show(board: Board) -> None:
    network = choose_graph(board, "graph", "Graph", "communities", (36, 120))
    graph = network.graph
    kernel = choose_kernel(board, "on", _FAMILIES, DiffusionKernel(time=2), graph.vertices)
    normalized = board.toggle("normalize", "Normalise, so that k(i, i) = 1")
    seed = redraw_button(board)
    for event in board.events("spread"):
        board.set("vertex", network.nearest(event.x, event.y) + 1)
    hint = "Or click one in the picture."
    vertex = choose_by_name(board, "vertex", "Start at vertex", network.vertex_names, help=hint)

    gram, spectrum = compute(
        board,
        "graphs.table",
        (network, kernel, normalized),
        f"Comparing {len(graph):,} vertices",
        partial(gram_and_spectrum, kernel, graph, normalized),
    )
    tip = "Over about how many vertices the likeness is spread: the exponential of its entropy."
    reach = Fact("reach", "vertices reached", number(round(perplexity(gram[vertex]), 1)), tip=tip)
    board.figure(
        "spread",
        f"Likeness to vertex {network.vertex_names[vertex]}",
        likeness_figure(network, vertex, gram[vertex]),
        click=True,
        size=(6, 6),
        caption=f"Click any vertex to start there. {describe(network)}.",
        facts=[reach],
    )
    board.figure(
        "samples",
        "A sampled function",
        sample_figure(network, spectrum.samples(1, seed)[0]),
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
            "profile",
            "Likeness by distance",
            distance_figure(network, vertex, gram[vertex]),
            size=(4, 6),
            caption=caption,
        )
    names = (
        network.vertex_names if network.vertex_names != tuple(map(str, range(1, len(graph) + 1))) else None
    )
    gram_panel(board, gram, axis="vertex", names=names, advice=graph_advice(kernel), size=(4, 6))
    spectrum_panel(board, spectrum, size=(4, 6))
