"""What each column of a long table is for: by its name, and failing that by how its values behave."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import names
from kernelscope.readers.series.names import rank
from kernelscope.readers.series.stack import Stacked
from kernelscope.readers.tables import Column, Table

ROLES = {
    "series": "Series name",
    "time": "Time",
    "label": "Label",
    "channel_names": "Channel names",
    "channel": "Channel",
    "unused": "Unused",
}
_SINGLE = ("time", "label", "channel_names")


def group_numbers(*codes: Array) -> Array:
    """For each row, the number of its combination of codes, in order of first appearance."""
    combined = np.zeros(len(codes[0]), dtype=np.int64)
    for each in codes:
        combined = pd.factorize(combined * (each.max() + 1) + each)[0]
    return combined


def count_groups(*codes: Array) -> int:
    return int(group_numbers(*codes).max()) + 1


class RoleGuess:
    """The roles that the user has `told` stand, and the others are guessed around them."""

    def __init__(self, table: Table, file: Array, told: Mapping[str, str], keyed: bool = True) -> None:
        """Unless `keyed`, no column is guessed to name the series."""
        self.table, self.file = table, file
        self.codes = {column.name: pd.factorize(column.cells)[0] for column in table.columns}
        chosen = Reading(told, strict=False)
        self.told = {name: role for name in table.names if (role := chosen.role(name, ROLES, ""))}
        self.roles = dict(self.told)
        self._guess_time()
        labels = self._named(names.LABEL)
        tags = self._named(names.CHANNEL)
        if keyed:
            self._guess_series(
                [column for column in self._named(names.SERIES) if column not in labels + tags]
            )
        self._assign("label", labels)
        if self.having("series") or file.any():
            self._assign("channel_names", [column for column in tags if self._divides(column)])
        if keyed:
            self._guess_missed_keys()
        self._assign("label", [column for column in self._free() if self._could_label(column)])
        for column in self._free():
            is_key = rank(column.name, names.SERIES + names.LABEL + names.REMARK) and self._in_runs(column)
            self.roles[column.name] = "channel" if column.kind == "number" and not is_key else "unused"

    def having(self, *roles: str) -> list[str]:
        return [name for name in self.table.names if self.roles.get(name) in roles]

    def keys(self) -> list[Array]:
        """The codes that tell series apart."""
        return [self.file, *(self.codes[name] for name in self.having("series", "label"))]

    def repeats(self, *more: Array) -> int:
        """How many rows have the time of an earlier row of their series and channel."""
        moment = [self.codes[name] for name in self.having("time", "channel_names")]
        return len(self.table) - count_groups(*self.keys(), *moment, *more) if self.having("time") else 0

    def _free(self) -> list[Column]:
        return [column for column in self.table.columns if column.name not in self.roles]

    def _assign(self, role: str, candidates: list[Column]) -> None:
        if candidates and not self.having(role):
            self.roles.setdefault(candidates[0].name, role)

    def _named(self, words: list[str]) -> list[Column]:
        """Those that could be keys. One that was told another role stays, so none takes its place."""
        found = [c for c in self.table.columns if rank(c.name, words)]
        found = [c for c in found if c.kind == "text" or self._is_discrete(c)]
        found = [c for c in found if c.name in self.told or c.name not in self.roles]
        return sorted(found, key=lambda column: -rank(column.name, words))

    def _is_discrete(self, column: Column) -> bool:
        whole = column.kind != "number" or not np.nansum(column.values % 1)
        return (whole and 2 * (self.codes[column.name].max() + 1) <= len(self.table)) or self._in_runs(column)

    def _in_runs(self, column: Column) -> bool:
        return 3 * (np.count_nonzero(np.diff(self.codes[column.name])) + 1) <= len(self.table)

    def _divides(self, column: Column) -> bool:
        return count_groups(*self.keys(), self.codes[column.name]) > count_groups(*self.keys())

    def _guess_time(self) -> None:
        """Of several clocks, the one that ticks most often. The others, and row counts, are unused."""
        numeric = [column for column in self.table.columns if column.kind != "text"]
        clocks = [
            column
            for column in numeric
            if column.kind != "number"
            or rank(column.name, names.TIME)
            or (rank(column.name, names.CLOCK) and _rises(column))
        ]
        first = next((c for c in numeric if c not in clocks and not self._in_runs(c)), None)
        if first and numeric[-1] is not first:
            counts = first.values[0] in (0, 1) and (np.diff(first.values) == 1).all()
            is_index = rank(first.name, names.INDEX) and _rises(first)
            if counts or (is_index and clocks) or (is_index and rank(first.name, names.SERIES)):
                self.roles.setdefault(first.name, "unused")
            elif not clocks and (is_index or _rises(first, evenly=True)):
                clocks = [first]
        if len(clocks) == len(numeric) > 1:  # as in: day, hours
            clocks = [column for column in clocks if column is not numeric[-1] or column.kind != "number"]

        def merit(clock: Column) -> tuple[bool, int]:
            return not self._in_runs(clock), rank(clock.name, names.TIME) or 3 * (clock.kind == "date")

        self._assign("time", sorted(clocks, key=merit, reverse=True))
        self._clocks = [clock for clock in clocks if clock.name not in self.roles]
        self.roles |= {clock.name: "unused" for clock in self._clocks}

    def _guess_series(self, named: list[Column]) -> None:
        """Each named column that divides the series further, or else the finest that stands in blocks."""
        for column in named:
            is_first = not self.having("series") and not self.file.any()
            if (
                column.name not in self.roles
                and self._divides(column)
                and (is_first or self._in_runs(column))
            ):
                self.roles[column.name] = "series"
        if self.having("series") or self.file.any():
            return
        free = [c for c in self._free() if self._may_name(c) and not rank(c.name, names.LABEL)]
        free = [c for c in free if c.kind == "text" or not self.having("time")]
        blocks = [c for c in free if self._in_runs(c) and (np.diff(self.codes[c.name]) >= 0).all()]
        texts = [c for c in free if c.kind == "text" and not (self.having("time") or self._in_runs(c))]
        self._assign("series", sorted(blocks or texts, key=lambda column: -self.codes[column.name].max()))
        self._assign("series", named)

    def _may_name(self, column: Column) -> bool:
        filled = (column.cells != "").mean() > 0.9
        varies = self.codes[column.name].any()
        return filled and varies and self._is_discrete(column) and not rank(column.name, names.REMARK)

    def _guess_missed_keys(self) -> None:
        """While times repeat within a series, add the column that tells most of those rows apart."""
        while repeats := self.repeats():
            moments, series = len(self.table) - repeats, count_groups(*self.keys())
            free = self._free()
            numbers = [column for column in free if column.kind == "number"]
            gains = {}
            for column in [*free, *(c for c in self._clocks if self.roles[c.name] == "unused")]:
                if numbers == [column] or not (self._may_name(column) or self._in_runs(column)):
                    continue
                gain = (len(self.table) - self.repeats(self.codes[column.name])) / moments
                spread = count_groups(*self.keys(), self.codes[column.name]) / series
                # Whole-numbered measurements also tell rows apart, but into far more series than it takes.
                if gain > 1.2 and (column.kind == "text" or self._in_runs(column) or spread < 1.3 * gain):
                    gains[column.name] = (gain, -spread)
            if not gains:
                return
            self.roles[max(gains, key=gains.__getitem__)] = "series"

    def _could_label(self, column: Column) -> bool:
        """Text that holds for whole series, or for long bouts. A remark here and there does not."""
        if column.kind != "text" or rank(column.name, names.REMARK) or not self.codes[column.name].any():
            return False
        filled, series = column.cells != "", group_numbers(*self.keys())
        if not filled[np.unique(series, return_index=True)[1]].mean() > 0.5:
            return False
        steady = count_groups(series[filled], self.codes[column.name][filled]) == len(set(series[filled]))
        changes = np.count_nonzero(np.diff(self.codes[column.name]))
        return steady or (filled.mean() > 0.9 and 10 * changes < len(series) and not self.file.any())


def _rises(column: Column, evenly: bool = False) -> bool:
    """But for a restart now and then."""
    steps = np.diff(column.values[np.isfinite(column.values)])
    up = steps[steps > 0]
    if len(up) < max(3, 3 * (steps < 0).sum()):
        return False
    return not evenly or (len(up) > len(steps) / 2 and np.allclose(up, np.median(up), rtol=0.1, atol=0))


def choose_roles(table: Table, stack: Stacked, layout: str, reading: Reading) -> dict[str, list[str]]:
    """The columns that have each role."""
    guess = RoleGuess(table, stack.file, reading.told, keyed=layout == "long")
    unaided = RoleGuess(table, stack.file, {}, keyed=layout == "long") if guess.told else guess
    having: dict[str, list[str]] = {role: [] for role in ROLES}
    for name in table.names:
        having[reading.role(name, ROLES, (unaided if name in guess.told else guess).roles[name])].append(name)
    for role in _SINGLE:
        if having[role][1:]:
            both = first_few([brief(name) for name in having[role]])
            raise InputError(f"Only one column can have the role {ROLES[role]}, but these do: {both}.")
    for name in having["time"] + having["channel"]:
        if table[name].kind == "text":
            raise InputError(f"Column {brief(name)} holds text. Give it another type, or another role.")
    if not having["channel"]:
        raise InputError("No column of numbers is left to be a channel. Give one the role Channel.")
    return having


def note_roles(having: Mapping[str, list[str]], reading: Reading) -> None:
    said = {"series": "A series is named by", "time": "The time is", "label": "The label is"}
    said |= {"channel_names": "The channels are named in", "unused": "Not used:"}
    for role, start in said.items():
        if having.get(role):
            reading.note(f"{start} {first_few([brief(name) for name in having[role]], 8)}.")
