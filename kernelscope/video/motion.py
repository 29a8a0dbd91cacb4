"""What moves in a clip, and how fast, once camera shake, flicker and sensor noise are set aside."""

from typing import NamedTuple

import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.video.shake import camera_moves

_LAG = 2  # steps between the frames that are compared: twice the signal of one step, for the same noise
_NOISE_MARGIN = 2.3  # a change must be this many times the usual one
_MISALIGNMENT = 0.15  # pixels; an edge that seems to move less than this is taken to be at rest
_CLEAR = 0.05  # share of the strongest change that counts half; more contrast adds little


class Motion(NamedTuple):
    """Maps with the axes (time, row, column), at half the size of the frames."""

    weight: Array  # from 0, where noise explains the change, to 1
    across: Array  # optical flow, in pixels of the frames a step
    down: Array


def find_motion(frames: Array) -> Motion:
    """The motion in uint8 frames, against the background if that is in view."""
    smooth = np.stack([cv2.GaussianBlur(frame.astype(np.float32), (5, 5), 0.7) for frame in frames])
    moves = camera_moves(frames)
    if moves is not None:
        motion, stands_out = _motion(smooth[:-_LAG], _aligned(smooth, moves))
        if stands_out:
            return motion
    # If the whole picture moves as one and nothing else does, that motion is all there is to describe.
    return _motion(smooth[:-_LAG], smooth[_LAG:])[0]


def _motion(before: Array, after: Array) -> tuple[Motion, bool]:
    """Lucas-Kanade flow and its weight; and whether any change stands out from the noise."""
    tt, xx, xy, yy, xt, yt = _products(before, after)
    energy = np.sqrt(tt)
    sample = np.sort(energy[:, ::2, ::2].reshape(len(energy), -1), axis=1)
    quiet = sample[:, round(0.3 * sample.shape[1]), None, None]
    noise, strongest = np.median(quiet), np.quantile(sample, 0.995) + np.float32(1e-6)
    energy -= _MISALIGNMENT * np.sqrt(xx + yy)
    stands_out = np.quantile(energy[:, ::2, ::2], 0.999) > _NOISE_MARGIN * noise
    # A key frame renews all the noise at once. Where everything moves, the "noise" is motion too.
    energy -= (_NOISE_MARGIN * np.maximum(quiet, noise)).clip(0.03 * strongest, 0.7 * strongest)
    np.maximum(energy, 0, out=energy)
    weight = _without_specks(energy / (energy + np.float32(_CLEAR * strongest)))
    ridge = 0.05 * (xx + yy) + np.float32(0.1 * noise**2 + 1e-3)  # along an edge or on flat grey, flow is 0
    xx += ridge
    yy += ridge
    scale = _LAG * (xx * yy - xy * xy)
    return Motion(weight, (xy * yt - yy * xt) / scale, (xy * xt - xx * yt) / scale), bool(stands_out)


def _products(before: Array, after: Array) -> Array:
    """Local means of the products of the derivatives in t, x and y, along a new first axis."""
    steps, height, width = before.shape
    products = np.empty((6, steps, (height + 1) // 2, (width + 1) // 2), np.float32)
    for step, (offset, gain) in enumerate(zip(*_flicker(before, after), strict=True)):
        total = before[step] + after[step]
        t = after[step] - before[step] - (gain * total + offset)
        x, y = (cv2.Sobel(total, -1, dx, 1 - dx, ksize=1, scale=0.25) for dx in (1, 0))
        for product, (a, b) in zip(products, [(t, t), (x, x), (x, y), (y, y), (x, t), (y, t)], strict=True):
            cv2.pyrDown(a * b, product[step])
    return products


def _flicker(before: Array, after: Array) -> tuple[Array, Array]:
    """The change of exposure at each step, as a line through the medians of the dark and the bright half."""
    a, b = (frames[:, ::6, ::6].reshape(len(frames), -1) for frames in (before, after))
    order = np.argsort(a + b, axis=1)[:, a.shape[1] % 2 :]
    level, change = (
        np.median(np.take_along_axis(values, order, axis=1).reshape(len(a), 2, -1), axis=2).T
        for values in (a + b, b - a)
    )
    spread = level[1] - level[0]
    gain = (change[1] - change[0]) * spread / (spread**2 + 400)  # an even picture shows no gain
    return change[0] - gain * level[0], gain


def _without_specks(weight: Array) -> Array:
    """Noise that passes the threshold does so in lone spots; moving things have neighbours that move."""
    weight[:, [0, -1]] = weight[:, :, [0, -1]] = 0
    around = np.stack([cv2.GaussianBlur(image, (9, 9), 2) for image in weight])
    around = cv2.blur(around.reshape(len(weight), -1), (1, 5)).reshape(weight.shape)
    enough = float(np.quantile(around[:, ::2, ::2], 0.99)) / 2 + 1e-6
    return weight * (around / enough).clip(0, 1)


def _aligned(frames: Array, moves: Array) -> Array:
    """Each later frame as the earlier one's camera would have seen it; unchanged where it has no view."""
    height, width = frames.shape[1:]
    aligned = frames[:-_LAG].copy()
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for step, target in enumerate(aligned):
        a, b = moves[step : step + _LAG].sum(axis=0)
        turn, shift = 1 + a, b - a * complex(width / 2, height / 2)
        move = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        warped = cv2.warpAffine(frames[step + _LAG], move, (width, height), None, flags, cv2.BORDER_REPLICATE)
        rim = 2 + round(max(abs(b.real), abs(b.imag)) + abs(a) * max(width, height) / 2)
        target[rim:-rim, rim:-rim] = warped[rim:-rim, rim:-rim]
    return aligned
