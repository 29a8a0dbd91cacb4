"""Which of a table's rows are set aside to test a regression, and that in words."""

from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.formatting import counted
from kernelscope.models import split
from kernelscope.models.data import Input, RegressionData, with_rows_of
from kernelscope.readers.tables import Column, Table


class Holdout(NamedTuple):
    """`ids` are those of the test rows. `keys` has, by id, each row's time or group, where that decides."""

    how: str
    ids: Array
    words: str = ""
    column: Column | None = None
    keys: Array | None = None

    def clusters(self, ids: Array) -> Array | None:
        """Test rows whose errors go together: those of a group, or of a stretch of time."""
        if self.keys is None:
            return None
        return self.keys[ids] if self.how == "group" else split.folds_of(len(ids), times=self.keys[ids])


def nothing(data: RegressionData) -> Holdout:
    return Holdout("none", data.ids[:0])


def at_random(data: RegressionData, share: float) -> Holdout:
    return Holdout("random", data.ids[split.at_random(len(data), share)], "at random")


def the_last(data: RegressionData, share: float, time: Column | None, places: Array) -> Holdout:
    """By `time`, or else in the file's order. `places` has, by id, each row's place in the table."""
    times = time.values[places] if time else places.astype(float)
    times = np.nan_to_num(times, nan=np.nanmin(times, initial=np.finfo(float).max))
    words = f"the last by {brief(time.name)}" if time else "the last in the table's order"
    return Holdout("last", data.ids[split.last_in_time(times[data.ids], share)], words, time, times)


def by_group(data: RegressionData, share: float, column: Column, places: Array) -> Holdout:
    """Whole groups. The rows whose cell is blank are one group."""
    values = Input.of_column(column, places).read(column) if column.kind == "text" else column.values
    groups = np.unique(values[places], return_inverse=True)[1]
    ids = data.ids[split.by_group(groups[data.ids], share)]
    words = f"{counted(len(set(groups[ids].tolist())), 'whole group')} of {brief(column.name)}"
    return Holdout("group", ids, words, column, groups)


def of_second_table(data: RegressionData, table: Table, name: str) -> tuple[RegressionData, Holdout]:
    """The rows of both tables, with the second's held out."""
    both = with_rows_of(data, table, name)
    return both, Holdout("file", both.ids[len(data) :], f"from {name}")


def copied(data: RegressionData, held: Array) -> int:
    """How many of the `held` rows are also training rows, if that is enough to matter."""
    return split.rows_copied(np.column_stack([data.X, data.y]), held)
