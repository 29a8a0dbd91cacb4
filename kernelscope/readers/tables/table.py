"""A table of named, typed columns, read from the bytes of a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.column import Column, read_column
from kernelscope.readers.tables.grid import Grid, read_grid
from kernelscope.readers.tables.layout import named_columns
from kernelscope.readers.tables.timeline import joined, turned

EXTENSIONS = ("csv", "tsv", "tab", "txt", "dat", "data", "xlsx", "xlsm", "xls", "ods")
OPTIONS = (
    *("encoding", "sheet", "separator", "comments"),
    *("header", "subheader", "join_header", "row_names", "totals", "uneven"),
    *("across", "row_year", "join_time"),
    *("decimal", "multipliers", "missing", "clock", "midnight", "date_order", "last_year"),
)

_ONLY_WITH = {
    ".": re.compile(r"-?(0|\d{4,}|\d+(,\d{3})+)?\.\d+|-?\d+\.(\d\d?|\d{4,})|-?\d+(,\d{3}){2,}"),
    ",": re.compile(r"-?(0|\d{4,}|\d+(\.\d{3})+)?,\d+|-?\d+,(\d\d?|\d{4,})|-?\d+(\.\d{3}){2,}"),
}


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    def __getitem__(self, name: str) -> Column:
        exact = next((column for column in self.columns if column.name == name), None)
        if column := exact or self.find(name):
            return column
        raise InputError(f"The table has no column {brief(name)}. It has: {', '.join(self.names[:30])}.")

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, *names: str) -> Column | None:
        """The column with the first of these names that any has, whatever its case, spaces or underscores."""
        folded = {comparable_name(column.name): column for column in reversed(self.columns)}
        return next((folded[key] for key in map(comparable_name, names) if key in folded), None)

    def show(self, reading: Reading, title: str = "First rows") -> None:
        """Put it on the import sheet, as it was read."""
        reading.show(title, {column.name: column.shown() for column in self.columns})

    def to_pandas(self) -> pd.DataFrame:
        return pd.DataFrame({column.name: column.to_pandas() for column in self.columns})


def read_table(data: bytes, name: str = "The file", reading: Reading | None = None) -> Table:
    """Delimited text or a workbook, with its time in one column. `name` is for messages."""
    reading = reading or Reading()
    table = tabulate(read_grid(data, name, reading), reading)
    table.show(reading)
    return table


def tabulate(grid: Grid, reading: Reading, header: int | None = None) -> Table:
    """`read_table` from its cells on, without the preview. `header` is as for `named_columns`."""
    columns, lines = turned(*named_columns(grid, reading, header), reading)
    return typed_table(columns, lines, grid.separator, reading)


def typed_table(columns: Mapping[str, Array], lines: Array, separator: str, reading: Reading) -> Table:
    """Each column with its type, and the parts of a time joined."""
    decimal = likely_decimal(columns, separator)
    typed = [read_column(name, cells, lines, reading, decimal) for name, cells in columns.items()]
    return Table(tuple(joined(typed, reading)))


def likely_decimal(columns: Mapping[str, Array], separator: str) -> str:
    """The decimal mark that a table as a whole shows, or "" if it leaves that open."""
    sample = [cell for cells in list(columns.values())[:50] for cell in cells[:: len(cells) // 100 + 1]]
    seen = [mark for mark, pattern in _ONLY_WITH.items() if any(map(pattern.fullmatch, sample))]
    if seen == [","] and separator in ", ":  # one slip in a quoted cell says little
        return "," if sum(bool(_ONLY_WITH[","].fullmatch(cell)) for cell in sample) > 1 else ""
    if seen:
        return seen[0] if len(seen) == 1 else ""
    commas = any(re.fullmatch(r"-?\d+,\d+", cell) for cell in sample)
    return "." if separator in (",", " ", "") and not commas else ""


def comparable_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())
