"""The demo as a collection, built once and then shared by all visitors, who only read it."""

import threading
from itertools import product

from kernelscope.datasets.video.canvas import RATE
from kernelscope.datasets.video.clips import render
from kernelscope.datasets.video.looks import LOOKS
from kernelscope.datasets.video.motions import MOTIONS
from kernelscope.progress import Progress
from kernelscope.video.clip_set import ClipSet

PAIRS = tuple(product(MOTIONS, LOOKS))  # the motion and the look of each clip; the motion is its label

_collection = ClipSet()
_lock = threading.Lock()


def demo_clips(progress: Progress | None = None) -> ClipSet:
    """If a visitor leaves while it is being drawn, the next one carries on from there."""
    with _lock:
        for motion, look in PAIRS[len(_collection.clips) :]:
            if progress:
                progress(len(_collection.clips) / len(PAIRS), "Drawing the demo clips")
            _collection.add_frames(f"{motion}, {look}", motion, render(motion, look), RATE)
    return _collection
