"""Uploads that have been cut into clips, on disk beside them. A file is recorded once it is complete."""

import base64
import json
import shutil
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from kernelscope.progress import report
from kernelscope.readers.sources import Source, from_stored
from kernelscope.video.clip import Clip, Skipped
from kernelscope.video.cutting import Cutting
from kernelscope.video.loading import LoadedFile, Loader, Quota, key_of
from kernelscope.video.numbered import videos_among
from kernelscope.workspace.files import StoredFile


def videos_in(files: Sequence[StoredFile]) -> list[tuple[Source, list[StoredFile]]]:
    """Each video, and the uploads that hold it. Its clips rest beside the first of those."""
    uploads = {source: file for file in files for source in from_stored(file)}
    return [
        (video, list(dict.fromkeys(uploads[part] for part in video.parts or [video])))
        for video in videos_among(uploads)
    ]


def decode(files: Sequence[StoredFile], cutting: Cutting, removed: tuple[str, ...] = ()) -> None:
    """Cut what has yet to be cut this way. Clips whose keys start with one of `removed` take no quota."""
    folders: dict[str, Path] = {}
    sizes: dict[str, int] = {}
    todo, held = [], []
    for source, (file, *_) in videos_in(files):
        folder = _folder(file, cutting)
        if not folder.exists():
            _drop_old_cuttings(file)
            folder.mkdir()
        key = source_key(file, source)
        if key.startswith(removed):
            continue
        if (record := _record_path(folder, source)).exists():
            entries = json.loads(record.read_bytes())["clips"]
            held += [each["size"] for each in entries if not (key + each["key"]).startswith(removed)]
        else:
            folders[source.identity] = folder
            todo.append(LoadedFile(source, source.path))

    def keep(file: LoadedFile, clip: Clip) -> None:
        sizes[clip.key] = clip.size
        clip.store(folders[file.source.identity] / f"{clip.key}.arrays")

    loader = Loader(cutting, Quota(len(held), sum(held)), keep=keep)
    with closing(loader.read(todo, report)) as complete:
        for loaded in complete:
            record = _record_path(folders[loaded.source.identity], loaded.source)
            draft = record.with_suffix(".draft")
            draft.write_text(json.dumps(_describe(loaded, sizes)), "utf-8")
            draft.replace(record)


def load(file: StoredFile, source: Source, cutting: Cutting) -> LoadedFile | None:
    """What came of a source, if it has been decoded. It has no name yet: see `renamed`."""
    folder = _folder(file, cutting)
    try:
        record = json.loads(_record_path(folder, source).read_bytes())
    except FileNotFoundError:
        return None
    clips = [
        Clip(
            source_key(file, source) + each["key"],
            each["name"],
            source.label,
            "",
            each["start"],
            each["duration"],
            base64.b64decode(each["thumbnail"]),
            stored=folder / f"{each['key']}.arrays",
        )
        for each in record["clips"]
    ]
    skipped = [Skipped(*each) for each in record["skipped"]]
    return LoadedFile(source, "", clips, skipped, set(record["notes"]))


def renamed(loaded: LoadedFile, name: str) -> LoadedFile:
    """Under the name that it has among other files. The clips share their systems with the originals."""
    clips = [replace(clip, name=name + clip.name, source=name) for clip in loaded.clips]
    skipped = [Skipped(name + piece, reason) for piece, reason in loaded.skipped]
    return replace(loaded, name=name, clips=clips, skipped=skipped)


def is_cut(file: StoredFile, cutting: Cutting) -> bool:
    """Whether anything of the file is on disk, cut this way."""
    return _folder(file, cutting).exists()


def file_key(file: StoredFile) -> str:
    """How the keys of an upload's clips start."""
    return f"{key_of(file.name, file.digest)}/"


def source_key(file: StoredFile, source: Source) -> str:
    """How the keys of one video's clips start."""
    return f"{file_key(file)}{key_of(source.identity)}/"


def _folder(file: StoredFile, cutting: Cutting) -> Path:
    return file.folder / f"cut-{key_of(cutting.describe())}"


def _record_path(folder: Path, source: Source) -> Path:
    return folder / f"{key_of(source.identity)}.json"


def _drop_old_cuttings(file: StoredFile) -> None:
    """The last one stays, so that Undo need not decode."""
    for folder in sorted(file.folder.glob("cut-*"), key=lambda folder: folder.stat().st_mtime_ns)[:-1]:
        shutil.rmtree(folder)


def _describe(loaded: LoadedFile, sizes: dict[str, int]) -> dict[str, Any]:
    clips = [
        {
            "key": clip.key,
            "name": clip.name.removeprefix(loaded.name),
            "start": clip.start,
            "duration": clip.duration,
            "thumbnail": base64.b64encode(clip.thumbnail).decode(),
            "size": sizes[clip.key],
        }
        for clip in loaded.clips
    ]
    skipped = [(name.removeprefix(loaded.name), reason) for name, reason in loaded.skipped]
    return {"clips": clips, "skipped": skipped, "notes": sorted(loaded.notes)}
