"""A pool and a question put to it: which items train, which test, and which are new."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernels.core.value import literal
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.models.bench.encoding import TableEncoding, columns_named, labelled, numeric_targets
from kernelscope.models.bench.pool import MOST_CLASSES, NOUNS, Pool
from kernelscope.models.bench.task import Task, take
from kernelscope.models.split import hold_out

FEWEST_TRAINING = 4


class Question(NamedTuple):
    target: str
    inputs: tuple[str, ...] = ()  # of a table
    classify: bool = True
    log: bool = False


class Split(NamedTuple):
    how: str = "random"  # or "group", "last", "file" or "none"
    percent: int = 20
    by: str = ""  # a grouping; or the column of times, with "" for the items' own order

    def held(self, pool: Pool, question: Question) -> Array:
        """A mask of the pool's test items. Only those with a target can be such."""
        y = pool.columns[question.target]
        held, known = np.zeros(len(pool), bool), labelled(y)
        if self.how in ("random", "group", "last") and known.sum() > 1:
            by = {"classes": y if question.classify else None, **self.keys(pool)}
            chosen = {name: each[known] for name, each in by.items() if each is not None}
            held[known] = hold_out(int(known.sum()), self.percent / 100, **chosen)
        return held

    def keys(self, pool: Pool) -> dict[str, pd.Series]:
        """The `groups` or the `times` that it goes by."""
        if self.how == "group":
            return {"groups": pool.groupings[self.by].values}
        if self.how == "last":
            return {"times": pool.columns[self.by] if self.by else pd.Series(range(len(pool)))}
        return {}


class Study:
    """Items are numbered through the pool, and on through the `further` ones, which never train.

    The test items are set aside first, and all that is learnt, from a column's median on, comes from `task`.
    """

    def __init__(self, pool: Pool, further: Sequence[Pool], question: Question, split: Split) -> None:
        self.pool, self.pools, self.question, self.split = pool, [pool, *further], question, split
        self.noun = NOUNS[pool.kind]
        self.plural = self.noun if pool.kind == "series" else f"{self.noun}s"
        self.names = [
            *pool.names,
            *(f"{name} (added)" * (pool.kind == "table") or name for each in further for name in each.names),
        ]
        cells = [each.columns.get(question.target, [None] * len(each)) for each in self.pools]
        given = np.concatenate([np.asarray(column, dtype=object) for column in cells])
        known, own = labelled(given), np.arange(len(given)) < len(pool)
        held = np.pad(split.held(pool, question), (0, len(given) - len(pool)))
        self.training = np.flatnonzero(known & own & ~held)
        self.test = np.flatnonzero(known & ~own if split.how == "file" else held)
        self.new = np.setdiff1d(np.flatnonzero(~known | ~own), self.test)
        self._check_size(int((known & own).sum()))
        self.truth, classes = self._targets(given, known)
        self.items, inputs = self._items()
        keys = {
            name: each.rank(method="dense", na_option="top").to_numpy()[self.training]
            for name, each in split.keys(pool).items()
        }
        keys = {name: each for name, each in keys.items() if np.ptp(each)}
        y = self.truth[self.training]
        y = y.astype(int) if question.classify else np.log(y) if question.log else y
        self.task = Task(pool.kind, take(self.items, self.training), y, classes, inputs=inputs, **keys)

    @cached_property
    def validated(self) -> Array:
        """The items of `task.validated`."""
        return self.training[self.task.validated_rows]

    @cached_property
    def in_plane(self) -> bool:
        """Whether the items are points with two coordinates, and have classes."""
        inputs = self.task.inputs
        return (
            self.question.classify
            and len(inputs) == 2
            and not any(each.levels or each.unit for each in inputs)
        )

    def groups_of(self, items: Array) -> Array | None:
        """For items that are not independent."""
        if self.split.how != "group" or self.pool.groupings[self.split.by].names_the_test:
            return None
        return self.pool.groupings[self.split.by].values.to_numpy()[items]

    def in_units(self, values: Array) -> Array:
        """What a model has predicted, as `truth` has it."""
        return np.exp(values.clip(max=300)) if self.question.log else values

    def has_trained_on_test(self, earlier: Split) -> bool:
        """Whether any of the test items was a training item under another split."""
        if earlier.how not in ("none", "file", "random") and earlier.by not in (
            "",
            *self.pool.groupings,
            *self.pool.times,
        ):
            return True
        own = self.test[self.test < len(self.pool)]
        return not earlier.held(self.pool, self.question)[own].all()

    def _check_size(self, known: int) -> None:
        if not known:
            cure = (
                "Choose another column"
                if self.pool.kind == "table"
                else ("Put each class in its own folder, or choose the labels under “How it was read”")
            )
            raise InputError(
                f"None of the {self.plural} has a {brief(self.question.target)} to learn from. {cure}."
            )
        if len(self.training) < FEWEST_TRAINING:
            raise InputError(
                f"That leaves {counted(len(self.training), self.noun, self.plural)} to train on, and it "
                f"takes {FEWEST_TRAINING}. Add more, or set fewer aside under “Test”."
            )

    def _targets(self, given: Array, known: Array) -> tuple[Array, Array | None]:
        """Each item's number or class index, NaN if it has none; and the training items' classes."""
        truth = np.full(len(given), np.nan)
        if not self.question.classify:
            numeric_targets(given[self.training], self.question.log)
            truth[known], self.class_names = numeric_targets(given[known], log=False), []
            return truth, None
        classes = np.unique(pd.Series(given[self.training]).infer_objects().to_numpy())
        if not 1 < len(classes) <= MOST_CLASSES:
            cure = (
                "Add another class, or hold out other items" if len(classes) == 1 else "Choose another target"
            )
            raise InputError(
                f"The training {self.plural} have {counted(len(classes), 'class', 'classes')}, and it "
                f"takes from 2 to {MOST_CLASSES}. {cure}."
            )
        written = [_written(label) for label in given[known]]
        self.class_names = list(dict.fromkeys([*map(_written, classes), *written]))
        truth[known] = pd.Index(self.class_names).get_indexer(written)
        return truth, classes

    def _items(self) -> tuple[Any, tuple[Any, ...]]:
        if self.pool.kind != "table":
            return [item for each in self.pools for item in each.items_like(self.pool)], ()
        if not self.question.inputs:
            raise InputError("No column is an input. Switch one on under “Inputs”.")
        frames = [columns_named(each.columns, list(self.question.inputs)) for each in self.pools]
        encoding = TableEncoding.of(frames[0].iloc[self.training])
        return np.vstack([encoding(frame) for frame in frames]), encoding.inputs


def _written(label: object) -> str:
    """1 and 1.0 are one class."""
    return literal(float(label)) if isinstance(label, float | np.floating) else str(label)
