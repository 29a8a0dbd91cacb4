"""Where to draw the vertices of a graph that comes without positions."""

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import connected_components, shortest_path

from kernels.core.arrays import Array

# Kamada-Kawai gives the clearest pictures, but takes seconds from here up.
_CAREFUL_VERTICES = 120
_PIVOTS = 30


def lay_out(weights: Array) -> Array:
    """Each component on its own, with edges about one unit long, packed in rows from the largest down."""
    linked = (weights + weights.T) > 0
    count, component = connected_components(linked)
    members = sorted((np.flatnonzero(component == c) for c in range(count)), key=len, reverse=True)
    parts = [_connected(linked[np.ix_(inside, inside)]) for inside in members]
    boxes = np.array([np.ptp(part, axis=0) + 1 for part in parts])
    row_width = max(boxes[:, 0].max(), 1.7 * np.sqrt(boxes.prod(axis=1).sum()))
    positions = np.zeros((len(weights), 2))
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


def _connected(linked: Array) -> Array:
    size = len(linked)
    if size <= 2:
        return np.column_stack([np.arange(size), np.zeros(size)])
    graph = nx.from_numpy_array(linked & ~np.eye(size, dtype=bool), edge_attr=None)
    start = _rough(linked) + 0.1 * np.random.default_rng(0).standard_normal((size, 2))
    if size <= _CAREFUL_VERTICES:
        found = nx.kamada_kawai_layout(graph, pos=dict(enumerate(start)))
    else:
        found = nx.spring_layout(graph, pos=dict(enumerate(fitted(start))), iterations=30, seed=0)
    positions = np.array([found[i] for i in range(size)], dtype=float)
    positions -= positions.mean(axis=0)
    positions = positions @ np.linalg.svd(positions, full_matrices=False)[2].T  # the long way across
    i, j = np.nonzero(np.triu(linked, 1))
    return positions / np.linalg.norm(positions[i] - positions[j], axis=1).mean()


def _rough(linked: Array) -> Array:
    """Classical scaling of the distances to a few vertices: a start from which few edges stay crossed."""
    pivots = np.linspace(0, len(linked) - 1, min(len(linked), _PIVOTS)).astype(int)
    squares = shortest_path(linked, method="D", unweighted=True, indices=pivots).T ** 2
    squares -= squares.mean(axis=0)
    directions, sizes, _ = np.linalg.svd(squares - squares.mean(axis=1, keepdims=True), full_matrices=False)
    return directions[:, :2] * np.sqrt(sizes[:2] / 2)
