"""A visitor's data set of videos and saved models, as the clips that it makes."""

import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import IO, Any, NamedTuple, TypeAlias

from kernels import FeatureSpace, Systems
from kernelscope.errors import InputError
from kernelscope.progress import report
from kernelscope.readers.sources import Source, folder_order, from_stored
from kernelscope.video import decoded, limits, saved
from kernelscope.video.clip import Clip
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.cutting import GUESSES, Cutting
from kernelscope.video.loading import LoadedFile, named, unused_name
from kernelscope.video.matching import without_doubles
from kernelscope.video.numbered import videos_among
from kernelscope.video.saved import SavedModels
from kernelscope.video.settings import Settings
from kernelscope.workspace.data import UserData, name_of
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.project import FITTED
from kernelscope.workspace.workspace import LOST

Keys: TypeAlias = tuple[str, ...]

_AUTOMATIC, _DUE, _DONE = "automatic", "due", "done"


class ClipLibrary:
    """The clips of a data set, as far as its videos have been decoded.

    Saved models come first, but for those whose videos are here too; then the videos, as their folder would
    be walked. The data set's options are its `cutting`, the starts of the keys of `removed` clips, and the
    paths of `namesakes`, so that removing one renames no other. Removals are `awaited` while their files
    are lost. Until the visitor chooses a cutting it is `automatic`, and due again whenever videos are added.
    `earlier` is a library of much the same files, whose work is reused.
    """

    def __init__(self, data: UserData, earlier: "ClipLibrary | None" = None) -> None:
        self.data = data
        self.cutting, self.removed, self._namesakes, self._awaited = _options(data)
        self.videos = sorted(filter(is_video, data.files), key=lambda file: folder_order(file.name))
        self.unread = 0  # videos that have yet to be decoded
        self.notes: list[str] = []
        self._known: dict[Any, Any] = earlier._known if earlier else {}
        self._used: dict[Any, Any] = {}
        self._sources: dict[StoredFile, dict[str, Source]] = {}  # each upload's videos, by key
        self._frame_folders: dict[str, str] = {}  # of the videos that are numbered images, by key
        self.clip_set = ClipSet()
        self._add_videos()
        fitted = next((file for file in data.files if file.name == FITTED and file.size), None)
        self.from_project = bool(fitted and self.unread)  # whether its models stand in for the videos
        if fitted:
            self._take_fits(self.models_in(fitted))
        self._add_models()
        self.notes += self.clip_set.notes
        self._known = self._used

    @property
    def saved_fits(self) -> list[tuple[str, int]]:
        """The only observations and order on offer, while some clips are models without their videos."""
        return next((list(clip.systems) for clip in self.clip_set.clips if not clip.has_video), [])

    @property
    def cutting_is_due(self) -> bool:
        """Whether the cutting has yet to be chosen for these videos."""
        return self.data.options.get(_AUTOMATIC) == _DUE

    @property
    def was_cut_automatically(self) -> bool:
        return self.data.options.get(_AUTOMATIC) == _DONE and self.cutting.mode != "whole"

    def models_in(self, file: StoredFile) -> SavedModels:
        """Raises `InputError` if it is not a file of saved models."""
        if file not in self._known:
            with file.open() as content:
                self._known[file] = saved.read(content)
        return self._used.setdefault(file, self._known[file])

    def check_models(self, models: SavedModels) -> None:
        """Refuse saved models that cannot join these clips."""
        if self.saved_fits and self.saved_fits != models.settings.fits:
            raise InputError(
                "Its models have other observations or another order than those that are open. "
                "Remove all clips first."
            )
        if len(self.clip_set.clips) + len(models.clips) > limits.CLIPS:
            raise InputError(f"That would make over {limits.CLIPS:,} clips, which is the limit. Remove some.")

    def set_apart(self, arrivals: Sequence[StoredFile]) -> None:
        """Rename the folder of new frames that have the names of other frames here."""
        digests = {file.name: file.digest for file in self.videos}
        for video, files in decoded.videos_in(arrivals):
            if len(files) == 1:
                continue
            folders = (f"{video.folder or 'frames'} ({number})" for number in count(2))
            while any(digests.get(file.name, file.digest) != file.digest for file in files):
                folder = next(folders)
                for file in files:
                    file.name = f"{folder}/{file.name.rpartition('/')[2]}"

    def with_files(self, files: Sequence[StoredFile]) -> UserData:
        """A file that is added again brings back its removed clips, unless it returns after being lost."""
        # A project's fits go by the clips' names, which new files may take.
        kept = [file for file in self.data.files if file.name != FITTED]
        merged = tuple({decoded.file_key(file): file for file in (*kept, *files)}.values())
        again = tuple(map(decoded.file_key, files))
        removed = [key for key in self.removed if not key.startswith(again) or key in self._awaited]
        changed = self._changed(merged, self.cutting, removed)
        awaited = [key for key in self._awaited if not key.startswith(again)]
        changed = replace(changed, options={**changed.options, "awaited": awaited})
        if _AUTOMATIC not in changed.options:
            return changed
        return _automatic(changed, _DUE if all(map(is_video, merged)) else None)  # models fix the cutting

    def cut(self, cutting: Cutting) -> UserData:
        """As the visitor has chosen. To overrule a guess alone leaves the way of cutting automatic."""
        guesses = {name: getattr(cutting, name) for name in GUESSES}
        data = self._recut(cutting)
        return data if replace(self.cutting, **guesses) == cutting else _automatic(data, None)

    def cut_automatically(self, cutting: Cutting) -> UserData:
        same = cutting.describe() == self.cutting.describe()
        return _automatic(self.data if same else self._recut(cutting), _DONE)

    def _recut(self, cutting: Cutting) -> UserData:
        """Cutting starts from the whole videos, so it brings back pieces that were removed."""
        videos = tuple(map(decoded.file_key, self.videos))
        removed = [key for key in self.removed if key.endswith("/") or not key.startswith(videos)]
        return self._changed([file for file in self.data.files if file.name != FITTED], cutting, removed)

    def without(self, clips: Sequence[Clip]) -> UserData | None:
        """With a video's last clip goes the video, and with an upload's last video the upload."""
        keys = {clip.key for clip in clips}
        keys |= {double for key in keys for double in self._doubles.get(key, ())}
        left = {clip.key.rpartition("/")[0] + "/" for clip in self.clip_set.clips if clip.key not in keys}
        videos = {key for each in self._sources.values() for key in each}
        emptied = {key.rpartition("/")[0] + "/" for key in keys} & videos - left
        removed = {*self.removed, *keys, *emptied}
        # A clip of frames takes its name and label from what else is in its folder, so that stays.
        needed = {folder for key, folder in self._frame_folders.items() if key not in removed}
        gone = {
            file
            for file, each in self._sources.items()
            if removed.issuperset(each) and needed.isdisjoint(source.folder for source in each.values())
        }
        files = [file for file in self.data.files if file not in gone and file.name != FITTED]
        if not left and not self.unread:
            return None
        sources = {key: source for each in self._sources.values() for key, source in each.items()}
        names = {source.name for key, source in sources.items() if key not in removed}
        namesakes = [sources[key].path for key in sorted(emptied) if sources[key].name in names]
        return self._changed(files, self.cutting, sorted(removed), namesakes)

    def _changed(
        self,
        files: Sequence[StoredFile],
        cutting: Cutting,
        removed: Sequence[str],
        namesakes: Sequence[str] = (),
    ) -> UserData:
        options = {
            "cutting": cutting.describe(),
            "removed": list(removed),
            "awaited": list(self._awaited),
            "namesakes": sorted({*self._namesakes, *namesakes}),
        }
        name = name_of([file for file in files if file.name != FITTED] or files)
        changed = replace(self.data, name=name, files=tuple(files), options=options)
        return _automatic(changed, self.data.options.get(_AUTOMATIC))

    def _add_videos(self) -> None:
        removed = set(self.removed)
        owners: dict[Source, StoredFile] = {}
        for video, files in decoded.videos_in(self.videos):
            source = replace(video, open=io.BytesIO, parts=())  # named and not read, so no ZIP stays open
            key = decoded.source_key(files[0], source)
            for file in files:
                self._sources.setdefault(file, {})[key] = source
            if video.parts:
                self._frame_folders[key] = video.folder
            if key not in removed:
                owners[source] = files[0]
        for entry in named(list(owners), set(), self._namesakes):
            if loaded := self._loaded(owners[entry.source], entry):
                clips = [clip for clip in loaded.clips if clip.key not in removed]
                self.clip_set.record(decoded.renamed(replace(loaded, clips=clips), entry.name))
            else:
                self.unread += 1

    def _loaded(self, file: StoredFile, entry: LoadedFile) -> LoadedFile | None:
        key = (file, entry.source.identity, str(self.cutting.describe()))
        known = self._known.get(key) if decoded.is_cut(file, self.cutting) else None
        self._used[key] = loaded = known or decoded.load(file, entry.source, self.cutting)
        return loaded

    def _add_models(self) -> None:
        videos, removed = self.clip_set.clips, set(self.removed)
        opened: list[Clip] = []
        self._doubles: dict[str, list[str]] = {}  # by a clip's key, those of the saved models that it hides
        for file in self.data.files:
            if is_video(file) or file.name == FITTED:
                continue
            models = self.models_in(file)
            clips = [replace(clip, key=decoded.file_key(file) + clip.key) for clip in models.clips]
            new, same = without_doubles([clip for clip in clips if clip.key not in removed], opened + videos)
            for model, clip in same:
                self._doubles.setdefault(clip.key, []).append(model.key)
            if new:
                opened += new
                self.notes += models.notes
                self.clip_set.skipped += models.skipped
        taken = {clip.name for clip in videos}
        for clip in opened:
            clip.name = unused_name([clip.name], taken)
            taken.add(clip.name)
        self.clip_set.clips = opened + videos

    def _take_fits(self, models: SavedModels) -> None:
        """A project's systems take the place of new fits, so that another decoder gives the same picture."""
        if self.from_project:
            self.clip_set = ClipSet(models.clips)
            return
        fitted = {(clip.name, clip.start, clip.duration): clip for clip in models.clips}
        for clip in self.clip_set.clips:
            if model := fitted.get((clip.name, clip.start, clip.duration)):
                clip.systems.update(model.systems)


