"""A collection: its graphs embedded and clustered by a kernel between graphs."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

import kernels
from kernels import Normalized, RandomWalkKernel
from kernelscope.board import Board
from kernelscope.board.work import compute
from kernelscope.datasets.graphs.sets import COLLECTIONS, collection
from kernelscope.figures.graphs.thumbnails import Thumbnails
from kernelscope.readers.graphs.network import Network
from kernelscope.results import Items
from kernelscope.results.gram import feature_space
from kernelscope.views.graphs.kernel import choose_kernel, graph_advice, limit_facts
from kernelscope.views.graphs.source import networks_of, own_graphs, reading_of
from kernelscope.views.shared.embedding import embedding_page

_FAMILIES = (
    kernels.RandomWalkKernel,
    kernels.NStepWalkKernel,
    kernels.MarginalizedKernel,
    kernels.LabelEmissionKernel,
    kernels.GraphDiffusionKernel,
    kernels.WalkTraceKernel,
    kernels.WalkDeterminantKernel,
    kernels.WalkFredholmKernel,
    kernels.NonlinearWalkKernel,
)
_DEFAULT = RandomWalkKernel(weight=0.02, labels="vertices")
# Past this many graphs a slider no longer feels live, so the page starts with a sample.
_COMFORTABLE = 300


def show(board: Board) -> None:
    name = board.choice("collection", "Graphs", own_graphs(board) | COLLECTIONS, "shapes", style="menu")
    networks = collection(name) if name in COLLECTIONS else _sample(board, networks_of(board, name))
    graphs = [network.graph for network in networks]
    kernel = choose_kernel(board, "kernel", _FAMILIES, _DEFAULT, graphs)
    normalized = board.toggle("cosine", "Normalise, so that size counts less", True)
    used = Normalized(kernel) if normalized else kernel

    title = f"Comparing {len(graphs):,} graphs"
    space = compute(board, "graphs.space", (networks, used), title, partial(feature_space, used, graphs))
    embedding_page(
        board,
        "graphs",
        board.cached("graphs.items", networks, lambda: _items(networks)),
        space,
        {"kernel": repr(used)},
        advice=graph_advice(kernel),
        facts=limit_facts(kernel, graphs),
        skipped=() if name in COLLECTIONS else reading_of(board, name).skipped,
    )


def _sample(board: Board, networks: list[Network]) -> tuple[Network, ...]:
    if len(networks) <= _COMFORTABLE:
        return tuple(networks)
    hint = f"A random sample of your {len(networks):,}."
    count = board.integer("compared", "Graphs compared", _COMFORTABLE, 50, len(networks), help=hint)
    return tuple(networks[i] for i in sorted(np.random.default_rng(0).permutation(len(networks))[:count]))


def _items(networks: Sequence[Network]) -> Items:
    seen: Counter[str] = Counter()
    names = []
    for network in networks:
        seen[network.name] += 1
        names.append(network.name + (f" ({seen[network.name]})" if seen[network.name] > 1 else ""))
    groups = [network.group for network in networks]
    return Items(names, groups if any(groups) else None, Thumbnails(networks), noun="graph")
