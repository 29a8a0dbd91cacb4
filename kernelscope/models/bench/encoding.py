"""What people hold, as the items that kernels take: a table becomes one array, and the rest a list."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sized
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from kernels import FittedSystems, Graph, Kernel, Normalized
from kernels.core.arrays import Array, is_network
from kernels.core.errors import brief
from kernels.core.mapped import as_recordings
from kernels.graphs.graph import as_graphs, as_vertices
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.models.data import LARGEST, TIME_UNITS, Input
from kernelscope.readers.formats import IMAGES, VIDEOS, extension

# What a kernel calls each kind of item.
KERNEL_KINDS = {
    "table": "vectors",
    "series": "trajectories",
    "graphs": "graphs",
    "texts": "strings",
    "clips": "clips",
}
_LAGS = 8
_FREE_TEXT = "is a category, and nearly every row has its own. Drop it, or give it alone as a list of texts."


@dataclass(frozen=True)
class TableEncoding:
    """Numbers stay as they are, dates are counted from the first, and a category is the index of its level.

    A blank number or date takes the median of the training rows. A blank text is a level of its own.
    """

    inputs: tuple[Input, ...]
    medians: tuple[float, ...]

    @classmethod
    def of(cls, training: pd.DataFrame, time_unit: str | Mapping[str, str] | None = None) -> Self:
        """Without a `time_unit`, for all dates or by column, each has the largest of which it spans three."""
        inputs, medians = [], []
        for name, column in training.items():
            if is_text(column):
                inputs.append(Input(str(name), levels=tuple(sorted(set(_texts(column))))))
                medians.append(0.0)
                continue
            known = (values := _numbers(column))[~np.isnan(values)]
            is_dated = pd.api.types.is_datetime64_any_dtype(column) and known.size
            inputs.append(Input.of(str(name), known, True) if is_dated else Input(str(name)))
            medians.append(float(np.median(known)) if known.size else 0.0)
        told = time_unit if isinstance(time_unit, Mapping) else dict.fromkeys(map(str, training), time_unit)
        if set(told.values()) - {None, *TIME_UNITS}:
            raise InputError(f"time_unit must be one of {', '.join(TIME_UNITS)}, got {brief(time_unit)}.")
        inputs = [replace(each, unit=each.unit and (told.get(each.name) or each.unit)) for each in inputs]
        return cls(tuple(inputs), tuple(medians))

    @property
    def time_units(self) -> dict[str, str]:
        return {each.name: each.unit for each in self.inputs if each.unit}

    def warn_of_free_text(self, rows: int, stacklevel: int) -> None:
        """`rows` is how many it was made of."""
        for each in self.inputs:
            if len(each.levels) > max(0.9 * rows, 10):
                warnings.warn(f"Column {brief(each.name)} {_FREE_TEXT}", stacklevel=stacklevel + 1)

    def __call__(self, rows: pd.DataFrame) -> Array:
        """The columns must be in the training rows' order."""
        encoded = np.empty(rows.shape)
        for j, (scale, (_, column)) in enumerate(zip(self.inputs, rows.items(), strict=True)):
            if scale.levels:
                encoded[:, j] = pd.Index(scale.levels).get_indexer(_texts(column))
            elif scale.unit and not pd.api.types.is_datetime64_any_dtype(column) and column.notna().any():
                raise InputError(
                    f"Column {brief(column.name)} held dates in training, and here does not. "
                    "Make them agree: in Python, with pd.to_datetime."
                )
            else:
                values = _numbers(column)
                encoded[:, j] = scale.encode(np.where(np.isnan(values), self.medians[j], values))
        return encoded


def columns_named(rows: pd.DataFrame, names: list[Any]) -> pd.DataFrame:
    if missing := [brief(name) for name in names if name not in rows.columns]:
        raise InputError(f"The new rows lack {first_few(missing)}. They need every column that is an input.")
    return rows[names]


def listed(X: Any, kernel: Kernel | None) -> Any:
    """The items of a `Dataset`, a dict or an iterator, or a graph's vertices. Anything else stays."""
    if isinstance(X, Graph) or is_network(X):
        if kernel is None or kernel.kind != "vertices":
            raise InputError(
                "X is one graph. Give a list of graphs, or a kernel on vertices: DiffusionKernel()."
            )
        return as_vertices(X, "X")
    if isinstance(X, Mapping | Iterator) and not hasattr(X, "toarray"):  # a sparse matrix may be a dict
        return list(X.values() if isinstance(X, Mapping) else X)
    return X.items if isinstance(getattr(X, "items", None), list) else X


def kind_of_items(X: Any, kernel: Kernel | None) -> str:
    """One of `KERNEL_KINDS`, or "other". Rows of one length are a table, unless the kernel takes series."""
    wanted = kernel.kind if kernel else "any"
    if isinstance(X, pd.DataFrame) or not hasattr(X, "__len__") or hasattr(X, "toarray") or not len(X):
        return "table"
    first = next(iter(X))
    if isinstance(first, Graph) or is_network(first) or wanted == "graphs":
        return "texts" if isinstance(first, str) else "graphs"
    if isinstance(first, str | os.PathLike):
        is_video = wanted != "strings" and all(_names_a_video(item) for item in X)
        kind = "clips" if is_video or wanted == "clips" or not isinstance(first, str) else "texts"
    elif wanted not in ("any", "vectors", "trajectories", "systems", "clips") or not _is_numeric(first):
        is_row = wanted in ("any", "vectors") and np.ndim(np.asarray(first, dtype=object)) == 1 and not kernel
        kind = "table" if is_row else "other"
    elif not np.ndim(first):
        kind = "table" if wanted in ("any", "vectors") else "other"
    elif np.ndim(first) > 2 or wanted == "clips":
        kind = "clips"
    else:
        ragged = len({len(item) if isinstance(item, Sized) else 0 for item in X}) > 1
        kind = "series" if np.ndim(first) == 2 or ragged or wanted in ("trajectories", "systems") else "table"
    # A function of the user's own expects a series or a clip as the user holds it.
    return "other" if kind in ("series", "clips") and kernel and wanted == "any" else kind


