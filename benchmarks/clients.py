"""Visitors without a browser: websocket clients of today's server, and of the first release's.

Both have Streamlit run the page, as a browser does. Neither fetches static files or draws.
"""

import asyncio
import json
import random
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Sequence
from typing import Any, Self
from urllib.parse import urlencode

import requests
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from kernelscope.hosts.server.routes import TOKEN_HEADER
from tests.support.boards import unpack
from tests.support.browser import Server

PAUSE = 2.0  # seconds between one visitor's moves
PATIENCE = 600.0
SWEEP_FRAMES = 60
_rng = random.Random(0)  # one for all, so that no move repeats another


class Client(ABC):
    """One visitor on one page. `link` is the query of their address."""

    def __init__(self, server: Server, page: str, **link: str) -> None:
        self.server, self.page, self.link = server, page, link
        self.reply: dict[str, Any] = {}
        self._held: list[str] = []
        self._sockets: list[websockets.ClientConnection] = []
        self._http = requests.Session()
        self._http.trust_env = False

    @abstractmethod
    async def open(self) -> Self:
        """Until the first picture is there."""

    @abstractmethod
    async def ask(self, **actions: object) -> None:
        """Until the picture is there."""

    @abstractmethod
    async def upload(self, key: str, files: dict[str, bytes]) -> None:
        """Until the page shows the files."""

    async def press(self, key: str) -> None:
        """Until the button's work is done."""
        await self.ask(events=[{"target": key}])

    async def move(self, position: float | None = None) -> None:
        """Put the slider at a position from 0 to 1; by default, a random one."""
        value = self._value_at(_rng.uniform(0.1, 0.9) if position is None else position)
        await self.ask(edits={self.slider["key"]: str(value)})

    @abstractmethod
    async def sweep(self) -> int:
        """Press ▶ on the slider, and wait for all the frames that will come; returns how many did."""

    async def check_health(self) -> None:
        await self._call("GET", "/_stcore/health")

    async def close(self) -> None:
        for socket in self._sockets:
            await socket.close()
        self._http.close()

    @property
    def slider(self) -> dict[str, Any]:
        """The first continuous slider, or failing that the first."""
        sliders = [control for control in self.reply["controls"] if control["type"] == "slider"]
        assert sliders, f"{self.page} {self.link} has no slider"
        return min(sliders, key=lambda control: bool(control.get("whole")))

    @property
    def said(self) -> str:
        return " ".join(notice["text"] for notice in self.reply["notices"])

    def _value_at(self, position: float) -> float:
        slider = self.slider
        low, high = slider["low"], slider["high"]
        value = low * (high / low) ** position if slider.get("log") else low + position * (high - low)
        return round(value) if slider.get("whole") else value

    def _request(self, actions: dict[str, object]) -> dict[str, object]:
        return {"id": uuid.uuid4().hex, "held": self._held, **actions}

    def _receive(self, packed: bytes) -> None:
        """Like the browser, it holds the blobs that the last reply names."""
        self.reply, blobs = unpack(packed)
        self._held = list({*self._held, *blobs}.intersection(json.dumps(self.reply).split('"')))

    def _check(self) -> None:
        if bad := [notice["text"] for notice in self.reply["notices"] if notice["tone"] == "bad"]:
            raise RuntimeError(f"{self.page}: {bad[0]}")

    async def _call(self, method: str, path: str, **body: Any) -> requests.Response:
        response = await asyncio.to_thread(self._http.request, method, self.server.url + path, **body)
        response.raise_for_status()
        return response

    async def _connect(self, path: str) -> websockets.ClientConnection:
        address = f"ws://127.0.0.1:{self.server.port}{path}"
        options = {"max_size": None, "proxy": None, "ping_interval": None, "open_timeout": PATIENCE}
        self._sockets.append(await websockets.connect(address, **options))
        return self._sockets[-1]

    async def _open_page(self) -> None:
        await self.check_health()
        self._stream = await self._connect("/_stcore/stream")
        await self._run_script(BackMsg())

    async def _run_script(self, message: BackMsg) -> None:
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, urlencode(self.link)
        await self._exchange(message, "script_finished")

    async def _exchange(self, message: BackMsg, awaited: str) -> ForwardMsg:
        """Send Streamlit a message, and read its own up to one of the `awaited` kind."""
        await self._stream.send(message.SerializeToString())
        async with asyncio.timeout(PATIENCE):
            while True:
                self._hear(answer := ForwardMsg.FromString(await self._stream.recv()))
                if answer.HasField(awaited):
                    return answer

    def _hear(self, message: ForwardMsg) -> None:
        if (element := message.delta.new_element).HasField("exception"):
            raise RuntimeError(f"{self.page}: {element.exception.message}")


