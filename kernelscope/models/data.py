"""Rows of inputs and a target, as a kernel sees them, and the way back to the table's own units."""

import dataclasses
import hashlib
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernels.core.value import literal
from kernelscope.errors import InputError
from kernelscope.formatting import counted, rounded
from kernelscope.readers.tables import Column
from kernelscope.readers.tables.dates import format_dates
from kernelscope.readers.tables.numbers import DAY

MAX_ROWS = 5_000  # of an exact fit
MAX_INPUTS = 20
LARGEST = 1e50

_TIME_UNITS = {"years": 365.2425 * DAY, "days": DAY, "hours": 3600.0, "minutes": 60.0, "seconds": 1.0}
_FEWEST_UNITS = 3


@dataclasses.dataclass(frozen=True)
class Input:
    """A column as the kernel sees it: (value − origin) / step. Dates, and only they, have a `unit`.

    Text, and only text, has `levels`. The kernel sees the index of a cell's level, or −1 if it has none.
    A blank is the level "".
    """

    name: str
    origin: float = 0.0
    unit: str = ""
    zone: str = ""
    levels: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, values: Array, dated: bool, zone: str = "") -> "Input":
        """Values far from zero are counted from their start, where a line or a polynomial can pivot."""
        low, extent = float(values.min()), float(np.ptp(values))
        if dated:
            fitting = (unit for unit, step in _TIME_UNITS.items() if extent >= _FEWEST_UNITS * step)
            return cls(name, low, next(fitting, "seconds" if extent else "days"), zone)
        return cls(name, low if np.abs(values).min() > extent > 0 else 0.0)

    @classmethod
    def of_column(cls, column: Column, rows: Array) -> "Input":
        """Suited to these rows of it."""
        if column.kind == "text":
            return cls(column.name, levels=tuple(sorted(set(level_names(column)))))
        return cls.of(column.name, column.values[rows], column.kind == "date", column.zone)

    def read(self, column: Column) -> Array:
        """A column's cells, as the kernel sees them."""
        if self.levels:
            return pd.Index(self.levels).get_indexer(level_names(column)).astype(float)
        return self.encode(column.values)

    def encode(self, values: Array | float) -> Array:
        return (np.asarray(values) - self.origin) / _TIME_UNITS.get(self.unit, 1.0)

    def decode(self, positions: Array) -> Array:
        return positions * _TIME_UNITS.get(self.unit, 1.0) + self.origin

    def cells(self, positions: Array) -> list[str] | list[float]:
        """As a table would hold them."""
        if self.levels:
            return [self.levels[int(index)] if index >= 0 else "" for index in positions]
        values = self.decode(positions)
        return format_dates(values, self.zone) if self.unit else [rounded(value, 15) for value in values]

    @property
    def meaning(self) -> str:
        """What the kernel's coordinate is, in words."""
        if self.levels:
            return f"{self.name!r}, as an index into {list(self.levels)!r}"
        if self.unit:
            return f"{self.name!r} in {self.unit} since {self.cells(np.zeros(1))[0]}"
        shift = f" {'minus' if self.origin > 0 else 'plus'} {literal(abs(self.origin))}"
        return repr(self.name) + (shift if self.origin else "")


@dataclasses.dataclass(frozen=True, eq=False)
class RegressionData:
    """`ids` name the rows through edits and subsampling. `unknown` holds inputs whose target is blank."""

    inputs: tuple[Input, ...]
    target: str
    X: Array
    y: Array
    ids: Array
    unknown: Array
    notes: tuple[str, ...] = ()
    dropped: int = 0

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def digest(self) -> bytes:
        parts = (self.X, self.y, self.ids, self.unknown)
        names = repr((self.inputs, self.target)).encode()
        return hashlib.sha256(b"".join([names, *(part.tobytes() for part in parts)])).digest()

    @property
    def is_constant(self) -> bool:
        """Whether several rows all have the same target."""
        return len(self) > 1 and not np.ptp(self.y)

    @property
    def numeric(self) -> list[int]:
        """Which inputs are numbers or dates."""
        return [j for j, scale in enumerate(self.inputs) if not scale.levels]

    @property
    def textual(self) -> list[int]:
        return [j for j, scale in enumerate(self.inputs) if scale.levels]

    def take(self, rows: Array) -> "RegressionData":
        return dataclasses.replace(self, X=self.X[rows], y=self.y[rows], ids=self.ids[rows])

    def subsample(self, count: int) -> "RegressionData":
        """At most `count` rows, drawn at random but the same each time."""
        if len(self) <= count:
            return self
        return self.take(np.sort(np.random.default_rng(0).permutation(len(self))[:count]))


def level_names(column: Column) -> Array:
    """The cells of a text column, with "" for each way to write a blank."""
    return column.to_pandas().astype(object).fillna("").to_numpy()


def from_arrays(names: Sequence[str], target: str, X: Array, y: Array) -> RegressionData:
    return RegressionData(tuple(map(Input, names)), target, X, y, np.arange(len(y)), X[:0])


def from_columns(inputs: Sequence[Column], target: Column) -> RegressionData:
    """The rows that have every chosen cell. The notes say how many were dropped, and why.

    A row whose target alone is blank asks for a prediction, and does not count as dropped.
    """
    if len(inputs) > MAX_INPUTS:
        raise InputError(f"{len(inputs)} inputs are chosen, and the limit is {MAX_INPUTS}. Switch some off.")
    columns = [*inputs, target]
    values = np.column_stack([np.zeros(len(c.cells)) if c.kind == "text" else c.values for c in columns])
    missing = np.isnan(values)
    complete = ~missing.any(axis=1)
    if not complete.any():
        names = ", ".join(brief(column.name) for column in columns)
        raise InputError(f"No row has a value in each of {names}. Pick other columns, or fill the cells.")
    for column, large in zip(columns, (np.abs(values) > LARGEST).T, strict=True):
        if large.any():
            line = column.lines[large.argmax()]
            raise InputError(
                f"Column {brief(column.name)} is beyond ±1e50 on line {line}. Rescale or clear it."
            )
    asked = (target.cells == "") & ~missing[:, :-1].any(axis=1)
    lost, notes = ~complete & ~asked, []
    if dropped := int(lost.sum()):
        counts = zip(columns, missing[lost].sum(axis=0), strict=True)
        causes = ", ".join(f"{count:,} in {brief(column.name)}" for column, count in counts if count)
        notes.append(
            f"Dropped {dropped:,} of {len(values):,} rows for missing or unreadable cells "
            f"({causes}; the first on line {target.lines[lost.argmax()]})."
        )
    if asked.any():
        notes.append(f"To predict: {counted(int(asked.sum()), 'row')} with a blank {brief(target.name)}.")
    scales = tuple(Input.of_column(column, complete) for column in inputs)
    X = np.column_stack([scale.read(column) for scale, column in zip(scales, inputs, strict=True)])
    unknown = X[~complete & ~missing[:, :-1].any(axis=1)][:MAX_ROWS]
    ids = np.arange(complete.sum())
    return RegressionData(
        scales, target.name, X[complete], values[complete, -1], ids, unknown, tuple(notes), dropped
    )


def held_out(data: RegressionData, how: str, share: float) -> Array:
    """The ids of the rows kept back for testing: the "last" along the first input, or "random" ones."""
    count = min(max(round(share * len(data)), 1), len(data) - 1) if how != "none" else 0
    order = np.argsort(-data.X[:, 0]) if how == "last" else np.random.default_rng(1).permutation(len(data))
    return data.ids[order[:count]]
