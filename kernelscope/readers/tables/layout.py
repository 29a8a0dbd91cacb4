"""Find the table among a file's rows: titles above it, its header, a row of units, and totals below."""

import re
from collections import Counter
from typing import NamedTuple

from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.tables.dates import read_date
from kernelscope.readers.tables.grid import Row, is_missing
from kernelscope.readers.tables.numbers import read_number, shared_unit

_TOP_ROWS = 100
_JUDGED_ROWS = 30
_COMMENT = re.compile(r"[#%]+(\s|$)")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|average|mean|合计|合計|итого):?", re.IGNORECASE)
_UNIT = re.compile(
    r"[(\[].*[)\]]|units?|[-–%$€£]|°.?|deg ?\w?|[yYmMdDhHsS]{2,4}([-/.: ][yYmMdDhHsS]{2,4})+"
    r"|([kcmµμnMG]?(m|g|s|l|L|V|A|W|Wh|Hz|Pa|N|J|K|mol)|h|min|sec|yr|pp[mb]v?|hPa|m?bar|USD|EUR|GBP)[²³23]?(/\w+)?"
)


class Layout(NamedTuple):
    header: Row | None
    body: list[Row]
    notes: list[str]


def find_layout(rows: list[Row], header_line: int | None) -> Layout:
    """`header_line` is the header's line, 0 if there is none, or None to look for it."""
    content = [row for row in rows if not _is_comment(row) or row.line == header_line]
    if not content:
        raise InputError("The file holds only comments. Check that it was saved with its rows.")
    typed = _typed_columns(content)
    width = Counter(row.filled for row in reversed(content[-_TOP_ROWS:])).most_common(1)[0][0]
    if header_line:
        header = next((row for row in content if row.line == header_line), None)
        if header is None:
            raise InputError(f"Line {header_line} is empty or past the end, so it cannot be the header.")
    else:
        header = _find_header(content, typed, width) if header_line is None else None
    if header:
        body = [row for row in content if row.line > header.line and row.cells != header.cells]
    else:
        start = next(i for i, row in enumerate(content) if row.filled >= min(width, 2))
        body = content[start:]
        header = _commented_header(rows, body[0]) if header_line is None else None

    notes = []
    if header and body and typed and _is_units(body[0], typed):
        notes.append(f"Line {body.pop(0).line} was taken as units, not data.")
    first = (header or body[0]).line
    if above := sum(row.line < first for row in rows):
        notes.insert(0, f"Skipped {counted(above, 'line')} above the table, which starts on line {first}.")
    while len(body) > 1 and typed and _is_footer(body[-1], typed):
        notes.append(f"Line {body.pop().line} was left out as a total or a footnote.")
    return Layout(header, body, notes)


def _is_comment(row: Row) -> bool:
    first = row.cells[0]
    return bool(_COMMENT.match(first)) or (
        first.startswith("#") and row.filled == 1 and not is_missing(first)
    )


def _is_value(cell: str) -> bool:
    return bool(read_number(cell, shared_unit([cell])) or read_date(cell))


def _typed_columns(rows: list[Row]) -> set[int]:
    """The columns that hold numbers or dates, judged in the lower half, away from any titles."""
    lower = rows[len(rows) // 2 :]
    votes: Counter[int] = Counter()
    for row in lower[:: len(lower) // _JUDGED_ROWS + 1]:
        for index, cell in enumerate(row.cells):
            if not is_missing(cell):
                votes[index] += 2 if _is_value(cell) else -1
    return {index for index, vote in votes.items() if vote > 0}


def _count(row: Row, typed: set[int]) -> tuple[int, int]:
    """How many of a row's cells in typed columns are values, and how many are words."""
    cells = [cell for index, cell in enumerate(row.cells) if index in typed and not is_missing(cell)]
    values = sum(map(_is_value, cells))
    return values, len(cells) - values


def _find_header(rows: list[Row], typed: set[int], width: int) -> Row | None:
    if not typed:
        top = rows[:_TOP_ROWS]
        return next((row for row in top if row.filled >= width), top[0])
    worded: list[Row] = []
    partly_worded = None
    run = 0
    for row in rows[:_TOP_ROWS]:
        values, words = _count(row, typed)
        if words and not values and (2 * row.filled > width or 2 * words > len(typed)):
            worded.append(row)
        elif words and row.filled >= width and not run:
            partly_worded = row  # such as: country, 2023, 2024
        run = run + 1 if values and not words and row.filled >= width else 0
        if run == 5:
            break
    worded = [row for row in worded if row.filled > 1 or width <= 2]
    # Of rows that could name the columns, the fullest; of those, the nearest to the data.
    named = [row for row in worded[1:] if not _is_units(row, typed)]
    best = max(reversed(worded[:1] + named), key=lambda row: row.filled, default=None)
    if best and best.filled < min(width, 2) and len(best.cells) < width:
        best = None  # a title
    return best or partly_worded


def _commented_header(rows: list[Row], first: Row) -> Row | None:
    """The names in a comment just above the data, as numpy and many instruments write them."""
    above = [row for row in rows if row.line == first.line - 1 and _is_comment(row)]
    if not above:
        return None
    head, *rest = above[0].cells
    for cells in ([head.lstrip("#% ") or head, *rest], rest):
        if len(cells) == len(first.cells) > 1:
            return Row(above[0].line, cells)
    return None


def _is_units(row: Row, typed: set[int]) -> bool:
    cells = [cell for cell in row.cells if cell]
    return not _count(row, typed)[0] and 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= len(cells)


def _is_footer(row: Row, typed: set[int]) -> bool:
    label = next(cell for cell in row.cells if cell)
    if _TOTAL.fullmatch(label):
        return True
    return row.filled == 1 and " " in label and not _is_value(label) and max(typed) > 0
