"""Run jobs on threads, or on the joblib backend that the caller has chosen.

Decoding, OpenCV and numpy all release the interpreter's lock. The threads are our own, as joblib's would
neither wait for a slow consumer nor let the caller report progress, or be stopped, during a long file.
"""

import sys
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


def is_spread() -> bool:
    """Whether the caller has chosen a joblib backend of processes or machines, such as Dask's."""
    if "joblib" not in sys.modules:  # then none can have been
        return False
    from joblib.parallel import get_active_backend

    return not getattr(get_active_backend(prefer="threads")[0], "uses_threads", False)


def spread(job: Callable[..., Result], arguments: Iterable[tuple[object, ...]]) -> Iterator[Result]:
    """The results in order, from that backend. The arguments are made only a few jobs ahead."""
    from joblib import Parallel, delayed
    from joblib.parallel import get_active_backend

    backend, count = get_active_backend()
    form = "generator" if backend.supports_return_generator else "list"
    yield from Parallel(count or -1, batch_size=1, return_as=form)(delayed(job)(*each) for each in arguments)
