"""What a trace stands for, where that is not what it draws. `numbers.py` saves it; the browser never gets it.

A drawing may stack, spread, clip or round its numbers. Its CSV must not.
"""

from dataclasses import dataclass, replace
from typing import Any

_Drawing = dict[str, Any]  # a trace or a figure
_COLUMNS = ("x", "y", "value", "label")


@dataclass(frozen=True, eq=False)
class Values:
    """One series of a figure's CSV. A column that is not given is the trace's own; "" leaves it empty.

    A `value` that is a matrix has a column for each `x` and a row for each `y`. `titles` head the columns
    x, y and value, where the axes' own would mislead.
    """

    name: str = ""
    x: Any = None
    y: Any = None
    value: Any = None
    label: Any = None
    titles: tuple[str, str, str] = ("", "", "")


def filled(values: Values, columns: dict[str, Any]) -> Values:
    """With these columns, where it has none."""
    return replace(values, **{name: part for name, part in columns.items() if getattr(values, name) is None})


def standing_for(trace: _Drawing, *series: Values) -> _Drawing:
    """The trace, saved as these series."""
    return trace | {"meta": trace.get("meta", {}) | {"values": series}}


def guide(trace: _Drawing) -> _Drawing:
    """The trace, as no data. One that has no name and cannot be hovered is taken for a guide anyway."""
    return standing_for(trace)


def saved_as(figure: _Drawing, *series: Values) -> _Drawing:
    """The figure, saved as these series in place of all its traces."""
    first, *rest = figure["data"]
    whole = [filled(each, dict.fromkeys(_COLUMNS, "")) for each in series]
    return figure | {"data": [standing_for(first, *whole), *map(guide, rest)]}
