"""One column of a table: its cells as written, its type, and the numbers that they stand for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.readers.reading import Reading, column_option
from kernelscope.readers.tables import numbers
from kernelscope.readers.tables.cells import is_missing, is_value
from kernelscope.readers.tables.dates import dates_from_numbers, format_dates, read_dates

KINDS = {"number": "Number", "date": "Date", "clock": "Clock time", "text": "Text"}


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are floats, with NaN for text and for a missing or unreadable cell.

    A date is in seconds since 1970 on the clock of its `zone`, and a clock time or duration is in seconds.
    """

    name: str
    kind: str  # one of KINDS
    cells: Array  # of str
    values: Array
    lines: Array
    zone: str = ""

    @classmethod
    def of_dates(cls, name: str, seconds: Array, lines: Array) -> "Column":
        cells = np.array(format_dates(np.nan_to_num(seconds)), dtype=object)
        return cls(name, "date", np.where(np.isnan(seconds), "", cells), seconds, lines)

    def shown(self, rows: int = 6) -> list[str]:
        """The first cells as they were read, the rest being blank to keep the length."""
        top = self.values[:rows]
        known = np.isfinite(top)
        read = (
            format_dates(top[known], self.zone) if self.kind == "date" else map("{:.12g}".format, top[known])
        )
        cells = np.where(self.kind == "text", self.cells, "")
        cells[np.flatnonzero(known)] = [cell + " s" * (self.kind == "clock") for cell in read]
        return cells.tolist()

    def to_pandas(self) -> pd.Series:
        """Dates as datetimes, whole numbers as integers, and text that repeats as a category."""
        if self.kind == "date":
            moments = pd.Series(pd.to_datetime(np.round(self.values * 1e6), unit="us"))
            return moments.dt.tz_localize(self.zone.replace("Z", "UTC")) if self.zone else moments
        if self.kind == "text":
            text = pd.Series(self.cells, dtype="str").replace(
                ["", "NA", "N/A", "n/a", "NaN", "NULL", "?"], None
            )
            return text.astype("category") if text.nunique() < text.count() else text
        whole = (np.abs(self.values) < 2**53).all() and not (self.values % 1).any()
        return pd.Series(self.values.astype(np.int64) if whole else self.values)


def read_column(name: str, cells: Array, lines: Array, reading: Reading, decimal: str = ".") -> Column:
    """Its type is what half or more of its cells are. `decimal` is the mark that its table shows, or ""."""
    mark = reading.told.get("decimal", decimal)
    plain = numbers.plain_numbers(cells, mark) if mark in numbers.DECIMAL_MARKS else None
    guess = "number" if plain is not None else _guess_kind(name, cells)
    values = plain
    if guess == "number" and plain is None:
        values = _parse("number", name, cells, Reading(reading.told, strict=False), decimal)[0]
    if values is not None and dates_from_numbers(name, values, told=False):
        guess = "date"
    kind = reading.choose(column_option("type", name), f"Type of {brief(name)}", KINDS, guess)
    zone = ""
    if kind == "date" and values is not None and (coded := dates_from_numbers(name, values, told=True)):
        values = coded[0]
        reading.note(f"Column {brief(name)} was read as dates ({coded[1]}).")
    elif kind == "number" and plain is not None:
        reading.choose("decimal", "Decimal mark", numbers.DECIMAL_MARKS, decimal or ".")
        values = plain
    elif kind == "text":
        return Column(name, kind, cells, np.full(len(cells), np.nan), lines)
    else:
        values, zone = _parse(kind, name, cells, reading, decimal)
    values[np.isinf(values)] = np.nan
    if unread := [row for row in np.flatnonzero(np.isnan(values)).tolist() if not is_missing(cells[row])]:
        more = f" It has {len(unread):,} such cells, which count as blank." if unread[1:] else ""
        found = f"In column {brief(name)}, {brief(cells[unread[0]])} on line {lines[unread[0]]}"
        reading.doubt(f"{found} is not a {KINDS[kind].lower()}.{more}")
    if kind == "number":
        values = numbers.without_marks(name, values, reading)
    return Column(name, kind, cells, values, lines, zone)


def _guess_kind(name: str, cells: Array) -> str:
    filled = cells[cells != ""]
    sample = [cell for cell in filled[:: len(filled) // 100 + 1] if not is_missing(cell)]
    sample = sample or [cell for cell in dict.fromkeys(filled) if not is_missing(cell)][:100]
    if 2 * sum(map(is_value, sample)) >= len(sample) > 0:
        for kind in ("number", "clock", "date"):
            values, _ = _parse(kind, name, np.array(sample, dtype=object), Reading(), ".")
            if 2 * np.isfinite(values).sum() >= len(sample):
                return kind
    return "text"


def _parse(kind: str, name: str, cells: Array, reading: Reading, decimal: str) -> tuple[Array, str]:
    """Equal cells are read once."""
    which, different = pd.factorize(cells)
    text = different.tolist()
    if kind == "number":
        return numbers.read_numbers(name, text, reading, decimal)[which], ""
    if kind == "clock":
        return numbers.read_clocks(name, text, reading)[which], ""
    seconds, zone = read_dates(name, text, reading)
    return seconds[which], zone
