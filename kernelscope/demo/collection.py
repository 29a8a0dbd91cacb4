"""The demo as a collection, built once and then shared by all visitors, who only read it."""

import threading
from itertools import product

from kernelscope.clips.collection import Collection
from kernelscope.clips.workers import Progress
from kernelscope.demo.canvas import RATE
from kernelscope.demo.clips import render
from kernelscope.demo.looks import LOOKS
from kernelscope.demo.motions import MOTIONS

PAIRS = tuple(product(MOTIONS, LOOKS))  # the motion and the look of each clip; the motion is its label

_collection = Collection()
_lock = threading.Lock()


def demo_collection(progress: Progress | None = None) -> Collection:
    """If a visitor leaves while it is being drawn, the next one carries on from there."""
    with _lock:
        for motion, look in PAIRS[len(_collection.clips) :]:
            if progress:
                progress(len(_collection.clips) / len(PAIRS), "Drawing the demo clips")
            _collection.add_frames(f"{motion}, {look}", motion, render(motion, look), RATE)
    return _collection
