"""Find the videos among files: numbered images in one folder are the frames of one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from kernelscope.readers.formats import IMAGES, VIDEOS, extension
from kernelscope.readers.sources import Source, refused
from kernelscope.video.frame_names import Recording, find_runs
from kernelscope.video.images import count_frames
from kernelscope.video.loading import key_of

_PLAIN_FOLDER = re.compile(r"(?i)(img|image|frame|jpe?g|png)s?|rgb|colou?r")  # says nothing of the clip


def videos_among(sources: Iterable[Source]) -> list[Source]:
    """Each run of numbered frames becomes one source, in the place of its first. Other files stay."""
    files = list({source.identity: source for source in sources}.values())
    images = [file for file in files if extension(file.name) in IMAGES and not file.parts]
    runs = [run for run in find_runs(images) if _are_stills(run.files)]
    videos = Counter(run.files[0].folder for run in runs)
    videos.update(file.folder for file in files if extension(file.name) in (*VIDEOS, "ts"))
    joined: dict[str, Source] = {}
    for run in runs:
        video = _joined(run, is_alone=videos[run.files[0].folder] == 1)
        joined |= {file.identity: video for file in run.files}
    found = (joined.get(file.identity, file) for file in files)
    return list({source.identity: source for source in found}.values())


def _are_stills(files: Sequence[Source]) -> bool:
    """Numbered animations and stacks are each a video. The smallest file that can be read tells which."""
    counts = map(count_frames, sorted((file for file in files if file.size), key=lambda file: file.size))
    return next((count for count in counts if count), None) == 1


def _joined(run: Recording, is_alone: bool) -> Source:
    """A folder that holds no other video gives its name to the clip, and the folder above it is the label."""
    first, folder = run.files[0], PurePosixPath(run.files[0].path).parent
    if is_alone and folder.name:
        if _PLAIN_FOLDER.fullmatch(folder.name) and folder.parent.name:
            folder = folder.parent
        path, label = str(folder), re.sub(r"(?i)\.zip$", "", folder.parent.name)
    else:
        path, label = str(folder / run.name), first.label
    identity = key_of(*(file.identity for file in run.files))
    size = sum(file.size for file in run.files)
    video = replace(first, path=path, label=label, size=size, identity=identity, parts=run.files)
    number, uses = Counter(run.numbers).most_common(1)[0]
    if uses > 1:
        cure = "Put each clip's frames in a folder with a name of its own."
        return refused(video, f"Several of its frames have the number {number}. {cure}")
    return video
