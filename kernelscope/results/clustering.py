"""Clusters in the kernel's feature space. The 2-D picture plays no part in them."""

from heapq import nlargest

import numpy as np

from kernels import FeatureSpace, kernel_kmeans
from kernels.analysis.kmeans import ward_clusters
from kernels.analysis.space import nearest
from kernels.core.arrays import Array

_MOST_AUTOMATIC = 20
_FEW = 10  # more clusters than this must stand out
_CLEARLY = 1.5  # the factor by which two qualities must differ for that
_NEARLY = 0.9  # of the best quality


def cluster(space: FeatureSpace, count: int | None = None) -> Array:
    """Ward's clusters, refined by kernel k-means.

    Without a count, the cut with the best silhouette × modularity^1.5 is taken. The silhouette alone favours
    the first split of nested groups; modularity alone carves up a single round one.

    Where items shade into one another, all fine cuts are about as good, and the best of them is an accident.
    So if twice as many clusters make no clear difference, many give way to the fewest that are nearly as good
    as any few.
    """
    size = len(space)
    if count:
        return kernel_kmeans(space, count)
    if size < 3:
        return np.zeros(size, int)
    distances = np.sqrt(space.squared)
    most = max(2, min(_MOST_AUTOMATIC, size // 3))
    cuts = ward_clusters(distances, list(range(2, most + 1)))
    near = nearest(space.squared, max(1, min(4, size // 3)))
    finest = cuts[-1]  # every cut is made of its clusters, so their sums of distances serve all
    finest_sums = _members(finest).T @ distances
    firsts = np.unique(finest, return_index=True)[1]
    qualities: dict[bytes, float] = {}  # refining often leaves a cut as it was

    def quality(clusters: Array) -> float:
        if (key := clusters.astype(int).tobytes()) not in qualities:
            if np.array_equal(clusters[firsts][finest], clusters):
                sums = _members(clusters[firsts]).T @ finest_sums
            else:
                sums = _members(clusters).T @ distances
            qualities[key] = _silhouette(sums, clusters) * max(_modularity(near, clusters), 0) ** 1.5
        return qualities[key]

    best = max((kernel_kmeans(space, cut) for cut in nlargest(3, cuts, key=quality)), key=quality)
    if (found := int(best.max()) + 1) <= _FEW:
        return best
    worse, better = sorted(map(quality, (best, kernel_kmeans(space, 2 * found))))
    if better > _CLEARLY * worse:
        return best
    few = [kernel_kmeans(space, cut) for cut in cuts[: _FEW - 1]]
    enough = _NEARLY * max(map(quality, few))
    return next((each for each in few if quality(each) >= enough), few[0])


def _modularity(near: Array, clusters: Array) -> float:
    """The share of neighbour links that stay inside a cluster, less the share that chance would give."""
    shares = np.bincount(clusters) / len(clusters)
    return float(np.mean(clusters[near] == clusters[:, None]) - shares @ shares)


def _members(clusters: Array) -> Array:
    """A column for each cluster, with ones for its items."""
    return np.eye(clusters.max() + 1)[clusters]


def _silhouette(sums: Array, clusters: Array) -> float:
    """How much nearer items are to their own cluster than to the next, from −1 to 1.

    `sums[c, i]` is the total distance from item i to those of cluster c. An item that is alone counts as 0.
    """
    if not clusters.any():
        return 0.0
    sizes, own = np.bincount(clusters), (clusters, np.arange(len(clusters)))
    within = sums[own] / (sizes[clusters] - 1).clip(min=1)
    means = sums / sizes[:, None]
    means[own] = np.inf
    between = means.min(axis=0)
    widths = (between - within) / np.maximum(between, within).clip(min=1e-300)
    return float(np.mean(widths * (sizes[clusters] > 1)))
