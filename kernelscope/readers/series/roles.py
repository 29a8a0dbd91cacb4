"""What each column is for: by its name, and failing that by how its values behave."""

from collections.abc import Iterable, Mapping
from itertools import takewhile

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.decoding import one_spelling
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import names
from kernelscope.readers.series.names import rank
from kernelscope.readers.tables import Table

ROLES = {
    "series": "Series name",
    "time": "Time",
    "label": "Label",
    "channel_names": "Channel names",
    "channel": "Channel",
    "unused": "Unused",
}
_SINGLE = ("time", "label", "channel_names")
_SAID = {
    "series": "A series is named by",
    "time": "The time is",
    "label": "The label is",
    "channel_names": "The channels are named in",
    "unused": "Not used:",
}
_FILE = ""  # as the name of a column, which no other has


def told_roles(columns: Iterable[str], reading: Reading) -> dict[str, str]:
    """The roles that the user has chosen, which the guesses must make way for."""
    aside = Reading(reading.told, strict=False)
    return {name: role for name in columns if (role := aside.role(name, ROLES, ""))}


def choose_roles(
    guesses: Mapping[str, str], reading: Reading, offered: Mapping[str, str] = ROLES
) -> dict[str, list[str]]:
    """The columns that have each role."""
    having: dict[str, list[str]] = {role: [] for role in ROLES}
    for name, guess in guesses.items():
        having[reading.role(name, offered, guess)].append(name)
    for role, start in _SAID.items():
        listed = first_few([brief(name) for name in having[role]], 8) if having[role] else ""
        if role in _SINGLE and len(having[role]) > 1:
            raise InputError(f"Only one column can have the role {ROLES[role]}, but these do: {listed}.")
        if listed:
            reading.note(f"{start} {listed}.")
    if not having["channel"]:
        raise InputError(f"No column of numbers is left. Give one the role {offered['channel']}.")
    return having


