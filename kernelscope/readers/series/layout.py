"""How a table holds its series: long, one a row, one a column or one a file."""

import numpy as np

from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.series.long import long_tracks
from kernelscope.readers.series.names import LABEL, SERIES, are_quantities, rank
from kernelscope.readers.series.recordings import MAX_CHANNELS, Track
from kernelscope.readers.series.roles import RoleGuess, choose_roles, told_roles
from kernelscope.readers.series.rows import row_evidence, row_tracks
from kernelscope.readers.series.stack import Stacked, cells_of
from kernelscope.readers.tables import Grid
from kernelscope.readers.tables.table import typed_table
from kernelscope.readers.tables.timeline import turned

LAYOUTS = {
    "long": "Long: a row a moment",
    "rows": "One series a row",
    "columns": "One series a column",
    "files": "One series a file",
}

_SAID = {
    "long": "Each row was read as one moment of a series.",
    "rows": "Each row was read as one series.",
    "columns": "Each column of numbers was read as a series of its own, not as a channel of one recording.",
    "files": "Each file was read as one recording, and its columns of numbers as channels.",
}
_ROWS_JUDGED = 5000


def table_tracks(stack: Stacked, reading: Reading) -> tuple[list[Track], list[str]]:
    """The series in the layout that is chosen or guessed, and their channels' names."""
    evidence = row_evidence(stack.cells.columns)
    told = Reading(reading.told, strict=False).choose("layout", "", LAYOUTS, "")
    if told == "rows" or (evidence and not told):
        _choose("rows" if evidence else "long", evidence != "weak", reading)
        return row_tracks(stack, reading)
    columns, lines, separator = stack.cells
    if not evidence and len(stack.sources) == 1:  # months may run across, under a year that runs down
        columns, lines = turned(columns, lines, reading)
        stack = stack._replace(file=np.zeros(len(lines), dtype=int))
    table = typed_table(columns, lines, separator, reading)
    table.show(reading, stack.title)
    if not any(column.kind == "number" for column in table.columns):
        raise WrongKind(f"It has no column of numbers to be a channel. It has: {first_few(table.names, 8)}.")
    chosen = told_roles(table.names, reading)
    roles = RoleGuess(table, stack.file, chosen)
    layout = _choose(*("rows", True) if evidence else _guess(roles, len(stack.sources)), reading=reading)
    if layout != "long":
        roles = RoleGuess(table, stack.file, chosen, layout)
    unaided = RoleGuess(table, stack.file, {}, layout) if chosen else roles
    guesses = {name: (unaided if name in chosen else roles).roles[name] for name in table.names}
    return long_tracks(table, stack, choose_roles(guesses, reading), layout, reading)


def _choose(guess: str, is_sure: bool, reading: Reading) -> str:
    layout = reading.choose("layout", "Layout", LAYOUTS, guess)
    if layout == guess:
        (reading.note if is_sure else reading.doubt)(_SAID[layout], "layout")
    return layout


def _guess(roles: RoleGuess, files: int) -> tuple[str, bool]:
    """The layout of a table whose time runs down, and whether it is beyond real doubt."""
    channels = roles.having("channel")
    if files > 1:
        return "long" if roles.having("series") else "files", True
    if roles.having("series") or roles.count() > 1 or roles.repeats() > roles.rows / 4:
        return "long", True
    if len(channels) > MAX_CHANNELS:
        return "columns", True
    if len(channels) < 3 or are_quantities(channels):
        return "files", True
    return "columns", len(channels) > 3 and bool(roles.having("time"))


def resembles(grid: Grid) -> bool:
    """Whether it clearly holds several series: one a row, or in a long table with their names and times."""
    try:
        cells = cells_of(grid.take(slice(_ROWS_JUDGED)), Reading())
        if (evidence := row_evidence(cells.columns)) or len(cells.columns) > MAX_CHANNELS + 10:
            return evidence == "strong"
        table = typed_table(*cells, Reading())
    except InputError:
        return False
    roles = RoleGuess(table, np.zeros(len(table), dtype=int), {})
    keys = roles.having("series", "label")
    if not any(table[key].kind == "text" or rank(key, SERIES + LABEL) for key in keys):  # it may be a year
        return False
    several = 2 <= roles.count() <= len(table) / 8
    return several and bool(roles.having("time") and roles.having("channel")) and not roles.repeats()
