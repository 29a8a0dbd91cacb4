"""A class on one machine: 30 visitors move a slider every two seconds, while one more uploads clips.

The visitors are websocket clients that speak Streamlit's protocol to a server that this script starts on
loopback. Twenty are on Explore, across its families, and ten on the other pages. The uploader sends eight
720p clips, stays for a while, leaves, and comes back as a new visitor. Latency runs from a request to its
reply; the baseline is the same visitors' requests one at a time. Memory is the server's resident size, with
its children. The run stops by itself after `--minutes`, plus the wait that shows the uploads freed.
"""

import argparse
import asyncio
import io
import json
import random
import time
import uuid
from urllib.parse import urlencode

import av
import numpy as np
import psutil
import requests
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from kernelscope.views.explore.families import FAMILIES
from tests.support.boards import unpack
from tests.support.browser import Server, serve

VISITORS = 30
PAUSE = 2.0
OTHER_PAGES = (
    "compose",
    "mercer",
    "tune",
    "systems",
    "graphs",
    "video",
    "compose",
    "mercer",
    "tune",
    "strings",
)
FREED_WITHIN = 150


class Client:
    """One visitor, without a browser."""

    def __init__(self, server: Server, page: str, query: str = "") -> None:
        self.server, self.page, self.query = server, page, query
        self.http = requests.Session()
        self.http.trust_env = False
        self.board = self.fragment = self.uploader = self.session = self.script = ""
        self.reply: dict = {}
        self.held: list[str] = []

    async def open(self) -> None:
        await asyncio.to_thread(self.http.get, f"{self.server.url}/_stcore/health")
        self.token = self.http.cookies.get("_streamlit_xsrf", "")
        self.socket = await websockets.connect(
            f"ws://127.0.0.1:{self.server.port}/_stcore/stream", max_size=None, proxy=None, ping_interval=None
        )
        await self.run(BackMsg())

    async def run(self, message: BackMsg) -> None:
        state = message.rerun_script
        state.page_name, state.query_string, state.page_script_hash = self.page, self.query, self.script
        state.fragment_id = self.fragment
        await self.socket.send(message.SerializeToString())
        await asyncio.wait_for(self.until("script_finished"), 120)
        if bad := [notice["text"] for notice in self.reply["notices"] if notice["tone"] == "bad"]:
            raise RuntimeError(f"{self.page}: {bad[0]}")

    async def until(self, kind: str) -> ForwardMsg:
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            element = message.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(f"{self.page}: {element.exception.message}")
            if message.HasField("new_session"):
                self.session = message.new_session.initialize.session_id
            elif message.HasField("navigation"):
                self.script = message.navigation.page_script_hash
            elif element.HasField("file_uploader") and not element.file_uploader.accept_directory:
                self.uploader = (
                    element.file_uploader.id if element.file_uploader.multiple_files else self.uploader
                )
            elif element.bidi_component.component_name == "kernelscope_board":
                self.board, self.fragment = element.bidi_component.id, message.delta.fragment_id
                self.reply, blobs = unpack(element.bidi_component.bytes)
                self.held = [name for name in {*self.held, *blobs} if name in json.dumps(self.reply)]
            if message.HasField(kind):
                return message

    async def move(self, rng: random.Random) -> float:
        """Move the first continuous slider; returns the seconds that the answer took."""
        sliders = [control for control in self.reply["controls"] if control["type"] == "slider"]
        assert sliders, f"{self.page}?{self.query} has no slider"
        slider = min(sliders, key=lambda control: bool(control.get("whole")))
        low, high, t = slider["low"], slider["high"], rng.uniform(0.1, 0.9)
        value = low * (high / low) ** t if slider.get("log") else low + t * (high - low)
        edit = {slider["key"]: str(round(value) if slider.get("whole") else value)}
        request = {"id": uuid.uuid4().hex, "edits": edit, "held": self.held}
        message = BackMsg()
        message.rerun_script.widget_states.widgets.add(
            id=self.board, json_value=json.dumps({"request": request})
        )
        start = time.perf_counter()
        await self.run(message)
        assert self.reply["answers"] == request["id"]
        return time.perf_counter() - start

    async def upload(self, clips: dict[str, bytes]) -> None:
        asking = BackMsg(
            file_urls_request={"request_id": "1", "session_id": self.session, "file_names": list(clips)}
        )
        await self.socket.send(asking.SerializeToString())
        places = (await self.until("file_urls_response")).file_urls_response.file_urls
        message = BackMsg()
        listed = message.rerun_script.widget_states.widgets.add(id=self.uploader).file_uploader_state_value
        for place, (name, content) in zip(places, clips.items(), strict=True):
            url, headers = self.server.url + place.upload_url, {"X-Xsrftoken": self.token}
            sent = await asyncio.to_thread(
                self.http.put, url, files={"file": (name, content)}, headers=headers
            )
            sent.raise_for_status()
            listed.uploaded_file_info.add(
                name=name, size=len(content), file_id=place.file_id, file_urls=place
            )
        await self.run(message)
        assert "upload_" in json.dumps(self.reply), "the uploaded clips are not on the page"


