"""Clips from what a caller holds: arrays of frames, or the paths of videos."""

import os
from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.progress import quietly
from kernelscope.readers.options import sources_at
from kernelscope.video import limits
from kernelscope.video.clip import Clip
from kernelscope.video.cutting import Cutting, whole
from kernelscope.video.frames import are_working_frames
from kernelscope.video.loading import LoadedFile, Loader, Quota, make_clip
from kernelscope.video.numbered import videos_among
from kernelscope.video.picture import RATE, from_arrays

_LEAST_CONTRAST = 32  # levels of 255; numbers that would span fewer are stretched before they are rounded


def as_clips(X: Any, name: str = "X") -> list[Clip]:
    """One clip for each item. A clip keeps what has been observed in it."""
    if isinstance(X, str) or not np.iterable(X):
        raise InputError(f"{name} must be a list of clips or of the paths of videos, got {brief(X)}.")
    items = list(X)
    files = {item: _file(item) for item in items if isinstance(item, str | os.PathLike)}
    for file in Loader(Cutting(), Quota(0, 0)).read(list(files.values()), quietly):
        if file.skipped:
            raise InputError(f"{file.name} cannot be used. {file.skipped[0].reason}")

    def clip(item: Any, place: str) -> Clip:
        if isinstance(item, str | os.PathLike):
            return files[item].clips[0]
        try:
            return item if isinstance(item, Clip) else _of_frames(np.asarray(item), place)
        except ValueError as problem:
            raise InputError(f"{place} cannot be used as a clip. {problem}") from None

    return [clip(item, f"{name}[{i}]") for i, item in enumerate(items)]


def _file(path: str | os.PathLike[str]) -> LoadedFile:
    videos = videos_among(sources_at([path]))
    if len(videos) != 1:
        raise InputError(f"{path} must be one video, but holds {len(videos)} files. Use read_clips on it.")
    return LoadedFile(videos[0], os.fspath(path))


def _of_frames(frames: Array, name: str) -> Clip:
    """Frames that `read_clips` gave stay as they are. Any others are prepared as a file's would be."""
    is_shaped = frames.ndim == 3 or (frames.ndim == 4 and frames.shape[3] in (1, 3))
    if not is_shaped or frames.dtype.kind not in "biuf" or not frames.size:
        raise InputError(
            "It must be numbers of shape (frames, height, width) or (frames, height, width, 3), "
            f"got {frames.dtype} of shape {frames.shape}."
        )
    if are_working_frames(frames):
        return Clip(name, name, "", name, 0, len(frames) / RATE, b"", frames)
    limits.check_pixels(frames.shape[2], frames.shape[1])
    frames = frames[..., 0] if frames.shape[3:] == (1,) else frames
    return make_clip(whole(from_arrays(_as_bytes(frames), RATE)), name, name, "", name)


def _as_bytes(frames: Array) -> Array:
    """White is 1 or 255, if the numbers look so; or else the largest of them."""
    if frames.dtype == np.uint8:
        return frames
    low, high = float(frames.min()), float(frames.max())
    if not np.isfinite(high - low):
        raise InputError("It holds NaN or infinity. Fill those pixels.")
    black, white = 0.0, 1.0 if high <= 1 else 255.0
    if low < 0 or high > white or 255 * (high - low) < _LEAST_CONTRAST * white:
        black, white = low, high
    scale = 255 / (white - black or 1)
    return np.array([((frame.astype(float) - black) * scale).round().astype(np.uint8) for frame in frames])
