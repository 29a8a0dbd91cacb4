"""The one path from a Gram matrix to an embedding, clusters and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from kernels import FeatureSpace, kernel_pca, lle
from kernels.analysis.procrustes import upright
from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.results.alignment import Alignment, numbered_in_order
from kernelscope.results.clustering import cluster
from kernelscope.results.scores import Scores, can_score, score, trustworthiness
from kernelscope.results.tsne import tsne

METHODS = {"lle": "LLE", "pca": "Kernel PCA", "tsne": "t-SNE"}
FEWEST_ITEMS = 5
MOST_NEIGHBOURS = 100
_MANY = 50  # graphs or series


class Pose(NamedTuple):
    """As much of an analysis as the next one needs to match it."""

    points: Array
    clusters: Array


class Placement(NamedTuple):
    """The fields of an analysis that depend on the method and the neighbours."""

    points: Array
    method: str
    neighbours: int
    trustworthiness: float | None
    notes: tuple[str, ...]


class Clustering(NamedTuple):
    """The fields of an analysis that depend on the cluster count and the labels."""

    clusters: Array
    scores: Scores | None
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Analysis:
    space: FeatureSpace
    points: Array  # (N, 2), centred, with a root-mean-square radius of 1
    clusters: Array  # (N,), numbered from 0
    method: str  # the one used, which is kernel PCA if the items are too few for another
    neighbours: int
    trustworthiness: float | None  # 1 when neighbours in the picture are neighbours in feature space
    scores: Scores | None  # None without labels
    notes: tuple[str, ...]
    alignment: Alignment

    @property
    def cluster_count(self) -> int:
        return int(self.clusters.max()) + 1


def analyse(
    space: FeatureSpace,
    labels: Sequence[str] | None = None,
    *,
    method: str = "lle",
    neighbours: int | None = None,
    clusters: int | None = None,
    previous: Analysis | Pose | Alignment | None = None,
    noun: str = "items",
) -> Analysis:
    """Embed, cluster and score any number of items. Labels are used for the scores only.

    `neighbours` and `clusters` are chosen from the data when None. The picture is turned, and the clusters
    are numbered, to match `previous`, or as it says if it is an `Alignment`.
    The notes call the items by the plural `noun`.
    """
    check_choices(method, neighbours, clusters)
    placed, grouped = place(space, method, neighbours, noun), group(space, labels, clusters, noun)
    return aligned(combined(space, placed, grouped), previous)


def place(space: FeatureSpace, method: str, neighbours: int | None, noun: str) -> Placement:
    """The half of `analyse` that makes the picture."""
    distinct, rows = space.distinct()
    size, notes = len(distinct), []
    if size < len(space):
        notes.append(
            f"Duplicates: this kernel sees only {size} different {noun} among the {len(space)}. "
            "Copies share one point."
        )
    if size < FEWEST_ITEMS:
        method = "pca"
        notes.append(
            f"An embedding needs at least {FEWEST_ITEMS} different {noun}: add {FEWEST_ITEMS - size} more."
        )
    neighbours = min(neighbours or automatic_neighbours(size), size - 1)

    if method == "lle":
        points, groups = lle(distinct, neighbours)
        if groups > 1:
            notes.append(
                f"With {neighbours} neighbours the {noun} fall into {groups} disconnected groups. "
                "The gaps between those are not to scale."
            )
    elif method == "tsne":
        points = tsne(distinct, neighbours)
    else:
        points = kernel_pca(distinct) / (distinct.diameter or 1)
    trust = trustworthiness(distinct.squared, points) if size >= FEWEST_ITEMS else None
    return Placement(upright(points[rows]), method, neighbours, trust, tuple(notes))


def group(space: FeatureSpace, labels: Sequence[str] | None, clusters: int | None, noun: str) -> Clustering:
    """The half of `analyse` that finds and scores the clusters."""
    distinct, rows = space.distinct()
    size, notes = len(distinct), []
    if clusters and clusters > size:
        notes.append(f"{clusters} clusters were asked for, but {size} different {noun} make only {size}.")
    found = numbered_in_order(cluster(distinct, clusters and min(clusters, size))[rows])
    scores = score(space, labels, found) if labels is not None and can_score(labels) else None
    return Clustering(found, scores, tuple(notes))


def combined(space: FeatureSpace, placed: Placement, grouped: Clustering) -> Analysis:
    """The upright analysis that has these two halves."""
    points, method, neighbours, trust, notes = placed
    clusters, scores, more_notes = grouped
    return Analysis(
        space, points, clusters, method, neighbours, trust, scores, notes + more_notes, Alignment()
    )


def aligned(analysis: Analysis, previous: Analysis | Pose | Alignment | None) -> Analysis:
    """An analysis that was made with no `previous`, turned and renumbered as if made with this one."""
    points, clusters = analysis.points, analysis.clusters
    alignment = previous if isinstance(previous, Alignment) else Alignment()
    if isinstance(previous, Analysis | Pose) and len(previous.points) == len(points):
        alignment = Alignment.towards(points, clusters, previous.points, previous.clusters)
    points, clusters = alignment.apply(points, clusters)
    return replace(analysis, points=points, clusters=clusters, alignment=alignment)


def first_method(kind: str, size: int) -> str:
    """The embedding that `size` items of a kind start with.

    LLE is the paper's, and follows a slider live. But among many graphs or series it spends an axis on a few
    outliers, and presses the rest into a line.
    """
    if kind == "texts" or (kind in ("graphs", "series") and size >= _MANY):
        return "tsne"
    return "pca" if kind == "matrix" else "lle"


def automatic_neighbours(size: int) -> int:
    """About √N: enough to hold a collection together, and still local."""
    return int(np.clip(round(np.sqrt(size)) - 1, 4, 15))


def check_choices(method: str, neighbours: int | None, clusters: int | None) -> None:
    """Raise an `InputError` unless `analyse` takes these."""
    if method not in METHODS:
        raise InputError(f"The embedding must be one of {', '.join(METHODS)}, got {method!r}.")
    if neighbours is not None and not 2 <= neighbours <= MOST_NEIGHBOURS:
        raise InputError(f"The number of neighbours must be from 2 to {MOST_NEIGHBOURS}, got {neighbours}.")
    if clusters is not None and clusters < 1:
        raise InputError(f"The number of clusters must be at least 1, got {clusters}.")
