"""Find where a video begins to move."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.video import limits
from kernelscope.video.picture import Picture

_SETTLING = 2.0  # seconds at the start in which the camera is put down and finds its exposure
_STEP = 0.2  # seconds between the pictures that are compared
_SUSTAINED = 2.0  # a change is motion if another follows within this many seconds; alone, it is a cut
_GRID = (96, 72)
_SWAY = 2  # cells


def from_first_motion(pictures: Iterable[Picture]) -> Iterator[Picture]:
    """The pictures from the first that moves; none, if none does in time."""
    stream = iter(pictures)
    held: list[Picture] = []  # since the last change
    reference, due = None, _SETTLING
    for picture in stream:
        if picture.time > limits.STILL_START:
            return
        held = [*held, picture] if held and picture.time - held[0].time <= _SUSTAINED else []
        if picture.time < due:
            continue
        due = picture.time + _STEP
        small = cv2.resize(picture.luma.astype(np.float32), _GRID, interpolation=cv2.INTER_AREA)
        small = cv2.GaussianBlur(small, (5, 5), 1)  # against sensor noise
        if reference is None:
            reference = small
        elif _differ(reference, small):  # the reference stays until then, so that slow motion adds up
            if held:
                yield from held
                yield from stream
                return
            reference, held = small, [picture]


def _differ(before: Array, after: Array) -> bool:
    """Whether a value is new to its neighbourhood. A hand's tremor only moves values nearby."""
    around = np.ones((2 * _SWAY + 1, 2 * _SWAY + 1), np.uint8)
    beyond = np.maximum.reduce(
        [
            after - cv2.dilate(before, around),
            before - cv2.dilate(after, around),
            cv2.erode(before, around) - after,
            cv2.erode(after, around) - before,
        ]
    )
    inside = beyond[_SWAY:-_SWAY, _SWAY:-_SWAY]  # at the edges, sway brings new things into view
    return bool(inside.max() >= 3 + 0.04 * max(np.ptp(before), np.ptp(after)))
