"""A collection: its graphs embedded and clustered by a kernel between graphs."""

from functools import partial

import numpy as np

import kernels
from kernels import Normalized
from kernelscope.board import Board
from kernelscope.board.work import compute
from kernelscope.datasets.graphs.sets import COLLECTIONS, collection
from kernelscope.figures.graphs.thumbnails import pictured
from kernelscope.models.graphs import affordable_kernel, graph_space
from kernelscope.models.snippets.collections import graphs_snippet
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.reading import Reading
from kernelscope.results.analysis import first_method
from kernelscope.views.graphs.kernel import choose_kernel, graph_advice, limit_facts
from kernelscope.views.graphs.source import graphs_code, networks_of, own_graphs, reading_of
from kernelscope.views.shared.diagnostics import diagnostic
from kernelscope.views.shared.embedding import embedding_page

_FAMILIES = (
    kernels.RandomWalkKernel,
    kernels.NStepWalkKernel,
    kernels.MarginalizedKernel,
    kernels.WeisfeilerLehmanKernel,
    kernels.LabelEmissionKernel,
    kernels.GraphDiffusionKernel,
    kernels.WalkTraceKernel,
    kernels.WalkDeterminantKernel,
    kernels.WalkFredholmKernel,
    kernels.NonlinearWalkKernel,
)
# Past this many graphs a slider no longer feels live, so the page starts with a sample.
_COMFORTABLE = 300


def show(board: Board) -> None:
    name = board.choice("collection", "Graphs", own_graphs(board) | COLLECTIONS, "shapes", style="menu")
    networks = collection(name) if name in COLLECTIONS else _sample(board, networks_of(board, name))
    graphs = [network.graph for network in networks]
    default, why = board.cached("graphs.default", networks, partial(affordable_kernel, graphs))
    kernel = choose_kernel(board, "kernel", _FAMILIES, default, graphs)
    notes = [why] if why and "kernel" not in board.settings else []
    for note in notes:
        board.remark(note)
    normalized = board.toggle("cosine", "Normalise, so that size counts less", True)
    used = Normalized(kernel) if normalized else kernel

    title = f"Comparing {len(graphs):,} graphs"
    compared = compute(board, "graphs.space", (networks, used), title, partial(graph_space, networks, used))
    reading = Reading() if name in COLLECTIONS else reading_of(board, name).copy()
    count = len(networks if name in COLLECTIONS else networks_of(board, name))
    code = graphs_code(board, name)
    board.offer_python(lambda: graphs_snippet(used, code(), len(networks), count))
    board.name_kernel(used)
    if len(networks) < count:
        notes.append(f"A random {len(networks):,} of the {count:,} graphs were compared.")
    for note in notes:
        reading.note(note)
    embedding_page(
        board,
        "graphs",
        board.cached("graphs.items", networks, lambda: pictured(compared, networks).items),
        compared.space,
        compared.settings,
        advice=graph_advice(kernel),
        facts=[diagnostic(board, fact) for fact in limit_facts(kernel, graphs)],
        reading=reading,
        method=first_method("graphs", len(networks)),
    )


def _sample(board: Board, networks: list[Network]) -> tuple[Network, ...]:
    if len(networks) <= _COMFORTABLE:
        return tuple(networks)
    hint = f"A random sample of your {len(networks):,}."
    count = board.integer("compared", "Graphs compared", _COMFORTABLE, 50, len(networks), help=hint)
    return tuple(networks[i] for i in sorted(np.random.default_rng(0).permutation(len(networks))[:count]))
