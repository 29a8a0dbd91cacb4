"""Where to draw the vertices of a graph that comes without positions."""

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, shortest_path

from kernels.core.arrays import Array

# Kamada-Kawai gives the clearest pictures, but takes seconds from here up.
_MOST_FOR_KAMADA_KAWAI = 120
_PIVOTS, _SWEEPS = 30, 60


def lay_out(weights: Array | sparse.sparray, most_for_care: int = _MOST_FOR_KAMADA_KAWAI) -> Array:
    """Each component on its own, with edges about one unit long, packed in rows from the largest down."""
    linked = sparse.csr_array(weights + weights.T) > 0
    careful = linked.shape[0] <= most_for_care
    count, component = connected_components(linked)
    members = sorted((np.flatnonzero(component == c) for c in range(count)), key=len, reverse=True)
    parts = [_lay_out_component(linked, inside, careful) for inside in members]
    boxes = np.array([np.ptp(part, axis=0) + 1 for part in parts])
    row_width = max(boxes[:, 0].max(), 1.7 * np.sqrt(boxes.prod(axis=1).sum()))
    positions = np.zeros((linked.shape[0], 2))
    x = y = row_height = 0.0
    for inside, part, (width, height) in zip(members, parts, boxes, strict=True):
        if x + width > row_width:
            x, y, row_height = 0, y + row_height, 0
        positions[inside] = (part - part.min(axis=0) + (x, y)) * (1, -1)
        x, row_height = x + width, max(row_height, height)
    return positions


def fitted(positions: Array) -> Array:
    """Centred, and scaled evenly to reach ±1."""
    centred = positions - (positions.max(axis=0) / 2 + positions.min(axis=0) / 2)
    return centred / (np.abs(centred).max() or 1)


def _lay_out_component(whole: sparse.csr_array, inside: Array, careful: bool) -> Array:
    if (size := len(inside)) <= 2:
        return np.column_stack([np.arange(size), np.zeros(size)])
    linked = whole[inside][:, inside]
    i, j = sparse.triu(linked, 1).nonzero()
    pivots = np.linspace(0, size - 1, min(size, _PIVOTS if careful else 2 * _PIVOTS)).astype(int)
    hops = shortest_path(linked, method="D", unweighted=True, indices=pivots).T
    positions = _pivot_mds(hops) + 0.1 * np.random.default_rng(0).standard_normal((size, 2))
    if careful:
        graph = nx.empty_graph(size)
        graph.add_edges_from(zip(i.tolist(), j.tolist(), strict=True))
        positions = np.array(list(nx.kamada_kawai_layout(graph, pos=dict(enumerate(positions))).values()))
    else:
        positions = _relaxed(positions, np.r_[i, j], np.r_[j, i], pivots, hops)
    positions -= positions.mean(axis=0)
    positions = positions @ np.linalg.svd(positions, full_matrices=False)[2].T  # the long way across
    return positions / np.linalg.norm(positions[i] - positions[j], axis=1).mean()


def _pivot_mds(hops: Array) -> Array:
    """Classical scaling of the distances to a few vertices: a start from which few edges stay crossed."""
    squares = hops**2 - (hops**2).mean(axis=0)
    directions, sizes, _ = np.linalg.svd(squares - squares.mean(axis=1, keepdims=True), full_matrices=False)
    return directions[:, :2] * np.sqrt(sizes[:2] / 2)


def _relaxed(start: Array, i: Array, j: Array, pivots: Array, hops: Array) -> Array:
    """Sparse stress majorisation: each vertex keeps its distance from its neighbours and from the pivots."""
    size, at = len(start), start @ (1, 1j)
    at *= hops.mean() / np.abs(at[:, None] - at[pivots]).mean()
    pull = np.divide(size / len(pivots), hops**2, out=np.zeros_like(hops), where=hops > 0).clip(max=1)
    edges = sparse.csr_array((np.ones(len(i)), (i, np.arange(len(i)))), shape=(size, len(i)))
    total = pull.sum(axis=1) + edges.sum(axis=1)
    for _ in range(_SWEEPS):
        by_pivots = (pull * (at[pivots] + hops * _unit(at[:, None] - at[pivots]))).sum(axis=1)
        at = (by_pivots + edges @ (at[j] + _unit(at[i] - at[j]))) / total
    return np.column_stack([at.real, at.imag])


def _unit(offsets: Array) -> Array:
    return offsets * (1 / (np.abs(offsets) + 1e-12))
