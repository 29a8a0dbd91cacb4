"""How far a vertex's likeness spreads over its graph."""

import numpy as np
from scipy.sparse.csgraph import shortest_path

from kernels import Graph, Kernel, Spectrum
from kernels.core.arrays import Array
from kernels.core.kernel import normalize


def perplexity(likeness: Array) -> float:
    """Over about how many vertices the positive values are spread: the exponential of their entropy."""
    shares = likeness[likeness > 0] / likeness[likeness > 0].sum()
    return float(np.exp(-shares @ np.log(shares)))


def hops_from(graph: Graph, vertex: int) -> Array:
    """The fewest edges to each vertex, whatever their direction; ∞ where there is no path."""
    return shortest_path(graph.adjacency > 0, directed=False, unweighted=True, indices=vertex)


def gram_and_spectrum(kernel: Kernel, graph: Graph, normalized: bool) -> tuple[Array, Spectrum]:
    """Of a kernel on the vertices of one graph."""
    gram = normalize(kernel(graph)) if normalized else kernel(graph)
    return gram, Spectrum(gram)