def clip(seed: int) -> bytes:
    """Three seconds of a drifting texture at 720p."""
    rng = np.random.default_rng(seed)
    texture = rng.integers(0, 255, (45, 80, 3), dtype=np.uint8).repeat(16, 0).repeat(16, 1)
    speed = rng.integers(-12, 13, 2)
    with av.open(buffer := io.BytesIO(), "w", "mp4") as file:
        stream = file.add_stream("libx264", 25, {"preset": "ultrafast"}, width=1280, height=720)
        for t in range(75):
            frame = np.roll(texture, speed * t + int(20 * np.sin(t / (2 + seed))), (0, 1))
            file.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        file.mux(stream.encode())
    return buffer.getvalue()


def megabytes(server: Server) -> float:
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 2**20


async def lecture(server: Server, minutes: float) -> None:
    clips = {f"upload_{seed}.mp4": clip(seed) for seed in range(8)}
    starts = [start for _, start in FAMILIES.values() if start.parameters()]
    spread = np.linspace(0, len(starts) - 1, VISITORS - len(OTHER_PAGES)).astype(int)
    clients = [Client(server, "explore", urlencode({"kernel": repr(starts[i])})) for i in spread]
    clients += [Client(server, page) for page in OTHER_PAGES]
    rng = random.Random(0)
    for client in clients:
        await client.open()
    alone = [await client.move(rng) for client in clients * 2]
    end = time.monotonic() + 60 * minutes
    latencies, memory, uploads = [], [], []

    async def student(client: Client) -> None:
        due = time.monotonic() + rng.uniform(0, PAUSE)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            latencies.append(await client.move(rng))
            due = max(due + PAUSE, time.monotonic())

    async def uploader() -> None:
        while time.monotonic() < end:
            await (client := Client(server, "video")).open()
            start = time.monotonic()
            await client.upload(clips)
            uploads.append(time.monotonic() - start)
            await asyncio.sleep(15)
            await client.socket.close()

    async def watch() -> None:
        while time.monotonic() < end:
            memory.append(megabytes(server))
            await asyncio.sleep(1)

    outcomes = await asyncio.gather(*map(student, clients), uploader(), watch(), return_exceptions=True)
    errors = [outcome for outcome in outcomes if outcome] + ["a traceback in the log"] * (
        "Traceback" in server.log()
    )
    middle, tail = np.percentile(latencies, [50, 95])
    calm = np.percentile(alone, 95)
    fifths = ", ".join(f"{np.mean(part):.0f}" for part in np.array_split(memory, 5))
    print(
        f"{len(latencies)} moves, {len(uploads)} uploads of {np.median(uploads):.1f} s each, "
        f"errors: {errors or 0}"
    )
    print(f"latency: median {middle * 1e3:.0f} ms, p95 {tail * 1e3:.0f} ms (target < 1000 ms)")
    print(f"one at a time: p95 {calm * 1e3:.0f} ms, so {tail / calm:.1f}× under load")
    print(f"memory: peak {max(memory):.0f} MB (target < 2000 MB); mean in each fifth of the run: {fifths} MB")
    await asyncio.sleep(FREED_WITHIN)
    freed = f"{server.log().count('has left')} of {len(uploads)} uploaders' clips freed"
    print(f"{FREED_WITHIN} s later: {freed}, {megabytes(server):.0f} MB")
    await asyncio.gather(*(client.socket.close() for client in clients))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    minutes = min(parser.parse_args().minutes, 30)
    with serve() as server:
        asyncio.run(lecture(server, minutes))


if __name__ == "__main__":
    main()
