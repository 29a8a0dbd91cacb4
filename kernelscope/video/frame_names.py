"""Tell from their names which files are the frames of one recording, and in what order."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from kernelscope.readers.sources import Source

_FEWEST_FRAMES = 5  # a number with fewer values counts something else, such as channels
_BREAK = 25  # a gap of this many usual steps starts another recording
_MOMENT = r"(?:19|20)\d\d-?\d\d-?\d\d[-_T ]\d\d[-_.:]?\d\d[-_.:]?\d\d"
_DECIMAL = r"(?<![A-Za-z\d])\d{1,15}\.\d{1,12}"  # "shot01.0001" is two numbers
_NUMBER = re.compile(rf"({_MOMENT}|{_DECIMAL}|\d{{1,25}})")
_NOT_TIME = re.compile(r"(?i)(^|[^a-z])(c|ch|w|z|s|p|pos|xy)$")  # a microscope's channel, slice or position


class Recording(NamedTuple):
    """The frames of one recording, in order. `name` is theirs, with # for what varies."""

    name: str
    numbers: tuple[Decimal, ...]
    files: tuple[Source, ...]


def find_runs(files: Iterable[Source]) -> Iterator[Recording]:
    """Among files in one folder whose names differ only in their numbers."""
    alike = defaultdict(list)
    for file in files:
        parts = _NUMBER.split(file.name)  # text and numbers by turns
        alike[file.folder, *parts[::2]].append((parts, file))
    for group in alike.values():
        if places := _places_of_time([parts for parts, _ in group]):
            recordings = defaultdict(list)
            for parts, file in group:
                name = "".join("#" if place in places else part for place, part in enumerate(parts))
                recordings[name].append((_value(parts[places[0]]), file))
            for name, frames in recordings.items():
                if len(frames) >= _FEWEST_FRAMES:
                    yield from _unbroken(name, sorted(frames, key=lambda frame: frame[0]))


def _places_of_time(names: Sequence[Sequence[str]]) -> list[int]:
    """Which parts of the names vary within a recording. The first of them counts its frames."""
    values = {place: len({parts[place] for parts in names}) for place in range(1, len(names[0]), 2)}
    varying = [place for place, count in values.items() if count > 1]
    if varying and values[varying[0]] == len(names):  # such as frame_21_840ms
        return varying
    counting = [place for place, count in values.items() if count >= _FEWEST_FRAMES]
    return ([place for place in counting if not _NOT_TIME.search(names[0][place - 1])] or counting)[-1:]


def _value(number: str) -> Decimal:
    """A date and time counts in seconds."""
    if not re.fullmatch(_MOMENT, number):
        return Decimal(number)
    digits = re.sub(r"\D", "", number)
    with suppress(ValueError):
        return Decimal(datetime.strptime(digits, "%Y%m%d%H%M%S").replace(tzinfo=UTC).timestamp())
    return Decimal(digits)


def _unbroken(name: str, frames: Sequence[tuple[Decimal, Source]]) -> Iterator[Recording]:
    numbers, files = zip(*frames, strict=True)
    steps = [after - before for before, after in pairwise(numbers)]
    usual = median([step for step in steps if step] or [0])
    starts = [index + 1 for index, step in enumerate(steps) if step > _BREAK * usual]
    for start, end in pairwise([0, *starts, len(files)]):
        yield Recording(name, numbers[start:end], files[start:end])
