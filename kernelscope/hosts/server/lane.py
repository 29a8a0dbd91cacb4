"""The order in which visitors' requests get the interpreter."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

Result = TypeVar("Result")

_ALONE_SECONDS = 0.05


class Lane:
    """Starts work on threads, first come, first served: the next when the last has ended or proved slow.

    Threads that all run at once pass Python's lock around at each call of numpy, and all end late.
    """

    def __init__(self) -> None:
        self._head = asyncio.Lock()

    async def run(self, work: Callable[[], Result]) -> Result:
        async with self._head:
            task = asyncio.ensure_future(run_in_threadpool(work))
            await asyncio.wait([task], timeout=_ALONE_SECONDS)
        return await task
