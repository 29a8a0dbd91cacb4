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
from kernelscope.readers.tables import Column, Table
from kernelscope.readers.tables.dates import format_dates
from kernelscope.readers.tables.numbers import DAY

MAX_ROWS = 5_000  # of an exact fit
MAX_ASKED = 50_000  # rows to predict
MAX_INPUTS = 20
LARGEST = 1e50

TIME_UNITS = {"years": 365.2425 * DAY, "days": DAY, "hours": 3600.0, "minutes": 60.0, "seconds": 1.0}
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
            fitting = (unit for unit, step in TIME_UNITS.items() if extent >= _FEWEST_UNITS * step)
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

    @property
    def step(self) -> float:
        return TIME_UNITS.get(self.unit, 1.0)

    def encode(self, values: Array | float) -> Array:
        return (np.asarray(values) - self.origin) / self.step

    def decode(self, positions: Array) -> Array:
        return positions * self.step + self.origin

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
    """`ids` name the rows through edits and subsampling. `unknown` holds inputs whose target is blank.

    Points that were added by hand have negative ids.
    """

    inputs: tuple[Input, ...]
    target: str
    X: Array
    y: Array
    ids: Array
    unknown: Array
    notes: tuple[str, ...] = ()
    dropped: int = 0
    moved: tuple[int, ...] = ()  # the ids of rows that were moved by hand

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def digest(self) -> bytes:
        parts = (self.X, self.y, self.ids, self.unknown)
        names = repr((self.inputs, self.target, self.moved)).encode()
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

    @property
    def is_planar(self) -> bool:
        """Whether each row is a point of the plot, as it has one input and that is no text."""
        return len(self.inputs) == len(self.numeric) == 1

    @property
    def by_hand(self) -> Array:
        """A mask of the rows that were added or moved."""
        return (self.ids < 0) | np.isin(self.ids, self.moved)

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
    """The rows that have every chosen number. The notes say how many were dropped, and why.

    A row whose target alone is blank asks for a prediction, and does not count as dropped.
    """
    if len(inputs) > MAX_INPUTS:
        raise InputError(f"{len(inputs)} inputs are chosen, and the limit is {MAX_INPUTS}. Switch some off.")
    places = complete_rows([*inputs, target])
    if not len(places):
        names = ", ".join(brief(column.name) for column in [*inputs, target])
        raise InputError(f"No row has a value in each of {names}. Pick other columns, or fill the cells.")
    return _encoded(tuple(Input.of_column(column, places) for column in inputs), inputs, target)


def complete_rows(columns: Sequence[Column]) -> Array:
    """The places in the table of the rows that `from_columns` keeps, and so, by id, of each row."""
    return np.flatnonzero(~np.isnan(_numbers(columns)).any(axis=1))


def with_rows_of(data: RegressionData, table: Table, name: str) -> RegressionData:
    """`data`, and after it the rows of a second table. If that lacks the target, they ask for predictions."""
    inputs, scales = [], []
    for scale in data.inputs:
        kinds = ("text",) if scale.levels else ("date",) if scale.unit else ("number", "clock")
        if scale.name not in table.names or table[scale.name].kind not in kinds:
            raise InputError(
                f"{name} has no {kinds[0]} column {brief(scale.name)}. Give it the first table's inputs, "
                "under the same names, or hold rows out in another way."
            )
        inputs.append(table[scale.name])
        new = sorted(set(level_names(inputs[-1])) - set(scale.levels)) if scale.levels else []
        scales.append(dataclasses.replace(scale, levels=(*scale.levels, *new)))
    blank = Column(
        data.target, "number", np.full(len(table), ""), np.full(len(table), np.nan), inputs[0].lines
    )
    more = _encoded(tuple(scales), inputs, table[data.target] if data.target in table.names else blank)
    return dataclasses.replace(
        more,
        X=np.vstack([data.X, more.X]),
        y=np.concatenate([data.y, more.y]),
        ids=np.concatenate([data.ids, more.ids + data.ids.max() + 1]),
        unknown=np.vstack([data.unknown, more.unknown]),
        notes=(*data.notes, *(f"{name}: {note}" for note in more.notes)),
        dropped=data.dropped + more.dropped,
    )


def _numbers(columns: Sequence[Column]) -> Array:
    """NaN where a row cannot be used. Text before the last column is never missing: a blank is a level."""
    texts = [column.kind == "text" for column in columns[:-1]] + [False]
    return np.where(texts, 0.0, np.column_stack([column.values for column in columns]))


def _encoded(scales: tuple[Input, ...], inputs: Sequence[Column], target: Column) -> RegressionData:
    columns = [*inputs, target]
    values = _numbers(columns)
    missing = np.isnan(values)
    for column, large in zip(columns, (np.abs(values) > LARGEST).T, strict=True):
        if large.any():
            line = column.lines[large.argmax()]
            raise InputError(
                f"Column {brief(column.name)} is beyond ±1e50 on line {line}. Rescale or clear it."
            )
    complete, placed = ~missing.any(axis=1), ~missing[:, :-1].any(axis=1)
    asked = (target.cells == "") & placed
    lost, notes = ~complete & ~asked, []
    if dropped := int(lost.sum()):
        counts = zip(columns, missing[lost].sum(axis=0), strict=True)
        causes = ", ".join(f"{count:,} in {brief(column.name)}" for column, count in counts if count)
        notes.append(
            f"Dropped {dropped:,} of {len(values):,} rows for missing or unreadable cells "
            f"({causes}; the first on line {target.lines[lost.argmax()]})."
        )
    X = np.column_stack([scale.read(column) for scale, column in zip(scales, inputs, strict=True)])
    unknown = X[placed & ~complete]
    if asked.any():
        notes.append(f"To predict: {counted(int(asked.sum()), 'row')} with a blank {brief(target.name)}.")
    if len(unknown) > MAX_ASKED:
        notes.append(f"The page predicts the first {MAX_ASKED:,} of those, and its script predicts them all.")
    y, ids = values[complete, -1], np.arange(complete.sum())
    return RegressionData(
        scales, target.name, X[complete], y, ids, unknown[:MAX_ASKED], tuple(notes), dropped
    )
