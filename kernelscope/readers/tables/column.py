"""One column of a table: its cells as written, and the numbers or dates that they stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.tables.ambiguity import Ambiguous, Readings, is_open, witnesses
from kernelscope.readers.tables.dates import DATE_ORDERS, dates_from_numbers, format_dates, read_date
from kernelscope.readers.tables.grid import is_missing
from kernelscope.readers.tables.numbers import DECIMAL_MARKS, read_number, shared_unit

Kind = Literal["number", "date", "text"]

_SAMPLE_CELLS = 100
# One slip such as 1,5 must not turn a whole column of 1.234 into thousands.
_OPEN_NUMBERS_PER_WITNESS = 10


def sample(cells: Sequence[str]) -> list[str]:
    """Some cells that are not missing, spread over the column."""
    step = len(cells) // _SAMPLE_CELLS + 1
    spread = [cell for cell in cells[::step] if not is_missing(cell)]
    return spread or [cell for cell in dict.fromkeys(cells) if not is_missing(cell)][:_SAMPLE_CELLS]


@dataclass(frozen=True, eq=False)
class Column:
    """Cells are parsed on first use, so a column that nobody picks costs nothing and raises nothing."""

    name: str
    cells: tuple[str, ...]
    lines: tuple[int, ...]
    decimal: str | None = None  # the user's choice
    date_order: str | None = None
    likely_decimal: str | None = None  # what the rest of the table suggests

    @cached_property
    def kind(self) -> Kind:
        """What at least half of the cells that are not missing hold."""
        return "date" if self._coded_dates else self._spelling

    @cached_property
    def unit(self) -> str:
        """The unit or currency sign written in the cells, if any."""
        return shared_unit(sample(self.cells))

    @property
    def values(self) -> Array:
        """Floats, with NaN for a missing or unreadable cell. Dates are seconds since 1970, in UTC.

        Raises `Ambiguous` if the cells can be read in several ways, and `InputError` for a column of text.
        """
        return self._coded_dates[0] if self._coded_dates else self._parsed

    @property
    def notes(self) -> list[str]:
        """What the user should know about `values`: how dates were coded, and cells that were not read."""
        notes = []
        if self._coded_dates:
            notes.append(f"Column {brief(self.name)} was read as dates ({self._coded_dates[1]}).")
        unread = [i for i in np.flatnonzero(np.isnan(self.values)).tolist() if not is_missing(self.cells[i])]
        if unread:
            more = f", nor are {len(unread) - 1:,} more of its cells" if unread[1:] else ""
            notes.append(f"{self._quote(unread[0])} is not a {self.kind}{more}.")
        return notes

    @cached_property
    def _spelling(self) -> Kind:
        cells = sample(self.cells)
        dates = sum(bool(read_date(cell)) for cell in cells)
        numbers = sum(bool(read_number(cell, self.unit)) for cell in cells)
        if not cells or 2 * max(dates, numbers) < len(cells):
            return "text"
        return "date" if dates > numbers else "number"

    @cached_property
    def _coded_dates(self) -> tuple[Array, str] | None:
        if self._spelling != "number":
            return None
        first = [value for cell in sample(self.cells) for value in read_number(cell).values()][:1]
        if not dates_from_numbers(self.name, np.array(first)):
            return None
        try:
            return dates_from_numbers(self.name, self._parsed)
        except Ambiguous:
            return None

    @cached_property
    def _parsed(self) -> Array:
        if self._spelling == "text":
            found = next(iter(sample(self.cells)), None)
            holds = f"holds text such as {brief(found)}" if found else "is empty"
            raise InputError(f"Column {brief(self.name)} {holds}. Pick a column of numbers or dates.")
        dated = self._spelling == "date"
        readings = {
            cell: read_date(cell) if dated else read_number(cell, self.unit)
            for cell in dict.fromkeys(self.cells)
        }
        convention = self._convention(readings)
        meaning = {
            cell: ways.get(convention, next(iter(ways.values()), np.nan)) for cell, ways in readings.items()
        }
        values = np.array([meaning[cell] for cell in self.cells])
        values.flags.writeable = False
        return values

    def _convention(self, readings: Mapping[str, Readings]) -> str:
        """The one way to read the cells that have several. Those with only one are the evidence."""
        undecided = [cell for cell, ways in readings.items() if is_open(ways)]
        if not undecided:
            return ""
        dated = self._spelling == "date"
        fitting = set.intersection(*(set(ways) for ways in readings.values() if ways))
        if len(fitting) == 1:
            (only,) = fitting
            thousands = 0 if dated else sum(only not in cell for cell in undecided)
            if witnesses(readings.values())[only] * _OPEN_NUMBERS_PER_WITNESS >= thousands:
                return only
        if chosen := self.date_order if dated else self.decimal:
            return chosen
        if not dated and self.likely_decimal and len(fitting) > 1:
            return self.likely_decimal
        ways = readings[undecided[0]]
        shown = format_dates(np.array(list(ways.values()))) if dated else [f"{v:g}" for v in ways.values()]
        labels = DATE_ORDERS if dated else DECIMAL_MARKS
        raise Ambiguous(
            f"{self._quote(self.cells.index(undecided[0]))} may mean {' or '.join(dict.fromkeys(shown))}. "
            + (
                "Choose the order of day and month, or write dates as 2024-01-31."
                if dated
                else "Choose the decimal mark, or save the numbers with no thousands separator."
            ),
            "date_order" if dated else "decimal",
            {way: labels[way] for way in ways},
        )

    def _quote(self, row: int) -> str:
        return f"In column {brief(self.name)}, {brief(self.cells[row])} on line {self.lines[row]}"
