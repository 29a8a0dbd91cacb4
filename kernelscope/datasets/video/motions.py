"""How a demo clip moves. Each motion returns its cover and its shade, from 0 to 1, for every pixel."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kernels.core.arrays import Array
from kernelscope.datasets.video.canvas import T, X, Y, inside, radius

Layer = tuple[Array, Array]
TURN = 2 * np.pi
_NOTHING: Array = np.zeros(1, np.float32)


def _about(rng: Generator, value: float, spread: float = 0.07) -> float:
    return value * rng.uniform(1 - spread, 1 + spread)


def _phase(rng: Generator) -> float:
    return rng.uniform(0, TURN)


def _centred(rng: Generator) -> tuple[Array, Array]:
    return X - rng.uniform(-0.08, 0.08), Y - rng.uniform(-0.05, 0.03)


def waves(rng: Generator) -> Layer:
    cover = shade = _NOTHING
    for level, tone in ((0.04, 0.55), (0.19, 0.35), (0.34, 0.15)):
        along = _about(rng, 11) * (X - _about(rng, 0.42) * T) + _phase(rng)
        depth = Y - level - 0.055 * np.sin(along) - 0.014 * np.sin(1.9 * along + 3 * T + _phase(rng))
        water = inside(depth) * np.clip(1.25 - depth / 0.11, 0.12, 1)
        cover = np.maximum(cover, water)
        shade = shade + water * (tone + (1 - tone) * np.clip(1 - depth / 0.09, 0, 1) ** 2 - shade)
    return cover, shade


def flames(rng: Generator) -> Layer:
    x, rise = _centred(rng)[0], Y + _about(rng, 0.85) * T
    height = 0.48 - Y
    x = x + 0.07 * height * np.sin(_about(rng, 11) * rise + _phase(rng))
    heat = 1.1 - (x / _about(rng, 0.27)) ** 2 - 1.5 * height
    for across, up, gain in ((17, 7, 0.26), (29, 13, 0.2), (41, 21, 0.1)):
        tongues = np.sin(_about(rng, across) * X + 1.5 * np.sin(_about(rng, 4) * T + _phase(rng)))
        heat += gain * tongues * np.sin(_about(rng, up) * rise + 3 * X + _phase(rng)) * (0.4 + height)
    return np.clip(heat * 9, 0, 1), np.clip(heat * 1.15, 0, 1)


def rain(rng: Generator) -> Layer:
    lanes = (X + _about(rng, 0.2) * Y + 1) * 11
    lane = lanes.astype(int)
    start, speed = rng.random((2, lane.max() + 1), np.float32)[:, lane]
    fallen = (Y - (0.5 + 0.2 * speed) * T) * 1.3 + 5 * start
    streak = np.clip((fallen - np.floor(fallen) - 0.7) / 0.3, 0, 1)
    return inside((0.17 * streak - np.abs(lanes - lane - 0.5)) / 11) * (streak > 0), 0.3 + 0.7 * streak


def spinning(rng: Generator) -> Layer:
    x, y = _centred(rng)
    away, reach = radius(x, y), _about(rng, 0.4)
    blade = 5 * (np.arctan2(y, x) + 2.2 * away - _about(rng, 2.0) * T) + _phase(rng)
    cover = inside(np.minimum(np.sin(blade) * away / 5, reach - away))
    hub = inside(0.045 - away)
    return np.maximum(cover, hub), np.maximum(0.5 + 0.45 * np.cos(blade), hub)


def bouncing(rng: Generator) -> Layer:
    cover = shade = _NOTHING
    for place in (-0.36, 0.0, 0.36):
        size = _about(rng, 0.125)
        flight = (_about(rng, 1.1) * T + rng.random()) % 1
        x = X - place - rng.uniform(-0.04, 0.04)
        y = Y - 0.45 + size + _about(rng, 0.52) * 4 * flight * (1 - flight)
        ball = inside(size - radius(x, y))
        cover = cover + ball
        shade = shade + ball * (1 - radius(x + size / 3, y + size / 3) / (1.5 * size))
    return cover.clip(0, 1), shade.clip(0, 1)


def ripples(rng: Generator) -> Layer:
    away = radius(*_centred(rng))
    spacing = _about(rng, 0.16, 0.05)
    ring = TURN * (away - _about(rng, 0.3) * T) / spacing + _phase(rng)
    cover = inside((np.sin(ring) - 0.35) * spacing / TURN) * np.clip((0.46 - away) / 0.14, 0, 1)
    return cover, np.clip(0.85 - away + 0.25 * np.cos(ring), 0, 1)


MOTIONS: dict[str, Callable[[Generator], Layer]] = {
    motion.__name__: motion for motion in (waves, flames, rain, spinning, bouncing, ripples)
}
