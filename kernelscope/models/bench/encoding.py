"""What people hold, as the items that kernels take: a table becomes one array, and the rest a list."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from kernels import Graph, Kernel
from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernels.core.mapped import as_recordings
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.models.data import LARGEST, Input

# What a kernel calls each kind of item.
KERNEL_KINDS = {
    "table": "vectors",
    "series": "trajectories",
    "graphs": "graphs",
    "texts": "strings",
    "clips": "clips",
}


@dataclass(frozen=True)
class TableEncoding:
    """Numbers stay as they are, dates are counted from the first, and a category is the index of its level.

    A blank number or date takes the median of the training rows. A blank text is a level of its own.
    """

    inputs: tuple[Input, ...]
    medians: tuple[float, ...]

    @classmethod
    def of(cls, training: pd.DataFrame) -> Self:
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
        return cls(tuple(inputs), tuple(medians))

    def __call__(self, rows: pd.DataFrame) -> Array:
        """The columns must be in the training rows' order."""
        encoded = np.empty(rows.shape)
        for j, (scale, (_, column)) in enumerate(zip(self.inputs, rows.items(), strict=True)):
            if scale.levels:
                encoded[:, j] = pd.Index(scale.levels).get_indexer(_texts(column))
            else:
                values = _numbers(column)
                encoded[:, j] = scale.encode(np.where(np.isnan(values), self.medians[j], values))
        return encoded


def columns_named(rows: pd.DataFrame, names: list[Any]) -> pd.DataFrame:
    if missing := [brief(name) for name in names if name not in rows.columns]:
        raise InputError(f"The new rows lack {first_few(missing)}. They need every column that is an input.")
    return rows[names]


def kind_of_items(X: Any, kernel: Kernel | None) -> str:
    """One of `KERNEL_KINDS`, or "other". Rows of one length are a table, unless the kernel takes series."""
    wanted = kernel.kind if kernel else "any"
    if isinstance(X, pd.DataFrame) or not hasattr(X, "__len__") or hasattr(X, "toarray") or not len(X):
        return "table"
    first = next(iter(X))
    if isinstance(first, str | Graph):
        return "texts" if isinstance(first, str) else "graphs"
    if wanted not in ("any", "vectors", "trajectories", "systems", "clips") or not np.ndim(first):
        return "table" if wanted in ("any", "vectors") and np.isscalar(first) else "other"
    if np.ndim(first) == 3 or wanted == "clips":
        return "clips"
    ragged = len({len(item) for item in X}) > 1
    return "series" if np.ndim(first) == 2 or ragged or wanted in ("trajectories", "systems") else "table"


def as_items(kind: str, X: Any) -> list[Any]:
    """A collection that is no table, checked as far as its kind allows."""
    if kind == "clips":
        from kernelscope.video.observed import as_clips

        return as_clips(X)
    if kind == "series":
        return as_recordings(list(X), "X")
    for i, item in enumerate(X if kind in ("texts", "graphs") else ()):
        if not isinstance(item, str if kind == "texts" else Graph):
            raise InputError(f"X holds {kind}, but X[{i}] is {brief(item)}. Remove it, or replace it.")
    return list(X)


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
    try:
        values = column.astype(object).where(column.notna(), np.nan).to_numpy(float)
    except (TypeError, ValueError):
        raise InputError(
            f"Column {brief(column.name)} holds text here, but numbers in training. Make them agree."
        ) from None
    if (np.abs(values) > LARGEST).any():
        raise InputError(f"Column {brief(column.name)} holds inf, or is beyond ±1e50. Rescale or clear it.")
    return values
