"""What a tab can ask over HTTP. Its token travels in a header or a body, never in an address.

Another site's page can do none of this but download: it cannot send the header, or read a token.
"""

import asyncio
import json
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from threadpoolctl import threadpool_limits

from kernelscope.errors import InputError, explain
from kernelscope.hosts.server import channel
from kernelscope.hosts.server.channel import take_turn
from kernelscope.hosts.server.sessions import Seat, Sessions
from kernelscope.hosts.server.uploads import PIECE_BYTES
from kernelscope.hosts.server.warming import warm_when_idle
from kernelscope.workspace.files import remove_abandoned
from kernelscope.workspace.limits import Quotas
from kernelscope.workspace.queue import JobQueue

TOKEN_HEADER = "X-Kernelscope-Token"
_JSON_BYTES = 8 * 2**20
_ROUND_SECONDS = 1.0


class Unknown(Exception):
    """The server does not know this token or upload, so the tab must begin again."""


class Server:
    """The routes and the lifespan for any Starlette app."""

    def __init__(self, quotas: Quotas) -> None:
        self.sessions = Sessions(quotas, JobQueue(math.ceil(quotas.workers)))

    def routes(self, base: str = "") -> list[BaseRoute]:
        api = f"{base}/api"
        return [
            Route(f"{api}/session", _guarded(self._join), methods=["POST"]),
            WebSocketRoute(f"{api}/socket", partial(channel.serve, sessions=self.sessions)),
            Route(f"{api}/upload/{{id}}", _guarded(self._upload), methods=["PUT", "POST", "DELETE"]),
            Route(
                f"{api}/upload/{{id}}/{{index:int}}/{{offset:int}}", _guarded(self._piece), methods=["PUT"]
            ),
            Route(f"{api}/download/{{ticket}}", self._download),
        ]

    @asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        _limit_threads()
        remove_abandoned()
        tasks = [asyncio.create_task(each) for each in (self._look_after(), warm_when_idle(self.sessions))]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for seat in self.sessions:
                seat.session.command("forget", "")

    async def _look_after(self) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            try:
                self.sessions.look_after()
            except Exception as error:  # the next round must come
                explain(error)

    async def _join(self, request: Request) -> Response:
        """Give the tab its token: the same, a copy's for a duplicate, or a new one if its work is gone."""
        token, said = request.headers[TOKEN_HEADER], await _json(request)
        seat = self.sessions.find(token)
        if seat is None:
            seat = self.sessions.replace(token, said["outline"])
        elif said["duplicate"] or (said["loaded"] and seat.connection and await seat.connection.is_alive()):
            original, seat = seat, self.sessions.create()
            await take_turn(original, partial(seat.session.workspace.copy_from, original.session.workspace))
        elif said["loaded"]:
            await take_turn(seat, seat.session.drop_uploads)
        return JSONResponse({"token": seat.token, "terms": self.sessions.terms, "piece": PIECE_BYTES})

    async def _upload(self, request: Request) -> Response:
        """PUT announces the files, POST says that all have been sent, and DELETE gives up."""
        seat, id = self._seat(request), request.path_params["id"]
        if request.method == "PUT":
            said = await _json(request)
            files = [(str(name), max(0, int(size))) for name, size in said["files"]]
            await take_turn(seat, partial(seat.session.begin_upload, id, said["page"], said["key"], files))
        elif request.method == "DELETE":
            seat.session.batches.pop(id, None)
        elif not await take_turn(seat, partial(seat.session.finish_upload, id)):
            raise Unknown
        return Response(status_code=204)

    async def _piece(self, request: Request) -> Response:
        place = request.path_params
        if not (batch := self._seat(request).session.batches.get(place["id"])):
            raise Unknown
        await run_in_threadpool(
            batch.write, place["index"], place["offset"], await _body(request, PIECE_BYTES)
        )
        return Response(status_code=204)

    async def _download(self, request: Request) -> Response:
        if not (file := self.sessions.ticket(request.path_params["ticket"])):
            return PlainTextResponse("This download has expired. Press its button again.", 404)
        headers = {"Cache-Control": "no-store", "Content-Encoding": "identity"}  # no time is spent on gzip
        held = BackgroundTask(lambda: file)  # so that it outlives its ticket while it is sent
        return FileResponse(file.path, 200, headers, "application/octet-stream", held, file.name)

    def _seat(self, request: Request) -> Seat:
        if not (seat := self.sessions.find(request.headers[TOKEN_HEADER])):
            raise Unknown
        return seat


def _guarded(handle: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
    """Status 422 has a message for the visitor."""

    async def guarded(request: Request) -> Response:
        try:
            return await handle(request)
        except Unknown:
            return Response(status_code=410)
        except (InputError, OSError, MemoryError) as error:
            return PlainTextResponse(explain(error), 422)
        except (LookupError, TypeError, ValueError, OverflowError, RecursionError, ClientDisconnect):
            return Response(status_code=400)

    return guarded


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > most:
            raise ValueError("Too long.")
    return bytes(body)


async def _json(request: Request) -> Any:
    return json.loads(await _body(request, _JSON_BYTES))


def _limit_threads() -> None:
    """One BLAS thread a visitor: on matrices this small, more only fight each other and the browser."""
    import scipy.linalg  # noqa: F401  (SciPy has a BLAS of its own, which must be loaded to be limited)

    threadpool_limits(1, user_api="blas")
