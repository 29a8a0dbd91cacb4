"""`ks.embed`: what the pages and `kernelscope embed` make of a collection, for one that is in memory."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from kernels import Kernel
from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope import interface
from kernelscope.errors import InputError
from kernelscope.figures.embedding.colouring import by_cluster, by_label
from kernelscope.figures.embedding.layout import EmbeddingLayout
from kernelscope.figures.graphs import thumbnails
from kernelscope.figures.systems import sparkline
from kernelscope.formatting import counted, distinct_names
from kernelscope.models import held
from kernelscope.models.bench.encoding import as_items, kind_of_items, labelled, listed
from kernelscope.models.matrices import matrix_space
from kernelscope.readers.kinds import KINDS, kind_of
from kernelscope.readers.options import sources_at
from kernelscope.readers.series import Recordings
from kernelscope.results import Analysis, Items, Scores, analyse
from kernelscope.results.analysis import check_choices, first_method
from kernelscope.results.compared import Compared
from kernelscope.sklearn_kernel import given_kernel

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from kernelscope.palette import ThemeName

_PANEL = (8, 12)  # as on the pages


@dataclass(frozen=True, eq=False, repr=False)
class Embedded:
    """What `embed` gives. Its arrays and lists have a row for each item that was embedded."""

    points: Array
    clusters: Array
    gram: Array
    scores: Scores | None
    names: list[str]
    labels: list[str]
    indices: Array  # of each row's item in X
    settings: dict[str, Any]
    notes: list[str]
    skipped: list[tuple[str, str]]
    _items: Items = field(kw_only=True)
    _analysis: Analysis = field(kw_only=True)

    def __repr__(self) -> str:
        noun = self._items.plural if self.names[1:] else self._items.noun
        facts = [f"{len(self.names):,} {noun}", counted(self.clusters.max() + 1, "cluster")]
        facts += [f"nearest neighbour {self.scores.nearest_neighbour:.2f}"] if self.scores else []
        return f"<Embedded: {', '.join(facts)}>"

    def figure(
        self, color: str = "cluster", thumbnails: bool = True, theme: "ThemeName" = "light"
    ) -> "Figure":
        """The page's picture, coloured by "cluster" or "label". Marks are nudged so that none is hidden."""
        from kernelscope.figures.standalone import as_plotly

        if not isinstance(color, str) or color not in ("cluster", "label"):
            raise InputError(f"color must be 'cluster' or 'label', got {brief(color)}.")
        if theme not in ("light", "dark"):
            raise InputError(f"theme must be 'light' or 'dark', got {brief(theme)}.")
        colouring = by_label(self.labels) if color == "label" else by_cluster(self.clusters, self.labels)
        pictured = thumbnails and self._items.thumbnails is not None
        nothing = np.array([], int)
        layout = EmbeddingLayout(self._items, self._analysis, _PANEL, pictured)
        return as_plotly(layout.figure(colouring, nothing, nothing), theme).update_layout(height=560)


