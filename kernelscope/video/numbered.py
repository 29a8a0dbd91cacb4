"""Find the videos among files: numbered images in one folder are the frames of one."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from kernelscope.readers.sources import Source, refused
from kernelscope.video.images import count_frames

_IMAGES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".gif", ".pgm", ".ppm")
_VIDEOS = (".mp4", ".m4v", ".mov", ".3gp", ".webm", ".mkv", ".avi", ".ts", ".mpg", ".ogv", ".wmv", ".flv")
_FEWEST_FRAMES = 5  # a number with fewer values counts something else, such as channels


class _Pattern(NamedTuple):
    """Names in one folder that differ only in one number."""

    folder: str
    before: str
    after: str


def videos_among(sources: Iterable[Source]) -> list[Source]:
    """Each run of numbered frames becomes one source, in the place of its first. Other files stay."""
    files = list({source.identity: source for source in sources}.values())
    runs = {pattern: run for pattern, run in _runs(files).items() if _are_stills([file for _, file in run])}
    videos = Counter(pattern.folder for pattern in runs)
    videos.update(file.folder for file in files if file.name.lower().endswith(_VIDEOS))
    joined: dict[str, Source] = {}
    for pattern, run in runs.items():
        video = _joined(pattern, run, is_alone=videos[pattern.folder] == 1)
        joined |= {file.identity: video for _, file in run}
    found = (joined.get(file.identity, file) for file in files)
    return list({source.identity: source for source in found}.values())


def _runs(files: Sequence[Source]) -> dict[_Pattern, list[tuple[int, Source]]]:
    """A file goes by the last number in its name that enough others vary."""
    images = [file for file in files if file.name.lower().endswith(_IMAGES) and not file.parts]
    sizes = Counter(pattern for file in images for pattern, _ in _numbers(file))
    runs = defaultdict(list)
    for file in images:
        if varied := [each for each in _numbers(file) if sizes[each[0]] >= _FEWEST_FRAMES]:
            pattern, number = varied[-1]
            runs[pattern].append((number, file))
    return {pattern: sorted(run, key=lambda each: each[0]) for pattern, run in runs.items()}


def _numbers(file: Source) -> Iterator[tuple[_Pattern, int]]:
    for match in re.finditer(r"\d{1,30}", file.name):
        yield _Pattern(file.folder, file.name[: match.start()], file.name[match.end() :]), int(match[0])


def _are_stills(files: Sequence[Source]) -> bool:
    """Numbered animations and stacks are each a video. The smallest file that can be read tells which."""
    counts = map(count_frames, sorted((file for file in files if file.size), key=lambda file: file.size))
    return next((count for count in counts if count), None) == 1


def _joined(pattern: _Pattern, run: Sequence[tuple[int, Source]], is_alone: bool) -> Source:
    """A folder that holds no other video gives its name to the clip, and the folder above it is the label."""
    frames = tuple(file for _, file in run)
    first, folder = frames[0], PurePosixPath(frames[0].path).parent
    if is_alone and folder.name:
        path, label = str(folder), re.sub(r"(?i)\.zip$", "", folder.parent.name)
    else:
        path, label = str(folder / f"{pattern.before}#{pattern.after}"), first.label
    identity = hashlib.sha256(ascii([file.identity for file in frames]).encode()).hexdigest()
    size = sum(file.size for file in frames)
    video = replace(first, path=path, label=label, size=size, identity=identity, parts=frames)
    number, uses = Counter(number for number, _ in run).most_common(1)[0]
    if uses > 1:
        cure = "Put each clip's frames in a folder with a name of its own."
        return refused(video, f"Several of its frames have the number {number}. {cure}")
    return video
