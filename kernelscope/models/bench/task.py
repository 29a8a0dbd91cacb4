"""What is to be learnt, and the model that is to learn it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from kernels import Kernel, Rescaled
from kernels.core.arrays import Array
from kernelscope.formatting import rounded
from kernelscope.models.bench.grams import Grams
from kernelscope.models.bench.learners import signs_of
from kernelscope.models.data import MAX_ROWS, Input
from kernelscope.models.split import at_random, folds_of

MOST_VALIDATED = 1_200  # of a larger task, a sample is cross-validated
MOST_EXACT = MAX_ROWS  # past it, `process_of` takes inducing points


class Model(NamedTuple):
    """For a numeric target it is a GP whose noise is a term of the kernel, with no `learner` or `C`."""

    kernel: Kernel
    standardize: bool = False  # whether columns or channels first get the training items' mean 0 and spread 1
    learner: str = "svm"
    C: float = 1.0

    def describe(self, classifies: bool) -> str:
        """Its kernel's text, and whatever else a result depends on."""
        learner = f"; {self.learner} with C = {self.C:g}" * classifies
        return f"{self.kernel!r}{', on standardised inputs' * self.standardize}{learner}"


@dataclass(frozen=True, eq=False)
class Task:
    """Training items alone: nothing that is given a task can see a test row.

    `y` holds numbers, or indices into `classes`. A table's items are one array, described by `inputs`.
    """

    kind: str  # "table", "series", "graphs", "texts" or "clips"; or "other", which needs a kernel given
    items: Any
    y: Array
    classes: Array | None = None
    groups: Array | None = None
    times: Array | None = None
    inputs: tuple[Input, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def targets(self) -> Array:
        """The columns that a learner fits."""
        return self.y[:, None] if self.classes is None else signs_of(self.y, len(self.classes))

    @cached_property
    def folds(self) -> Array:
        return folds_of(len(self), None if self.classes is None else self.y, self.groups, self.times)

    @cached_property
    def grams(self) -> Grams:
        return Grams(self.items)

    def rows(self, most: int) -> Array:
        """All the indices, or about `most` of them, drawn at random but always the same, from every class."""
        if len(self) <= most:
            return np.arange(len(self))
        return np.flatnonzero(
            ~at_random(len(self), 1 - most / len(self), None if self.classes is None else self.y)
        )

    def sample(self, most: int) -> "Task":
        if len(rows := self.rows(most)) == len(self):
            return self
        groups, times = (None if each is None else each[rows] for each in (self.groups, self.times))
        smaller = replace(self, items=take(self.items, rows), y=self.y[rows], groups=groups, times=times)
        vars(smaller)["scaling"] = self.scaling
        return smaller

    @cached_property
    def validated_rows(self) -> Array:
        return self.rows(MOST_VALIDATED)

    @cached_property
    def validated(self) -> "Task":
        return self.sample(MOST_VALIDATED)

    @cached_property
    def scaling(self) -> tuple[list[float], list[float]] | None:
        """The centre and spread of each column or channel, if there are such. Categories stay as they are."""
        if self.kind not in ("table", "series"):
            return None
        values = np.vstack(self.items) if self.kind == "series" else self.items
        centres, spreads = values.mean(axis=0), values.std(axis=0)
        spreads[spreads <= 1e-12 * np.abs(centres)] = 1
        coded = [j for j, column in enumerate(self.inputs) if column.levels]
        centres[coded], spreads[coded] = 0, 1
        places = 3 - np.floor(np.log10(spreads)).astype(int)
        return list(map(round, centres.tolist(), places.tolist())), [rounded(each, 4) for each in spreads]

    def whole(self, kernel: Kernel, standardize: bool) -> Kernel:
        """The kernel with its preparation, to be called on items as they are."""
        return Rescaled(kernel, *self.scaling) if standardize and self.scaling else kernel

    def gram(self, kernel: Kernel, standardize: bool) -> Array:
        return self.grams(self.whole(kernel, standardize))


def take(items: Any, rows: Array) -> Any:
    return items[rows] if isinstance(items, np.ndarray) else [items[i] for i in rows]
