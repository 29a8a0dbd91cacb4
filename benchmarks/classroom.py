"""A class on one machine: 100 visitors move a slider every two seconds, with uploads and a search running.

The visitors are websocket clients. Two in three are on Explore, across its families, and the rest on the
other pages. One more uploads eight 720p clips, stays for a while, leaves, and comes back as a new visitor.
Another uploads a table of 400 rows to the Bench and runs Find best, again and again with new rows. The first
release serves the class without those two. Latency runs from a request to its reply. Memory is the
proportional set size of the server and its workers.
"""

import asyncio
import io
import itertools
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import av
import numpy as np
import psutil

from benchmarks.clients import Client, keep_moving
from benchmarks.comparison import TODAY, Figure, Release, compare, parser_for
from kernelscope.views.explore.families import FAMILIES
from tests.support.bench import flowers
from tests.support.browser import Server

OTHER_PAGES = ("compose", "mercer", "tune", "systems", "graphs", "video")
OTHER_PAGES += ("compose", "mercer", "tune", "strings")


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


async def seat(release: Release, server: Server, visitors: int) -> list[Client]:
    starts = [start for _, start in FAMILIES.values() if start.parameters()]
    pages = itertools.islice(itertools.cycle(OTHER_PAGES), visitors // 3)
    spread = np.linspace(0, len(starts) - 1, visitors - visitors // 3).astype(int)
    clients = [await release.client(server, "explore", kernel=repr(starts[i])).open() for i in spread]
    return clients + [await release.client(server, page).open() for page in pages]


async def upload(server: Server, clips: dict[str, bytes]) -> None:
    client = await TODAY.client(server, "video").open()
    await client.upload("clips", clips)
    assert "upload_" in json.dumps(client.reply), "the uploaded clips are not on the page"
    await asyncio.sleep(15)
    await client.close()


async def search(server: Server, seed: int) -> None:
    client = await TODAY.client(server, "bench").open()
    await client.upload("files", {"flowers.csv": flowers(400, seed).encode()})
    await client.press("find")
    assert "The controls are now at" in client.said, f"the search did not end: {client.said}"
    await client.close()


async def lecture(release: Release, visitors: int, minutes: float) -> list[Figure]:
    clips = {f"upload_{seed}.mp4": clip(seed) for seed in range(8)} if release is TODAY else {}
    errors, memory = [], []

    async def repeat(action: Callable[[int], Awaitable[None]]) -> int:
        """Until the lecture ends; returns how many times it succeeded."""
        done = 0
        while time.monotonic() < end:
            try:
                await action(done)
                done += 1
            except Exception as error:
                errors.append(repr(error))
                await asyncio.sleep(1)
        return done

    async def weigh(_: int) -> None:
        memory.append(await asyncio.to_thread(megabytes, server))
        await asyncio.sleep(1)

    with release.serve() as server:
        clients = await seat(release, server, visitors)
        for client in clients:
            await client.move()
        end = time.monotonic() + 60 * minutes
        extras = [lambda _: upload(server, clips), lambda seed: search(server, seed)] * (release is TODAY)
        latencies, _, *counts = await asyncio.gather(
            keep_moving(clients, 60 * minutes, errors), repeat(weigh), *map(repeat, extras)
        )
        errors += ["a traceback in the log"] * server.log().count("Traceback")
    for error in sorted(set(errors)):
        print(f"{release.name}: {error}")
    uploads, searches = counts or (0, 0)
    middle, tail = 1e3 * np.percentile(latencies, [50, 95])
    fifths = [np.mean(part) for part in np.array_split(memory, 5)]
    return [
        Figure("moves", len(latencies)),
        Figure("uploads", uploads),
        Figure("searches", searches),
        Figure("errors", len(errors), target="0"),
        Figure("latency, median", middle, "ms"),
        Figure("latency, p95", tail, "ms", "no worse"),
        Figure("memory, peak", max(memory), "MB", "under 2,000 MB"),
        *(Figure(f"memory, mean in fifth {i}", mean, "MB", "flat") for i, mean in enumerate(fifths, 1)),
    ]


def main() -> None:
    rows = {"class": lambda release: asyncio.run(lecture(release, args.visitors, args.minutes))}
    parser = parser_for(__doc__, rows)
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--minutes", type=float, default=3)
    compare(rows, args := parser.parse_args())


if __name__ == "__main__":
    main()
