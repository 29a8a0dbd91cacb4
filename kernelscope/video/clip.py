"""A clip: where it came from, what it looks like, and what can be observed in it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kernels import LDS
from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.video.array_file import read_array, write_arrays
from kernelscope.video.observations import motion_observations, pixels

_encoding = threading.RLock()


class Skipped(NamedTuple):
    name: str
    reason: str


@dataclass(eq=False)
class Clip:
    key: str  # unique in a collection, and the same each time that the clip is added
    name: str
    label: str
    source: str  # the name of the file
    start: float  # seconds
    duration: float
    thumbnail: bytes = field(repr=False)  # JPEG
    frames: Array | None = field(default=None, repr=False)  # None once only the systems are kept
    movie: bytes | Callable[[], bytes] | None = field(default=None, repr=False)
    systems: dict[tuple[str, int], LDS] = field(default_factory=dict, repr=False)  # by observation and order
    stored: Path | None = None  # where its frames, motion and movie rest, if not in memory
    _motion: dict[str, Array] = field(default_factory=dict, repr=False)

    @property
    def has_video(self) -> bool:
        """Whether other systems can be fitted to it."""
        return self.frames is not None or self.stored is not None

    @property
    def footage(self) -> Array:
        """Its frames, from wherever they are."""
        return self._load("frames") if self.frames is None else self.frames

    @property
    def preview(self) -> bytes | None:
        """The clip as H.264 in MP4, if its video was kept."""
        if self.stored:
            return self._load("movie").tobytes()
        if callable(self.movie):
            with _encoding:  # a class asks for the demo's at the same moment
                if callable(self.movie):
                    self.movie = self.movie()
        return self.movie

    @property
    def size(self) -> int:
        """The bytes that its pictures take."""
        movie = self.movie if isinstance(self.movie, bytes) else b""
        return len(self.thumbnail) + len(movie) + (0 if self.frames is None else self.frames.nbytes)

    def observe(self, observation: str) -> Array:
        """One row a time step."""
        if not self.has_video:
            held = ", ".join(f"{name} at order {order}" for name, order in self.systems)
            raise InputError(
                f"{self.name} is a saved model without its video, and has only {held}. "
                "Go back to those settings, or add the videos in its place."
            )
        if observation == "pixels":
            return pixels(self.footage)
        if self.stored:
            return self._load(observation)
        self._motion = self._motion or motion_observations(self.footage)
        return self._motion[observation]

    def system(self, observation: str, order: int) -> LDS:
        """The system fitted to an observation. It is kept in `systems`."""
        system = self.systems.get((observation, order))
        if system is None:
            rows = self.observe(observation)
            if np.ptp(rows, axis=0).any():
                system = LDS.fit(rows, order)
            else:  # all its change was flicker or shake
                system = LDS(np.zeros((rows.shape[1], 1)), [[0.0]], mean=rows[0])
            self.systems[observation, order] = system
        return system

    def keep_only_systems(self) -> None:
        """Free the frames, and all that was observed in them."""
        self.frames, self.movie, self._motion = None, None, {}

    def store(self, path: Path) -> None:
        """Move the frames, all that can be observed in them, and the movie to a file."""
        arrays = {"frames": self.footage, "movie": np.frombuffer(self.preview or b"", np.uint8)}
        write_arrays(path, arrays | motion_observations(self.footage))
        self.keep_only_systems()
        self.stored = path

    def _load(self, name: str) -> Array:
        assert self.stored
        return read_array(self.stored, name)


def film_times(clips: Sequence[Clip]) -> Array | None:
    """When each clip starts, with the files laid end to end; None unless some file was cut."""
    ends: dict[str, float] = {}
    for clip in clips:
        ends[clip.source] = max(ends.get(clip.source, 0), clip.start + clip.duration)
    if len(ends) == len(clips):
        return None
    offsets = dict(zip(ends, np.cumsum([0, *ends.values()]), strict=False))
    return np.array([offsets[clip.source] + clip.start for clip in clips])
