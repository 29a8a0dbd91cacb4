"""The demo as a collection, built once and then shared by all visitors, who only read it."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from weakref import WeakValueDictionary

from kernelscope.datasets.video.canvas import RATE
from kernelscope.datasets.video.clips import render
from kernelscope.datasets.video.looks import LOOKS
from kernelscope.datasets.video.motions import MOTIONS
from kernelscope.progress import Progress
from kernelscope.video.clip import Clip
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.settings import Settings
from kernelscope.video.workers import in_order

PAIRS = tuple(product(MOTIONS, LOOKS))  # the motion and the look of each clip; the motion is its label

_collection = ClipSet()
_by_fits: WeakValueDictionary[tuple[tuple[str, int], ...], ClipSet] = WeakValueDictionary()
_lock = threading.Lock()


def demo_clips(progress: Progress | None = None) -> ClipSet:
    """If a visitor leaves while it is being drawn, the next one carries on from there."""
    with _lock:
        for clip in in_order(_drawn, PAIRS[len(_collection.clips) :]):
            _collection.clips.append(clip)
            if progress:
                progress(len(_collection.clips) / len(PAIRS), "Drawing the demo clips")
    return _collection


def demo_for(settings: Settings, progress: Progress | None = None) -> ClipSet:
    """The demo for those with these observations and this order, for as long as one of them holds it.

    Each such set has its own fits and lock, so nobody waits for another's order, or loses theirs to it.
    """
    if (fits := tuple(settings.fits)) == tuple(Settings().fits):
        return demo_clips(progress)
    own = among_demo([], progress)
    with _lock:
        return _by_fits.setdefault(fits, own)


def among_demo(clips: Sequence[Clip], progress: Progress | None = None) -> ClipSet:
    """A collection for one visitor: their clips, then copies of the demo's, which take their own fits."""
    demo = demo_clips(progress)
    demo.systems(Settings(), progress)  # what moves in each clip is found once, for all the copies
    return ClipSet([*clips, *map(_copy, demo.clips)])


def _drawn(pair: tuple[str, str]) -> Clip:
    motion, look = pair
    return ClipSet().add_frames(f"{motion}, {look}", motion, render(motion, look), RATE)


def _copy(clip: Clip) -> Clip:
    return replace(clip, systems=clip.systems.copy(), movie=lambda: clip.preview or b"")
