"""Read files into clips, several files at once."""

import hashlib
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.formatting import byte_size
from kernelscope.progress import Progress
from kernelscope.readers.sources import Source
from kernelscope.video import limits, notes
from kernelscope.video.clip import Clip, Skipped
from kernelscope.video.cutting import Cutting, Piece, cut
from kernelscope.video.decode import Video
from kernelscope.video.frames import working_frames
from kernelscope.video.images import Images
from kernelscope.video.opening import open_video
from kernelscope.video.parcel import packed, unpacked
from kernelscope.video.picture import Picture
from kernelscope.video.previews import preview, thumbnail
from kernelscope.video.settings import Settings
from kernelscope.video.workers import WORKERS, in_order, is_spread, spread
from kernelscope.workspace.limits import CORES


@dataclass
class LoadedFile:
    """What came of one file."""

    source: Source
    name: str
    clips: list[Clip] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: set[str] = field(default_factory=set)  # sentences of `notes`
    done: float = 0.0


def named(sources: Sequence[Source], taken: set[str], others: Sequence[str] = ()) -> list[LoadedFile]:
    """Each file once, by its own name, with as many of its folders as tell it from the rest and `others`."""
    distinct = {source.identity: source for source in sources}.values()
    paths = [source.path for source in distinct]
    uses = Counter(ending for path in (*paths, *set(others) - set(paths)) for ending in _path_suffixes(path))
    files, taken = [], set(taken)
    for source in distinct:
        names = [ending for ending in _path_suffixes(source.path) if uses[ending] == 1] or [source.path]
        files.append(LoadedFile(source, unused_name(names, taken)))
        taken.add(files[-1].name)
    return files


def unused_name(names: Sequence[str], taken: set[str]) -> str:
    """The first of the names that is free, or else the last with a number."""
    numbered = (f"{names[-1]} ({number})" for number in count(2))
    return next(name for name in chain(names, numbered) if name not in taken)


def _path_suffixes(path: str) -> Iterator[str]:
    parts = path.split("/")
    return ("/".join(parts[-length:]) for length in range(1, len(parts) + 1))


class Quota:
    """How many more clips and bytes may be loaded."""

    def __init__(self, clips: int, size: int) -> None:
        """`clips` that take `size` bytes are there already."""
        self._clips = limits.CLIPS - clips
        self._bytes = limits.KEPT_BYTES - size
        self._lock = threading.Lock()

    @property
    def is_used_up(self) -> bool:
        return self._clips <= 0 or self._bytes <= 0

    def check(self) -> None:
        """Raise an `InputError` if it is used up."""
        if self._clips <= 0:
            raise InputError(f"The limit of {limits.CLIPS:,} clips is reached. Use fewer clips.")
        if self._bytes <= 0:
            raise InputError(
                f"The limit of {byte_size(limits.KEPT_BYTES)} of decoded video is reached. "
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


class Loader:
    """One pass over some files. With `only`, clips are fitted at once and keep nothing but those systems.

    `keep` is called with each clip as soon as it is made, on the thread that made it.
    """

    def __init__(
        self,
        cutting: Cutting,
        quota: Quota,
        only: Settings | None = None,
        keep: Callable[[LoadedFile, Clip], None] = lambda file, clip: None,
    ) -> None:
        self._cutting, self._quota, self._only, self._keep = cutting, quota, only, keep
        self._abandoned = threading.Event()
        self._threads = 1

    def read(self, files: Sequence[LoadedFile], progress: Progress) -> Generator[LoadedFile, None, None]:
        """Fill in the files, and yield each when it is complete."""
        self._threads = min(8, CORES // max(1, min(len(files), WORKERS)))
        finished = 0

        def report() -> None:
            done = finished + sum(file.done for file in files[finished : finished + 4 * WORKERS])
            name = files[min(finished, len(files) - 1)].name
            progress(min(1, done / len(files)), f"Reading {name} ({finished:,} of {len(files):,} done)")

        try:
            for file in self._spread(files) if files and is_spread() else in_order(self._read, files, report):
                yield file
                finished += 1
                report()
        finally:  # Ctrl-C, or an error from `progress`
            self._abandoned.set()

    def _spread(self, files: Sequence[LoadedFile]) -> Iterator[LoadedFile]:
        """The quota and `keep` stay here, and so does any file that cannot be sent."""

        def arguments(file: LoadedFile) -> tuple[object, ...]:
            parcel = None if self._quota.is_used_up else packed(file.source)
            return file.name, self._cutting, self._only, *(parcel or (None, None))

        for file, found in zip(files, spread(_read_elsewhere, map(arguments, files)), strict=True):
            if found is None or self._quota.is_used_up:
                yield self._read(file)
                continue
            clips, file.skipped, file.notes = found
            try:
                for clip in clips:
                    self._take(clip, file)
            except InputError as error:
                _skip_rest(file, error)
            yield file

    def _read(self, file: LoadedFile) -> LoadedFile:
        try:
            self._quota.check()
            with open_video(file.source, self._threads, self._cutting) as video:
                file.notes = video.notes
                for piece in cut(self._pictures_with_progress(video, file), self._cutting, video.seconds):
                    self._add(piece, file)
        except InputError as error:
            _skip_rest(file, error)
        return file

    def _pictures_with_progress(self, video: Video | Images, file: LoadedFile) -> Iterator[Picture]:
        seconds = video.declared_seconds or 600
        if self._cutting.mode == "whole":
            seconds = min(seconds, limits.LONGEST_CLIP)
        for picture in video.pictures():
            if self._abandoned.is_set():
                raise InputError("Reading was interrupted.")
            file.done = min(0.99, picture.time / seconds)
            yield picture

    def _add(self, piece: Piece, file: LoadedFile) -> None:
        whole = self._cutting.mode == "whole"
        name = file.name if whole else f"{file.name} @ {piece.start:.2f}s"
        key = key_of(file.source.identity, round(piece.start, 3), round(piece.end, 3))
        try:
            clip = make_clip(piece, key, name, file.source.label, file.name)
        except InputError as error:
            file.skipped.append(Skipped(name, str(error)))
            return
        if self._only:
            for fit in self._only.fits:
                clip.system(*fit)
            clip.keep_only_systems()
        else:
            clip.movie = preview(piece)
        self._take(clip, file)
        if whole and piece.start:
            file.notes.add(notes.STILL_START)
        elif whole and piece.shortened:
            file.notes.add(notes.SHORTENED)

    def _take(self, clip: Clip, file: LoadedFile) -> None:
        self._quota.take(clip)
        self._keep(file, clip)
        file.clips.append(clip)


def _skip_rest(file: LoadedFile, error: InputError) -> None:
    last = file.clips[-1] if file.clips else None
    rest = f" from {last.start + last.duration:.2f}s" if last else ""
    file.skipped.append(Skipped(file.name + rest, str(error)))


def _read_elsewhere(
    name: str, cutting: Cutting, only: Settings | None, source: Source | None, content: Array
) -> tuple[list[Clip], list[Skipped], set[str]] | None:
    """What comes of one file on a worker, if it was sent."""
    if source is None:
        return None
    file = Loader(cutting, Quota(0, 0), only)._read(LoadedFile(unpacked(source, content), name))
    return file.clips, file.skipped, file.notes


def make_clip(piece: Piece, key: str, name: str, label: str, source: str) -> Clip:
    """The clip of a piece, still without a preview."""
    frames = working_frames(piece)
    return Clip(key, name, label, source, piece.start, piece.end - piece.start, thumbnail(piece), frames)
