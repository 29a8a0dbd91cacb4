"""A collection of clips, which keeps the work done on them for as long as it is of use."""

import threading
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np

from kernels import Systems
from kernels.core.arrays import Array
from kernels.core.progress import reporting
from kernelscope.errors import InputError
from kernelscope.formatting import counted
from kernelscope.progress import Progress, quietly
from kernelscope.readers.sources import Source
from kernelscope.video import notes
from kernelscope.video.clip import Clip, Skipped
from kernelscope.video.comparison import Comparison, compare
from kernelscope.video.cutting import Cutting, whole
from kernelscope.video.loading import LoadedFile, Loader, Quota, key_of, make_clip, named, unused_name
from kernelscope.video.numbered import videos_among
from kernelscope.video.observations import OBSERVATIONS
from kernelscope.video.picture import RATE, from_arrays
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
        self._only = only
        self._noted: dict[str, set[str]] = {}  # by a note, the files that it is about
        self._systems: dict[tuple[str, int], Systems] = {}  # the last used comes last
        self._lock = threading.RLock()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    @property
    def notes(self) -> list[str]:
        """What a user should know about the files that were read."""
        present = {clip.source for clip in self.clips}
        noted = {note: sorted(names & present) for note, names in sorted(self._noted.items())}
        return [notes.sentence(note, names) for note, names in noted.items() if names]

    @property
    def guesses(self) -> set[str]:
        """Which of `cutting.GUESSES` made a difference to some file."""
        said = {*self._noted, *(reason for _, reason in self.skipped)}
        signs = {
            notes.at_rate(notes.NUMBERED, RATE): "frame_rate",
            notes.at_rate(notes.PAGES, RATE): "frame_rate",
            notes.STILL_START: "trim_start",
            notes.PHOTOS: "skip_photos",
        }
        return {guess for sign, guess in signs.items() if sign in said}

    def add(
        self, sources: Iterable[Source], cutting: Cutting | None = None, progress: Progress | None = None
    ) -> list[Clip]:
        """Read files, and return their clips. What cannot be used joins `skipped`."""
        with self._lock:
            files = named(videos_among(sources), {clip.source for clip in self.clips})
            reader = Loader(cutting or Cutting(), self._quota(), self._only)
            before = len(self.clips)
            with closing(reader.read(files, progress or quietly)) as complete:
                for file in complete:
                    self.record(file)
            return self.clips[before:]

    def add_frames(self, name: str, label: str, frames: Array, rate: float = RATE) -> Clip:
        """Add uint8 frames, grey (T, H, W) or RGB (T, H, W, 3), as one clip."""
        piece = whole(from_arrays(np.asarray(frames), rate))
        with self._lock:
            name = unused_name([name], {clip.name for clip in self.clips})
            clip = make_clip(piece, key_of(name, label), name, label, name)
            clip.movie = partial(preview, piece)
            self._quota().take(clip)
            self.clips, self._systems = [*self.clips, clip], {}
        return clip

    def record(self, file: LoadedFile) -> None:
        """Add what came of a file."""
        self.clips, self._systems = self.clips + file.clips, {}
        self.skipped += file.skipped
        for note in file.notes:
            self._noted.setdefault(note, set()).add(file.name)

    def is_fitted(self, settings: Settings) -> bool:
        return all(fit in self._systems for fit in settings.fits)

    def adopt(self, settings: Settings, systems: Sequence[Systems]) -> None:
        """Take over what `systems` gave on a copy of this set, with the products that they have kept."""
        with self._lock:
            for fit, fitted in zip(settings.fits, systems, strict=True):
                if self._systems.get(fit) is not fitted:
                    self._systems[fit] = fitted
                    for clip, system in zip(self.clips, fitted, strict=True):
                        clip.systems[fit] = system
                    self._forget_old_fits(settings)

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
        if progress is None:
            return compare(systems, systems, settings)
        with reporting(lambda done: progress(done, f"Comparing {counted(len(self.clips), 'clip')}")):
            return compare(systems, systems, settings)

    def query(self, clip: Clip, settings: Settings) -> Comparison:
        """One clip, which need not be in the collection, with all that are."""
        own = [Systems([clip.system(*fit)]) for fit in settings.fits]
        return compare(own, self.systems(settings), settings)

    def _quota(self) -> Quota:
        return Quota(len(self.clips), sum(clip.size for clip in self.clips))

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
            if clip.has_video:  # a saved model could not be fitted again
                for fit in clip.systems.keys() - kept:
                    clip.systems.pop(fit, None)
