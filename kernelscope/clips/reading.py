"""Read files into clips, several files at once."""

import hashlib
import threading
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field

from kernelscope.clips.clip import Clip, Skipped
from kernelscope.clips.settings import Settings
from kernelscope.clips.workers import CORES, WORKERS, Progress, in_order
from kernelscope.errors import InputError
from kernelscope.media import limits
from kernelscope.media.cutting import Cutting, Piece, cut
from kernelscope.media.decode import Picture, Video, open_video
from kernelscope.media.frames import working_frames
from kernelscope.media.previews import preview, thumbnail
from kernelscope.media.sources import Source


@dataclass
class Reading:
    """What came of one file."""

    source: Source
    name: str
    clips: list[Clip] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    shortened: bool = False  # only its start was used
    damaged: bool = False  # some frames were lost
    done: float = 0.0


class Room:
    """How many more clips and bytes a collection takes."""

    def __init__(self, clips: Sequence[Clip]) -> None:
        self._clips = limits.CLIPS - len(clips)
        self._bytes = limits.KEPT_BYTES - sum(clip.size for clip in clips)
        self._lock = threading.Lock()

    def check(self) -> None:
        """Raise an `InputError` if there is none left."""
        if self._clips <= 0:
            raise InputError(f"The limit of {limits.CLIPS:,} clips is reached. Use fewer clips.")
        if self._bytes <= 0:
            raise InputError(
                f"The limit of {limits.size(limits.KEPT_BYTES)} of decoded video is reached. "
                "Remove some clips, or use the command `kernelscope embed`."
            )

    def take(self, clip: Clip) -> None:
        with self._lock:
            self.check()
            self._clips -= 1
            self._bytes -= clip.size


def key_of(*parts: object) -> str:
    """A short digest that stands for its parts."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


class Reader:
    """One pass over some files. With `only`, clips are fitted at once and keep nothing but those systems."""

    def __init__(self, cutting: Cutting, room: Room, only: Settings | None, present: set[str]) -> None:
        self._cutting, self._room, self._only, self._present = cutting, room, only, present
        self._abandoned = threading.Event()
        self._threads = 1

    def read(self, readings: Sequence[Reading], progress: Progress) -> Generator[Reading, None, None]:
        """Fill in the readings, and yield each when it is complete."""
        self._threads = min(8, CORES // max(1, min(len(readings), WORKERS)))
        finished = 0

        def report() -> None:
            done = finished + sum(reading.done for reading in readings[finished : finished + 4 * WORKERS])
            name = readings[min(finished, len(readings) - 1)].name
            progress(min(1, done / len(readings)), f"Reading {name} ({finished:,} of {len(readings):,} done)")

        try:
            for reading in in_order(self._read, readings, report):
                yield reading
                finished += 1
                report()
        finally:  # the app interrupts a run by raising from `progress`
            self._abandoned.set()

    def _read(self, reading: Reading) -> Reading:
        try:
            self._room.check()
            with open_video(reading.source, self._threads) as video:
                for piece in cut(self._watched(video, reading), self._cutting, video.seconds):
                    self._add(piece, reading)
                reading.damaged = video.damaged
        except InputError as error:
            last = reading.clips[-1] if reading.clips else None
            rest = f" from {last.start + last.duration:.2f}s" if last else ""
            reading.skipped.append(Skipped(reading.name + rest, str(error)))
        return reading

    def _watched(self, video: Video, reading: Reading) -> Iterator[Picture]:
        seconds = video.declared_seconds or 600
        if self._cutting.mode == "whole":
            seconds = min(seconds, limits.LONGEST_CLIP)
        for picture in video.pictures():
            if self._abandoned.is_set():
                raise InputError("Reading was interrupted.")
            reading.done = min(0.99, picture.time / seconds)
            yield picture

    def _add(self, piece: Piece, reading: Reading) -> None:
        whole = self._cutting.mode == "whole"
        name = reading.name if whole else f"{reading.name} @ {piece.start:.2f}s"
        key = key_of(reading.source.identity, round(piece.start, 3), round(piece.end, 3))
        if key in self._present:
            return
        try:
            clip = make_clip(piece, key, name, reading.source.label, reading.name)
        except InputError as error:
            reading.skipped.append(Skipped(name, str(error)))
            return
        if self._only:
            for fit in self._only.fits:
                clip.system(*fit)
            clip.keep_only_systems()
        else:
            clip.movie = preview(piece)
        self._room.take(clip)
        reading.clips.append(clip)
        reading.shortened = whole and piece.shortened


def make_clip(piece: Piece, key: str, name: str, label: str, source: str) -> Clip:
    """The clip of a piece, still without a preview."""
    frames = working_frames(piece)
    return Clip(key, name, label, source, piece.start, piece.end - piece.start, thumbnail(piece), frames)
