"""Data of any kind as the bench takes it, and a first guess at what is to be learnt from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from kernelscope.errors import InputError
from kernelscope.formatting import distinct_names, first_few
from kernelscope.models.bench.encoding import is_text, labelled
from kernelscope.models.columns import ROW_LABEL, guess_group, guess_time, usable_columns
from kernelscope.readers.tables.table import comparable_name

NOUNS = {"table": "row", "series": "series", "graphs": "graph", "texts": "text", "clips": "clip"}
LABEL = "label"  # the target of a collection
MOST_CLASSES = 100

_TARGETS = ("label", "class", "target", "outcome", "diagnosis", "species", "survived", "response", "y")
_FEW_CLASSES, _FEW_LEVELS = 10, 50
_NAME_PARTS = {
    "file": ("Source file", r"^(.*?)(?: @ | #|$)"),
    **{
        f"word{i + 1}": (f"{place} word of the name", rf"^[\W_]*(?:[^\W_]+[\W_]+){{{i}}}([^\W_]+)")
        for i, place in enumerate(("First", "Second", "Third", "Fourth"))
    },
}


class Grouping(NamedTuple):
    title: str
    values: pd.Series
    pattern: str = ""  # that takes the group from an item's name; with none, it is a column

    @property
    def names_the_test(self) -> bool:
        return bool((self.values.str.lower() == "test").any())


@dataclass(frozen=True, eq=False)
class Pool:
    """A table is its `columns`. Any other kind has `items`, and its labels as the one column."""

    kind: str
    names: Sequence[str]
    columns: pd.DataFrame
    items: Sequence[Any] = ()
    originals: Any = None  # as the reader gave them, for pictures
    by_hand: bool = False  # whether it is points in the plane that the page's controls make
    source: str = ""  # the id of the files that it was read from

    def __len__(self) -> int:
        return len(self.names)

    @classmethod
    def of_table(cls, frame: pd.DataFrame, by_hand: bool = False) -> "Pool":
        return cls("table", [f"row {i}" for i in range(1, len(frame) + 1)], frame, by_hand=by_hand)

    @classmethod
    def of(cls, kind: str, read: Any) -> "Pool":
        """From what that kind's reader gives."""
        if kind == "table":
            return replace(cls.of_table(read.to_pandas()), originals=read)
        if kind == "graphs":
            items, names, labels = zip(*((each.graph, each.name, each.group) for each in read), strict=True)
        elif kind == "clips":
            items, names, labels = zip(*((clip, clip.name, clip.label) for clip in read.clips), strict=True)
        else:
            items, names, labels = read.values if kind == "series" else read.texts, read.names, read.labels
        return cls(
            kind, distinct_names(names), pd.DataFrame({LABEL: labels}, dtype=object), list(items), read
        )

    @cached_property
    def levels(self) -> dict[str, int]:
        """How many different values each column has."""
        return {str(name): column.nunique() for name, column in self.columns.items()}

    @cached_property
    def targets(self) -> list[str]:
        """The columns that can be predicted, the likeliest first."""
        usable = [name for name, column in self.columns.items() if column.dtype.kind != "M"]
        by_name = {comparable_name(name): name for name in usable}
        named = [by_name[name] for name in _TARGETS if name in by_name]
        varied = [name for name in usable if self.levels[name] > 1 and self._informs(name)]
        # Classes stand last or first; else the last column is a measurement.
        starts_with_date = next(filter(self._informs, self.levels), None) not in usable
        ends = varied[-1:] + ([] if starts_with_date else varied[:1])
        classes = [name for name in ends if is_text(self.columns[name])]
        if named == ["y"] and "x" in by_name and "y" not in varied[-1:]:  # a coordinate
            named = []
        return list(dict.fromkeys([*named[:1], *classes[:1], *varied[-1:], *usable]))

    def items_like(self, other: "Pool") -> Sequence[Any]:
        """Its items; for series, with their channels in the order of the other's."""
        if self.kind != "series" or (own := self.originals.channels) == (wanted := other.originals.channels):
            return self.items
        if sorted(own) != sorted(wanted):
            raise InputError(
                f"The added series have the channels {first_few(own, 6)}. They need {first_few(wanted, 6)}."
            )
        return [rows[:, [own.index(name) for name in wanted]] for rows in self.items]

    def inputs_for(self, target: str) -> dict[str, bool]:
        """The other columns, and whether each is likely to be wanted as an input."""
        wanted = {
            name: self.levels[name] > 1 and self._informs(name) for name in self.levels if name != target
        }
        return wanted if any(wanted.values()) else dict.fromkeys(wanted, True)

    def has_labels(self, target: str) -> bool:
        return bool(labelled(self.columns.get(target, [])).any())

    def holds_numbers(self, target: str) -> bool:
        known = self.columns[target][labelled(self.columns[target])]
        return len(known) > 0 and bool(
            np.isfinite(pd.to_numeric(known.astype(object), errors="coerce")).all()
        )

    def holds_classes(self, target: str) -> bool:
        """Whole numbers are taken for classes if they are few, or are a collection's labels and repeat."""
        if not self.holds_numbers(target):
            return True
        known = pd.to_numeric(self.columns[target][labelled(self.columns[target])].astype(object))
        most = _FEW_CLASSES if self.kind == "table" else MOST_CLASSES
        return known.nunique() == 2 or (
            not (known % 1).any() and known.nunique() <= min(most, len(known) / 2)
        )

    @cached_property
    def groupings(self) -> dict[str, Grouping]:
        """The ways to group the items: by a column whose values repeat, or by a part of their names."""
        if self.kind == "table":
            repeating = [name for name, count in self.levels.items() if 1 < count <= len(self) / 2][:100]
            return {name: Grouping(name, self.columns[name].map(str).astype(object)) for name in repeating}
        names = pd.Series(self.names, dtype=object)
        found = {
            key: Grouping(title, names.str.extract(pattern)[0].map(str), pattern)
            for key, (title, pattern) in _NAME_PARTS.items()
        }
        return {key: each for key, each in found.items() if 1 < each.values.nunique() <= len(self) / 2}

    @cached_property
    def times(self) -> list[str]:
        """The columns that could say which rows are last, with dates first."""
        ordered = [name for name, column in self.columns.items() if not is_text(column)]
        return sorted(ordered, key=lambda name: self.columns[name].dtype.kind != "M")[:100]

    def likely_group(self, among: Sequence[str]) -> str:
        """A part of the names that merely repeats the label is the last resort."""
        if self.kind == "table":
            return guess_group([self.originals[name] for name in among]) if self.originals else among[0]
        labels = self.columns[LABEL]
        return min(among, key=lambda key: labels.groupby(self.groupings[key].values).nunique().max() == 1)

    @cached_property
    def likely_time(self) -> str:
        return guess_time(usable_columns(self.originals)) if self.kind == "table" and self.originals else ""

    def _informs(self, name: str) -> bool:
        """Not if it numbers or names the rows, or says which are for testing."""
        if ROW_LABEL.fullmatch(name) or name.lower() in ("split", "fold"):
            return False
        return not is_text(self.columns[name]) or self.levels[name] <= min(
            len(self) / 2, max(_FEW_LEVELS, len(self) / 20)
        )