class ComparedClips(NamedTuple):
    space: FeatureSpace
    notes: list[str]
    systems: list[Systems]  # with the products that make the next kernel quick


def compare_clips(clip_set: ClipSet, settings: Settings) -> ComparedClips:
    gram, distances, notes = clip_set.compare(settings, report)
    return ComparedClips(FeatureSpace(gram, distances), notes, clip_set.systems(settings))


def as_bytes(models: SavedModels) -> bytes:
    saved.write(file := io.BytesIO(), models)
    return file.getvalue()


def write_fitted(data: UserData, file: IO[bytes], settings: Settings) -> None:
    """The systems of the clips that have their videos, for a project."""
    if clips := [clip for clip in ClipLibrary(data).clip_set.clips if clip.has_video]:
        saved.write(file, SavedModels(clips, settings))


def first_clip(file: StoredFile, cutting: Cutting) -> Clip:
    """The clip of one video, in memory. Raises `InputError` if there is none."""
    apart = ClipSet()
    apart.add(videos_among(from_stored(file))[:1], replace(cutting, mode="whole"), report)
    if not apart.clips:
        reasons = [f"Skipped {name}: {reason}" for name, reason in apart.skipped]
        raise InputError(" ".join(reasons) or "That file holds no video.")
    return apart.clips[0]


