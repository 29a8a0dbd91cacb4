"""Choose how to cut a few long videos, so that they make enough clips for an embedding."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from kernelscope.errors import InputError
from kernelscope.progress import report
from kernelscope.readers.sources import Source
from kernelscope.results import FEWEST_ITEMS
from kernelscope.video import decoded, limits
from kernelscope.video.cutting import Cutting
from kernelscope.video.opening import open_video
from kernelscope.video.shots import mark_shots
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.limits import CORES

_WINDOWS = 40  # about as many thumbnails as are still large
_SHORTEST_WINDOW = 2  # seconds
_LONG_FILM, _SAMPLES = 300.0, 80  # a video of more seconds gives this many random clips
_EDITED_SHOTS = 3  # in the first `LONGEST_CLIP` seconds


def decode_automatically(files: Sequence[StoredFile], cutting: Cutting, removed: tuple[str, ...]) -> Cutting:
    """Decode the files in the way that suits them, which is returned. It has the guesses of `cutting`."""
    videos = [
        (source, file)
        for source, (file, *_) in decoded.videos_in(files)
        if not decoded.source_key(file, source).startswith(removed)
    ]
    few = [source for source, _ in videos] if len(videos) < FEWEST_ITEMS else []
    lengths = {source: seconds for source in few if (seconds := _seconds(source, cutting))}
    chosen = cutting_for(list(lengths.values()), cutting)
    if chosen.mode == "windows" and all(_is_edited(source, cutting) for source in lengths):
        shots = replace(chosen, mode="shots")
        decoded.decode(files, shots, removed)
        loaded = [decoded.load(file, source, shots) for source, file in videos]
        if sum(len(each.clips) for each in loaded if each) >= FEWEST_ITEMS:
            return shots
    decoded.decode(files, chosen, removed)
    return chosen


def cutting_for(lengths: Sequence[float], cutting: Cutting) -> Cutting:
    """For videos of so many seconds. They stay whole if each fits in one clip."""
    if max(lengths, default=0) <= limits.LONGEST_CLIP:
        return replace(cutting, mode="whole")
    if min(lengths) > _LONG_FILM:
        return replace(
            cutting, mode="random", seconds=float(_SHORTEST_WINDOW), count=_SAMPLES // len(lengths)
        )
    seconds = min(max(math.ceil(sum(lengths) / _WINDOWS), _SHORTEST_WINDOW), limits.LONGEST_CLIP)
    return replace(cutting, mode="windows", seconds=float(seconds))


def _seconds(source: Source, cutting: Cutting) -> float:
    """0 if it cannot be read. Decoding then says why."""
    with suppress(InputError), open_video(source, cutting=cutting) as video:
        return video.seconds()
    return 0.0


def _is_edited(source: Source, cutting: Cutting) -> bool:
    """Judged by its start, so that a single long take is not decoded twice."""
    shots = 0
    with suppress(InputError), open_video(source, min(8, CORES), cutting) as video:
        opening = takewhile(lambda picture: picture.time < limits.LONGEST_CLIP, video.pictures())
        for picture, begins in mark_shots(opening):
            report(picture.time / limits.LONGEST_CLIP, f"Looking for shot changes in {source.name}")
            if (shots := shots + begins) >= _EDITED_SHOTS:
                return True
    return False