def embed(
    X: Any,
    kernel: Kernel | str | None = None,
    labels: Any = None,
    *,
    method: str | None = None,
    neighbours: int | None = None,
    clusters: int | None = None,
    **modelling: Any,
) -> Embedded:
    """Compare items by a kernel, lay them out in the plane, and cluster them, as the app does.

    Parameters
    ----------
    X : DataFrame, array, list, dict, Dataset or path
        A table, or series, graphs, texts or clips. A dict's keys name its items. One path is read as
        `kernelscope embed` reads it.
    kernel : Kernel, str or None, default None
        With None, the one that the page of this kind opens with. With "precomputed", X is a Gram matrix.
    labels : sequence or str, optional
        Each item's class, or the column of X that holds it; by default a Dataset's own. They serve the scores
        and the colours alone.
    method : {"lle", "pca", "tsne"}, optional
        By default t-SNE for texts and for 50 or more graphs or series, kernel PCA for a Gram matrix, and
        otherwise LLE.
    neighbours, clusters : int, optional
        By default they are chosen from the data.
    **modelling
        The command's `order`, for series and clips; and for clips its `preset`, `observations` and `mean`.

    Returns
    -------
    Embedded
        With `points`, `clusters`, `gram`, `scores` and `figure()`. docs/python.md lists the rest.

    Examples
    --------
    >>> import numpy as np
    >>> import kernelscope as ks
    >>> t = np.arange(100)
    >>> waves = [np.sin(rate * t[: 100 - n]) for rate in (0.3, 1.2) for n in range(0, 50, 10)]
    >>> found = ks.embed(waves, labels=["slow"] * 5 + ["fast"] * 5)
    >>> found.points.shape, found.scores.nearest_neighbour
    ((10, 2), 1.0)
    """
    for name, count in {"neighbours": neighbours, "clusters": clusters}.items():
        if not isinstance(count, Integral | None):
            raise InputError(f"{name} must be a whole number or None, got {brief(count)}.")
    check_choices(method or "lle", neighbours, clusters)
    is_matrix = isinstance(kernel, str) and kernel == "precomputed"
    chosen = None if is_matrix else given_kernel(kernel)
    if isinstance(X, str | os.PathLike):
        X = _read(X, is_matrix)
    if isinstance(X, pd.DataFrame) and isinstance(labels, str):
        if labels not in X.columns:
            raise InputError(f"X has no column {labels!r} for the labels. It has {brief(list(X.columns))}.")
        X, labels = X.drop(columns=labels), X[labels]
    read = X if isinstance(X, interface.Dataset) else interface.Dataset(items=[], names=[], labels=[])
    items = listed(X, chosen)
    items = items.toarray() if hasattr(items, "toarray") else items
    if not hasattr(items, "__len__") or getattr(items, "ndim", 1) == 0 or not len(items):
        raise InputError(f"X must hold one or more items, got {brief(X)}.")
    kind = "matrix" if is_matrix else kind_of_items(items, chosen)
    if labels is None and read.labels:
        labels = read.labels
    named = Items(_names(X, items, kind), _labels(labels, len(items)))
    compared, doubts = _compared(kind, items, named, chosen, modelling, read.channels)
    analysis = analyse(
        compared.space,
        compared.items.labels,
        method=method or first_method(kind, len(compared.items)),
        neighbours=neighbours,
        clusters=clusters,
        noun=compared.items.plural,
    )
    if left_out := len(items) - len(compared.items):
        why = " ".join(f"{name}: {reason}" for name, reason in compared.skipped[:1]) or compared.notes[0]
        doubts.append(f"Left out {counted(left_out, 'item')}; .indices lists the others. {why}")
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=2)
    places = {name: i for i, name in enumerate(named.names)}
    return Embedded(
        analysis.points,
        analysis.clusters,
        compared.space.gram,
        analysis.scores,
        list(compared.items.names),
        held.labels_of(compared.items),
        np.array([places[name] for name in compared.items.names]),
        dict(compared.settings),
        list(dict.fromkeys([*read.notes, *compared.notes, *doubts, *analysis.notes])),
        [*read.skipped, *compared.skipped],
        _items=compared.items,
        _analysis=analysis,
    )


def _read(path: str | os.PathLike[str], is_matrix: bool) -> Any:
    kind = "matrix" if is_matrix else kind_of(sources_at([path]))
    if kind == "matrix":
        raise InputError(f"For {KINDS[kind]}, load the Gram matrix and pass it with kernel='precomputed'.")
    return getattr(interface, f"read_{kind}")(path)


def _names(X: Any, items: Any, kind: str) -> list[str]:
    if isinstance(X, interface.Dataset):
        names: Any = X.names
    elif isinstance(X, pd.DataFrame | pd.Series):
        names = X.index
    elif (isinstance(X, Mapping) and not hasattr(X, "toarray")) or hasattr(X, "nodes"):
        names = X
    else:
        are_paths = kind == "clips"
        names = [
            each if are_paths and isinstance(each, str | os.PathLike) else i for i, each in enumerate(items)
        ]
    return distinct_names([str(name) for name in names])


def _labels(labels: Any, count: int) -> list[str] | None:
    if labels is None:
        return None
    if np.shape(labels) != (count,):
        raise InputError(f"labels must have one class for each of the {count:,} items, got {brief(labels)}.")
    texts = [str(label) if known else "" for label, known in zip(labels, labelled(labels), strict=True)]
    return texts if any(texts) else None


def _compared(
    kind: str, X: Any, named: Items, kernel: Kernel | None, modelling: dict[str, Any], channels: Sequence[str]
) -> tuple[Compared, list[str]]:
    """With their thumbnails, and what the caller should be warned of."""
    modelling = held.checked_options(modelling, kind, kernel)
    if kind == "matrix":
        matrix, doubts = held.as_pairwise(X, named)
        compared = matrix_space(matrix)
        return compared, doubts + [" ".join(compared.notes)] * (compared.settings["verdict"] == "not PSD")
    if kind == "table":
        compared = held.table_space(X, named, kernel)
    elif kind == "series":
        values = as_items(kind, X, kernel)
        columns = list(channels or map(str, range(values[0].shape[1])))
        recordings = Recordings(list(named.names), held.labels_of(named), values, columns)
        compared = sparkline.pictured(held.recording_space(recordings, kernel, **modelling), recordings)
    elif kind == "graphs" and not (kernel and kernel.kind == "any"):  # which may take any weights
        compared, networks = held.network_space(as_items(kind, X, kernel), named, kernel)
        compared = thumbnails.pictured(compared, networks)
    elif kind == "texts":
        compared = held.string_space(as_items(kind, X, kernel), named, kernel)
    elif kind == "clips":
        compared = held.clip_space(as_items(kind, X, kernel), named, kernel, **modelling)
    else:
        compared = held.kernel_space(kind, as_items(kind, X, kernel), named, kernel)
    return compared, [] if kernel is None else held.objections(compared)
