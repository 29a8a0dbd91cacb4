"""Time in one column, where a file splits it over several or lets it run across."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.formatting import first_few
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import MONTHS, is_date_like, is_value
from kernelscope.readers.tables.column import Column
from kernelscope.readers.tables.dates import dates_from_numbers
from kernelscope.readers.tables.limits import check_size
from kernelscope.readers.tables.numbers import DAY, past_midnight

_PARTS = {
    "year": "year|yr|yy|yyyy|jahr|année|annee|año|anno",
    "month": "month|mon?|mm|monat|mois|mes|mese",
    "quarter": "quarter|qtr|quartal",
    "day": "day|dd|dy|tag|jour|día|dia|giorno",
    "day of year": "doy|yday|day.?of.?year",
    "hour": "hour|hr|hh|stunde|heure|hora",
    "minute": "minute",
    "second": "second|sec",
}
_SECONDS = {"hour": 3600, "minute": 60, "second": 1}
_CLOCK_NAME = re.compile(
    r"^(local |utc )?(time|clock|hour)\b|zeit|hora|heure|^ora$|^column \d+$", re.IGNORECASE
)
_PERIOD = re.compile(r"(?:[XYF]|YR)?(1[7-9]\d\d|2[01]\d\d)(?: \[YR\d{4}\]|\.0)?")


def turned(columns: dict[str, Array], lines: Array, reading: Reading) -> tuple[dict[str, Array], Array]:
    """A table whose months, quarters, years or dates run across, with a row for each of them."""
    months = {name: MONTHS[key] for name in columns if (key := name.lower().rstrip(".")) in MONTHS}
    months = months or {name: 3 * int(name[1]) - 2 for name in columns if re.fullmatch("Q[1-4]", name)}
    year = next((name for name in columns if _PERIOD.fullmatch(columns[name][0])), None)
    periods = {name: found[1] for name in columns if (found := _PERIOD.fullmatch(name))}
    periods = periods or {name: name for name in columns if is_date_like(name)}
    by_month = year is not None and (len(months) >= 6 or set(months) == {"Q1", "Q2", "Q3", "Q4"})
    if not (by_month or len(periods) >= 3) or not reading.confirm("across", "Time runs across", True):
        return columns, lines
    rest = [name for name in columns if name not in (months if by_month else periods) and name != year]
    if by_month and year:
        keys = [
            name for name in rest if len(set(columns[year])) < len(lines) and not is_value(columns[name][0])
        ]
        long = {name: columns[name].repeat(len(months)) for name in keys}
        long["date"] = _month_cells(columns[year], [*months.values()], reading)
        long["value"] = np.column_stack([columns[name] for name in months]).ravel()
        lines = lines.repeat(len(months))
    else:
        keys = sorted(
            (name for name in rest if not is_value(columns[name][0])),
            key=lambda name: len(set(columns[name])) < len(lines),
        )
        keys = (
            keys[:1]
            if keys and len(set(columns[keys[0]])) == len(lines)
            else [key for key in keys if len(set(columns[key])) > 1]
        )
        check_size(len(periods), len(lines))
        long = {
            "year" if all(map(str.isdecimal, periods.values())) else "date": np.array(
                [*periods.values()], object
            )
        }
        for row, cells in enumerate(np.column_stack([columns[name] for name in periods])):
            name = " ".join(columns[key][row] for key in keys).strip()[:200] or f"line {lines[row]}"
            long[name + f" (line {lines[row]})" * (name in long)] = cells
        lines = np.full(len(periods), lines[0])
    unused = (
        f" Not used: {first_few(left, 6)}." if (left := [name for name in rest if name not in keys]) else ""
    )
    reading.note(f"Time ran across the table, which was turned so that it runs down.{unused}", "across")
    return long, lines


def _month_cells(years: Array, months: list[int], reading: Reading) -> Array:
    """A date for each year and month. A row that runs from autumn to spring lies in two years."""
    later = np.zeros(len(months), dtype=int)
    if (falls := np.diff(months, prepend=0) < 0).sum() == 1:
        choices = {"start": "The first month", "end": "The last month", "all": "Every month"}
        which = reading.choose("row_year", "A row's year is that of", choices, "start")
        reading.doubt(
            "The months pass December, and a row's year was taken for its first month's.", "row_year"
        )
        later = (falls.cumsum() - (which == "end")) * (which != "all")
    found = map(_PERIOD.fullmatch, years)
    steps = list(zip(later.tolist(), months, strict=True))
    return np.array([f"{int(y[1]) + n}-{month:02}" if y else "" for y in found for n, month in steps], object)


def joined(columns: list[Column], reading: Reading) -> list[Column]:
    """Year, month, day and hour, or a date and a clock, as one column where the first of them stood."""
    parts = {
        part: column
        for column in reversed(columns)
        for part, words in _PARTS.items()
        if re.fullmatch(words, column.name.lower())
    }
    date = next((column for column in columns if column.kind == "date"), None)
    used, seconds = ([date], date.values) if date else _calendar(parts)
    if used and not np.nansum(seconds % DAY):
        clock = next((c for c in columns if c.kind == "clock" and _CLOCK_NAME.search(c.name)), None)
        hours = [part for part in _SECONDS if part in parts and parts[part].kind == "number"]
        if clock and sum(column.kind == "number" for column in columns if column not in used):
            used, seconds = [*used, clock], seconds + clock.values
        elif "hour" in hours and np.nanmax(parts["hour"].values) <= 24:
            used += [parts[part] for part in hours]
            seconds = seconds + sum(parts[part].values * _SECONDS[part] for part in hours)
    if len(used) > 1 and reading.confirm("join_time", "Join the parts of the time", True):
        taken = {column.name for column in columns if column not in used}
        name = date.name if date else "date" if "date" not in taken else " ".join(c.name for c in used)
        reading.note(
            f"{', '.join(brief(c.name) for c in used)} were joined into one time, {brief(name)}.", "join_time"
        )
        whole, first = Column.of_dates(name, seconds, used[0].lines), min(used, key=columns.index)
        return [
            whole if column is first else column
            for column in columns
            if column is first or column not in used
        ]
    return [
        replace(column, values=past_midnight(column.name, column.values, reading))
        if column.kind == "clock"
        else column
        for column in columns
    ]


def _calendar(parts: dict[str, Column]) -> tuple[list[Column], Array]:
    """The columns that make a date, and its seconds; none unless nearly every row has a real one."""
    period = parts.get("month") or parts.get("quarter")
    if "year" in parts and period is None and (nth := parts.get("day of year")):
        years = dates_from_numbers("year", parts["year"].values, told=True)
        if years and nth.kind == "number":
            return [parts["year"], nth], years[0] + (nth.values - 1) * DAY
    if "year" not in parts or period is None:
        return [], np.zeros(0)
    numbered = {**MONTHS, "q1": 1, "q2": 2, "q3": 3, "q4": 4}
    month = np.array([numbered.get(cell.lower().rstrip("."), np.nan) for cell in period.cells])
    month = month if period.kind == "text" else period.values
    day = [parts["day"]] if "day" in parts and parts["day"].kind == "number" else []
    fields = pd.DataFrame(
        {
            "year": parts["year"].values,
            "month": month if "month" in parts else 3 * month - 2,
            "day": day[0].values if day else 1,
        }
    )
    real = (
        fields.year.between(1000, 2999)
        & fields.month.between(1, 12)
        & fields.day.between(1, 31)
        & ~(fields % 1).any(axis=1)
    )
    moments = pd.to_datetime(fields[real], errors="coerce").reindex(fields.index)
    seconds = np.array((moments - pd.Timestamp(0).as_unit("s")).dt.total_seconds())
    return ([parts["year"], period, *day] if np.isfinite(seconds).mean() > 0.9 else []), seconds
