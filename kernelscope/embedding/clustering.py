"""Clusters in the kernel's feature space. The 2-D picture plays no part in them."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from kernels.core.arrays import Array

_MOST_AUTOMATIC = 20


def cluster(squared: Array, count: int | None = None) -> Array:
    """Ward's clusters, numbered from 0. Without a count, the one with the best silhouette is taken."""
    size = len(squared)
    if size < (2 if count else 3):
        return np.zeros(size, int)
    distances = np.sqrt(squared)
    tree = linkage(squareform(distances, checks=False), "ward")
    counts = [count] if count else range(2, max(2, min(_MOST_AUTOMATIC, size // 3)) + 1)
    cuts = [fcluster(tree, each, "maxclust") - 1 for each in counts]
    return max(cuts, key=lambda cut: silhouette(distances, cut))


def silhouette(distances: Array, clusters: Array) -> float:
    """How much nearer items are to their own cluster than to the next, from −1 to 1."""
    sizes = np.bincount(clusters)
    if len(sizes) < 2:
        return 0.0
    member = np.eye(len(sizes), dtype=bool)[clusters]
    totals = distances @ member.astype(float)
    own = totals[member] / (sizes[clusters] - 1).clip(min=1)
    other = np.where(member, np.inf, totals / sizes).min(axis=1)
    return float(np.mean((sizes[clusters] > 1) * (other - own) / np.maximum(own, other).clip(min=1e-300)))
