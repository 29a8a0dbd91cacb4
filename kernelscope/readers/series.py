"""Recordings from a long table: one row a moment, and a column that says which recording it belongs to."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.readers.tables import Table
from kernelscope.readers.tables.text import loose_spelling

MAX_SERIES = 2000
MAX_CHANNELS = 100
_MOST_STEPS_PER_ROW = 10

_SERIES = ("series", "series id", "recording", "id", "sequence", "trial", "case", "run", "name", "subject")
_TIME = ("time", "step", "t", "timestamp", "time step", "date", "datetime", "frame", "seconds")
_LABEL = ("label", "class", "activity", "category", "target", "group", "type")
_CHANNEL = ("channel", "variable", "dimension", "dim", "sensor")


class Roles(NamedTuple):
    """What the columns are for, by name; "" where there is none."""

    series: str
    time: str
    label: str
    channel: str  # in a table with one row a value: the column that names each value's channel


@dataclass(frozen=True, eq=False)
class Recordings:
    names: list[str]
    labels: list[str]
    values: list[Array]  # of each: evenly spaced steps × channels
    channels: list[str]
    notes: list[str]
    skipped: list[tuple[str, str]]


def guess_roles(table: Table) -> Roles:
    """By the columns' names, and failing that by what they hold."""
    found = (table.find(*names) for names in (_SERIES, _TIME, _LABEL, _CHANNEL))
    series, time, label, channel = (column.name if column else "" for column in found)
    free = [column for column in table.columns if column.name not in (series, time, label, channel)]
    if not series:
        # Of the columns whose values stand in long unbroken runs, the one that divides the rows most finely.
        runs = {c.name: sum(1 for _ in groupby(c.cells)) for c in free}
        whole = [c for c in free if runs[c.name] == len(set(c.cells)) <= len(table) / 3]
        texts = [c for c in free if c.kind == "text"]
        series = max(whole or texts or table.columns[:1], key=lambda c: len(set(c.cells))).name
    free = [column for column in free if column.name != series]
    time = time or next((c.name for c in free if c.kind == "date" or c.name.lower().startswith("time")), "")
    label = label or next((c.name for c in free if c.kind == "text" and any(c.cells)), "")
    return Roles(series, time, label, channel)


def value_columns(table: Table, roles: Roles) -> list[str]:
    """The columns of numbers that have no other role, apart from a mere count of the rows."""
    counts = [tuple(map(str, range(first, first + len(table)))) for first in (0, 1)]
    return [
        c.name for c in table.columns if c.name not in roles and c.kind == "number" and c.cells not in counts
    ]


def read_recordings(table: Table, roles: Roles, columns: list[str] | None = None) -> Recordings:
    """Every recording on one time step, with gaps filled by straight lines."""
    columns = value_columns(table, roles) if columns is None else columns
    times = table[roles.time].values if roles.time else None
    channels, values = _channels(table, roles, columns)
    notes = [*table.notes, *(note for name in (roles.time, *columns) if name for note in table[name].notes)]
    members = _members(table, roles, times)
    if len(members) > len(set(table[roles.series].cells) - {""}):
        notes.append("Some names stand under several labels, and each such part is a series of its own.")
    if dropped := len(table) - sum(map(len, members.values())):
        notes.append(f"{dropped:,} rows with no series or no time were dropped.")
    clocks = {
        key: _clock(table, roles, rows) if times is None else times[rows] for key, rows in members.items()
    }
    gaps = np.concatenate([np.diff(np.unique(clock)) for clock in clocks.values()])
    if not gaps.size:
        raise InputError(
            f"No series in column {brief(roles.series)} has more than one moment. Choose the column that "
            "names each recording, and the one that holds the time."
        )
    step = float(np.median(gaps))
    result, mended = Recordings([], [], [], channels, notes, []), 0
    for (name, label), rows in members.items():
        clock = clocks[name, label] - clocks[name, label].min()
        try:
            even = _resampled(clock / step, values[rows], channels)
        except InputError as problem:
            result.skipped.append((name, str(problem)))
            continue
        known = np.isfinite(values[rows]).sum()
        mended += bool(known != even.size or np.abs(clock / step - np.round(clock / step)).max() > 0.01)
        result.names.append(name)
        result.labels.append(label)
        result.values.append(even)
    if mended:
        notes.append(f"{mended:,} series had gaps, or uneven or repeated times, and were interpolated.")
    return result


