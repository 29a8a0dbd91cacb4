"""Rows of cells as a file holds them, before any is known to be a header, and the limits on their number."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from kernelscope.errors import InputError

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 5_000_000

_MISSING = re.compile(
    r"|[-–—.?*]+|n[./]?a\.?|n\.d\.|nan|nat|null|none|nil|missing|[-+]?(inf|infinity|∞)"
    r"|#(n/a|nv|div/0!|value!|ref!|name\?|num!|null!|#+)",
    re.IGNORECASE,
)


class Row(NamedTuple):
    line: int  # counted from 1, as an editor or a spreadsheet shows it
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def is_missing(cell: str) -> bool:
    """Whether a cell is blank, or one of the usual ways to write that there is no value."""
    return _MISSING.fullmatch(cell) is not None


def collect(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """The rows that hold anything, tidied. Stops at the first one past a limit."""
    kept: list[Row] = []
    width = 0
    for line, raw in rows:
        cells = [unicodedata.normalize("NFC", cell.strip()) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Row(line, cells))
            width = max(width, len(cells))
        if len(kept) > MAX_ROWS or width > MAX_COLUMNS or len(kept) * width > MAX_CELLS:
            raise too_large()
    return kept


def too_large() -> InputError:
    return InputError(
        f"The table is past the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. "
        "Save only the rows and columns that you need."
    )
