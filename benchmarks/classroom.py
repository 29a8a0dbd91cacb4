"""A class on one machine: 30 visitors move a slider every two seconds, while one more uploads clips.

The visitors are websocket clients that speak the board's protocol to a server that this script starts on
loopback. Twenty are on Explore, across its families, and ten on the other pages. The uploader sends eight
720p clips, stays for a while, leaves, and comes back as a new visitor. Latency runs from a request to its
reply; the baseline is the same visitors' requests one at a time. Memory is the proportional set size of the
server and its workers. The run stops by itself after `--minutes`, plus the wait that frees the results.
"""

import argparse
import asyncio
import io
import json
import random
import time
import uuid
from contextlib import suppress

import av
import numpy as np
import psutil
import requests
import websockets

from kernelscope.hosts.server.routes import TOKEN_HEADER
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

    def __init__(self, server: Server, page: str, **link: str) -> None:
        self.server, self.page, self.link = server, page, link
        self.http = requests.Session()
        self.http.trust_env = False
        self.reply: dict = {}
        self.held: list[str] = []
        self.replies: asyncio.Queue[bytes] = asyncio.Queue()
        self.stale = asyncio.Event()

    async def call(self, method: str, path: str, **body: object) -> requests.Response:
        response = await asyncio.to_thread(self.http.request, method, f"{self.server.url}/api/{path}", **body)
        response.raise_for_status()
        return response

    async def open(self) -> None:
        self.http.headers[TOKEN_HEADER] = "none"
        joined = (await self.call("POST", "session", json={"outline": {}})).json()
        self.http.headers[TOKEN_HEADER], self.piece = joined["token"], joined["piece"]
        self.socket = await websockets.connect(
            f"ws://127.0.0.1:{self.server.port}/api/socket", max_size=None, proxy=None, ping_interval=None
        )
        await self.socket.send(joined["token"])
        self.listener = asyncio.create_task(self.listen())
        await self.ask(link=self.link)

    async def listen(self) -> None:
        async for message in self.socket:
            if isinstance(message, bytes):
                self.replies.put_nowait(message)
            elif json.loads(message)["type"] == "stale":
                self.stale.set()

    async def ask(self, **actions: object) -> None:
        """Until the picture is there, through any jobs."""
        while True:
            self.stale.clear()
            request = {"id": uuid.uuid4().hex, "held": self.held, **actions}
            await self.socket.send(json.dumps({"type": "request", "page": self.page, "request": request}))
            self.reply, blobs = unpack(await asyncio.wait_for(self.replies.get(), 120))
            text = json.dumps(self.reply)
            self.held = [name for name in {*self.held, *blobs} if name in text]
            if bad := [notice["text"] for notice in self.reply["notices"] if notice["tone"] == "bad"]:
                raise RuntimeError(f"{self.page}: {bad[0]}")
            if not self.reply["waiting"]:
                return
            actions = {}
            await asyncio.wait_for(self.stale.wait(), 120)

    async def move(self, rng: random.Random) -> float:
        """Move the first continuous slider; returns the seconds that the answer took."""
        sliders = [control for control in self.reply["controls"] if control["type"] == "slider"]
        assert sliders, f"{self.page} {self.link} has no slider"
        slider = min(sliders, key=lambda control: bool(control.get("whole")))
        low, high, t = slider["low"], slider["high"], rng.uniform(0.1, 0.9)
        value = low * (high / low) ** t if slider.get("log") else low + t * (high - low)
        edit = {slider["key"]: str(round(value) if slider.get("whole") else value)}
        start = time.perf_counter()
        await self.ask(edits=edit)
        return time.perf_counter() - start

    async def upload(self, clips: dict[str, bytes]) -> None:
        path, files = f"upload/{uuid.uuid4().hex}", [[name, len(content)] for name, content in clips.items()]
        await self.call("PUT", path, json={"page": self.page, "key": "clips", "files": files})
        for index, content in enumerate(clips.values()):
            for at in range(0, len(content), self.piece):
                await self.call("PUT", f"{path}/{index}/{at}", data=content[at : at + self.piece])
        await self.call("POST", path)
        await self.ask()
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
    total = 0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):  # a job has ended
            total += each.memory_full_info().pss
    return total / 2**20


async def lecture(server: Server, minutes: float) -> None:
    clips = {f"upload_{seed}.mp4": clip(seed) for seed in range(8)}
    starts = [start for _, start in FAMILIES.values() if start.parameters()]
    spread = np.linspace(0, len(starts) - 1, VISITORS - len(OTHER_PAGES)).astype(int)
    clients = [Client(server, "explore", kernel=repr(starts[i])) for i in spread]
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
            memory.append(await asyncio.to_thread(megabytes, server))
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
    print(f"{FREED_WITHIN} s after the last uploader left: {megabytes(server):.0f} MB")
    await asyncio.gather(*(client.socket.close() for client in clients))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    minutes = min(parser.parse_args().minutes, 30)
    with serve() as server:
        asyncio.run(lecture(server, minutes))


if __name__ == "__main__":
    main()
