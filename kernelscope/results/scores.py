"""How well a kernel, and the clusters found with it, agree with labels that neither has seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kernels import FeatureSpace
from kernels.analysis.space import nearest
from kernels.core.arrays import Array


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
    from sklearn.metrics import adjusted_rand_score

    known, classes, truth = _coded(labels)
    confusion = np.zeros((len(classes), len(classes)), int)
    np.add.at(confusion, (truth, truth[_nearest_outside(space, known, known)]), 1)
    sizes = np.bincount(truth)
    return Scores(
        nearest_neighbour=float(np.trace(confusion) / len(known)),
        chance=float(sizes @ (sizes - 1) / (len(known) * (len(known) - 1))),
        adjusted_rand=float(adjusted_rand_score(truth, clusters[known])),
        classes=tuple(map(str, classes)),
        confusion=confusion,
    )


def neighbour_accuracy(
    space: FeatureSpace, labels: Sequence[str], groups: Sequence[object] | None = None
) -> float:
    """The share of labelled items whose nearest other one has their label.

    With `groups`, such as the actor in each clip, neighbours come from other groups only.
    """
    known, _, truth = _coded(labels)
    apart = known if groups is None else np.asarray(groups)[known]
    return float(np.mean(truth[_nearest_outside(space, known, apart)] == truth))


def precision(space: FeatureSpace, labels: Sequence[str]) -> float:
    """R-precision: for an item with R classmates, the share of its R nearest that are among them."""
    known, _, truth = _coded(labels)
    classmates = np.bincount(truth)[truth] - 1
    near = nearest(space.squared[np.ix_(known, known)], classmates.max())
    hits = (truth[near] == truth[:, None]) & (np.arange(near.shape[1]) < classmates[:, None])
    return float(np.mean(hits.sum(axis=1)[classmates > 0] / classmates[classmates > 0]))


def _coded(labels: Sequence[str]) -> tuple[Array, Array, Array]:
    text = np.asarray(labels, dtype=str)
    known = np.flatnonzero(text != "")
    classes, truth = np.unique(text[known], return_inverse=True)
    return known, classes, truth


def _nearest_outside(space: FeatureSpace, known: Array, groups: Array) -> Array:
    squared = space.squared[np.ix_(known, known)]
    squared[groups[:, None] == groups] = np.inf
    return squared.argmin(axis=1)
