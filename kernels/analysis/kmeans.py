"""k-means in a kernel's feature space."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from kernels.analysis.space import FeatureSpace, as_space, checked_count
from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.progress import report

_MOST_ROUNDS = 30


def kernel_kmeans(gram: ArrayLike | FeatureSpace, clusters: int | ArrayLike) -> Array:
    """A local minimum of Σᵢ ‖φ(xᵢ) − m_c(i)‖², where m_c is the mean of the features in cluster c.

    Items move to the nearest mean until they settle, a cluster would be left empty, or 30 rounds are done.
    The result numbers each item's cluster from 0.

    Parameters
    ----------
    gram : (N, N) array or FeatureSpace
        The Gram matrix.
    clusters : int or (N,) array
        How many clusters, to start from Ward's, of which duplicates and ties can leave fewer; or the
        cluster that each item starts in.

    Examples
    --------
    >>> from kernels import RBF, kernel_kmeans
    >>> kernel_kmeans(RBF()([0, 0.5, 9, 9.2, 0.2]), [0, 0, 0, 1, 0]).tolist()
    [0, 0, 1, 1, 0]
    """
    space = as_space(gram)
    if np.ndim(clusters) == 0:
        (found,) = ward_clusters(np.sqrt(space.squared), [checked_count(clusters, "clusters", len(space))])
    elif np.shape(clusters) == (len(space),):
        found = np.unique(clusters, return_inverse=True)[1]
    else:
        raise KernelError(
            f"clusters must be a count, or a cluster for each of the {len(space)} items, "
            f"got shape {np.shape(clusters)}."
        )
    count = found.max() + 1
    units = np.eye(count)
    sums = units[found].T @ space.squared  # of the squared distances from each cluster's items to each item
    for done in range(_MOST_ROUNDS):
        report((1 + done / _MOST_ROUNDS) / 2)
        sizes = np.bincount(found)
        to_members = sums.T / sizes
        variances = np.bincount(found, to_members[np.arange(len(found)), found]) / sizes / 2
        moved = (to_members - variances).argmin(axis=1)
        changed = np.flatnonzero(moved != found)
        if not changed.size or not np.bincount(moved, minlength=count).all():
            break
        sums += (units[moved[changed]] - units[found[changed]]).T @ space.squared[changed]
        found = moved
    report(1)
    return found


def ward_clusters(distances: Array, counts: list[int]) -> list[Array]:
    """Ward's hierarchy, cut into at most each number of clusters."""
    if len(distances) < 2:
        return [np.zeros(len(distances), int) for _ in counts]
    report(0)
    tree = linkage(squareform(distances, checks=False), "ward")
    # `fcluster` checks the whole tree on each call, so it makes only the finest cut.
    found = fcluster(tree, max(counts), "maxclust") - 1
    cuts = {found.max() + 1: found}
    leaves = list(range(len(distances)))  # one under each node of the tree
    for first in tree[:, 0].astype(int).tolist():
        leaves.append(leaves[first])
    for step in range(len(tree) - found.max(), len(tree) if len(counts) > 1 else 0):
        kept, merged = sorted(found[leaves[int(node)]] for node in tree[step, :2])
        found = np.where(found == merged, kept, found - (found > merged))
        if step + 1 == len(tree) or tree[step, 2] < tree[step + 1, 2]:  # no cut parts merges of equal height
            cuts[len(tree) - step] = found
    return [cuts[max(size for size in cuts if size <= count)] for count in counts]
