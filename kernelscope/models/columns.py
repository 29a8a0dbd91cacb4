"""A table to fit, and a first guess at which of its columns are the inputs and which is the target."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kernelscope.errors import InputError
from kernelscope.models.data import MAX_INPUTS, level_names
from kernelscope.readers import tables
from kernelscope.readers.reader import Reader
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.sources import Source
from kernelscope.readers.tables import Column, Table, limits
from kernelscope.readers.tables.files import read_only_table

_UNNAMED = re.compile(r"column \d+")
ROW_LABEL = re.compile(r"id|index|row( ?names?)?|no\.?|nr\.?|#|unnamed: 0|.*[ _]id", re.IGNORECASE)
_TIME = re.compile(
    r"(t|time|timestamp|year|month|week|day|hour|step|zeit|jahr|decimal.date)\b.*", re.IGNORECASE
)
_MOMENT = re.compile(r"t|time|timestamp|year|jahr|zeit|decimal.date", re.IGNORECASE)
GROUP = re.compile(r"group|subject|patient|person|actor|user|site|batch|source|(^|[ _])id$", re.IGNORECASE)
_MOST_LEVELS = 100
# What stands beside a measurement, rather than being one.
_AUXILIARY = re.compile(
    r"(?<![a-z])(unc|uncertainty|err|error|std|sd|se|sdev|stdev|sigma|flag|n?days|lat|lon|latitude|longitude)"
    r"(?![a-z])",
    re.IGNORECASE,
)


def _read(sources: Sequence[Source], reading: Reading) -> Table:
    table = read_only_table(sources, reading)
    if all(column.kind in ("text", "date") for column in table.columns):
        digits = any(re.search(r"\d", cell) for column in table.columns for cell in column.cells[:100])
        raise (InputError if digits or "sheet" in reading.guesses else WrongKind)(
            f"The table has no column of numbers to predict. Its columns are: {', '.join(table.names[:12])}. "
            "Check the header line, and that the cells hold numbers alone. "
            "To predict a column of text, use the page Bench."
        )
    return table


TABLE = Reader(_read, tables.OPTIONS, tables.EXTENSIONS, limits.MEGABYTES)
TEST_TABLE = replace(TABLE, read=read_only_table)  # it may lack the target, and so hold no number


def usable_columns(table: Table) -> dict[str, Column]:
    """The columns of numbers or times, by name. A lone one gets the row number beside it."""
    usable = [column for column in table.columns if column.kind != "text"]
    if len(usable) == 1:
        name = "row number" if usable[0].name != "row number" else "row"
        rows = np.arange(len(table)) + 1
        usable.insert(0, Column(name, "number", rows.astype(str), rows.astype(float), usable[0].lines))
    return {column.name: column for column in usable}


def guess_target(table: Table, columns: dict[str, Column], turned: bool = False) -> str:
    """A column named as a target; else the last measurement. In a `turned` table, that of the first row."""
    numbers = [name for name, column in columns.items() if column.kind != "date"]
    time = _time_column(columns)
    names = ("y", "target", "output", "response", "value", *(("close", "mean", "average") if time else ()))
    named = table.find(*names)
    if named and named.name in numbers and not (named.name.lower() == "y" and table.find("z")):
        return named.name
    for is_wanted in (
        lambda name: name != time and not (ROW_LABEL.fullmatch(name) or _TIME.fullmatch(name)),
        lambda name: columns[name].kind == "number" and _varies(columns[name]),
        lambda name: not _AUXILIARY.search(name),
        lambda name: not _UNNAMED.fullmatch(name),
    ):
        numbers = list(filter(is_wanted, numbers)) or numbers
    if time and (turned or _UNNAMED.fullmatch(time)):  # records put the measurement after its time
        order = list(columns)
        return next((name for name in numbers if order.index(name) > order.index(time)), numbers[-1])
    return numbers[-1]


def guess_inputs(columns: dict[str, Column], any_time: bool = False) -> list[str]:
    """Among columns other than the target: the time alone in a series, else all that can tell anything.

    With `any_time`, every table that has a time is taken for a series.
    """
    if (time := _time_column(columns)) and (any_time or _is_record(columns[time])):
        return [time]
    names = list(columns)
    for is_wanted in (
        lambda column: _varies(column) or not _UNNAMED.fullmatch(column.name),
        lambda column: not _numbers_rows(column),
        lambda column: np.isfinite(column.values).mean() > 0.8,
    ):
        names = [name for name in names if is_wanted(columns[name])] or names
    return names[:MAX_INPUTS]


def with_categories(table: Table, inputs: Sequence[Column]) -> list[str]:
    """These inputs' names, and those of the text columns whose values recur, unlike names and remarks.

    A record in time takes text only if its times repeat, as it then holds several series.
    """
    names = [column.name for column in inputs]
    if len(inputs) == 1 and _time_column({names[0]: inputs[0]}) and _is_record(inputs[0]):
        times = inputs[0].values[np.isfinite(inputs[0].values)]
        if len(np.unique(times)) > 0.8 * len(times):
            return names
    texts = [column.name for column in table.columns if column.kind == "text" and _is_category(column)]
    if texts:  # a row's number was an input only for want of any other
        names = [column.name for column in inputs if column in table.columns and not _numbers_rows(column)]
    return [*names, *texts][:MAX_INPUTS]


def guess_time(columns: dict[str, Column]) -> str:
    """The column that says which rows are the last, in whatever order they stand; "" if there is none."""
    return _time_column(columns) or next(filter(_MOMENT.fullmatch, columns), "")


def guess_group(columns: Sequence[Column]) -> str:
    """Among columns whose values recur: one named as a group, else the text with the most values."""

    def rank(column: Column) -> tuple[bool, bool, bool, int]:
        count = len(set(column.cells.tolist()))
        is_text = column.kind == "text"
        recurs = 1 < count < len(column.cells)
        return recurs, bool(GROUP.search(column.name)), is_text, count if is_text else -count

    return max(columns, key=rank).name


def _is_category(column: Column) -> bool:
    names = level_names(column)
    count, filled = len(set(names) - {""}), int((names != "").sum())
    return len(set(names)) > 1 and 0 < count <= min(filled / 3, max(_MOST_LEVELS, filled / 50))


def _time_column(columns: dict[str, Column]) -> str:
    """Dates; or numbers that the rows are in the order of, if they are named as a time or look like years."""
    for name, column in sorted(columns.items(), key=lambda item: item[1].kind != "date"):
        known = column.values[np.isfinite(column.values)]
        steps = np.diff(known)
        ordered = max((steps > 0).sum(), (steps < 0).sum()) / max(len(steps), 1)
        named = column.kind == "clock" or _TIME.fullmatch(name)
        years = _UNNAMED.fullmatch(name) and ordered == 1 and 1500 < known.min() < known.max() < 2200
        if column.kind == "date" or (named and ordered > 0.8) or years:
            return name
    return ""


def _is_record(time: Column) -> bool:
    """Whether the rows are in order or keep to a timetable, unlike cases that happen to have a date."""
    known = time.values[np.isfinite(time.values)]
    steps, (times, counts) = np.diff(known), np.unique(known, return_counts=True)
    if len(times) < 3 or max((steps >= 0).mean(), (steps <= 0).mean()) > 0.8:
        return True
    gaps = np.diff(times)
    return bool(
        min(np.isclose(gaps, np.median(gaps), rtol=0.15).mean(), (counts == np.median(counts)).mean()) > 0.6
    )


def _varies(column: Column) -> bool:
    return len(np.unique(column.values[np.isfinite(column.values)])) > 1


def _numbers_rows(column: Column) -> bool:
    counts = column.values[0] in (0, 1) and (np.diff(column.values) == 1).all()
    return bool(ROW_LABEL.fullmatch(column.name) or (counts and _UNNAMED.fullmatch(column.name)))
