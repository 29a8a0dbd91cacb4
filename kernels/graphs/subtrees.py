"""The Weisfeiler-Lehman subtree kernel (Shervashidze and others, 2011)."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from kernels.core.arrays import Array
from kernels.core.kernel import Kernel
from kernels.core.params import Flag, Integer, Real
from kernels.core.progress import each
from kernels.core.value import declare
from kernels.graphs.graph import Graph, as_graphs


class WeisfeilerLehmanKernel(Kernel[Sequence[Graph], list[Graph]]):
    """k(G, G′) = Σ_{t=0..h} wᵗ ⟨c_t(G), c_t(G′)⟩, where c_t counts the vertices of each colour.

    A vertex's first colour is its label. Its next is its own colour with those of the vertices that its edges
    lead to, so after t rounds it stands for the tree of depth t around it. Edge weights are ignored.

    Parameters
    ----------
    rounds : int, default 3
        h, from 0 to 50.
    weight : float, default 1.0
        w ≥ 0.
    edge_labels : bool, default False
        Whether a neighbour's colour comes with the label of the edge to it.
    power : float, default 1.0
        Each count is raised to it, from 0 to 1. Below 1, the commonest colours drown the rest less.

    Examples
    --------
    >>> from kernels import Graph, WeisfeilerLehmanKernel
    >>> water = Graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]], labels=["H", "O", "H"])
    >>> hydroxyl = Graph([[0, 1], [1, 0]], labels=["H", "O"])
    >>> WeisfeilerLehmanKernel(rounds=1)([water], [hydroxyl])  # 3 pairs share a label, and 2 a neighbour too
    array([[5.]])
    """

    kind = "graphs"
    title = "Weisfeiler-Lehman"
    formula = r"k(G,G') = \sum_{t=0}^{h} w^t\, \langle c_t(G),\, c_t(G')\rangle"
    summary = "Two graphs are alike if many of their vertices have the same surroundings."

    rounds: int = declare(
        Integer("h", "How far around a vertex must match.", least=0, most=50, span=(0, 8), sharpens=1),
        default=3,
    )
    weight: float = declare(
        Real("w", "How much each further round counts.", least=0, span=(0.1, 4), log=True, sharpens=1),
        default=1.0,
    )
    edge_labels: bool = declare(Flag("edges", "Whether edges' labels must match.", quiet=True), default=False)
    power: float = declare(
        Real(
            "p",
            "Lower makes repeats of a colour count less.",
            least=0,
            most=1,
            span=(0, 1),
            quiet=True,
        ),
        default=1.0,
    )

    def prepare(self, X: Sequence[Graph], name: str) -> list[Graph]:
        return as_graphs(X, name)

    def evaluate(self, A: list[Graph], B: list[Graph]) -> Array:
        counts = self._counts(A if B is A else [*A, *B])
        return (counts[: len(A)] @ counts[-len(B) :].T).toarray()

    def evaluate_diagonal(self, A: list[Graph]) -> Array:
        return self._counts(A).power(2).sum(axis=1)

    def _counts(self, graphs: list[Graph]) -> sparse.csr_array:
        """The features, one graph a row. The colours' numbers hold for these graphs alone."""
        edges = sparse.block_diag([graph.sparse_adjacency for graph in graphs], format="csr")
        edges.eliminate_zeros()
        owners = np.repeat(np.arange(len(graphs)), [len(graph) for graph in graphs])
        ends = edges.indptr.tolist()
        bonds = np.zeros(edges.nnz, int)
        if self.edge_labels:
            first = np.searchsorted(owners, owners)
            pairs = zip(*edges.tocoo().coords, strict=True)
            bonds = _numbered(
                [graphs[owners[i]].edge_labels.get((i - first[i], j - first[i])) for i, j in pairs]
            )
        colours, rounds = _numbered([label for graph in graphs for label in graph.labels]), []
        for t in each(range(self.rounds + 1)):
            if t:
                seen = (colours[edges.indices] + len(colours) * bonds).tolist()
                around = (sorted(seen[start:end]) for start, end in pairwise(ends))
                colours = _numbered(
                    [(own, *near) for own, near in zip(colours.tolist(), around, strict=True)]
                )
            counts = sparse.csr_array((np.ones(len(owners)), (owners, colours)))
            counts.data = counts.data**self.power * np.float64(self.weight) ** (t / 2)
            rounds.append(counts)
        return sparse.hstack(rounds, format="csr")


def _numbered(things: list[Hashable]) -> Array:
    """Equal things get equal numbers."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(thing, len(numbers)) for thing in things], dtype=int)
