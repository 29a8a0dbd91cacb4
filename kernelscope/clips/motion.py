"""What moves in a clip, and how fast, once camera shake, flicker and sensor noise are set aside."""

from typing import NamedTuple

import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.clips.shake import camera_shake

_LAG = 2  # frames between the two that are compared


class Motion(NamedTuple):
    """Maps with the axes (time, row, column), at half the size of the frames."""

    weight: Array  # how surely something moves here; zero where noise explains the change
    across: Array  # optical flow, in pixels of the frames a step
    down: Array


def find_motion(frames: Array) -> Motion:
    """The motion in uint8 frames."""
    smooth = _blur(frames.astype(np.float32), 0.7)
    before = smooth[:-_LAG]
    after = _aligned(smooth, camera_shake(frames))
    change = after - before
    change -= np.median(change[:, ::4, ::4], axis=(1, 2), keepdims=True)
    gy, gx = np.gradient((before + after) / 2, axis=(1, 2))
    tt, xx, xy, yy, xt, yt = (
        np.stack([cv2.pyrDown(image) for image in a * b])
        for a, b in [(change, change), (gx, gx), (gx, gy), (gy, gy), (gx, change), (gy, change)]
    )
    energy = np.sqrt(tt)
    noise, top = np.quantile(energy[:, ::2, ::2], [0.3, 0.995]).tolist()
    weight = np.sqrt((energy - min(3 * noise, top / 2) - 0.15 * np.sqrt(xx + yy)).clip(min=0))
    weight[:, [0, -1]] = weight[:, :, [0, -1]] = 0
    xx, xy, yy, xt, yt = (_blur(each, 0.6) for each in (xx, xy, yy, xt, yt))
    ridge = 0.05 * (xx + yy) + (0.1 * noise**2 + 1e-3)
    xx += ridge
    yy += ridge
    scale = _LAG * (xx * yy - xy * xy)
    return Motion(weight, (xy * yt - yy * xt) / scale, (xy * xt - xx * yt) / scale)


def _blur(images: Array, sigma: float) -> Array:
    return np.stack([cv2.GaussianBlur(image, (5, 5), sigma) for image in images])


def _aligned(frames: Array, shake: Array) -> Array:
    height, width = frames.shape[1:]
    after = frames[:-_LAG].copy()
    for t, target in enumerate(after):
        a, b = shake[t : t + _LAG].sum(axis=0)
        turn, shift = 1 + a, b - a * complex(width / 2, height / 2)
        move = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cv2.warpAffine(frames[t + _LAG], move, (width, height), target, flags, cv2.BORDER_TRANSPARENT)
    return after
