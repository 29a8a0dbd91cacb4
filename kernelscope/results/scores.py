"""How well a kernel and its clusters agree with unseen labels, and a picture with the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from kernels import FeatureSpace
from kernels.analysis.space import nearest
from kernels.core.arrays import Array
from kernels.core.blocks import blocks

_ROWS_AT_ONCE = 64  # few enough for the processor's cache


@dataclass(frozen=True)
class Scores:
    """Over the labelled items. `confusion[i, j]` counts those of class i whose nearest is of class j."""

    nearest_neighbour: float
    chance: float  # the nearest-neighbour score of a kernel that knows nothing
    adjusted_rand: float
    classes: tuple[str, ...]
    confusion: Array


def can_score(labels: Sequence[str] | None) -> bool:
    """Whether there are two classes, and some class has two items. An empty label is no label."""
    known = [label for label in (() if labels is None else labels) if label != ""]
    return 2 <= len(set(known)) < len(known)


def score(space: FeatureSpace, labels: Sequence[str], clusters: Array) -> Scores:
    known, classes, truth = _encode_labels(labels)
    confusion = np.zeros((len(classes), len(classes)), int)
    np.add.at(confusion, (truth, truth[_nearest_in_other_group(space, known, known)]), 1)
    sizes = np.bincount(truth)
    return Scores(
        nearest_neighbour=float(np.trace(confusion) / len(known)),
        chance=float(sizes @ (sizes - 1) / (len(known) * (len(known) - 1))),
        adjusted_rand=adjusted_rand(truth, clusters[known]),
        classes=tuple(map(str, classes)),
        confusion=confusion,
    )


def adjusted_rand(first: Array, second: Array) -> float:
    """Hubert and Arabie's index of two numberings. scikit-learn's takes a second to import."""

    def pairs(numbers: Array) -> int:
        sizes = np.unique(numbers, return_counts=True)[1]
        return int(sizes @ (sizes - 1)) // 2

    a, b, both = pairs(first), pairs(second), pairs(first * (second.max() + 1) + second)
    if a == b == both:
        return 1.0
    total = len(first) * (len(first) - 1) // 2
    return 2 * (both * total - a * b) / ((a + b) * total - 2 * a * b)


def trustworthiness(squared: Array, points: Array) -> float:
    """Venna and Kaski's: 1, less for each neighbour in the picture by how far down it ranks in `squared`.

    Only those few ranks are counted, where scikit-learn sorts every row. Ties share their mean rank.
    """
    size, count = len(points), min(5, (len(points) - 1) // 2)
    near = KDTree(points).query(points, count + 1)[1]
    is_own = near == np.arange(size)[:, None]
    is_own[:, -1] |= ~is_own.any(axis=1)  # among coinciding points, it may not have been found
    near = near[~is_own].reshape(size, count)
    excess = 0.0
    for rows in blocks(size, _ROWS_AT_ONCE):
        limits = np.take_along_axis(squared[rows], near[rows], axis=1)[..., None]
        nearer = _count(squared[rows, None] < limits)  # with the item itself, so this is the best rank
        as_near = _count(squared[rows, None] <= limits)
        excess += ((nearer + as_near - 1) / 2 - count).clip(min=0).sum()
    return float(1 - 2 * excess / (size * count * (2 * size - 3 * count - 1)))


def neighbour_accuracy(
    space: FeatureSpace, labels: Sequence[str], groups: Sequence[object] | None = None
) -> float:
    """The share of labelled items whose nearest other one has their label.

    With `groups`, such as the actor in each clip, neighbours come from other groups only.
    """
    known, _, truth = _encode_labels(labels)
    apart = known if groups is None else np.asarray(groups)[known]
    return float(np.mean(truth[_nearest_in_other_group(space, known, apart)] == truth))


def precision(space: FeatureSpace, labels: Sequence[str]) -> float:
    """R-precision: for an item with R classmates, the share of its R nearest that are among them."""
    known, _, truth = _encode_labels(labels)
    classmates = np.bincount(truth)[truth] - 1
    near = nearest(space.squared[np.ix_(known, known)], classmates.max())
    hits = (truth[near] == truth[:, None]) & (np.arange(near.shape[1]) < classmates[:, None])
    return float(np.mean(hits.sum(axis=1)[classmates > 0] / classmates[classmates > 0]))


def _count(flags: Array) -> Array:
    """How many are true along the last axis. Counting bits is several times quicker than adding."""
    return np.bitwise_count(np.packbits(flags, axis=-1)).sum(axis=-1, dtype=int)


def _encode_labels(labels: Sequence[str]) -> tuple[Array, Array, Array]:
    text = np.asarray(labels, dtype=str)
    known = np.flatnonzero(text != "")
    classes, truth = np.unique(text[known], return_inverse=True)
    return known, classes, truth


def _nearest_in_other_group(space: FeatureSpace, known: Array, groups: Array) -> Array:
    found = []
    for rows in blocks(len(known), _ROWS_AT_ONCE):
        squared = space.squared[known[rows]]
        if len(known) < len(space):
            squared = squared[:, known]
        squared[groups[rows, None] == groups] = np.inf
        found.append(squared.argmin(axis=1))
    return np.concatenate(found)
