"""What a first visitor would wait for, done while the server has nothing else to do."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from starlette.concurrency import run_in_threadpool

from kernelscope.board import render
from kernelscope.errors import explain
from kernelscope.hosts.server.sessions import Sessions
from kernelscope.views import PAGES, view_of
from kernelscope.workspace.worker import warm_up

_QUIET_SECONDS = 2.0


async def warm_when_idle(sessions: Sessions) -> None:
    """Start the process that workers are forked from, import each page, and draw and fit the demo clips."""
    imports = [partial(view_of, page) for page in PAGES]
    steps: list[Callable[[], object]] = [warm_up, *imports, lambda: render(view_of("video"))]
    await asyncio.sleep(_QUIET_SECONDS)
    for step in steps:
        while any(
            seat.turn.locked() or time.monotonic() - seat.session.last_asked < _QUIET_SECONDS
            for seat in sessions
        ):
            await asyncio.sleep(_QUIET_SECONDS / 4)
        try:
            await run_in_threadpool(step)
        except Exception as error:  # whoever opens that page will be told
            explain(error)
