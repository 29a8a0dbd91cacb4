"""A collection of clips, which keeps the work done on them for as long as it is of use."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, count

import numpy as np

from kernels import Systems
from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.progress import Progress, quietly
from kernelscope.readers.sources import Source
from kernelscope.video import limits
from kernelscope.video.clip import Clip, Skipped
from kernelscope.video.comparison import Comparison, compare
from kernelscope.video.cutting import Cutting, whole
from kernelscope.video.decode import RATE, from_arrays
from kernelscope.video.loading import LoadedFile, Loader, Quota, key_of, make_clip
from kernelscope.video.observations import OBSERVATIONS
from kernelscope.video.previews import preview
from kernelscope.video.settings import Settings
from kernelscope.video.workers import in_order

_SPARE_BYTES = 64 * 2**20  # of systems, and their products, that the present settings do not use


class ClipSet:
    """Clips and their fitted systems. Threads may share one.

    Frames are kept, so that other observations and orders need no decoding. With `only`, they are dropped
    as soon as the systems for those settings are fitted, and thousands of clips take little memory.
    """

    def __init__(self, clips: Iterable[Clip] = (), only: Settings | None = None) -> None:
        self.clips = list(clips)
        self.skipped: list[Skipped] = []
        self.version = 0  # rises whenever the clips change
        self._only = only
        self._shortened: set[str] = set()
        self._damaged: set[str] = set()
        self._names: dict[str, str] = {}  # of files, by identity
        self._read: dict[tuple[str, Cutting], set[str]] = {}  # the clips that each gave
        self._systems: dict[tuple[str, int], Systems] = {}  # the last used comes last
        self._lock = threading.RLock()

    @property
    def notes(self) -> list[str]:
        """What a user should know about the files that were read."""
        present = {clip.source for clip in self.clips}
        cut_short = f"Only the first {limits.LONGEST_CLIP:g} s of {{}} are used. Cut a file to use it all."
        damaged = "Some frames of {} are damaged, and were left out."
        notes = [(self._shortened, cut_short), (self._damaged, damaged)]
        return [text.format(_first_few(names & present)) for names, text in notes if names & present]

    def add(
        self, sources: Iterable[Source], cutting: Cutting | None = None, progress: Progress | None = None
    ) -> list[Clip]:
        """Read files that are not yet here, and return their clips. What cannot be used joins `skipped`."""
        cutting = cutting or Cutting()
        with self._lock:
            new = {
                source.identity: source for source in sources if (source.identity, cutting) not in self._read
            }
            self._name(list(new.values()))
            files = [LoadedFile(source, self._names[identity]) for identity, source in new.items()]
            reader = Loader(cutting, Quota(self.clips), self._only, {clip.key for clip in self.clips})
            before = len(self.clips)
            with closing(reader.read(files, progress or quietly)) as complete:
                for file in complete:
                    self._record(file, cutting)
            return self.clips[before:]

    def add_frames(self, name: str, label: str, frames: Array, rate: float = RATE) -> Clip:
        """Add uint8 frames, grey (T, H, W) or RGB (T, H, W, 3), as one clip."""
        piece = whole(from_arrays(np.asarray(frames), rate))
        with self._lock:
            name = _unused_name([name], {clip.name for clip in self.clips})
            clip = make_clip(piece, key_of(name, label), name, label, name)
            clip.movie = partial(preview, piece)
            Quota(self.clips).take(clip)
            self._change([*self.clips, clip])
        return clip

    def remove(self, keys: Iterable[str]) -> None:
        """Take clips out. Adding their files again brings them back."""
        gone = set(keys)
        with self._lock:
            self._read = {read: clips for read, clips in self._read.items() if clips and not clips & gone}
            self._change([clip for clip in self.clips if clip.key not in gone])

    def name_of(self, source: Source) -> str | None:
        """What a file's clips have as their `source`, if it was read."""
        return self._names.get(source.identity)

    def systems(self, settings: Settings, progress: Progress | None = None) -> list[Systems]:
        """The systems of all clips, for each observation."""
        with self._lock:
            if not self.clips:
                raise InputError("There are no clips to compare. Add some videos.")
            if missing := [fit for fit in settings.fits if fit not in self._systems]:
                fitted = []
                for systems in in_order(lambda clip: [clip.system(*fit) for fit in missing], self.clips):
                    fitted.append(systems)
                    text = f"Fitting systems ({len(fitted):,} of {len(self.clips):,} done)"
                    (progress or quietly)(len(fitted) / len(self.clips), text)
                self._systems.update(zip(missing, map(Systems, zip(*fitted, strict=True)), strict=True))
            for fit in settings.fits:
                self._systems[fit] = self._systems.pop(fit)
            if missing:
                self._forget_old_fits(settings)
            return [self._systems[fit] for fit in settings.fits]

    def compare(self, settings: Settings, progress: Progress | None = None) -> Comparison:
        """Every clip with every other."""
        systems = self.systems(settings, progress)
        return compare(systems, systems, settings, progress or quietly)

    def query(self, clip: Clip, settings: Settings) -> Comparison:
        """One clip, which need not be in the collection, with all that are."""
        own = [Systems([clip.system(*fit)]) for fit in settings.fits]
        return compare(own, self.systems(settings), settings, quietly)

    def _name(self, sources: Sequence[Source]) -> None:
        """A file goes by its own name, with as many of its folders as tell it from the others."""
        taken = {clip.source for clip in self.clips}
        self._names = {identity: name for identity, name in self._names.items() if name in taken}
        uses = Counter(ending for source in sources for ending in _endings(source.path))
        for source in sources:
            if source.identity in self._names:
                continue
            names = [ending for ending in _endings(source.path) if uses[ending] == 1] or [source.path]
            self._names[source.identity] = name = _unused_name(names, taken)
            taken.add(name)

    def _record(self, file: LoadedFile, cutting: Cutting) -> None:
        self._read[file.source.identity, cutting] = {clip.key for clip in file.clips}
        again = {clip.name for clip in file.clips} | {name for name, _ in file.skipped}
        earlier = [each for each in self.skipped if each.name not in again]
        self.skipped = earlier[-limits.CLIPS :] + file.skipped
        for names, applies in (self._shortened, file.shortened), (self._damaged, file.damaged):
            (names.add if applies else names.discard)(file.name)
        if cutting.mode != "whole":  # another cutting of the file may have had a piece at the same time
            taken = {clip.name for clip in self.clips}
            for clip in file.clips:
                clip.name = _unused_name([clip.name], taken)
        self._change(self.clips + file.clips)

    def _change(self, clips: list[Clip]) -> None:
        self.clips, self._systems = clips, {}
        self.version += 1

    def _forget_old_fits(self, settings: Settings) -> None:
        spare, kept = _SPARE_BYTES, set(settings.fits)
        for observation, order in reversed(list(self._systems)):
            if (observation, order) not in settings.fits:
                states = len(self.clips) * order
                spare -= 8 * states * (int(np.prod(OBSERVATIONS[observation].shape)) + states)
                if spare > 0:
                    kept.add((observation, order))
        self._systems = {fit: systems for fit, systems in self._systems.items() if fit in kept}
        for clip in self.clips:
            if clip.frames is not None:  # a saved model could not be fitted again
                clip.systems = {fit: system for fit, system in list(clip.systems.items()) if fit in kept}


def _endings(path: str) -> Iterator[str]:
    parts = path.split("/")
    return ("/".join(parts[-length:]) for length in range(1, len(parts) + 1))


def _unused_name(names: Sequence[str], taken: set[str]) -> str:
    numbered = (f"{names[-1]} ({number})" for number in count(2))
    return next(name for name in chain(names, numbered) if name not in taken)


def _first_few(names: set[str]) -> str:
    listed = sorted(names)
    return ", ".join(listed[:3]) + (f" and {len(listed) - 3:,} more" if len(listed) > 3 else "")