def is_video(file: StoredFile) -> bool:
    """Or a ZIP of videos, or anything else but saved models."""
    return not file.name.lower().endswith(".npz")


def empty(id: str) -> UserData:
    """A data set that is ready for its first files."""
    return _automatic(UserData(id, "video", ""), _DUE)


def returning(gone: UserData) -> UserData:
    """A data set that is gone, ready for its files. If it was lost, its removed clips stay out."""
    cutting, removed, namesakes, _ = _options(gone)
    removals = (
        {"removed": removed, "awaited": removed, "namesakes": namesakes} if gone.options.get(LOST) else {}
    )
    ready = replace(gone, options={"cutting": cutting.describe(), **removals})
    return _automatic(ready, gone.options.get(_AUTOMATIC))


def _automatic(data: UserData, state: str | None) -> UserData:
    options = {key: value for key, value in data.options.items() if key != _AUTOMATIC}
    return replace(data, options=options | ({_AUTOMATIC: state} if state else {}))


def _options(data: UserData) -> tuple[Cutting, Keys, Keys, Keys]:
    """A project's may have been tampered with."""
    try:
        lists = ("removed", "namesakes", "awaited")
        removed, namesakes, awaited = (tuple(map(str, data.options.get(key, ()))) for key in lists)
        return Cutting.read(data.options.get("cutting", {"mode": "whole"})), removed, namesakes, awaited
    except (TypeError, ValueError):
        return Cutting(), (), (), ()