class BoardClient(Client):
    """Today's protocol: the board has a websocket of its own."""

    async def open(self) -> Self:
        await self._open_page()
        self._http.headers[TOKEN_HEADER] = "none"
        joined = (await self._call("POST", "/api/session", json={"outline": {}})).json()
        self._http.headers[TOKEN_HEADER], self._piece = joined["token"], joined["piece"]
        self._socket = await self._connect("/api/socket")
        await self._socket.send(joined["token"])
        self._replies: asyncio.Queue[bytes | Exception] = asyncio.Queue()
        self._stale = asyncio.Event()
        self._listener = asyncio.create_task(self._listen())
        await self.ask(link=self.link)
        return self

    async def ask(self, **actions: object) -> None:
        await self._ask_once(actions)
        await self._follow("waiting")

    async def press(self, key: str) -> None:
        await super().press(key)
        await self._follow("waiting", "working")

    async def sweep(self) -> int:
        values, frames = [self._value_at(i / (SWEEP_FRAMES - 1)) for i in range(SWEEP_FRAMES)], 0
        while values:
            reply = await self._reply_to({"sweep": self.slider["key"], "values": values, "seconds": 0.5})
            batch = unpack(reply)[0]["batch"]
            values, frames = values[batch["tried"] :], frames + len(batch["frames"])
        return frames

    async def upload(self, key: str, files: dict[str, bytes]) -> None:
        path, sizes = f"/api/upload/{uuid.uuid4().hex}", [[name, len(files[name])] for name in files]
        await self._call("PUT", path, json={"page": self.page, "key": key, "files": sizes})
        for index, content in enumerate(files.values()):
            for at in range(0, len(content), self._piece):
                await self._call("PUT", f"{path}/{index}/{at}", data=content[at : at + self._piece])
        await self._call("POST", path)
        await self.ask()

    async def _ask_once(self, actions: dict[str, object]) -> None:
        self._stale.clear()
        self._receive(await self._reply_to(actions))
        self._check()

    async def _reply_to(self, actions: dict[str, object]) -> bytes:
        message = {"type": "request", "page": self.page, "request": self._request(actions)}
        await self._socket.send(json.dumps(message))
        if isinstance(reply := await asyncio.wait_for(self._replies.get(), PATIENCE), Exception):
            raise reply
        return reply

    async def _follow(self, *states: str) -> None:
        """Ask again at each piece of news, while the reply is in one of these states."""
        while any(self.reply[state] for state in states):
            await asyncio.wait_for(self._stale.wait(), PATIENCE)
            await self._ask_once({})

    async def _listen(self) -> None:
        try:
            async for message in self._socket:
                if isinstance(message, bytes):
                    self._replies.put_nowait(message)
                elif (news := json.loads(message))["type"] == "stale":
                    self._stale.set()
                elif news["type"] == "refusal":
                    self._replies.put_nowait(RuntimeError(news["text"]))
        except websockets.ConnectionClosed as error:
            self._replies.put_nowait(error)
            self._stale.set()


class StreamlitClient(Client):
    """The first release's protocol: a request is the state of a widget, in a fragment."""

    _board = _fragment = _session = _script = ""

    async def open(self) -> Self:
        self._uploaders: list[str] = []
        await self._open_page()
        return self

    async def ask(self, **actions: object) -> None:
        message, request = BackMsg(), self._request(actions)
        state = json.dumps({"request": request})
        message.rerun_script.widget_states.widgets.add(id=self._board, json_value=state)
        await self._run_script(message)
        assert self.reply["answers"] == request["id"]

    async def sweep(self) -> int:
        await self.ask(sweep=self.slider["key"])
        return len(self.reply["sweep"]["frames"])

    async def upload(self, key: str, files: dict[str, bytes]) -> None:
        asking = {"request_id": "1", "session_id": self._session, "file_names": list(files)}
        answer = await self._exchange(BackMsg(file_urls_request=asking), "file_urls_response")
        uploader = next(id for id in self._uploaders if f"upload-{self.page}-{key}-" in id)
        message, headers = BackMsg(), {"X-Xsrftoken": self._http.cookies.get("_streamlit_xsrf", "")}
        listed = message.rerun_script.widget_states.widgets.add(id=uploader).file_uploader_state_value
        for place, (name, content) in zip(answer.file_urls_response.file_urls, files.items(), strict=True):
            await self._call("PUT", place.upload_url, files={"file": (name, content)}, headers=headers)
            listed.uploaded_file_info.add(
                name=name, size=len(content), file_id=place.file_id, file_urls=place
            )
        await self._run_script(message)

    async def _run_script(self, message: BackMsg) -> None:
        message.rerun_script.page_script_hash, message.rerun_script.fragment_id = self._script, self._fragment
        self._uploaders.clear()
        await super()._run_script(message)
        self._check()

    def _hear(self, message: ForwardMsg) -> None:
        super()._hear(message)
        element = message.delta.new_element
        if message.HasField("new_session"):
            self._session = message.new_session.initialize.session_id
        elif message.HasField("navigation"):
            self._script = message.navigation.page_script_hash
        elif element.HasField("file_uploader"):
            self._uploaders.append(element.file_uploader.id)
        elif element.bidi_component.component_name == "kernelscope_board":
            self._board, self._fragment = element.bidi_component.id, message.delta.fragment_id
            self._receive(element.bidi_component.bytes)


async def timed(action: Awaitable[object]) -> float:
    start = time.perf_counter()
    await action
    return time.perf_counter() - start


async def keep_moving(clients: Sequence[Client], seconds: float, errors: list[str]) -> list[float]:
    """Each moves a slider every two seconds, to places of their own. Returns the latencies."""
    end, latencies = time.monotonic() + seconds, []

    async def visit(client: Client) -> None:
        due = time.monotonic() + _rng.uniform(0, PAUSE)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            try:
                latencies.append(await timed(client.move()))
            except Exception as error:
                errors.append(repr(error))
            due = max(due + PAUSE, time.monotonic())

    await asyncio.gather(*map(visit, clients))
    return latencies
