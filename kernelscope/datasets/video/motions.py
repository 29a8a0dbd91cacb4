"""How a demo clip moves. Each motion returns its cover and its shade, from 0 to 1, for every pixel."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from kernels.core.arrays import Array
from kernelscope.datasets.video.canvas import T, X, Y, inside, radius

Layer = tuple[Array, Array]
TURN = 2 * np.pi
_NOTHING: Array = np.zeros(1, np.float32)


def _jittered(rng: Generator, value: float, spread: float = 0.07) -> float:
    return value * rng.uniform(1 - spread, 1 + spread)


def _phase(rng: Generator) -> float:
    return rng.uniform(0, TURN)


def _centred(rng: Generator) -> tuple[Array, Array]:
    return X - rng.uniform(-0.08, 0.08), Y - rng.uniform(-0.05, 0.03)


def _to_and_fro(rng: Generator, rate: float, speed: float) -> Array:
    """An offset that swings `rate` times a second, and reaches about the same `speed` at any rate."""
    return _jittered(rng, speed, 0.04) / (TURN * rate) * np.sin(TURN * rate * T + _phase(rng))


def waves(rng: Generator) -> Layer:
    cover = shade = _NOTHING
    swell = _jittered(rng, 11) * (X - _jittered(rng, 0.42) * T) + _phase(rng)
    y = Y - _to_and_fro(rng, 1.0, 0.16)
    for level, tone in ((0.04, 0.55), (0.19, 0.35), (0.34, 0.15)):
        along = swell + _jittered(rng, 13) * level
        depth = y - level - 0.055 * np.sin(along) - 0.014 * np.sin(1.9 * along + 3 * T + _phase(rng))
        water = inside(depth) * np.clip(1.25 - depth / 0.11, 0.12, 1)
        cover = np.maximum(cover, water)
        shade = shade + water * (tone + (1 - tone) * np.clip(1 - depth / 0.09, 0, 1) ** 2 - shade)
    return cover, shade


def flames(rng: Generator) -> Layer:
    x, rise = _centred(rng)[0], Y + _jittered(rng, 0.85) * T
    height = 0.48 - Y
    x = x + 0.07 * height * np.sin(_jittered(rng, 11) * rise + _phase(rng))
    heat = 1.1 - (x / _jittered(rng, 0.27)) ** 2 - 1.5 * height
    for across, up, gain in ((17, 7, 0.26), (29, 13, 0.2), (41, 21, 0.1)):
        tongues = np.sin(_jittered(rng, across) * X + 1.5 * np.sin(_jittered(rng, 4) * T + _phase(rng)))
        heat += gain * tongues * np.sin(_jittered(rng, up) * rise + 3 * X + _phase(rng)) * (0.4 + height)
    return np.clip(heat * 9, 0, 1), np.clip(heat * 1.15, 0, 1)


def wheel(rng: Generator, rate: float) -> Layer:
    x, y = _centred(rng)
    away, reach = radius(x, y), _jittered(rng, 0.36)
    blade = 5 * (np.arctan2(y, x) + 2.2 * away - _to_and_fro(rng, rate, 2.3)) + _phase(rng)
    cover = inside(np.minimum(np.sin(blade) * away / 5, reach - away))
    hub = inside(0.045 - away)
    return np.maximum(cover, hub), np.maximum(0.5 + 0.45 * np.cos(blade), hub)


def rings(rng: Generator, rate: float) -> Layer:
    away = radius(*_centred(rng))
    spacing = _jittered(rng, 0.16, 0.05)
    ring = TURN * (away - _to_and_fro(rng, rate, 0.33)) / spacing + _phase(rng)
    cover = inside((np.sin(ring) - 0.35) * spacing / TURN) * np.clip((0.46 - away) / 0.14, 0, 1)
    return cover, np.clip(0.85 - away + 0.25 * np.cos(ring), 0, 1)


# A slow motion and its fast twin have the same shapes and speeds, so neither a frame nor an average tells
# them apart: only a kernel that looks far enough ahead does. Both rates fit a clip, which then loops.
_SLOW, _FAST = 0.5, 1.5
MOTIONS: dict[str, Callable[[Generator], Layer]] = {
    "waves": waves,
    "flames": flames,
    "slow wheel": partial(wheel, rate=_SLOW),
    "fast wheel": partial(wheel, rate=_FAST),
    "slow rings": partial(rings, rate=_SLOW),
    "fast rings": partial(rings, rate=_FAST),
}