def as_items(kind: str, X: Any, kernel: Kernel | None) -> list[Any]:
    """A collection that is no table, checked as far as its kind allows.

    networkx graphs are left to a kernel that was given, as it may name their attributes.
    """
    if kind == "clips":
        from kernelscope.video.held import as_clips

        return as_clips(X)
    if kind == "series":
        return _series(X)
    if kind == "graphs" and kernel is None:
        graphs = as_graphs(list(X), "X")
        if 0 < (bare := sum(not graph.has_labels for graph in graphs)) < len(graphs):
            warnings.warn(
                f"{bare:,} of the graphs have no labels, so they match none of the others.", stacklevel=4
            )
        return graphs
    for i, item in enumerate(X if kind == "texts" else ()):
        if not isinstance(item, str):
            raise InputError(f"X holds texts, but X[{i}] is {brief(item)}. Remove it, or replace it.")
    return list(X)


def suited(kernel: Kernel, kind: str) -> Kernel:
    """The kernel on this kind of item, for which systems may have to be fitted, and clips observed."""
    if kernel.kind == "systems" and kind in ("series", "clips"):
        kernel = FittedSystems(Normalized(kernel), lags=_LAGS if kind == "series" else 1)
    if kernel.kind == "trajectories" and kind == "clips":
        from kernelscope.video.observed import Observed

        kernel = Observed(kernel)
    if kernel.kind not in ("any", KERNEL_KINDS.get(kind, kernel.kind)):
        raise InputError(
            f"This kernel takes {kernel.kind}. Choose one on {KERNEL_KINDS[kind]}, as the items are."
        )
    return kernel


def _series(X: Any) -> list[Array]:
    if isinstance(X, pd.DataFrame) or (len(X) > 1 and all(np.size(item) == 1 for item in X)):
        raise InputError("X looks like one series. Put it in a list.")
    series = as_recordings(list(X), "X")
    if (channels := series[0].shape[1]) > max(2 * max(map(len, series)), 20):
        warnings.warn(
            f"Each series is taken as (steps, channels), so these have {channels:,} channels. If that is "
            "their length, transpose them.",
            stacklevel=5,
        )
    return series


def _names_a_video(item: object) -> bool:
    """A sentence may end like a file's name, so one with spaces must be there."""
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    return extension(item) in (*VIDEOS, *IMAGES) and (" " not in item or os.path.isfile(item))


def _is_numeric(item: object) -> bool:
    try:
        array = np.asarray(item)
    except ValueError:  # ragged
        return False
    return array.dtype.kind in "biufc" or (array.dtype.kind == "O" and array.ndim > 0)


def labelled(y: Any) -> Array:
    """A mask of the targets that are not blank."""
    targets = pd.Series(np.asarray(y, dtype=object), dtype=object)
    return ~(targets.isna() | targets.isin([""])).to_numpy()


def numeric_targets(y: Any, log: bool) -> Array:
    values = pd.to_numeric(pd.Series(y, dtype=object), errors="coerce").to_numpy(float)
    if (odd := ~(np.abs(values) <= LARGEST)).any():
        raise InputError(
            f"The target must be a finite number, got {brief(str(y[odd.argmax()]))}. Classify it instead."
        )
    if log and values.min() <= 0:
        raise InputError(f"A log target needs values above 0, and one is {values.min():g}. Switch it off.")
    return np.log(values) if log else values


def is_text(column: pd.Series) -> bool:
    types = pd.api.types
    timed = types.is_datetime64_any_dtype(column) or types.is_timedelta64_dtype(column)
    return not (timed or types.is_numeric_dtype(column.infer_objects()))


def _texts(column: pd.Series) -> list[str]:
    return [str(cell) if filled else "" for cell, filled in zip(column, column.notna(), strict=True)]


def _numbers(column: pd.Series) -> Array:
    """Times are in seconds."""
    if pd.api.types.is_datetime64_any_dtype(column):
        column = pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")
    if pd.api.types.is_timedelta64_dtype(column):
        column = column.dt.total_seconds()
    if pd.api.types.is_complex_dtype(column):
        raise InputError(f"Column {brief(column.name)} is complex. Give each of its parts a column.")
    try:
        values = column.astype(object).where(column.notna(), np.nan).to_numpy(float)
    except (TypeError, ValueError):
        raise InputError(
            f"Column {brief(column.name)} holds text here, but numbers in training. Make them agree."
        ) from None
    if (np.abs(values) > LARGEST).any():
        raise InputError(f"Column {brief(column.name)} holds inf, or is beyond ±1e50. Rescale or clear it.")
    return values
