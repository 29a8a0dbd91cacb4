"""On one graph: likeness spreading from a vertex, and a sampled function as vertex colours."""

from functools import partial

import numpy as np

from kernels import (
    DiffusionKernel,
    LabelDiffusionKernel,
    Normalized,
    RegularizedLaplacianKernel,
    Spectrum,
    VertexEmissionKernel,
)
from kernels.graphs.graph import MOST_DENSE
from kernels.graphs.vertices import VertexKernel
from kernelscope.board import Board, Fact, Frame, number
from kernelscope.board.work import compute
from kernelscope.exhibits.graphs.vertices import gram_and_spectrum, neighbourhood, perplexity, sparse_sample
from kernelscope.figures.graphs import drawing
from kernelscope.figures.graphs.vertices import distance_figure, likeness_figure, sample_figure
from kernelscope.models.snippets.collections import vertices_snippet
from kernelscope.readers.graphs.names import are_places, in_name_order
from kernelscope.views.graphs.by_name import choose_by_name
from kernelscope.views.graphs.kernel import choose_kernel, graph_advice
from kernelscope.views.graphs.source import choose_graph, describe
from kernelscope.views.shared.standard import gram_panel, redraw_button, spectrum_panel

_THROUGH_LABELS = (VertexEmissionKernel, LabelDiffusionKernel)
_FAMILIES = (DiffusionKernel, RegularizedLaplacianKernel, *_THROUGH_LABELS)


def show(board: Board) -> None:
    network, code = choose_graph(board, "graph", "Graph", "communities", (36, 120))
    graph = network.graph
    kernel = choose_kernel(board, "on", _FAMILIES, DiffusionKernel(time=2), graph.vertices)
    assert isinstance(kernel, VertexKernel)
    is_large = len(graph) > MOST_DENSE
    normalized = not is_large and board.toggle("normalize", "Normalise, so that k(i, i) = 1")
    seed = redraw_button(board)
    for event in board.events("spread"):
        board.set("vertex", network.nearest(event.x, event.y) + 1)
    hint = "Or click one in the picture."
    vertex = choose_by_name(board, "vertex", "Start at vertex", network.vertex_names, help=hint)

    title, names = f"Comparing {len(graph):,} vertices", network.vertex_names
    frame: Frame = {"size": (4, 6)}
    if is_large:
        around = partial(neighbourhood, kernel, graph, vertex)
        likeness, near, gram = compute(board, "graphs.near", (network, kernel, vertex), title, around)
        draw = partial(sparse_sample, kernel, graph, seed)
        sample = compute(board, "graphs.sample", (network, kernel, seed), title, draw)
        spectrum, names = Spectrum(gram), tuple(names[i] for i in near)
        frame["caption"] = f"Of the {len(near)} vertices nearest to {names[0]}."
    else:
        work = partial(gram_and_spectrum, kernel, graph, normalized)
        gram, spectrum = compute(board, "graphs.table", (network, kernel, normalized), title, work)
        near = np.arange(len(graph))
        likeness, sample = gram[vertex], spectrum.samples(1, seed)[0]
    tip = "Over about how many vertices the likeness is spread: the exponential of its entropy."
    reach = Fact("reach", "vertices reached", number(round(perplexity(likeness), 1)), tip=tip)
    board.figure(
        "spread",
        f"Likeness to vertex {network.vertex_names[vertex]}",
        likeness_figure(network, vertex, likeness),
        click=True,
        size=(6, 6),
        caption=f"Click any vertex to start there. {describe(network)}.",
        facts=[reach],
    )
    board.figure(
        "samples",
        "A sampled function",
        sample_figure(network, sample),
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
            distance_figure(network, vertex, likeness),
            size=(4, 6),
            caption=caption,
        )
    order = in_name_order(names)
    if numbered := are_places([names[i] for i in order]):
        gram, near = gram[order][:, order], near[order]
    used = Normalized(kernel) if normalized else kernel
    board.offer_python(lambda: vertices_snippet(used, code(), near.tolist(), is_large))
    board.name_kernel(used)
    shown = None if numbered else names
    gram_panel(board, gram, axis="vertex", names=shown, spaced=True, advice=graph_advice(kernel), **frame)
    spectrum_panel(board, spectrum, tail=False, proven=True, **frame)
