"""How far a vertex's likeness spreads over its graph."""

import numpy as np
from scipy.sparse.csgraph import shortest_path

from kernels import Graph
from kernels.core.arrays import Array


def perplexity(likeness: Array) -> float:
    """Over about how many vertices the positive values are spread: the exponential of their entropy."""
    shares = likeness[likeness > 0] / likeness[likeness > 0].sum()
    return float(np.exp(-shares @ np.log(shares)))


def hops_from(graph: Graph, vertex: int) -> Array:
    """The fewest edges to each vertex, whatever their direction; ∞ where there is no path."""
    return shortest_path(graph.adjacency > 0, directed=False, unweighted=True, indices=vertex)
