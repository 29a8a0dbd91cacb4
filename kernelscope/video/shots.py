"""Find where one shot ends and the next begins.

A cut is a change between two frames that is large for the picture's contrast, stands well above the changes
around it (which fast motion does not) and lasts (which a flash does not). A fade ends a shot at its blank
frames. A slow dissolve is not found.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.video.picture import Picture

_REACH = 5  # frames looked at on each side
_LEAST_CHANGE = 0.6  # unrelated pictures differ by about 1.4
_STANDS_OUT = 0.38
_BLANK = 3.0  # grey levels between the darkest and the brightest patch


class _FrameSummary(NamedTuple):
    picture: Picture
    patches: Array  # Y, U and V on a coarse grid, without brightness and contrast, which explosions change
    colour: Array  # the mean of each, in units of the whole range
    blank: bool


def mark_shots(pictures: Iterable[Picture]) -> Iterator[tuple[Picture, bool]]:
    """Each picture that is not blank, a few frames late, with whether it begins a shot."""
    around: deque[_FrameSummary | None] = deque([None] * 2 * _REACH, maxlen=2 * _REACH + 1)
    steps: deque[float] = deque([0.0] * 2 * _REACH, maxlen=2 * _REACH + 1)  # the change into each frame
    for glance in chain(map(_summarise, pictures), [None] * _REACH):
        steps.append(_difference(around[-1], glance))
        around.append(glance)
        before, now = around[_REACH - 1], around[_REACH]
        if now is not None and not now.blank:
            yield now.picture, before is None or before.blank or _is_cut(list(around), list(steps))


def _is_cut(around: list[_FrameSummary | None], steps: list[float]) -> bool:
    step = steps.pop(_REACH)
    usual = sorted(steps)[-3]  # two others may be a flash, or further cuts
    needed = max(_LEAST_CHANGE, usual + _STANDS_OUT)
    if step < needed:
        return False
    before, after = around[_REACH - 3 : _REACH], around[_REACH : _REACH + 3]
    return all(_difference(a, b) > 0.8 * needed for a in before for b in after if a and b)


def _summarise(picture: Picture) -> _FrameSummary:
    planes = (plane.astype(np.float32) for plane in picture.planes)
    patches = np.stack([cv2.resize(plane, (16, 12), interpolation=cv2.INTER_AREA) for plane in planes])
    colour = patches.mean(axis=(1, 2), keepdims=True)
    patches -= colour
    contrast = np.abs(patches).sum(axis=0).mean() + 0.5
    return _FrameSummary(picture, patches / contrast, colour / 255, bool(np.ptp(patches[0]) < _BLANK))


def _difference(a: _FrameSummary | None, b: _FrameSummary | None) -> float:
    if a is None or b is None:
        return 0.0
    return float(np.abs(a.patches - b.patches).sum(axis=0).mean() + np.abs(a.colour - b.colour).sum())
