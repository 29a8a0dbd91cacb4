"""The kernel space of items that are in memory. Each kind goes to the function that its page uses."""

import warnings
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from kernels import FeatureSpace, Kernel, OnAttributes
from kernels.core.arrays import Array, finite_array
from kernels.core.closure import inner_kernels
from kernels.core.errors import brief
from kernels.graphs.graph import as_graphs
from kernels.vectors.points import as_points
from kernelscope.errors import InputError
from kernelscope.models.bench.encoding import TableEncoding, suited
from kernelscope.models.bench.families import families_of
from kernelscope.models.bench.task import Task
from kernelscope.models.graphs import graph_space
from kernelscope.models.matrices import examine
from kernelscope.models.series import series_space
from kernelscope.models.texts import text_space
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.matrices import Pairwise
from kernelscope.readers.matrices.matrix import rounding_error
from kernelscope.readers.matrices.square import symmetric
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import Recordings
from kernelscope.readers.texts.collection import Entry, Texts
from kernelscope.results import Items
from kernelscope.results.compared import Compared
from kernelscope.results.gram import feature_space

_OPTIONS = {"series": ("order",), "clips": ("preset", "observations", "order", "mean")}
_ROUND_OFF = 1e-7  # of the largest value, in each entry that a kernel computes


def checked_options(options: dict[str, Any], kind: str, kernel: Kernel | None) -> dict[str, Any]:
    """Those that are not None. They say how systems are fitted, and so need a kernel on systems."""
    given = {name: value for name, value in options.items() if value is not None}
    if not isinstance(given.get("mean", 0), Real):
        raise InputError(f"mean must be a number from 0 to 1, got {brief(given['mean'])}.")
    for name in given:
        if not (kinds := [each for each, names in _OPTIONS.items() if name in names]):
            known = ", ".join(["method", "neighbours", "clusters", *_OPTIONS["clips"]])
            raise InputError(f"There is no option {name!r}. The options are: {known}.")
        if kind not in kinds or not _takes(kernel, "systems"):
            raise InputError(
                f"{name} is only for {' and '.join(kinds)}, under a kernel on systems. Leave it out."
            )
    return given


def labels_of(named: Items) -> list[str]:
    return list(named.labels or [""] * len(named))


def kernel_space(kind: str, items: Any, named: Items, kernel: Kernel | None) -> Compared:
    """Under a kernel that takes the items as they are."""
    if kernel is None:
        raise InputError(
            f"There is no usual kernel for items such as {brief(items[0])}. "
            "Give one; from_function makes one of any function."
        )
    kernel = suited(kernel, kind)
    return Compared(named, feature_space(kernel, items), {"kernel": repr(kernel)})


def table_space(X: Any, named: Items, kernel: Kernel | None) -> Compared:
    """By default, under the kernel that the bench opens with."""
    rows = X if isinstance(X, pd.DataFrame) else pd.DataFrame(_numbers(X))
    if rows.empty:
        raise InputError(f"X must have one or more rows and columns, got shape {rows.shape}.")
    encoding = TableEncoding.of(rows)
    encoding.warn_of_free_text(len(rows), stacklevel=4)
    task = Task("table", encoding(rows), np.zeros(len(rows)), inputs=encoding.inputs)
    kernel = kernel or task.whole(families_of(task, True)[0].start(), True)
    blanks = int(rows.select_dtypes(["number", "datetime"]).isna().to_numpy().sum())
    notes = [f"Blank numbers ({blanks:,}) were taken as their column's median."] if blanks else []
    return kernel_space("table", task.items, replace(named, noun="row"), kernel)._replace(notes=notes)


def recording_space(recordings: Recordings, kernel: Kernel | None, order: int | None = None) -> Compared:
    if _takes(kernel, "systems"):
        return series_space(recordings, kernel, order)
    named = Items(recordings.names, recordings.labels if any(recordings.labels) else None, noun="series")
    return kernel_space("series", recordings.values, named, kernel)


def network_space(items: list[Any], named: Items, kernel: Kernel | None) -> tuple[Compared, list[Network]]:
    """Also the graphs as they are drawn."""
    with warnings.catch_warnings(action="ignore"):  # the kernel tells of attributes that it does not use
        naming = kernel and _naming(kernel)
        graphs = naming.map(items, "X") if naming else as_graphs(items, "X")
    networks = [
        Network(graph, name, tuple(map(str, range(len(graph)))), label)
        for graph, name, label in zip(graphs, named.names, labels_of(named), strict=True)
    ]
    if kernel is None:
        return graph_space(networks), networks
    return kernel_space("graphs", items, replace(named, noun="graph"), kernel), networks


def string_space(texts: list[str], named: Items, kernel: Kernel | None) -> Compared:
    """White space is tidied as in a file, unless a kernel is given."""
    if not _takes(kernel, "strings"):
        return kernel_space("texts", texts, replace(named, noun="text"), kernel)
    tidied = Texts.of(list(map(Entry, texts, named.names, labels_of(named))))
    return text_space(
        replace(tidied, names=list(named.names), texts=texts if kernel else tidied.texts), kernel
    )


def clip_space(
    clips: list[Any], named: Items, kernel: Kernel | None, preset: str = "default", **options: Any
) -> Compared:
    from kernelscope.video.clip_set import ClipSet
    from kernelscope.video.settings import PRESETS

    named = replace(named, thumbnails=[clip.thumbnail or clip.footage[0] for clip in clips], noun="clip")
    if not _takes(kernel, "systems"):
        return kernel_space("clips", clips, named, kernel)
    if preset not in PRESETS:
        raise InputError(f"preset must be one of {', '.join(PRESETS)}, got {brief(preset)}.")
    if isinstance(options.get("observations"), str):
        options["observations"] = options["observations"].replace(",", " ").split()
    settings = replace(PRESETS[preset], **options, kernel=kernel or PRESETS[preset].kernel)
    gram, distances, notes = ClipSet(clips).compare(settings)
    return Compared(named, FeatureSpace(gram, distances), settings.describe(), notes)


def as_pairwise(X: Any, named: Items) -> tuple[Pairwise, list[str]]:
    """A Gram matrix as the reader of matrices would give it, and that reader's doubts."""
    values, reading = finite_array(X, "X", 2), Reading()
    if values.shape[0] != values.shape[1]:
        raise InputError(
            f"With kernel='precomputed', X must be a square Gram matrix, got shape {values.shape}."
        )
    error = rounding_error(values, reading)
    error = np.maximum(error, error.T)
    values = symmetric(values, error, named.names, reading)
    return Pairwise(values, "gram", list(named.names), labels_of(named), error), list(reading.doubts)


def objections(compared: Compared) -> list[str]:
    """The verdict on its Gram matrix, if that is not PSD."""
    gram, named = compared.space.gram, compared.items
    error = np.full((1, len(gram)), _ROUND_OFF * np.abs(gram).max())
    _, verdict, examined = examine(Pairwise(gram, "gram", list(named.names), labels_of(named), error))
    return [examined.notes[0]] if verdict == "not PSD" else []


def _takes(kernel: Kernel | None, kind: str) -> bool:
    return kernel is None or kernel.kind == kind


def _numbers(X: Any) -> Array:
    """Blanks stay."""
    try:
        return np.asarray(X, dtype=complex if np.iscomplexobj(X) else float).reshape(len(X), -1)
    except (TypeError, ValueError):
        return as_points(X, "X")


def _naming(kernel: Kernel) -> OnAttributes | None:
    if isinstance(kernel, OnAttributes):
        return kernel
    return next(filter(None, map(_naming, inner_kernels(kernel))), None)
