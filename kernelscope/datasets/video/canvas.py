"""The demo's frame: its size, its coordinates and soft-edged drawing."""

import numpy as np

from kernels.core.arrays import Array

WIDTH, HEIGHT, FRAMES, RATE = 128, 96, 50, 25

# In frame heights from the centre, y downwards, and seconds. They broadcast to (frames, height, width).
X = ((np.arange(WIDTH, dtype=np.float32) + 0.5 - WIDTH / 2) / HEIGHT)[None, :]
Y = ((np.arange(HEIGHT, dtype=np.float32) + 0.5 - HEIGHT / 2) / HEIGHT)[:, None]
T = (np.arange(FRAMES, dtype=np.float32) / RATE)[:, None, None]


def inside(depth: Array) -> Array:
    """How much of each pixel a shape covers, from how far inside its edge the pixel's centre is."""
    cover = depth * HEIGHT
    cover += 0.5
    return cover.clip(0, 1, out=cover)


def radius(x: Array, y: Array) -> Array:
    return np.sqrt(x * x + y * y)


def ramp(colours: str, position: Array) -> Array:
    """RGB values along a gradient through hex colours, for positions from 0 to 1."""
    stops = np.array([list(bytes.fromhex(colour)) for colour in colours.split()])
    knots = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(position, knots, channel) for channel in stops.T], axis=-1)
