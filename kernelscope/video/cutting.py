"""Cut a stream of pictures into pieces, holding no more than one piece's worth at a time."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np

from kernelscope.errors import InputError
from kernelscope.video import limits
from kernelscope.video.onset import from_first_motion
from kernelscope.video.picture import RATE, Picture
from kernelscope.video.shots import mark_shots

MODES = ("whole", "shots", "windows", "random")
GUESSES = {"frame_rate": RATE, "trim_start": True, "skip_photos": True}  # what is assumed unless one is told
_STILL_ENOUGH = limits.LONGEST_CLIP / 2  # a shorter still start is kept
_SLACK = 1e-3  # containers round timestamps to milliseconds


@dataclass(frozen=True)
class Cutting:
    """How a file becomes clips: whole, at shot changes, in windows of `seconds`, or `count` at random.

    `frame_rate` is that of stacks and numbered images, which have none of their own. `trim_start` leaves out
    the still start of a long file, and `skip_photos` numbered images that are unlike their neighbours.
    """

    mode: str = "whole"
    seconds: float = 2.0
    count: int = 480
    seed: int = 0
    frame_rate: float = RATE
    trim_start: bool = True
    skip_photos: bool = True

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise InputError(f"The way of cutting must be one of {', '.join(MODES)}, got {self.mode!r}.")
        if not limits.SHORTEST_CLIP <= self.seconds <= limits.LONGEST_CLIP:
            span = f"{limits.SHORTEST_CLIP:g} to {limits.LONGEST_CLIP:g}"
            raise InputError(f"A piece must last {span} seconds, got {self.seconds:g}.")
        if not 1 <= self.count <= limits.CLIPS:
            raise InputError(f"The number of random clips must be 1 to {limits.CLIPS:,}, got {self.count}.")
        if self.seed < 0:
            raise InputError(f"The seed must be 0 or more, got {self.seed}.")
        if not limits.SLOWEST_RATE <= self.frame_rate <= limits.FASTEST_RATE:
            span = f"{limits.SLOWEST_RATE:g} to {limits.FASTEST_RATE:g}"
            raise InputError(f"The frame rate must be {span} a second, got {self.frame_rate:g}.")

    @classmethod
    def read(cls, described: Any) -> "Cutting":
        """The cutting that `describe` gave. Anything else raises `ValueError`."""
        try:
            cutting = cls(**described)
        except (TypeError, InputError):
            raise ValueError("Not a way of cutting.") from None
        whole_numbers = type(cutting.count) is int and type(cutting.seed) is int
        if not whole_numbers or type(cutting.seconds) is bool or cutting.describe() != described:
            raise ValueError("Not a way of cutting.")
        return cutting

    def describe(self) -> dict[str, str | float]:
        """The settings that this mode uses, and the guesses that were overruled."""
        used = {"windows": ["seconds"], "random": ["seconds", "count", "seed"]}.get(self.mode, [])
        overruled = [name for name, guess in GUESSES.items() if getattr(self, name) != guess]
        return {name: getattr(self, name) for name in ["mode", *used, *overruled]}


class Piece(NamedTuple):
    """The pictures on show between two times."""

    start: float
    end: float
    pictures: list[Picture]

    @property
    def shortened(self) -> bool:
        """Whether the pictures go on past the end."""
        return self.pictures[-1].time >= self.end


def cut(pictures: Iterable[Picture], cutting: Cutting, length: Callable[[], float]) -> Iterator[Piece]:
    """The pieces in order of time. `length` gives the seconds in all, and is asked only for random clips."""
    if cutting.mode == "whole":
        return iter([whole(pictures, cutting.trim_start)])
    if cutting.mode == "shots":
        return _shots(pictures)
    if cutting.mode == "windows":
        return _spans(pictures, (index * cutting.seconds for index in count()), cutting.seconds)
    places = max(1, math.floor((length() - cutting.seconds + _SLACK) * RATE) + 1)
    ticks = np.random.default_rng(cutting.seed).choice(places, min(cutting.count, places), replace=False)
    return _spans(pictures, iter((np.sort(ticks) / RATE).tolist()), cutting.seconds)


def whole(pictures: Iterable[Picture], trim_start: bool = True) -> Piece:
    """The pictures as one piece. A long video gives its start, unless that is mostly still."""
    stream = iter(pictures)
    opening = _longest(next(stream), stream)
    if not (opening.shortened and trim_start):
        return opening
    moving = from_first_motion(chain(opening.pictures, stream))
    first = next(moving, None)
    if first is None or first.time <= _STILL_ENOUGH:
        return opening
    later = _longest(first, moving)
    return later if later.end - later.start >= limits.SHORTEST_CLIP else opening


def _longest(first: Picture, rest: Iterator[Picture]) -> Piece:
    """As much as one clip may hold."""
    kept, end = [first], first.time + limits.LONGEST_CLIP
    for picture in rest:
        kept.append(picture)
        if picture.time >= end:
            break
    return Piece(first.time, min(kept[-1].until, end), kept)


def _spans(pictures: Iterable[Picture], starts: Iterator[float], seconds: float) -> Iterator[Piece]:
    held: deque[Picture] = deque()
    first = start = next(starts)
    for picture in pictures:
        held.append(picture)
        while True:
            while held and held[0].until <= start + _SLACK:
                held.popleft()
            if picture.until < start + seconds - _SLACK:
                break
            yield Piece(start, start + seconds, list(held))
            if (start := next(starts, math.inf)) == math.inf:
                return
    # What is left counts if it is most of a window, or all that there was.
    if held and (start == first or held[-1].until - start >= max(seconds / 2, limits.SHORTEST_CLIP)):
        yield Piece(start, held[-1].until, list(held))


def _shots(pictures: Iterable[Picture]) -> Iterator[Piece]:
    """A shot that is too long for one clip goes on in the next."""
    held: list[Picture] = []

    def piece() -> Piece:
        return Piece(held[0].time, min(held[-1].until, held[0].time + limits.LONGEST_CLIP), held)

    for picture, begins in mark_shots(pictures):
        if held and (begins or picture.time - held[0].time >= limits.LONGEST_CLIP - _SLACK):
            yield piece()
            held = []
        held.append(picture)
    if not held:
        raise InputError("It is too still to model: every frame is blank.")
    yield piece()
