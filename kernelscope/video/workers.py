"""Run jobs on threads. Decoding, OpenCV and numpy all release the interpreter's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

import cv2

from kernelscope.workspace.limits import CORES

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS = min(CORES, 8)  # each holds a decoder and one piece's pictures

cv2.setNumThreads(1)  # the images are tiny, and the clips already run side by side


def in_order(
    job: Callable[[Item], Result], items: Iterable[Item], waiting: Callable[[], object] = lambda: None
) -> Iterator[Result]:
    """The result for each item, with only a few begun ahead. `waiting` is called on the caller's thread."""
    pool = ThreadPoolExecutor(WORKERS)
    submitted = (pool.submit(job, item) for item in items)
    try:
        ahead: deque[Future[Result]] = deque(islice(submitted, 3 * WORKERS))
        while ahead:
            while wait([ahead[0]], timeout=0.2).not_done:
                waiting()
            yield ahead.popleft().result()
            ahead.extend(islice(submitted, 1))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
