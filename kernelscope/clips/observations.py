"""What a system is fitted to: each observation turns a clip into one small picture a time step.

All but the pixels describe motion alone, and are the same for a clip and its mirror image.
"""

from typing import NamedTuple

import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.clips.motion import find_motion


class Observation(NamedTuple):
    title: str
    summary: str
    shape: tuple[int, int]  # of its picture


_DIRECTIONS = 8
_MIRRORED = (_DIRECTIONS // 2 - np.arange(_DIRECTIONS)) % _DIRECTIONS
_SPEEDS = np.arange(-3, 2)  # log₂ of pixels a step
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
    amount = weight.sum(axis=(1, 2))
    x, width = _offsets(weight.sum(axis=1), steadiness=2)
    y, height = _offsets(weight.sum(axis=2), steadiness=8)
    speed = np.hypot(across, down) + 1e-6
    angle = np.arctan2(down, across) * np.float32(_DIRECTIONS / (2 * np.pi))
    bins = np.arange(_DIRECTIONS, dtype=np.float32)
    directions = (1 - abs((angle[..., None] - bins + 4) % 8 - 4)).clip(min=0) * weight[..., None]
    steps = len(weight)
    flow = _shares(np.log2(speed), _SPEEDS).reshape(steps, -1, len(_SPEEDS)).swapaxes(
        1, 2
    ) @ directions.reshape(steps, -1, 8)
    directions *= (speed / (speed + 0.3))[..., None]
    rows = _shares(y / height, _ROWS).swapaxes(1, 2) @ directions.reshape(steps, weight.shape[1], -1)
    layout = np.einsum("trxk,txc->trck", rows.reshape(steps, len(_ROWS), -1, 8), _shares(x / width, _COLUMNS))
    histograms = {
        "spectrum": _spectrum(weight, np.hypot(width, height)),
        "flow": flow + flow[..., _MIRRORED],
        "layout": layout + layout[:, :, ::-1, _MIRRORED],
    }
    return {name: _levelled(each.reshape(steps, -1), amount) for name, each in histograms.items()}


def _offsets(profile: Array, steadiness: float) -> tuple[Array, float]:
    """Along one axis: each position's distance from the centre of motion at each step, and their spread."""
    positions = np.arange(profile.shape[1], dtype=np.float32)
    moments = np.column_stack([profile @ positions, profile.sum(axis=1)]) + np.float32(1e-9)
    moments = cv2.GaussianBlur(moments, (1, 0), 0, sigmaY=steadiness) + 1e-3 * moments.mean(axis=0)
    offsets = positions - moments[:, :1] / moments[:, 1:]
    return offsets, float(np.sqrt((profile * offsets**2).sum() / (profile.sum() + 1e-9))) + 0.3


def _shares(values: Array, centres: Array) -> Array:
    """Each value shared out between the evenly spaced centres that it is near, along a new last axis."""
    centres = centres.astype(np.float32)
    gaps = (values.clip(centres[0], centres[-1])[..., None] - centres) / (centres[1] - centres[0])
    shares = np.exp(-2 * gaps**2)
    return shares / shares.sum(axis=-1, keepdims=True)


def _spectrum(weight: Array, radius: float) -> Array:
    """Fourier magnitudes, which a shift leaves alone, at wavelengths in proportion to the moving region."""
    down, across = (
        np.exp(-1j * np.outer(_WAVES / radius, np.arange(size))).astype(np.complex64)
        for size in weight.shape[1:]
    )
    rows = down @ weight
    return np.abs(rows @ across.T) + np.abs(rows @ across.conj().T)


def _levelled(histograms: Array, amount: Array) -> Array:
    """Square roots, so that large bins do not drown small ones, scaled to a mean square length of one."""
    evened = histograms / np.sqrt(amount + 1e-3 * amount.mean() + 1e-12)[:, None]
    return np.sqrt(evened / (evened.sum(axis=1).mean() + 1e-12)).astype(np.float32)
