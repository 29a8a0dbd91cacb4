"""How a table holds its series: long, one a row, one a column or one a file."""

import re

import numpy as np

from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.series.long import long_tracks
from kernelscope.readers.series.recordings import MAX_CHANNELS, Track
from kernelscope.readers.series.roles import RoleGuess, choose_roles, count_groups
from kernelscope.readers.series.rows import row_evidence, row_tracks
from kernelscope.readers.series.stack import Cells, Stacked, cells_of
from kernelscope.readers.tables import Grid, Table, read_column
from kernelscope.readers.tables.table import likely_decimal
from kernelscope.readers.tables.timeline import joined, turned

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
# Names of different quantities, which belong to one recording.
_QUANTITY = re.compile(
    r"(^|[\W_])[a-z]?[xyz]($|[\W_])|^(acc|gyr|mag|ch(an(nel)?)?[\W_]?\d|temp|humid|press|volt|wind|speed)"
    r"|^(open|close|volume|lat|latitude|roll|pitch|yaw)$",
    re.IGNORECASE,
)
_ROWS_JUDGED = 5000


def table_tracks(stack: Stacked, reading: Reading) -> tuple[list[Track], list[str]]:
    """The series in the layout that is chosen or guessed, and their channels' names."""
    evidence = row_evidence(stack.cells.columns)
    told = Reading(reading.told, strict=False).choose("layout", "", LAYOUTS, "")
    guess, sure = "rows", evidence != "weak"
    if not evidence or told not in ("", "rows"):
        quiet = Reading(reading.told, strict=False) if told == "rows" else reading
        table, stack = _typed(stack, quiet, turn=not evidence and told != "rows")
        if not evidence:
            guess, sure = _guess(table, stack, reading)
    layout = reading.choose("layout", "Layout", LAYOUTS, guess)
    if layout == guess:
        (reading.note if sure or told else reading.doubt)(_SAID[layout], "layout")
    if layout == "rows":
        return row_tracks(stack, reading)
    table.show(reading, stack.title)
    if not any(column.kind == "number" for column in table.columns):
        raise WrongKind(f"It has no column of numbers to be a channel. It has: {first_few(table.names, 8)}.")
    return long_tracks(table, stack, choose_roles(table, stack, layout, reading), layout, reading)


def _typed(stack: Stacked, reading: Reading, turn: bool) -> tuple[Table, Stacked]:
    """With `turn`, months that run across one file are made to run down."""
    columns, lines, separator = stack.cells
    if turn and not stack.sources[1:]:
        columns, lines = turned(columns, lines, reading)
        stack = stack._replace(file=np.zeros(len(lines), dtype=int))
    return _table(Cells(columns, lines, separator), reading), stack


def _table(cells: Cells, reading: Reading) -> Table:
    decimal = likely_decimal(cells.columns, cells.separator)
    typed = [read_column(name, each, cells.lines, reading, decimal) for name, each in cells.columns.items()]
    return Table(tuple(joined(typed, reading)))


def _guess(table: Table, stack: Stacked, reading: Reading) -> tuple[str, bool]:
    """The layout of a table whose time runs down, and whether it is beyond real doubt."""
    roles = RoleGuess(table, stack.file, reading.told)
    keys, channels = [roles.codes[name] for name in roles.having("series")], roles.having("channel")
    if stack.sources[1:]:
        return "long" if count_groups(stack.file, *keys) > len(stack.sources) else "files", True
    if count_groups(*roles.keys()) > 1 or roles.repeats() > len(table) / 4:
        return "long", True
    if len(channels) > MAX_CHANNELS:
        return "columns", True
    if len(channels) < 3 or any(map(_QUANTITY.search, channels)):
        return "files", True
    return "columns", len(channels) > 3 and bool(roles.having("time"))


def resembles(grid: Grid) -> bool:
    """Whether it clearly holds several series: one a row, or in a long table with their names and times."""
    try:
        cells = cells_of(grid.take(slice(_ROWS_JUDGED)), Reading())
        if (evidence := row_evidence(cells.columns)) or len(cells.columns) > MAX_CHANNELS + 10:
            return evidence == "strong"
        table = _table(cells, Reading())
    except InputError:
        return False
    roles = RoleGuess(table, np.zeros(len(table), dtype=int), {})
    several = 2 <= count_groups(*roles.keys()) <= len(table) / 8
    return several and bool(roles.having("time") and roles.having("channel")) and not roles.repeats()
