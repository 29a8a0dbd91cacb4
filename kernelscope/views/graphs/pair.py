"""Between two graphs: their product graph, whose walks are the walks that they have in common."""

from functools import partial

from kernels import MarginalizedKernel, NStepWalkKernel, RandomWalkKernel
from kernels.core.kernel import normalize
from kernels.graphs.graph import MOST_DENSE
from kernels.graphs.walks import WalkKernel
from kernelscope.board import Board, Fact, Span, Text, number
from kernelscope.board.work import compute
from kernelscope.exhibits.graphs.product_graph import (
    MOST_VERTICES,
    ProductGraph,
    common_walks,
    gram_and_shares,
    product_of,
)
from kernelscope.figures.graphs import drawing
from kernelscope.figures.graphs.walks import lengths_figure, walk_traces
from kernelscope.models.snippets import assigned, snippet
from kernelscope.readers.graphs.network import Network
from kernelscope.views.graphs.kernel import choose_kernel, limit_facts
from kernelscope.views.graphs.source import choose_graph, describe

_FAMILIES = (RandomWalkKernel, NStepWalkKernel, MarginalizedKernel)
_DEFAULT = RandomWalkKernel(weight=0.2, labels="vertices")
_LONGEST = 10


def show(board: Board) -> None:
    first, first_code = choose_graph(board, "first", "First graph", "glycine", (4, 12))
    second, second_code = choose_graph(board, "second", "Second graph", "alanine", (5, 12))
    graphs = [first.graph, second.graph]
    default = _DEFAULT.replace(labels="none") if max(map(len, graphs)) > MOST_DENSE else _DEFAULT
    kernel = choose_kernel(board, "walk", _FAMILIES, default, graphs)
    assert isinstance(kernel, WalkKernel)
    board.offer_python(lambda: snippet(kernel, assigned("X", f"[{first_code()}, {second_code()}]")))
    board.name_kernel(kernel)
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
        trail = walk_traces(network, product.pairs[walk, side] if product else [])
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
            drawing.label_figure(product.network, colors, *walk_traces(product.network, walk), named=True),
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


def _length_panel(board: Board, kernel: WalkKernel, first: Network, second: Network, length: int) -> None:
    graphs = [first.graph, second.graph]
    work = partial(gram_and_shares, kernel, first.graph, second.graph, _LONGEST)
    gram, shares = compute(board, "graphs.sum", (first, second, kernel), "Comparing the two graphs", work)
    facts = [
        Fact("k", "k", number(gram[0, 1])),
        Fact("cosine", "normalised", number(normalize(gram)[0, 1])),
        *limit_facts(kernel, graphs),
    ]
    picture = lengths_figure(shares, length)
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
        return Span(" ".join(product.network.short_labels[i] for i in walk), "strong")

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
