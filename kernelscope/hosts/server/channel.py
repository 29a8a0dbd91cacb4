"""A tab's websocket: its requests in order, and whatever its session has to say."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from kernelscope.errors import explain
from kernelscope.hosts.server.lane import Lane
from kernelscope.hosts.server.outbox import Message
from kernelscope.hosts.server.sessions import Seat, Sessions, release_memory
from kernelscope.workspace import limits
from kernelscope.workspace.jobs import Job, JobFailed

Result = TypeVar("Result")

TAKEN_OVER, UNKNOWN = 4000, 4001  # codes of closing, as in assets/board/hosts/connection.js
_GOING_AWAY = (1000, 1001)
_STATUS_SECONDS = 0.2
_HEARTBEAT_SECONDS = 3.0
_ANSWER_SECONDS = 1.5
_CLOSED = (WebSocketDisconnect, RuntimeError, OSError)  # what a send raises on a socket that has closed
_tasks: set[asyncio.Task[Any]] = set()


class Channel:
    """Sends to one socket. A reply is a JSON frame and then a binary one."""

    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.answered = asyncio.Event()  # set when the tab answers a call, or the socket ends
        self.ended = False
        self._sending = asyncio.Lock()

    async def is_alive(self) -> bool:
        """Whether a tab is still at the other end."""
        self.answered.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                await self.send({"type": "call"})
                await self.answered.wait()
        return self.answered.is_set() and not self.ended

    async def send(self, *messages: Message | bytes) -> None:
        async with self._sending:
            with suppress(*_CLOSED):  # the tab asks again once it is back
                for message in messages:
                    if isinstance(message, bytes):
                        await self.socket.send_bytes(message)
                    else:
                        await self.socket.send_text(json.dumps(message))

    async def close(self, code: int) -> None:
        with suppress(*_CLOSED):
            await self.socket.close(code)


async def serve(socket: WebSocket, sessions: Sessions) -> None:
    """The first message is the tab's token."""
    await socket.accept()
    channel, code = Channel(socket), 0
    try:
        seat = sessions.find(await asyncio.wait_for(socket.receive_text(), 60))
    except (TimeoutError, KeyError, *_CLOSED):
        return
    if seat is None:
        return await channel.close(UNKNOWN)
    if seat.connection:  # this tab's last, which a cut left half open; or a sleeping original's
        in_background(seat.connection.close(TAKEN_OVER))
    seat.connection, seat.left, seat.suspended, seat.resting = channel, None, False, False
    _follow_jobs(seat)
    in_background(take_turn(seat, seat.session.greet))
    status = asyncio.create_task(_send_status(seat, channel))
    try:
        while seat.connection is channel:
            _dispatch(seat, channel, sessions.lane, json.loads(await socket.receive_text()))
    except WebSocketDisconnect as closing:
        code = closing.code
    except (ValueError, KeyError, RuntimeError):
        await channel.close(1003)
    finally:
        status.cancel()
        channel.ended = True
        channel.answered.set()
        if seat.connection is channel:
            seat.connection, seat.left = None, sessions.clock()
            seat.patience = limits.CLOSED_SECONDS if code in _GOING_AWAY else limits.CUT_SECONDS


async def take_turn(seat: Seat, work: Callable[[], Result]) -> Result:
    """Do something to a session, on a thread, when those who came first have; then pass on what followed."""
    async with seat.turn:
        try:
            return await run_in_threadpool(work)
        finally:
            await _pass_on(seat)


def in_background(coroutine: Any) -> None:
    """The loop itself keeps no hold on a task."""
    _tasks.add(task := asyncio.create_task(coroutine))
    task.add_done_callback(_tasks.discard)


def _dispatch(seat: Seat, channel: Channel, lane: Lane, message: Any) -> None:
    match message:
        case {"type": "request", "page": str(page), "request": dict(request)}:
            in_background(_answer(seat, channel, lane, page, request))
        case {"type": "command", "name": "here"}:
            channel.answered.set()
        case {"type": "command", "name": "heard", "id": str(id)}:
            seat.session.outbox.heard(id)
        case {"type": "command", "name": "stop", "id": str(id)}:
            seat.session.workspace.jobs.stop(id)
        case {"type": "command", "name": str(name), "id": str(id)}:
            in_background(take_turn(seat, lambda: _command(seat, name, id)))
        case _:
            raise ValueError("Not a message.")


async def _answer(seat: Seat, channel: Channel, lane: Lane, page: str, request: dict[str, Any]) -> None:
    # Those who want the same frames wait for one another, and would hold the lane up.
    run = run_in_threadpool if request.get("sweep") else lane.run
    async with seat.turn:
        try:
            await channel.send(*await run(lambda: seat.session.answer(page, request)))
        except Exception as error:  # the board must not wait for ever
            await channel.send({"type": "refusal", "id": request.get("id"), "text": explain(error)})
        await _pass_on(seat)


def _command(seat: Seat, name: str, id: str) -> None:
    try:
        seat.session.command(name, id)
    except Exception as error:
        seat.session.tell(str(error) if isinstance(error, JobFailed) else explain(error))
    if name == "forget":
        release_memory()


async def _pass_on(seat: Seat) -> None:
    session = seat.session
    if not seat.suspended and session.is_behind(watched=bool(seat.connection)):
        await run_in_threadpool(session.catch_up, bool(seat.connection))
    if seat.connection:
        await seat.connection.send(*session.news())


def _follow_jobs(seat: Seat) -> None:
    loop, session = asyncio.get_running_loop(), seat.session

    def on_end(job: Job) -> None:
        page = job.page
        loop.call_soon_threadsafe(lambda: in_background(take_turn(seat, lambda: session.stale.add(page))))

    session.workspace.jobs.on_end = on_end


async def _send_status(seat: Seat, channel: Channel) -> None:
    """Whenever it changes, and now and then regardless, so that the tab can tell a dead connection."""
    last, due = None, 0.0
    while True:
        if (status := seat.session.status()) != last or time.monotonic() >= due:
            last, due = status, time.monotonic() + _HEARTBEAT_SECONDS
            await channel.send(status)
        await asyncio.sleep(_STATUS_SECONDS)
