"""A table of named columns, read from the bytes of a file."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.tables.ambiguity import witnesses
from kernelscope.readers.tables.column import Column, sample
from kernelscope.readers.tables.grid import MAX_BYTES, Row
from kernelscope.readers.tables.layout import Layout, find_layout
from kernelscope.readers.tables.numbers import read_number
from kernelscope.readers.tables.text import decode_text, split_text
from kernelscope.readers.tables.workbook import read_workbook

EXTENSIONS = ("csv", "tsv", "txt", "dat", "xlsx")

_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    header_line: int  # 0 if the columns have no names in the file
    notes: tuple[str, ...]  # what was skipped or assumed, for the user
    sheet: str = ""
    sheets: tuple[str, ...] = ()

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
        folded = {_fold(column.name): column for column in reversed(self.columns)}
        return next((folded[key] for key in map(_fold, names) if key in folded), None)


def read_table(
    data: bytes,
    name: str = "The file",
    *,
    decimal: str | None = None,
    date_order: str | None = None,
    sheet: str | None = None,
    header_line: int | None = None,
) -> Table:
    """Read delimited text or an xlsx workbook, told apart by content. `name` is for messages.

    `decimal` ("." or ",") and `date_order` ("dmy", "mdy" or "ymd") settle columns whose own cells do not.
    `header_line` overrules the search for the header; 0 says that there is none.
    """
    if len(data) > MAX_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {MAX_BYTES // 10**6} MB for a table. "
            "Save only the rows and columns that you need."
        )
    if data.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise InputError(f"{name} is an old xls workbook, or has a password. Save it as plain xlsx or CSV.")
    sheets: tuple[str, ...] = ()
    if data.startswith(b"PK\x03\x04"):
        separator = ""
        rows, sheet, sheets = read_workbook(data, name, sheet)
    else:
        rows, separator = split_text(decode_text(data, name), decimal)
    if not rows:
        raise InputError(f"{name} is empty. Check that it was saved with its rows.")
    layout = find_layout(rows, header_line)
    if not layout.body:
        raise InputError(f"{name} has column names but no rows below them. Check that it was saved in full.")
    if separator == "," and layout.header:
        _check_widths(layout.header, layout.body)

    cells = _named_cells(layout)
    lines = tuple(row.line for row in layout.body)
    likely = _likely_decimal(list(cells.values()), separator)
    notes = [f"Read the sheet {brief(sheet)}, one of {len(sheets)}."] if len(sheets) > 1 else []
    return Table(
        tuple(Column(title, column, lines, decimal, date_order, likely) for title, column in cells.items()),
        layout.header.line if layout.header else 0,
        (*notes, *layout.notes),
        (sheet or "") if sheets else "",
        sheets,
    )


def _fold(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())


def _check_widths(header: Row, body: list[Row]) -> None:
    """A comma inside a number or a text shifts every later cell, so the row cannot be trusted."""
    for row in body:
        if len(row.cells) > len(header.cells):
            raise InputError(
                f"Line {row.line} has {len(row.cells)} cells, but the header on line {header.line} names "
                f"{len(header.cells)}. Name every column, and put quotes round any value with a comma in it "
                "(or save with semicolons between the columns)."
            )


def _named_cells(layout: Layout) -> dict[str, tuple[str, ...]]:
    """Each column under a name of its own. One with neither a name nor a cell is left out."""
    titles = layout.header.cells if layout.header else []
    named: dict[str, tuple[str, ...]] = {}
    stacked = zip_longest(titles, *(row.cells for row in layout.body), fillvalue="")
    for index, (title, *cells) in enumerate(stacked, start=1):
        if title or any(cells):
            name = " ".join(title.split())[:200] or f"column {index}"
            while name in named:
                name += f" ({index})"
            named[name] = tuple(cells)
    return named


def _likely_decimal(columns: list[tuple[str, ...]], separator: str) -> str | None:
    """The decimal mark that the table as a whole shows. Typed workbook cells say nothing of text ones."""
    if not separator:
        return None
    cells = [cell for column in columns[:50] for cell in sample(column)]
    seen: Counter[str] = witnesses(map(read_number, cells))
    if len(seen) == 1 and (separator not in ", " or "." in seen or seen.total() > 1):
        return next(iter(seen))
    plain = separator in ", " and not any("," in cell and read_number(cell) for cell in cells)
    return "." if plain else None
