"""A piece as the frames that are modelled: grey, small, without bars, evenly timed and at full contrast."""

import math

import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.video import limits
from kernelscope.video.cutting import Piece
from kernelscope.video.picture import RATE

_AREA = 96 * 72  # pixels in a frame, whatever its shape
_LONGEST_BLEND = 0.21  # seconds; over a longer gap the picture stood still and then jumped
_BLACK = 16  # in video range


def timing(piece: Piece) -> tuple[Array, Array]:
    """For each frame at the common rate: the picture on show, and how far it is to the next, from 0 to 1."""
    times = np.array([picture.time for picture in piece.pictures])
    ticks = piece.start + np.arange(max(1, round((piece.end - piece.start) * RATE))) / RATE
    index = (np.searchsorted(times, ticks + 1e-3) - 1).clip(min=0)
    gaps = np.append(np.diff(times), np.inf)[index]
    return index, np.where(gaps <= _LONGEST_BLEND, (ticks - times[index]) / gaps, 0).clip(0, 1)


def working_frames(piece: Piece) -> Array:
    """uint8 (T, H, W), or an `InputError` if there is too little to model.

    Frames between two pictures are blended: repeating or dropping pictures would add a beat to the motion
    that tells of the file's frame rate and not of the scene.
    """
    seconds = piece.end - piece.start
    if seconds < limits.SHORTEST_CLIP - 1e-3:
        raise InputError(
            f"It is too short to model: {seconds:.2f} s, and {limits.SHORTEST_CLIP:g} s are needed."
        )
    lumas = [picture.luma for picture in piece.pictures]
    inside = _inside_bars(np.stack(lumas[:: math.ceil(len(lumas) / 12)]))
    height, width = lumas[0][inside].shape
    aspect = min(max(width / height, 1 / 4), 4)
    size = round(math.sqrt(_AREA * aspect)), round(math.sqrt(_AREA / aspect))
    method = cv2.INTER_AREA if width >= size[0] else cv2.INTER_LINEAR
    small = np.stack(
        [cv2.resize(luma[inside].astype(np.float32), size, interpolation=method) for luma in lumas]
    )
    index, share = timing(piece)
    frames = small[index]
    if share.max() > 0.01:
        following = small[(index + 1).clip(max=len(small) - 1)]
        frames += share.astype(np.float32)[:, None, None] * (following - frames)
    low, high = float(frames.min()), float(frames.max())
    if _is_still(frames, high - low):
        raise InputError("It is too still to model: nothing in it moves.")
    return ((frames - low) * (255 / (high - low)) + 0.5).astype(np.uint8)


def are_working_frames(frames: Array) -> bool:
    """Whether they have the type, size, length and contrast of those that `working_frames` gives."""
    if frames.dtype != np.uint8 or frames.ndim != 3:
        return False
    count, height, width = frames.shape
    is_sized = abs(height * width - _AREA) <= (height + width + 1) / 2 and min(height, width) > 40
    is_timed = int(limits.SHORTEST_CLIP * RATE) <= count <= limits.LONGEST_CLIP * RATE
    return bool(is_sized and is_timed and frames.min() == 0 and frames.max() == 255)


def _is_still(frames: Array, contrast: float) -> bool:
    """Whether nothing changes, or only slightly and now and then, as a still picture does at key frames."""
    swing = cv2.blur(np.ptp(frames, axis=0), (2, 2)).max()
    if swing >= 2 + 0.08 * contrast:
        return False
    return bool(swing < 1.5 or np.median(np.abs(np.diff(frames, axis=0)).max(axis=(1, 2))) < 0.7)


def _inside_bars(samples: Array) -> tuple[slice, slice]:
    """The rows and columns between black bars."""
    mean = samples.mean(axis=0, dtype=np.float32)
    peak = samples.max(axis=0)
    rows = _between_bars(mean, peak)
    columns = _between_bars(mean[rows].T, peak[rows].T)
    return _between_bars(mean[:, columns], peak[:, columns]), columns


def _between_bars(mean: Array, peak: Array) -> slice:
    """Bars are black, flat, about equal on both sides and end at a straight edge. A dark scene is not."""
    everything = slice(0, len(mean))
    level = float(np.median(mean[[0, -1]]))
    flat = (np.abs(mean - level).mean(axis=1) < 1.5) & (peak.max(axis=1) < level + 24)
    if level > _BLACK + 16 or flat.all():
        return everything
    first, last = int(flat.argmin()), int(flat[::-1].argmin())
    if not min(first, last) or abs(first - last) > 2 + len(mean) // 20 or first + last > 0.8 * len(mean) - 4:
        return everything
    edges = mean[[first + 1, -last - 2]]  # one line further in, past the blurred border
    glow = np.abs(mean[[max(first - 2, 0), -max(last - 1, 1)]] - level).mean()  # a vignette darkens gradually
    if (np.abs(edges - level) > 2 + 5 * glow).mean() < 0.6:
        return everything
    return slice(first + 1, len(mean) - last - 1)
