"""A file's cells as text, before any row is known to be a header."""

import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.readers.decoding import decode_text
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.tables.limits import check_size
from kernelscope.readers.tables.workbook import is_workbook, read_sheet

# Among separators that fit equally well the first wins, as a comma may be a decimal mark.
SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Bar", ",": "Comma", " ": "Spaces", "\x1f": "None"}

_QUOTED = r'(?<![^\n,;\t| ])"(?:[^"]|"")*+"'
_COMMENT = r"^(?:[#%]+(?: .*)?|#(?!N/A$)[^,;\t|\n]*|```\w*)$"
_strip = np.frompyfunc(str.strip, 1, 1)


class Grid(NamedTuple):
    cells: Array  # (rows, columns) of str, with "" for a blank; no row is all blank
    lines: Array  # of each row, counted from 1 as an editor or a spreadsheet shows it
    separator: str = ""  # "" in a workbook
    comments: tuple[tuple[int, str], ...] = ()  # each with its line

    @property
    def widths(self) -> Array:
        """Each row's cells, up to its last that is filled."""
        return self.cells.shape[1] - (self.cells != "")[:, ::-1].argmax(axis=1)

    def take(self, rows: Array | slice) -> "Grid":
        return self._replace(cells=self.cells[rows], lines=self.lines[rows])


def read_grid(data: bytes, name: str, reading: Reading) -> Grid:
    """Delimited text or a workbook, told apart by content. `name` is for messages."""
    if is_workbook(data):
        cells = read_sheet(data, name, reading)
        grid = _filled(Grid(cells, np.arange(len(cells)) + 1))
    else:
        grid = split_text(decode_text(data, name, reading), reading)
    if not grid.cells.size:
        holds = "holds only comments" if grid.comments else "is empty"
        raise WrongKind(f"{name} {holds}. Check that it was saved with its rows.")
    return grid


def split_text(text: str, reading: Reading, *, ragged: bool = False) -> Grid:
    """Comments are emptied rather than removed, so that messages keep the file's line numbers.

    If `ragged`, rows may be of any length, so a separator counts though it cuts no two alike.
    """
    text = unicodedata.normalize("NFC", text)
    declared = re.match(r'"?sep=(.)"?$', text, re.IGNORECASE | re.MULTILINE)
    text = text[declared.end() :] if declared else text
    lines = _without_quoted(text).split("\n")
    comments = {i: line for i, line in enumerate(lines) if line[:1] in "#%`" and re.match(_COMMENT, line)}
    if comments and reading.confirm("comments", "Skip lines that start with # or %", True):
        text = "\n".join("" if i in comments else line for i, line in enumerate(text.split("\n")))
    else:
        comments = {}
    lines = [line for i, line in enumerate(lines) if line.strip() and i not in comments]
    guess = declared[1] if declared else _guess_separator(lines[:200] + lines[200:][-100:], reading)
    if ragged and guess not in (top := "".join(lines[:200])):
        guess = next((each for each in SEPARATORS if each in top), guess)
    separator = reading.choose("separator", "Separator", SEPARATORS, guess, other=True)
    if len(separator) != 1 or separator in '"\n\r':
        raise InputError("The separator must be one character, and no quote or line end.")
    width = max((_width(line, separator) for line in lines), default=1)
    check_size(len(lines), width)
    grid = _parse(text, separator, width, text.count("\n") > 2 * len(lines) + 1000)
    return grid._replace(comments=tuple((i + 1, line) for i, line in comments.items()))


def _without_quoted(text: str) -> str:
    """With one letter for each quoted cell, whose separators and line ends divide nothing."""
    if '"' not in text:
        return text
    return re.sub(f"(?m)({_COMMENT})|{_QUOTED}", lambda m: m[1] or "q" + "\n" * m[0].count("\n"), text)


def _parse(text: str, separator: str, width: int, mostly_blank: bool) -> Grid:
    if mostly_blank:
        check_size(text.count("\n") // 2, width)
    try:
        cells = pd.read_csv(
            io.StringIO(f"\n{text}"),  # so that no first row is taken for an index, whatever its width
            sep=r"\s+" if separator == " " else separator,
            names=range(width + 1),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        ).to_numpy()
    except pd.errors.ParserError as error:
        line = re.search(r"(?:row|line) (\d+)", str(error))
        where = f"Line {line[1]}" if line else "A line"
        raise InputError(f'{where} opens a quote (") that is never closed. Close or remove it.') from None
    spans = np.ones(len(cells), dtype=int)
    if len(cells) < text.count("\n") + 1 + (not text.endswith("\n")):  # some cells hold line ends
        spans += ["".join(row).count("\n") for row in cells]
    return _filled(Grid(_strip(cells), spans.cumsum() - spans, separator))


def _filled(grid: Grid) -> Grid:
    """Without blank rows, and without blank columns at the right."""
    filled = grid.cells != ""
    width = np.flatnonzero(filled.any(axis=0)).max(initial=-1) + 1
    return grid._replace(cells=grid.cells[:, :width]).take(filled.any(axis=1))


def _width(line: str, separator: str) -> int:
    return len(line.split()) if separator == " " else line.count(separator) + 1


def _guess_separator(lines: list[str], reading: Reading) -> str:
    """The one that cuts most lines into the same number of cells."""
    under_one_name = len(lines) > 1 and not re.search(r"^[-\d]|[,;\t|]", lines[0])
    if under_one_name and all(re.fullmatch(r"\s*-?\d+(,\d+)?\s*", line) for line in lines[1:]):
        if pair := next((line.strip() for line in lines if "," in line), None):
            reading.doubt(f"{pair} was read as one number, but may be two columns.", "separator")
        return "\x1f"
    fits = {}
    for separator in "\t;|, ":
        widths = Counter(_width(line, separator) for line in lines)
        fits[separator] = max((n / len(lines) for width, n in widths.items() if width > 1), default=0)
    spaced, best = fits.pop(" "), max(fits, key=fits.__getitem__)
    if best == ";" and fits[","] >= 0.5 and all(";" not in line.strip()[:-1] for line in lines):
        best = "," if lines[-1].count(",") > 1 else best  # the semicolon only ends each line
    # Columns aligned with spaces may have a tab among them.
    padded = best == "\t" and all(re.match(r"\s*\S+  +[-.\d]", line) for line in lines[len(lines) // 2 :])
    if fits[best] >= 0.5 and not padded:
        return best
    # Under a name of one word, "5 Jan 2021" is one cell.
    several = any(
        len(line.split()) > 1 for line in lines[:1] + [x for x in lines[:30] if not re.search(r"\d", x)]
    )
    if padded or (spaced > max(fits[best], 0.3) and several):
        return " "
    return best if fits[best] > 0.2 else ","
