"""The cells of a table of prose, in which quotes, commas and a leading # may all be part of a text."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables import Grid
from kernelscope.readers.tables.grid import SEPARATORS
from kernelscope.readers.tables.limits import check_size

_NO_SEPARATOR = "\x1f"
_JUDGED_ROWS = 200

csv.field_size_limit(2**30)  # by default, a cell of 128 kB is an error


def guess_separator(text: str) -> str:
    """The one that divides nearly every row, and most evenly; or "" if there is none."""
    fits = {}
    for separator in "\t;|,":
        rows = [row for _, row in islice(_rows(text, separator, _has_quoting(text, separator)), _JUDGED_ROWS)]
        divided = [row for row in rows if len(row) > 1]
        clauses = sum(row[1].startswith(" ") and " " in row[0].strip() for row in divided)
        if len(divided) > max(0.8 * len(rows) - 2, len(rows) / 2, 2 * clauses):
            fits[separator] = max(Counter(map(len, divided)).values())
    if ",\t" in text[: text.find("\n")] and "," in fits:  # the tabs only line up the columns
        return ","
    return "\t" if "\t" in fits else max(fits, key=fits.__getitem__, default="")


def delimited_grid(text: str, reading: Reading) -> Grid:
    text = re.sub(r'(?i)^"?sep=."?\n', "\n", text)
    choices = {each: name for each, name in SEPARATORS.items() if each != " "}
    separator = reading.choose("separator", "Separator", choices, guess_separator(text) or _NO_SEPARATOR)
    quoted = '"' in text and reading.confirm("quotes", "Quotes enclose cells", _has_quoting(text, separator))
    if '"' in text and not quoted:
        reading.note("Quotes were kept as part of the texts.", "quotes")
    return _grid(_rejoined(dict(_rows(text, separator, quoted)), separator, reading), separator)


def json_grid(text: str) -> Grid:
    """JSON records, in a list or one a line. Their keys become the header."""
    try:
        is_list = text.lstrip().startswith("[")
        records = (
            json.loads(text) if is_list else [json.loads(row) for row in text.split("\n") if row.strip()]
        )
    except (ValueError, RecursionError):
        raise InputError("It is neither a JSON list nor one JSON record a line. Save it as CSV.") from None
    if not is_list and len(records) == 1:
        raise InputError("It is one JSON record. Save a list of records, with a text in each.")
    records = [record if isinstance(record, dict) else {"text": record} for record in records]
    keys = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(records), len(keys))
    rows = [["" if record.get(key) is None else str(record[key]) for key in keys] for record in records]
    # JSON can spell half a surrogate pair, which no file could be saved with.
    rows = [[cell.encode(errors="replace").decode() for cell in row] for row in [keys, *rows]]
    return _grid(dict(enumerate(rows, start=1)), "")


def _rows(text: str, separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line on which it starts."""
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, quotechar='"' if quoted else None), 1
    for row in reader:
        if "".join(row).strip():
            yield line, row
        line = reader.line_num + 1


def _has_quoting(text: str, separator: str) -> bool:
    """Whether quotes stand round whole cells, as a program writes them. Between tabs, all of them must."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?<![^\n{mark}])"(?:[^"]|"")*+"(?![^\n{mark}])')
    enclosed = cell.findall(text)
    stray = text.count('"') - sum(each.count('"') for each in enclosed)
    if separator not in ("\t", _NO_SEPARATOR):
        return len(enclosed) > len(re.findall(rf'(?<![^\n{mark}])"', cell.sub("q", text)))
    swallows_rows = any("\n" in each and separator in each for each in enclosed)
    return bool(enclosed) and not stray and not swallows_rows


def _rejoined(rows: dict[int, list[str]], separator: str, reading: Reading) -> dict[int, list[str]]:
    """A row with too many cells has separators in its text, which is its longest column."""
    widths = Counter(len(row) for row in rows.values() if len(row) > 1)
    if len(widths) < 2:
        return rows
    usual, count = widths.most_common(1)[0]
    first = next(len(row) for row in rows.values() if len(row) > 1)
    width = max(usual, first) if count >= widths.total() - max(1, 0.2 * widths.total()) else first
    if not (long := [line for line, row in rows.items() if len(row) > width]):
        return rows
    even = [row for row in rows.values() if len(row) == width]
    at = int(np.argmax([sum(map(len, column)) for column in zip(*even, strict=True)]))
    for line in long:
        end = at + len(rows[line]) - width + 1
        rows[line][at:end] = [separator.join(rows[line][at:end])]
    found = f"{counted(len(long), 'row')} had too many cells, first line {long[0]}"
    reading.doubt(f"{found}. The extra ones were joined to column {at + 1}.", "separator")
    return rows


def _grid(rows: dict[int, list[str]], separator: str) -> Grid:
    width = max(map(len, rows.values()), default=0)
    check_size(len(rows), width)
    cells = np.full((len(rows), width), "", dtype=object)
    for index, row in enumerate(rows.values()):
        cells[index, : len(row)] = [cell.strip() for cell in row]
    return Grid(cells, np.array(list(rows), dtype=int), separator)
