"""A first guess at which of a table's columns are the inputs and which is the target."""

import re

import numpy as np

from kernelscope.errors import InputError
from kernelscope.readers.tables import Column, Table

_GUESSED_INPUTS = 12
_OFFERED_COLUMNS = 100
_ROW_LABEL = re.compile(r"id|index|row|no\.?|nr\.?|#|unnamed: 0|.*[ _]id", re.IGNORECASE)
_TIME = re.compile(r"(t|time|timestamp|year|month|week|day|hour|step|zeit|jahr)\b.*", re.IGNORECASE)


def usable_columns(table: Table) -> dict[str, Column]:
    """The columns of numbers or dates, by name. A lone one gets the row number beside it."""
    usable = [column for column in table.columns[:_OFFERED_COLUMNS] if column.kind != "text"]
    if not any(column.kind == "number" for column in usable):
        raise InputError(
            f"The table has no column of numbers to predict. Its columns are: {', '.join(table.names[:12])}. "
            "Check the header line, and that the cells hold numbers alone."
        )
    if len(usable) == 1:
        name = "row number" if usable[0].name != "row number" else "row"
        usable.insert(0, Column(name, tuple(map(str, range(1, len(table) + 1))), usable[0].lines))
    return {column.name: column for column in usable}


def guess_target(table: Table, columns: dict[str, Column]) -> str:
    """A column named as a target; else the last numbers that are neither times nor row labels."""
    numbers = [name for name, column in columns.items() if column.kind == "number"]
    named = table.find("y", "target", "output", "response", "value")
    if named and named.name in numbers and not (named.name.lower() == "y" and table.find("z")):
        return named.name
    measured = [name for name in numbers if not _ROW_LABEL.fullmatch(name) and not _TIME.fullmatch(name)]
    return (measured or numbers)[-1]


def guess_inputs(table: Table, columns: dict[str, Column]) -> list[str]:
    """Among columns other than the target: the time alone in a series, else all that are mostly filled."""
    unnamed_index = "column 1" if table.header_line else ""
    names = [name for name in columns if not _ROW_LABEL.fullmatch(name) and name != unnamed_index]
    for name in sorted(names, key=lambda name: columns[name].kind != "date"):
        cells = columns[name].cells
        if columns[name].kind == "date" or (_TIME.fullmatch(name) and 2 * len(set(cells)) > len(cells)):
            return [name]
    filled = [name for name in names if np.mean([bool(cell) for cell in columns[name].cells[:1000]]) > 0.8]
    return (filled or names or list(columns))[:_GUESSED_INPUTS]
