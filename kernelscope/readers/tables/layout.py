"""Find the table among a file's rows: titles above it, its header, a row of units, and totals below."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import counted, first_few
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import is_value
from kernelscope.readers.tables.grid import Grid
from kernelscope.readers.tables.header import find_header, names_of, typed_columns

_TOTAL = re.compile(
    r"(?:(sub)totals?|((?:grand )?totals?|sum|summe|gesamt|合计|合計|итого)|average|mean)(?::?| [\d(].*)",
    re.IGNORECASE,
)
_UNEVEN = {"stop": "Stop", "drop": "Leave them out", "keep": "Keep them"}


def named_columns(grid: Grid, reading: Reading, header: int | None = None) -> tuple[dict[str, Array], Array]:
    """Each column's cells under a name of its own, and the rows' lines.

    `header` is the caller's guess at the header's line, or 0 for none, in place of the guess made here.
    A column with no name is called "column 3"; one with neither a name nor a cell is left out.
    """
    reading.show("The file", {f"column {i + 1}": cells for i, cells in enumerate(grid.cells.T)})
    typed = typed_columns(grid)
    line, body = find_header(grid, typed, reading, header)
    if not len(body.lines):
        raise InputError("It has column names but no rows below them. Check that it was saved in full.")
    titles = names_of(grid, line, body.lines[0], reading)
    if above := sum(at < (line or body.lines[0]) for at in [*grid.lines[:100], *dict(grid.comments)]):
        start = line or body.lines[0]
        reading.note(
            f"Skipped {counted(above, 'line')} above the table, which starts on line {start}.", "header"
        )
    if inner := [(at, text) for at, text in grid.comments if at > body.lines[0]]:
        like_a_row = inner[0][1].count(grid.separator) + 1 == grid.cells.shape[1] > 1
        say = reading.doubt if like_a_row and grid.separator != " " else reading.note
        say(f"Line {first_few([str(at) for at, _ in inner])} was skipped as a comment.", "comments")
    body = _without_totals(body, grid.cells[grid.lines == line], typed, reading)
    titles = _with_row_names(titles, body, reading)
    body = _even_rows(body, len(titles), typed, reading)
    columns: dict[str, Array] = {}
    for index, cells in enumerate(body.cells.T):
        title = " ".join(titles[index].split())[:200] if index < len(titles) else ""
        if title or cells.any():
            name = title or f"column {index + 1}"
            while name in columns:
                name += f" ({index + 1})"
            columns[name] = cells
    reading.previews = [preview for preview in reading.previews if preview.title != "The file"]
    return columns, body.lines


def _without_totals(body: Grid, header: Array, typed: list[int], reading: Reading) -> Grid:
    """Totals anywhere, footnotes at the end, and the header where it stands again."""
    labels = body.cells[np.arange(len(body.lines)), (body.cells != "").argmax(axis=1)]
    # Among other words, one that repeats is a category, and so is an "average" that does not come last.
    totals = [
        label
        for label, count in Counter(labels).items()
        if (found := _TOTAL.fullmatch(label))
        and (0 in typed or found[1] or (count == 1 and (found[2] or label in labels[-2:])))
    ]
    extra = np.isin(labels, totals if typed else [])
    bare = len(labels) > 2 and not body.cells[-1, 0] and body.cells[:-1, 0].all()
    judged = body.cells.T[typed[:20]] if bare or extra.any() else ()
    numbers = [pd.to_numeric(cells, errors="coerce") for cells in judged]
    if bare:
        extra[-1] |= any(each[-1] and np.isclose(np.nansum(each[:-1]), each[-1]) for each in numbers)
    # A firm may be called Total.
    sums = np.isin(labels, [label for label in totals if "total" in label.lower()]) & (0 not in typed)
    too_small = sums.any() and all(each[sums].max() < np.nansum(each[~extra]) / 2 for each in numbers)
    if len(header):
        extra |= (body.cells == header).all(axis=1)
    for row in range(len(labels) - 1, 0, -1):
        alone = sum(body.cells[row] != "") == 1 and " " in labels[row] and not is_value(labels[row])
        extra[row] |= alone and max(typed, default=0) > 0
        if not extra[row]:
            break
    if not extra.any() or not reading.confirm("totals", "Leave out totals", bool(extra.mean() <= 0.5)):
        return body
    which = first_few(
        [f"{line} ({brief(label)})" for line, label in zip(body.lines[extra], labels[extra], strict=True)]
    )
    say = reading.doubt if too_small else reading.note
    say(f"Left out as a total, a footnote or a repeated header: line {which}.", "totals")
    return body.take(~extra) if not extra.all() else body


def _with_row_names(titles: list[str], body: Grid, reading: Reading) -> list[str]:
    """A header that is one name short lacks its first, as R writes it, or its last."""
    if not titles or np.median(body.widths) != len(titles) + 1:
        return titles
    first = body.cells[:, 0]
    counts = all(map(str.isdecimal, first)) and (first[0] == "1" or body.separator == " ")
    guess = len(set(first)) == len(first) and (counts or not is_value(first[0])) and bool(titles[0])
    if reading.confirm("row_names", "The first column has no name", guess):
        reading.note("The header is one name short, so the first column was taken as row names.", "row_names")
        return ["row name", *titles]
    reading.doubt(f"The header is one name short, so column {len(titles) + 1} has no name.", "row_names")
    return [*titles, ""]


def _even_rows(body: Grid, named: int, typed: list[int], reading: Reading) -> Grid:
    """A stray separator shifts the cells after it. So does a blank, where spaces divide the columns."""
    widths = body.widths
    usual = max(Counter(widths.tolist()).most_common(1)[0][0], named)
    long = (widths > named) & bool(named) & (body.separator == ",")
    short = (widths < usual) & (body.separator == " " and usual > 2 and usual - 1 in typed)
    if not (uneven := long | short).any():
        return body
    found = f"Line {body.lines[uneven][0]} has {counted(widths[uneven][0], 'cell')}"
    found += f" for {counted(named if long.any() else usual, 'column')}"
    guess = "stop" if long.any() else "drop" if short.mean() < 0.5 else "keep"
    action = reading.choose("uneven", "Rows of another length", _UNEVEN, guess)
    if action == "stop":
        raise InputError(
            f"{found}. Put quotes round any value with a comma in it, or choose what to do with such rows."
        )
    done = "left out" if action == "drop" else "read from the left"
    reading.doubt(f"{found}, so its cells may be shifted. Such rows were {done}: {uneven.sum():,}.", "uneven")
    return body.take(~uneven) if action == "drop" and not uneven.all() else body
