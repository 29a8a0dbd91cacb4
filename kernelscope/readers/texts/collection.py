"""Texts with their names and labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from kernelscope.formatting import distinct_names


class Entry(NamedTuple):
    text: str
    name: str = ""
    label: str = ""


@dataclass(frozen=True, eq=False)
class Texts:
    """No two names are equal. A label is "" where there is none."""

    names: list[str]
    labels: list[str]
    texts: list[str]

    def __len__(self) -> int:
        return len(self.texts)

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> Self:
        """Any run of white space becomes one space, and a text with no name is called by its number."""
        names = [entry.name or f"text {number}" for number, entry in enumerate(entries, start=1)]
        texts = [" ".join(entry.text.split()) for entry in entries]
        return cls(distinct_names(names), [entry.label for entry in entries], texts)
