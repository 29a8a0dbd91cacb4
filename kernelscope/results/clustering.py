"""Clusters in the kernel's feature space. The 2-D picture plays no part in them."""

from heapq import nlargest

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from kernels.core.arrays import Array
from kernelscope.results.space import nearest

_MOST_AUTOMATIC = 20


def cluster(squared: Array, count: int | None = None) -> Array:
    """Ward's clusters, refined by kernel k-means.

    Without a count, the cut with the best silhouette × modularity^1.5 is taken. The silhouette alone favours
    the first split of nested groups; modularity alone carves up a single round one.
    """
    size = len(squared)
    if size < (2 if count else 3):
        return np.zeros(size, int)
    distances = np.sqrt(squared)
    tree = linkage(squareform(distances, checks=False), "ward")
    counts = [count] if count else range(2, max(2, min(_MOST_AUTOMATIC, size // 3)) + 1)
    cuts = [fcluster(tree, each, "maxclust") - 1 for each in counts]
    near = nearest(squared, max(1, min(4, size // 3)))

    def quality(clusters: Array) -> float:
        return silhouette(distances, clusters) * max(_modularity(near, clusters), 0) ** 1.5

    return max((_refined(squared, cut) for cut in nlargest(3, cuts, key=quality)), key=quality)


def _refined(squared: Array, clusters: Array) -> Array:
    """Move items to the nearest cluster mean until they settle, or a cluster would be left empty."""
    count = clusters.max() + 1
    for _ in range(30):
        shares = np.eye(count)[clusters] / np.bincount(clusters)
        average = squared @ shares
        moved = (average - (shares * average).sum(axis=0) / 2).argmin(axis=1)
        if np.array_equal(moved, clusters) or len(np.unique(moved)) < count:
            break
        clusters = moved
    return clusters


def _modularity(near: Array, clusters: Array) -> float:
    """The share of neighbour links that stay inside a cluster, less the share that chance would give."""
    shares = np.bincount(clusters) / len(clusters)
    return float(np.mean(clusters[near] == clusters[:, None]) - shares @ shares)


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
