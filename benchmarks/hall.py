"""A hall does the same thing at the same moment: 30 websocket clients, against one visitor alone.

sweep     All press ▶ on Explore, and wait for their last frame.
optimise  All press Optimise on the CO₂ example.
starts    The same, each after moving a slider to a place of their own. A plain queue would run them one
          after another, each in the time that it takes alone.
video     All open Video on a server that has had no visitor: as soon as it answers, and 20 s after that.
fit       All move a slider on Explore every two seconds; then again, while one more keeps moving a slider
          of a fit to 5,000 uploaded rows.

The lone visitor and the crowd have a server each, so that neither finds the other's results in a cache.
Except for Video, each server has first done other work of the same kind.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import numpy as np

from benchmarks.clients import SWEEP_FRAMES, Client, keep_moving, timed
from benchmarks.comparison import Figure, Release, compare, parser_for

FIT_ROWS = 5_000
FIT_SECONDS = 20
IDLE_SECONDS = 20


async def sweep_together(release: Release, visitors: int) -> tuple[float, int]:
    """The longest wait, and the fewest frames."""
    with release.serve() as server:
        await (await release.client(server, "explore", kernel="RationalQuadratic()").open()).sweep()
        clients = [await release.client(server, "explore").open() for _ in range(visitors)]
        sweeps = asyncio.gather(*(client.sweep() for client in clients))
        return await timed(sweeps), min(sweeps.result())


async def sweep(release: Release, visitors: int) -> list[Figure]:
    alone, _ = await sweep_together(release, 1)
    together, frames = await sweep_together(release, visitors)
    return [
        *waits(alone, together),
        Figure("fewest frames", frames, target=str(SWEEP_FRAMES)),
    ]


def waits(alone: float, together: float) -> list[Figure]:
    return [
        Figure("wait alone", alone, "s"),
        Figure("longest wait together", together, "s"),
        Figure("together / alone", together / alone, "×", "within 3×"),
    ]


@asynccontextmanager
async def on_co2(release: Release, visitors: int, apart: bool = False) -> AsyncIterator[list[Client]]:
    with release.serve() as server:
        first, *clients = [
            await release.client(server, "tune", data="co2").open() for _ in range(visitors + 1)
        ]
        await first.move(0.15)
        await optimised(first)
        if apart:
            for client, position in zip(clients, np.linspace(0.2, 0.8, visitors).tolist(), strict=True):
                await client.move(position)
        yield clients


async def optimised(client: Client) -> float:
    seconds = await timed(client.press("optimise"))
    assert "likelihood rose" in client.said, f"Optimise did not end: {client.said}"
    return seconds


async def optimise(release: Release, visitors: int) -> list[Figure]:
    async with on_co2(release, 1) as (client,):
        alone = await optimised(client)
    async with on_co2(release, visitors) as clients:
        return waits(alone, max(await asyncio.gather(*map(optimised, clients))))


async def starts(release: Release, visitors: int) -> list[Figure]:
    async with on_co2(release, visitors, apart=True) as clients:
        queue = np.cumsum([await optimised(client) for client in clients])
    async with on_co2(release, visitors, apart=True) as clients:
        together = await asyncio.gather(*map(optimised, clients))
    return [
        Figure("median wait in a plain queue", np.median(queue), "s"),
        Figure("median wait together", np.median(together), "s"),
        Figure("longest wait together", max(together), "s"),
        Figure("median together / in a queue", np.median(together) / np.median(queue), "×", "within 1×"),
    ]


async def video(release: Release, visitors: int) -> list[Figure]:
    figures = []
    for idle in (0, IDLE_SECONDS):
        with release.serve() as server:
            await release.client(server, "video").check_health()
            await asyncio.sleep(idle)
            opened = (timed(release.client(server, "video").open()) for _ in range(visitors))
            longest = max(await asyncio.gather(*opened))
        figures.append(Figure(f"longest wait, {idle} s after the start", longest, "s", "3× faster"))
    return figures


def large_table() -> bytes:
    rng = np.random.default_rng(0)
    x = np.sort(rng.uniform(0, 100, FIT_ROWS))
    y = np.sin(x / 3) + 0.3 * rng.standard_normal(FIT_ROWS)
    return "\n".join(["x,y", *(f"{a:.5f},{b:.5f}" for a, b in zip(x, y, strict=True))]).encode()


async def fit(release: Release, visitors: int) -> list[Figure]:
    errors: list[str] = []
    with release.serve() as server:
        light = [await release.client(server, "explore").open() for _ in range(visitors)]
        heavy = await release.client(server, "tune").open()
        await heavy.upload("table", {"large.csv": large_table()})
        assert f"{FIT_ROWS:,}" in str(heavy.reply["panels"]), "the table is not on the page"
        calm = await keep_moving(light, FIT_SECONDS, errors)
        moving, fits = asyncio.create_task(keep_moving(light, FIT_SECONDS, errors)), []
        while not moving.done():
            fits.append(await timed(heavy.move()))
    assert not errors, errors
    figures = [Figure("one fit", np.median(fits), "s")]
    for name, percent in {"median": 50, "p95": 95}.items():
        without, beside = (1e3 * np.percentile(times, percent) for times in (calm, moving.result()))
        figures += [
            Figure(f"{name} latency without it", without, "ms"),
            Figure(f"{name} latency beside it", beside, "ms"),
            Figure(f"{name} beside / without", beside / without, "×", "under 2×"),
        ]
    return figures


def main() -> None:
    def run(row, release: Release) -> list[Figure]:
        return asyncio.run(row(release, args.visitors))

    rows = {row.__name__: partial(run, row) for row in (sweep, optimise, starts, video, fit)}
    parser = parser_for(__doc__, rows)
    parser.add_argument("--visitors", type=int, default=30)
    compare(rows, args := parser.parse_args())


if __name__ == "__main__":
    main()
