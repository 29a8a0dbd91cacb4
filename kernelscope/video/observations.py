"""What a system is fitted to: each observation turns a clip into one small picture a time step.

All but the pixels describe motion alone, and are the same for a clip and its mirror image.
"""

from typing import NamedTuple

import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.video.motion import find_motion


class Observation(NamedTuple):
    title: str
    summary: str
    shape: tuple[int, int]  # of its picture


_DIRECTIONS = 8
_MIRRORED = (_DIRECTIONS // 2 - np.arange(_DIRECTIONS)) % _DIRECTIONS
# For each whole degree from −180 to 180, its shares of the two directions that it lies between.
_TURNS = (np.arange(-180, 181)[:, None] / 360 - np.arange(_DIRECTIONS) / _DIRECTIONS + 0.5) % 1 - 0.5
_DIRECTION_SHARES = (1 - _DIRECTIONS * abs(_TURNS)).clip(min=0).astype(np.float32)
_SLOW = 0.3  # pixels a step; the direction of slower flow is unsure
_SPEEDS = np.arange(-3, 2, dtype=np.float32)  # log₂ of pixels a step
_ROWS, _COLUMNS = np.linspace(-1.3, 1.3, 4), np.linspace(-1.2, 1.2, 3)  # in standard deviations
_WAVES = 0.75 * np.arange(8)  # radians across the radius of the moving region

OBSERVATIONS = {
    "pixels": Observation(
        "Pixels", "The grey frame itself, as in the paper: look and place count.", (48, 64)
    ),
    "spectrum": Observation(
        "Motion spectrum",
        "The shape of whatever moves, wherever it is and whatever its size.",
        (len(_WAVES), len(_WAVES)),
    ),
    "flow": Observation(
        "Flow histogram", "How much moves in each direction, at each speed.", (len(_SPEEDS), _DIRECTIONS)
    ),
    "layout": Observation(
        "Flow layout",
        "Which way the top, middle, bottom and sides of the moving region go.",
        (len(_ROWS), len(_COLUMNS) * _DIRECTIONS),
    ),
}


def pixels(frames: Array) -> Array:
    """Every frame at one size, from 0 to 1, one a row."""
    size = OBSERVATIONS["pixels"].shape[::-1]
    small = [cv2.resize(frame.astype(np.float32), size, interpolation=cv2.INTER_AREA) for frame in frames]
    return np.stack(small).reshape(len(frames), -1) / 255


def motion_observations(frames: Array) -> dict[str, Array]:
    """All the other observations, one time step a row. They share the costly part, so they come together."""
    weight, across, down = find_motion(frames)
    # The centre follows a walker closely, but not a jump: going up and down is part of the action.
    x, width = _offsets(weight.sum(axis=1), steadiness=2)
    y, height = _offsets(weight.sum(axis=2), steadiness=8)
    speed = np.sqrt(across * across + down * down) + np.float32(1e-6)
    degrees = (np.arctan2(down, across) * np.float32(180 / np.pi) + np.float32(180.5)).astype(np.intp)
    directions = _DIRECTION_SHARES.take(degrees, axis=0)
    histograms = {
        "spectrum": _spectrum(weight, np.hypot(width, height)),
        "flow": _flow(directions, weight, speed),
        "layout": _direction_histograms(directions, weight * speed / (speed + _SLOW), x / width, y / height),
    }
    amount = weight.sum(axis=(1, 2))
    return {
        name: _root_normalised(each.reshape(len(weight), -1), amount) for name, each in histograms.items()
    }


def _flow(directions: Array, weight: Array, speed: Array) -> Array:
    steps = len(weight)
    speeds = _soft_bins(np.log2(speed).reshape(steps, -1), _SPEEDS) * weight.reshape(steps, 1, -1)
    counts = speeds @ directions.reshape(steps, -1, _DIRECTIONS)
    return counts + counts[..., _MIRRORED]


def _direction_histograms(directions: Array, weight: Array, x: Array, y: Array) -> Array:
    steps = len(weight)
    columns = _soft_bins(x, _COLUMNS)[:, :, None] * weight[:, None]
    cells = _soft_bins(y, _ROWS)[:, :, None, :, None] * columns[:, None]
    counts = cells.reshape(steps, -1, weight[0].size) @ directions.reshape(steps, -1, _DIRECTIONS)
    counts = counts.reshape(steps, len(_ROWS), len(_COLUMNS), _DIRECTIONS)
    return counts + counts[:, :, ::-1, _MIRRORED]


def _offsets(profile: Array, steadiness: float) -> tuple[Array, float]:
    """Along one axis: each position's distance from the centre of motion at each step, and their spread."""
    positions = np.arange(profile.shape[1], dtype=np.float32)
    moments = np.column_stack([profile @ positions, profile.sum(axis=1)]) + np.float32(1e-9)
    moments = cv2.GaussianBlur(moments, (1, 0), 0, sigmaY=steadiness) + 1e-3 * moments.mean(axis=0)
    offsets = positions - moments[:, :1] / moments[:, 1:]
    return offsets, float(np.sqrt((profile * offsets**2).sum() / (profile.sum() + 1e-9))) + 0.3


def _soft_bins(values: Array, centres: Array) -> Array:
    """Values (time, place) shared out between the evenly spaced centres nearby: (time, centre, place)."""
    places = ((values - centres[0]) / (centres[1] - centres[0])).astype(np.float32).clip(0, len(centres) - 1)
    shares = places[:, None] - np.arange(len(centres), dtype=np.float32)[:, None]
    np.square(shares, out=shares)
    shares *= -2
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


def _spectrum(weight: Array, radius: float) -> Array:
    """Fourier magnitudes, which a shift leaves alone, at wavelengths in proportion to the moving region."""
    down, across = (
        np.exp(-1j * np.outer(_WAVES / radius, np.arange(size))).astype(np.complex64)
        for size in weight.shape[1:]
    )
    rows = down @ weight
    return np.abs(rows @ across.T) + np.abs(rows @ across.conj().T)


def _root_normalised(histograms: Array, amount: Array) -> Array:
    """Square roots, so that large bins do not drown small ones, scaled to a mean square length of one."""
    evened = histograms / np.sqrt(amount + 1e-3 * amount.mean() + 1e-12)[:, None]
    return np.sqrt(evened / (evened.sum(axis=1).mean() + 1e-12)).astype(np.float32)
