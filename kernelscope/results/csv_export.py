"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from kernelscope.formatting import cut_end

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_LONGEST_CELL = 30_000  # a spreadsheet's limit is 32,767


def csv_bytes(header: Iterable[object], rows: Iterable[Iterable[object]]) -> bytes:
    """A UTF-8 table. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_escape_formula, header))
    writer.writerows(map(_escape_formula, row) for row in rows)
    return text.getvalue().encode(errors="replace")  # a file name need not be valid Unicode


def with_kernel(
    header: Sequence[object], rows: Iterable[Sequence[object]], kernel: str
) -> tuple[list[object], list[Sequence[object]]]:
    """The table with a last column that names the kernel in its first row. A comment would trip readers."""
    if not kernel:
        return list(header), list(rows)
    first, *rest = list(rows) or [[""] * len(header)]
    title = "kernel used" if "kernel" in header else "kernel"
    return [*header, title], [[*first, cut_end(kernel, _LONGEST_CELL)], *([*row, ""] for row in rest)]


def _escape_formula(cell: object) -> object:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return "'" + cell
    return cell
