"""A collection: its graphs embedded and clustered by a kernel between graphs."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

import kernels
from kernels import FeatureSpace, Normalized, RandomWalkKernel
from kernelscope.board import Board
from kernelscope.datasets.graphs.sets import COLLECTIONS, collection
from kernelscope.figures import graphs as drawing
from kernelscope.readers.graphs.files import GraphFiles
from kernelscope.readers.graphs.network import Network
from kernelscope.results import Items
from kernelscope.views.graphs.kernel import choose_kernel, graph_advice, limit_facts
from kernelscope.views.graphs.source import UPLOAD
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


def show(board: Board, uploaded: GraphFiles) -> None:
    own = {UPLOAD: f"Your upload ({len(uploaded.networks):,})"} if uploaded.networks else {}
    name = board.choice("collection", "Graphs", own | COLLECTIONS, "shapes", style="menu")
    networks = _sample(board, uploaded.networks) if name == UPLOAD else collection(name)
    graphs = [network.graph for network in networks]
    kernel = choose_kernel(board, "kernel", _FAMILIES, _DEFAULT, graphs)
    normalized = board.toggle("cosine", "Normalise, so that size counts less", True)
    used = Normalized(kernel) if normalized else kernel

    def compare() -> FeatureSpace:
        if len(graphs) > 100:
            board.progress(0.2, f"Comparing {len(graphs):,} graphs")
        return FeatureSpace(used(graphs))

    embedding_page(
        board,
        "graphs",
        board.cached("graphs.items", networks, lambda: _items(networks)),
        board.cached("graphs.space", (networks, used), compare),
        {"kernel": repr(used)},
        advice=graph_advice(kernel),
        facts=limit_facts(kernel, graphs),
        skipped=uploaded.skipped if name == UPLOAD else (),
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
    return Items(names, groups if any(groups) else None, _Thumbnails(networks), noun="graph")


class _Thumbnails(Sequence[str]):
    """Drawn on demand, as a layout costs more than the kernel and few graphs are on show at once."""

    def __init__(self, networks: Sequence[Network]) -> None:
        self._networks, self._colors = networks, drawing.label_colors(networks)

    def __len__(self) -> int:
        return len(self._networks)

    def __getitem__(self, index: Any) -> Any:
        return drawing.thumbnail(self._networks[index], self._colors)