def _channels(table: Table, roles: Roles, columns: list[str]) -> tuple[list[str], Array]:
    """The channels' names, and a row of values for each row of the table, NaN where it gives none."""
    if not columns:
        raise InputError("No column of numbers is left to be a channel. Check what each column is used for.")
    tags, which = np.unique(table[roles.channel].cells if roles.channel else [""], return_inverse=True)
    if (count := len(tags) * len(columns)) > MAX_CHANNELS:
        raise InputError(
            f"The table has {count:,} channels, and the limit is {MAX_CHANNELS}. It should be long: one row "
            "a moment, one column a channel, and a column that names the series."
        )
    values = np.full((len(table), len(tags), len(columns)), np.nan)
    values[np.arange(len(table)), which] = np.column_stack([table[name].values for name in columns])
    names = [
        f"{tag} {name}".strip() if columns[1:] or not tag else str(tag) for tag in tags for name in columns
    ]
    return names, values.reshape(len(table), -1)


def _members(table: Table, roles: Roles, times: Array | None) -> dict[tuple[str, str], list[int]]:
    """The rows of each series, by name and label. A name used under several labels is several series."""
    labels = _one_spelling(table[roles.label].cells) if roles.label else [""] * len(table)
    groups: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    latest: dict[str, str] = {}  # a label written only once holds for the rows below it
    for row, (name, label) in enumerate(zip(table[roles.series].cells, labels, strict=True)):
        if name and (times is None or np.isfinite(times[row])):
            latest[name] = label or latest.get(name, "")
            groups[name][latest[name]].append(row)
    members = {
        (f"{name} ({label})" if len(parts) > 1 else name, label): rows
        for name, parts in groups.items()
        for label, rows in parts.items()
    }
    if not 0 < len(members) <= MAX_SERIES:
        raise InputError(
            f"Column {brief(roles.series)} names {len(members):,} series, and from 1 to {MAX_SERIES:,} can "
            "be compared. Choose the column that names each one, or keep fewer."
        )
    return members


def _one_spelling(labels: tuple[str, ...]) -> list[str]:
    """Labels that differ only in case or a full stop all take their commonest spelling."""
    commonest: dict[str, str] = {}
    spelling = {
        label: commonest.setdefault(loose_spelling(label), label)
        for label, _ in Counter(labels).most_common()
    }
    return [spelling[label] for label in labels]


def _clock(table: Table, roles: Roles, rows: list[int]) -> Array:
    """Without a time column, each channel's rows follow one another evenly."""
    tags = (
        np.array([table[roles.channel].cells[row] for row in rows]) if roles.channel else np.zeros(len(rows))
    )
    clock = np.zeros(len(rows))
    for tag in np.unique(tags):
        clock[tags == tag] = np.arange((tags == tag).sum())
    return clock


def _resampled(steps: Array, values: Array, channels: list[str]) -> Array:
    if steps.max() > _MOST_STEPS_PER_ROW * len(steps):
        raise InputError("Its times have gaps far longer than the usual step. Split it at the gaps.")
    grid = np.arange(round(steps.max()) + 1)
    columns = []
    for name, column in zip(channels, values.T, strict=True):
        known = np.isfinite(column)
        if not known.any():
            raise InputError(f"It has no value for {brief(name)}.")
        moments, which = np.unique(steps[known], return_inverse=True)
        columns.append(np.interp(grid, moments, np.bincount(which, column[known]) / np.bincount(which)))
    return np.column_stack(columns)
