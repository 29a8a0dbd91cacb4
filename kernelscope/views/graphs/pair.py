"""Between two graphs: their product graph, whose walks are the walks that they have in common."""

import numpy as np

from kernels import MarginalizedKernel, NStepWalkKernel, RandomWalkKernel
from kernels.core.arrays import Array
from kernels.core.kernel import normalize
from kernels.graphs.walks import WalkKernel
from kernelscope.board import Board, Fact, Span, Text, number
from kernelscope.exhibits.product_graph import MOST_VERTICES, ProductGraph, common_walks, product_of
from kernelscope.figures import axis, bars, figure, line, steady_range
from kernelscope.figures import graphs as drawing
from kernelscope.figures.parts import Trace
from kernelscope.readers.graphs.files import GraphFiles
from kernelscope.readers.graphs.network import Network
from kernelscope.views.graphs.kernel import choose_kernel, limit_facts
from kernelscope.views.graphs.source import choose_graph, describe

_FAMILIES = (RandomWalkKernel, NStepWalkKernel, MarginalizedKernel)
_DEFAULT = RandomWalkKernel(weight=0.2, labels="vertices")
_LONGEST = 10


def show(board: Board, uploaded: GraphFiles) -> None:
    first = choose_graph(board, uploaded, "first", "First graph", "glycine", (4, 12))
    second = choose_graph(board, uploaded, "second", "Second graph", "alanine", (5, 12))
    kernel = choose_kernel(board, "walk", _FAMILIES, _DEFAULT, [first.graph, second.graph])
    assert isinstance(kernel, WalkKernel)
    length = board.integer("length", "Walk length shown", 3, 0, _LONGEST)
    product = board.cached(
        "graphs.product", (first, second, kernel.labels), lambda: product_of(first, second, kernel.labels)
    )
    start = _start(board, product)
    count, walks = (0.0, []) if product is None else common_walks(product, length, start)
    shown = _shown(board, len(walks))
    walk = walks[shown] if walks else []

    colors = drawing.label_colors([first, second]) if kernel.labels in ("vertices", "both") else None
    for side, (id, network) in enumerate((("first", first), ("second", second))):
        trail = _trail(network, product.pairs[walk, side] if product else [])
        picture = drawing.label_figure(
            network, colors, *trail, named=True, bonds=kernel.labels in ("edges", "both")
        )
        by_degree = colors and not network.graph.has_labels
        caption = "Each vertex is labelled by its degree." if by_degree else f"{describe(network)}."
        board.figure(id, network.name, picture, size=(3, 6), caption=caption)
    if product is None:
        reason = f"It is drawn when it has 1 to {MOST_VERTICES} vertices. Choose other graphs or labels."
        board.prose("product", "Product graph", [reason], size=(6, 12))
    else:
        board.figure(
            "product",
            "Product graph",
            drawing.label_figure(product.network, colors, *_trail(product.network, walk), named=True),
            click=True,
            size=(6, 7),
            caption="Each vertex is a pair, each edge a step on both graphs. Click one to start there.",
            facts=[Fact("product_vertices", "vertices", number(len(product.pairs)))],
        )
    _length_panel(board, kernel, first, second, length)
    if product is not None:
        _walk_table(board, product, (first, second), walks, shown, count, start)


def _start(board: Board, product: ProductGraph | None) -> int | None:
    """The product vertex that the listed walks start from, if one was clicked. A second click lets go."""
    if product is None:
        return None
    for event in board.events("product"):
        clicked = str(product.network.nearest(event.x, event.y))
        board.set("start", "" if board.get("start") == clicked else clicked)
    return {str(i): i for i in range(len(product.pairs))}.get(board.get("start"))


def _shown(board: Board, count: int) -> int:
    for event in board.events("walks"):
        board.set("shown", event.key)
    return {str(i): i for i in range(count)}.get(board.get("shown", "0"), 0)


def _trail(network: Network, walk: Array | list[int]) -> list[Trace]:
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


def _length_panel(board: Board, kernel: WalkKernel, first: Network, second: Network, length: int) -> None:
    graphs = [first.graph, second.graph]
    gram = kernel(graphs)
    terms = kernel.terms_by_length(first.graph, second.graph, _LONGEST)
    shares = np.r_[terms, max(gram[0, 1] - terms.sum(), 0)] / (gram[0, 1] or 1)
    places = np.arange(_LONGEST + 2)
    trace = bars(places, 100 * shares, color=["@5" if t == length else "@0" for t in places])
    x = axis("length of the walk", tickvals=places, ticktext=[*map(str, places[:-1]), "more"], tickangle=0)
    facts = [
        Fact("k", "k", number(gram[0, 1])),
        Fact("cosine", "normalised", number(normalize(gram)[0, 1])),
        *limit_facts(kernel, graphs),
    ]
    picture = figure(
        trace | {"hovertemplate": "%{y:.3~g}%<extra></extra>"},
        x=x,
        y=axis("share of k (%)", steady_range(100 * shares)),
    )
    caption = "What the common walks of each length add to the kernel."
    board.figure("lengths", "The sum", picture, size=(6, 6), caption=caption, facts=facts)


def _walk_table(
    board: Board,
    product: ProductGraph,
    networks: tuple[Network, Network],
    walks: list[list[int]],
    shown: int,
    count: float,
    start: int | None,
) -> None:
    def route(walk: list[int], side: int) -> str:
        return "→".join(networks[side].vertex_names[i] for i in product.pairs[walk, side])

    def spelling(walk: list[int]) -> Span:
        labels = (str(product.network.graph.labels[i]).removeprefix("degree ") for i in walk)
        return Span(" ".join(labels), "strong")

    rows: list[list[Text]] = [[route(walk, 0), route(walk, 1), spelling(walk)] for walk in walks]
    origin = "" if start is None else f" from {product.network.vertex_names[start]}"
    board.table(
        "walks",
        f"Common walks{origin}",
        ["On the first", "On the second", "Labels" if any(product.network.graph.labels) else ""],
        rows,
        keys=[str(i) for i in range(len(walks))],
        selected=str(shown),
        size=(6, 5),
        caption="Click one to trace it in all three pictures." if walks else "There is none of this length.",
        facts=[Fact("common_walks", "of this length", number(count))],
    )