class RoleGuess:
    """For a table whose time runs down. Only in the long layout is a column guessed to name the series."""

    def __init__(self, table: Table, file: Array, told: Mapping[str, str], layout: str = "long") -> None:
        self.columns = {column.name: column for column in table.columns}
        self.codes = pd.DataFrame({_FILE: file} | {c.name: pd.factorize(c.cells)[0] for c in table.columns})
        self.distinct = self.codes.max() + 1
        self.runs = (self.codes.diff() != 0).sum()
        self.rows, self.told, self.roles = len(table), told, dict(told)
        self._guess_time()
        labels, tags = self._named(names.LABEL), self._named(names.CHANNEL)
        if keyed := layout == "long":
            self._guess_series([name for name in self._named(names.SERIES) if name not in labels + tags])
        labels = [name for name in labels if self._holds_on(name)]
        if keyed and labels and self.count() == 1 and self.repeats() and not self.repeats(labels[0]):
            self._assign("series", labels)  # each has a single series, so it names them
        self._assign("label", [name for name in labels if name in self._open()])
        if self.having("series") or file.any():
            self._assign("channel_names", [name for name in tags if self.count(name) > self.count()])
        while keyed and (missed := self._missed_key()):
            self.roles[missed] = "series"
        if not labels:
            texts_first = sorted(self._open(), key=lambda name: self.columns[name].kind != "text")
            self._assign("label", [name for name in texts_first if self._could_label(name)])
        if keyed and not self.having("time"):
            self._guess_takes()
        numbers = [name for name in self._free() if self.columns[name].kind == "number"]
        summaries = [name for name in numbers if rank(name, names.SUMMARY)]
        if layout == "columns" and len(summaries) == 1 and len(numbers) > 8:
            numbers.remove(summaries[0])
        series = self.count()
        channels = [name for name in numbers if not self._describes(name, series)] or numbers
        self.roles = dict.fromkeys(self.columns, "unused") | dict.fromkeys(channels, "channel") | self.roles

    def having(self, *roles: str) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]

    def count(self, *more: str) -> int:
        """How many series there are, or would be if more columns named them."""
        return int(self.codes.groupby([_FILE, *self.having("series", "label"), *more], sort=False).ngroups)

    def repeats(self, *more: str) -> int:
        """How many rows have the time of an earlier row of their series and channel."""
        moment = self.having("time", "channel_names")
        return self.rows - self.count(*moment, *more) if self.having("time") else 0

    def _free(self) -> list[str]:
        return [name for name in self.columns if name not in self.roles]

    def _open(self) -> list[str]:
        """With those that the user has set aside, so that the next best does not take their place."""
        return [name for name in self.columns if name not in self.roles or self.told.get(name) == "unused"]

    def _assign(self, role: str, candidates: list[str]) -> None:
        if candidates and not self.having(role):
            self.roles.setdefault(candidates[0], role)

    def _named(self, words: list[str]) -> list[str]:
        """The columns that are called so and could be keys, the likeliest first."""
        called = [name for name in self._open() if rank(name, words)]
        keys = [name for name in called if self.columns[name].kind == "text" or self._is_discrete(name)]
        return sorted(keys, key=lambda name: -rank(name, words))

    def _in_runs(self, name: str) -> bool:
        return bool(3 * self.runs[name] <= self.rows)

    def _is_discrete(self, name: str) -> bool:
        column = self.columns[name]
        whole = column.kind != "number" or not np.nansum(column.values % 1)
        return (whole and 2 * self.distinct[name] <= self.rows) or self._in_runs(name)

    def _holds_on(self, name: str) -> bool:
        """Whether it can be a label. Numbers that change from row to row are measured, as a "target" is."""
        return self.columns[name].kind == "text" or self._in_runs(name) or self.count(name) == self.count()

    def _may_name(self, name: str) -> bool:
        varies = self.distinct[name] > 1 and self._is_discrete(name)
        return varies and (self.columns[name].cells != "").mean() > 0.9 and not rank(name, names.REMARK)

    def _guess_time(self) -> None:
        """The best of the clocks is the time. The others, and a count of the rows, are unused."""
        numeric = {name: column for name, column in self.columns.items() if column.kind != "text"}
        dated = any(column.kind != "number" and not self._in_runs(name) for name, column in numeric.items())
        self.clocks = [
            name
            for name, column in numeric.items()
            if column.kind != "number"
            # Beside dates, a T that goes up and down is a temperature.
            or (rank(name, names.TIME) and not (dated and rank(name, ["t"]) and not _rises(column.values)))
            or (rank(name, names.CLOCK) and _rises(column.values))
        ]
        *others, last = [*numeric] or [""]
        if first := next((n for n in others if n not in self.clocks and not self._in_runs(n)), None):
            values = numeric[first].values
            is_index = rank(first, names.INDEX) and _rises(values)
            counts_rows = values[0] in (0, 1) and (np.diff(values) == 1).all()
            if counts_rows or (is_index and (self.clocks or rank(first, names.SERIES))):
                self.roles.setdefault(first, "unused")
            elif not self.clocks and (
                is_index or _rises(values, evenly=True) or _rises(-values, evenly=True)
            ):
                self.clocks = [first]
        if others and len(self.clocks) == len(numeric) and numeric[last].kind == "number":
            self.clocks.remove(last)  # something was measured, as in: day, hours

        def merit(name: str) -> tuple[bool, int]:
            return not self._in_runs(name), rank(name, names.TIME) or 3 * (numeric[name].kind == "date")

        self._assign("time", sorted(self.clocks, key=merit, reverse=True))
        self.clocks = [name for name in self.clocks if name not in self.roles]
        self.roles |= dict.fromkeys(self.clocks, "unused")

    def _guess_series(self, named: list[str]) -> None:
        """Each named column that divides the series further, or else the finest that stands in blocks."""
        for name in named:
            if self.count(name) > self.count() and (self.count() == 1 or self._in_runs(name)):
                self.roles.setdefault(name, "series")
        if self.count() > 1:
            return
        free = [name for name in self._free() if self._may_name(name) and not rank(name, names.LABEL)]
        texts = [name for name in free if self.columns[name].kind == "text"]
        turns = [name for name in texts if not self._in_runs(name)]
        if self.having("time"):  # then a number that seldom changes is likelier a reading, unless it leads
            free, turns = [name for name in free if name in (*texts, next(iter(self.columns)))], []
        blocks = [name for name in free if self._in_runs(name) and self.runs[name] == self.distinct[name]]
        self._assign("series", sorted(blocks or turns, key=lambda name: -self.distinct[name]) or named)

    def _guess_takes(self) -> None:
        """With no clock to start again, blocks of one text, or of a number before the values, are takes."""
        leading = list(takewhile(self._in_runs, self._free()))
        for name in filter(self._in_runs, self._free()):
            numbers = np.unique(self.columns[name].values)
            counts = name in leading and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
            if counts or (self.columns[name].kind == "text" and self._may_name(name)):
                keys = self.codes[[_FILE, *self.having("series", "label"), name]]
                if self.count() < self.count(name) == keys.diff().ne(0).any(axis=1).sum():
                    self.roles[name] = "series"

    def _missed_key(self) -> str:
        """If times repeat within a series, the column that tells most of those rows apart."""
        if not (repeats := self.repeats()):
            return ""
        numbers = [name for name in self._free() if self.columns[name].kind == "number"]
        gains = {}
        for name in self._free() + [name for name in self.clocks if self.roles[name] == "unused"]:
            if numbers != [name] and (self._may_name(name) or self._in_runs(name)):
                gain = (self.rows - self.repeats(name)) / (self.rows - repeats)
                spread = self.count(name) / self.count()
                # Whole-numbered measurements also tell rows apart, but into far more series than it takes.
                is_key = self.columns[name].kind == "text" or self._in_runs(name) or spread < 1.3 * gain
                if is_key and gain > 1.2:
                    gains[name] = (gain, -spread)
        return max(gains, key=gains.__getitem__, default="")

    def _could_label(self, name: str) -> bool:
        """It holds for whole series, or is text that holds for long bouts. A remark does neither."""
        column = self.columns[name]
        if rank(name, names.REMARK) or self.distinct[name] == 1:
            return False
        if column.kind != "text":
            is_class = 2 * self.distinct[name] <= min(self.count(), 20) and not (column.values % 1).any()
            return is_class and not rank(name, names.SERIES) and self.count(name) == self.count()
        keys = [self.codes[key] for key in (_FILE, *self.having("series"))]
        cells = pd.Series(one_spelling(column.cells, Reading())).replace("", None).groupby(keys)
        if cells.head(1).notna().mean() <= 0.5:
            return False
        if cells.nunique().max() == 1:  # unless it is only another name for each of many series
            return not 3 < cells.ngroups == self.distinct[name]
        in_bouts = (column.cells != "").mean() > 0.9 and 10 * self.runs[name] <= self.rows
        return bool(in_bouts and self.distinct[_FILE] == 1 and not self.having("channel_names"))

    def _describes(self, name: str, series: int) -> bool:
        """Whether numbers say something about a series, as a weight or a fold does, and do not follow it."""
        if self._in_runs(name) and rank(name, names.SERIES + names.LABEL + names.REMARK):
            return True
        return bool(self.distinct[name] <= series and self.count(name) == series)


def _rises(values: Array, evenly: bool = False) -> bool:
    """But for a restart now and then."""
    steps = np.diff(values[np.isfinite(values)])
    up = steps[steps > 0]
    if len(up) < max(3, 3 * (steps < 0).sum()):
        return False
    return not evenly or (len(up) > len(steps) / 2 and np.allclose(up, np.median(up), rtol=0.3, atol=0))
