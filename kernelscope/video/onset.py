"""Find where a video begins to move."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.video import limits
from kernelscope.video.picture import Picture

_STEP = 0.2  # seconds between the pictures that are compared
_SUSTAINED = 2.0  # a change is motion if another follows within this many seconds; alone, it is a cut
_GRID = (48, 36)  # coarse enough to average sensor noise away


def from_first_motion(pictures: Iterable[Picture]) -> Iterator[Picture]:
    """The pictures from the first that moves; none, if none does in time."""
    stream = iter(pictures)
    held: list[Picture] = []  # since the last change
    reference, due = None, 0.0
    for picture in stream:
        if picture.time > limits.STILL_START:
            return
        held = [*held, picture] if held and picture.time - held[0].time <= _SUSTAINED else []
        if picture.time < due:
            continue
        due = picture.time + _STEP
        small = cv2.resize(picture.luma.astype(np.float32), _GRID, interpolation=cv2.INTER_AREA)
        if reference is None:
            reference = small
        elif _differ(reference, small):  # the reference stays until then, so that slow motion adds up
            if held:
                yield from held
                yield from stream
                return
            reference, held = small, [picture]


def _differ(before: Array, after: Array) -> bool:
    return bool(np.abs(after - before).max() >= 3 + 0.08 * max(np.ptp(before), np.ptp(after)))
