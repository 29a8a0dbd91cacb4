"""Spellings with more than one reading, such as 01/02/2024 and 1.234: settled by evidence, or asked about."""

from collections import Counter
from collections.abc import Iterable, Mapping

from kernelscope.errors import InputError

# What one cell means under each convention that can read it.
Readings = Mapping[str, float]


class Ambiguous(InputError):
    """The file can be read in several ways. `read_table(..., **{option: choice})` settles it.

    `choices` maps each value of the option to a label for the user.
    """

    def __init__(self, message: str, option: str, choices: Mapping[str, str]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = dict(choices)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:  # so that a worker can send it back
        return type(self), (str(self), self.option, self.choices)


def is_open(readings: Readings) -> bool:
    """Whether the conventions disagree about a cell."""
    return len(set(readings.values())) > 1


def witnesses(cells: Iterable[Readings]) -> Counter[str]:
    """For each convention, how many cells it alone can read."""
    return Counter(next(iter(readings)) for readings in cells if len(readings) == 1)
