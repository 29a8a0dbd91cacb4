"""Time series before and after they are put on even steps, and how many there may be."""

from dataclasses import dataclass
from typing import NamedTuple

from kernels.core.arrays import Array
from kernelscope.errors import InputError

MAX_SERIES = 2000
MAX_CHANNELS = 100
MAX_VALUES = 10_000_000  # of all series together, with their gaps filled


class Track(NamedTuple):
    """One series as its file has it."""

    name: str
    label: str
    times: Array
    values: Array  # moments × channels, with NaN where there is no value
    timed: bool = True  # if not, `times` only count the rows

    def take(self, moments: Array) -> "Track":
        return self._replace(times=self.times[moments], values=self.values[moments])

    def parts(self, pieces: list[Array]) -> list["Track"]:
        """A track for each set of moments, numbered if there are several."""
        check_counts(len(pieces))
        return [
            self.take(piece)._replace(name=f"{self.name} #{number}" if pieces[1:] else self.name)
            for number, piece in enumerate(pieces, start=1)
        ]


@dataclass(frozen=True, eq=False)
class Recordings:
    names: list[str]  # all different
    labels: list[str]  # "" where there is none
    values: list[Array]  # of each: evenly spaced steps × channels
    channels: list[str]


def check_counts(series: int, channels: int = 1) -> None:
    if series > MAX_SERIES:
        raise InputError(
            f"That makes {series:,} series, and the limit is {MAX_SERIES:,}. Keep fewer, or check the "
            "layout and the columns that name a series."
        )
    if channels > MAX_CHANNELS:
        raise InputError(
            f"That makes {channels:,} channels, and the limit is {MAX_CHANNELS}. Keep fewer, or check the "
            "layout."
        )
