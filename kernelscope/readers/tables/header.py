"""Which of a file's rows names its columns, and where the data start."""

import re
from collections.abc import Iterable
from itertools import takewhile

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.formatting import cut_end
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import is_date_like, is_missing, is_value
from kernelscope.readers.tables.grid import Grid

_TOP_ROWS, _OFFERED_ROWS = 100, 30
_UNIT = re.compile(
    r"[(\[].*[)\]]|units?|[-–:=+]+|[%$€£]|°.?|deg ?\w?|[yYmMdDhHsS]{2,4}([-/.: ][yYmMdDhHsS]{2,4})+"
    r"|([kcmµμnMG]?(m|g|s|l|L|V|A|W|Wh|Hz|Pa|N|J|K|mol)|h|min|sec|yr|pp[mb]v?|hPa|m?bar|USD|EUR|GBP)[²³23]?(/\w+)?"
    r"|(?i:(milli|kilo)?(second|minute|hour|volt|amp|ampere|watt|met(re|er)|gram|degree)s|percent|celsius|kelvin)"
)


def typed_columns(grid: Grid) -> list[int]:
    """The columns that hold numbers or dates, judged in the lower half, away from any titles."""
    lower = grid.cells[len(grid.cells) // 2 :]
    judged = lower[:: len(lower) // (30 if lower.shape[1] < 200 else 4) + 1].T
    votes = (sum(2 if is_value(cell) else -1 for cell in cells if not is_missing(cell)) for cells in judged)
    return [index for index, vote in enumerate(votes) if vote > 0]


def find_header(grid: Grid, typed: list[int], reading: Reading, guess: int | None) -> tuple[int, Grid]:
    """The header's line, or 0, and the rows of data."""
    top = grid.take(slice(_TOP_ROWS))
    filled = (top.cells != "").sum(axis=1)
    width = int(np.median((grid.cells[-_TOP_ROWS:] != "").sum(axis=1)) + 0.5)
    named = _header_rows(top, typed, filled, width)
    first = next((line for line, n in zip(top.lines, filled, strict=True) if n >= min(width, 2)), 1)
    if guess is None:
        guess = _best_header(top, named, width, reading) if named else _commented_header(grid, first)
    rows = {line: " ".join(cells[:9]) for line, cells in zip(top.lines.tolist(), top.cells, strict=True)}
    offered = sorted([*[*rows.items()][:_OFFERED_ROWS], *grid.comments[-3:]])
    choices = {"0": "None"} | {str(line): cut_end(f"Line {line}: {text}", 40) for line, text in offered}
    chosen = reading.choose("header", "Column names", choices, str(guess), other=True)
    if not chosen.isdecimal() or int(chosen) not in (0, *grid.lines, *dict(grid.comments)):
        raise InputError(f"Line {chosen} is empty or past the end, so it cannot be the header.")
    line = int(chosen)
    start = line + 1 if line else first
    if chosen == "0" and "header" not in reading.told:
        reading.note("No line names the columns, so they are numbered.", "header")
    below = np.flatnonzero(top.lines > line) if line in top.lines[named] else ()
    more = top.lines[list(takewhile(named.__contains__, below))]
    if len(more) and reading.confirm("subheader", "More header rows follow", True):
        start = more[-1] + 1
        what = f"Lines {more[0]} to {more[-1]} were" if len(more) > 1 else f"Line {more[0]} was"
        reading.note(f"{what} taken as units or more of the header, not as data.", "subheader")
    return line, grid.take(grid.lines >= start)


def names_of(grid: Grid, line: int, start: int, reading: Reading) -> list[str]:
    """The names on a line. Rows next to it, up to `start`, supply a name that it lacks or repeats."""
    if comment := dict(grid.comments).get(line):
        return _comment_cells(comment, grid.separator)
    if not line:
        return []
    (row,) = np.flatnonzero(grid.lines == line)
    names = grid.cells[row, : grid.take(slice(row, row + 1)).widths[0]].tolist()
    block = grid.cells[(grid.lines >= line - 1) & (grid.lines < start), : len(names)]
    if len(block) > 1 and block[-1, 0] and not block[-1, 1:].any() and grid.lines[row + 1] < start:
        names[0], block = block[-1, 0], block[:-1]  # as pandas writes the name of an index
    block = block[(block != "").sum(axis=1) > 1]
    if len(block) > 1 and (len(set(names)) < len(names) or "" in names[1:]):
        # A merged cell holds for the blanks to its right.
        spread = [pd.Series(cells).replace("", None).ffill().fillna("") for cells in block[:-1]]
        joined = [" ".join(dict.fromkeys(parts)).strip() for parts in zip(*spread, block[-1], strict=True)]
        if reading.confirm("join_header", "Join the header's rows", True):
            reading.note(
                "Names that repeat or are missing were joined with the row next to them.", "join_header"
            )
            return [
                new if not old or names.count(old) > 1 else old
                for old, new in zip(names, joined, strict=True)
            ]
    return names


def _header_rows(top: Grid, typed: list[int], filled: Array, width: int) -> list[int]:
    """The rows above the data that have words where the data have values."""
    if not typed:
        row = int(np.argmax(filled >= width))
        same = top.cells[row:] == top.cells[row]
        # A category recurs in its column, and a column's name does not.
        recurs = same[~same.all(axis=1)].any(axis=0) & (top.cells[row] != "")
        return [] if width > 1 and recurs.mean() > 0.5 else [row]
    rows: list[int] = []
    run = 0
    for row, cells in enumerate(top.cells):
        judged = [cell for cell in cells[typed[:200]] if not is_missing(cell)]
        values = sum(map(is_value, judged))
        is_full = filled[row] + (not cells[0]) >= width or len(judged) == len(typed[:200])
        lacks_corner = len(rows) > 1 or (row > 1 and not top.cells[row - 2 : row, 0].any())
        if judged and not values and (2 * filled[row] > width or 2 * len(judged) > len(typed)):
            if filled[row] >= min(width, 2) or cells[min(width, 2) - 1 :].any():  # or else it is a title
                rows.append(row)
        elif (
            is_full
            and not (run or rows[-1:] == [row - 1])
            and (2 * values <= len(judged) > 0 or _names_by_values(cells, top.cells[-1]))
        ):
            rows.append(row)  # such as: country, 2023, 2024
        elif rows[-1:] == [row - 1] and filled[row] == 1 and not values and cells[0] and lacks_corner:
            rows.append(row)  # the name of an index, under a header of several rows
        elif rows[-1:] == [row - 1] and re.fullmatch("[-–:=+]+", "".join(cells)):
            rows.append(row)  # a rule under the header
        elif values and (is_full or rows[-1:] == [row - 1]):
            run += 1
        # A wide row of words may follow a few narrow details, such as "Station,12", but not a table's rows.
        if run > (4 if width <= 2 and not (rows and rows[-1] < row) else 0) and filled[row] >= width:
            break
    return rows


def _names_by_values(cells: Array, last: Array) -> bool:
    """Whether a row holds years, dates or even steps, such as wavelengths, where the `last` does not."""
    if sum(map(is_date_like, cells[:200])) > sum(map(is_date_like, last[:200])) + 2:
        return True
    numbers, below = ([float(c) for c in row if re.fullmatch(r"\d{1,8}(\.\d+)?", c)] for row in (cells, last))
    steps, worded = np.diff(numbers).round(9), not is_value(cells[0])
    if (
        len(numbers) < 3 - worded
        or sum(map(is_value, cells)) > len(numbers)
        or abs(np.sign(steps).mean()) < 1
    ):
        return False
    if 1700 <= min(numbers) <= max(numbers) <= 2200 and not (steps % 1).any():
        return worded or set(steps) == {1}
    is_even = np.ptp(steps) == 0 and set(np.diff(below[-len(numbers) :]).round(9)) != set(steps)
    counts = steps[0] == 1 and numbers[0] <= 1
    return bool(is_even and worded and (len(numbers) > 3 or min(numbers) > 99 or (counts and not cells[0])))


def _is_units(cells: Iterable[str]) -> bool:
    names = [cell for cell in cells if cell]
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in names) > len(names) - (len(names) > 2)


def _best_header(top: Grid, named: list[int], width: int, reading: Reading) -> int:
    """The header fits the data, is no row of units, and has most different names."""

    def merit(row: int) -> tuple[bool, bool, int]:
        cells = top.cells[row][top.cells[row] != ""]
        # A sentence among spaced columns, or an instrument's details, has more cells than the data.
        odd = top.separator == " " or 0 < sum(map(str.isdecimal, cells)) < 3
        return len(cells) <= width + 1 or not odd, row == named[0] or not _is_units(cells), len(set(cells))

    merits = {int(top.lines[row]): merit(row) for row in named}
    *others, last = (line for line in merits if merits[line] == max(merits.values()))
    if others[-1:] != [last - 1]:
        return last
    best, other = (last - 1, last) if width > 2 else (last, last - 1)  # a title seldom has three cells
    reading.doubt(f"Line {best} was taken as the header, but line {other} may be.", "header")
    return best


def _commented_header(grid: Grid, first: int) -> int:
    """A comment just above the data, as numpy and many instruments write names, if it lines up with them."""
    comments, count = dict(grid.comments), grid.take(grid.lines == first).widths[0]
    upper, lower = (_comment_cells(comments.get(first - up, ""), grid.separator) for up in (2, 1))
    if len(upper) == len(lower) == count > 1 and _is_units(lower):
        return first - 2
    # Names that run over two aligned lines cannot be told apart by their spaces.
    wrapped = grid.separator == " " and re.match(r"[#%] {4}", comments.get(first - 2, ""))
    return first - 1 if len(lower) == count > 1 and not wrapped else 0


def _comment_cells(comment: str, separator: str) -> list[str]:
    return [cell.strip(' "') for cell in comment.lstrip("#% ").split(separator.strip(" ") or None)]
