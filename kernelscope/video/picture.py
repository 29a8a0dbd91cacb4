"""Small timed pictures: what every kind of video is read into."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import ColorRange, VideoReformatter

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.video import limits

RATE = 25  # frames a second of every clip
NO_FRAME = "No frame of it can be decoded: it is damaged, or over 8K. Export it again."
_MAX_SIDE = 320  # pixels along the longer side of a picture
_MIN_INTERVAL = 1 / 33  # seconds between pictures: rates of 50, 60 and 240 lose frames, 30 keeps all
_BACKDROP = 112  # behind transparency: white and black both show against it, and so does the usual grey, 128
_SAME_SHAPE = 0.03  # aspect ratios this close are equal, as for 1080 and 1088 rows


class Orientation(NamedTuple):
    """The steps that put a stored picture upright. Together they give every quarter turn and mirror image."""

    transpose: bool = False
    flip_vertical: bool = False
    flip_horizontal: bool = False

    def apply(self, image: Array) -> Array:
        """An upright view of the image."""
        if self.transpose:
            image = image.swapaxes(0, 1)
        if self.flip_vertical:
            image = image[::-1]
        if self.flip_horizontal:
            image = image[:, ::-1]
        return image


@dataclass(frozen=True)
class Picture:
    """One frame with square pixels, shown from `time` until `until` (seconds from the first frame)."""

    time: float
    until: float
    stored: Array  # I420: the rows of Y, then those of U and V, in video range
    orientation: Orientation

    @property
    def _luma_rows(self) -> int:
        return len(self.stored) * 2 // 3  # U and V each have a quarter of Y's pixels

    @property
    def luma(self) -> Array:
        """Y, upright."""
        return self.orientation.apply(self.stored[: self._luma_rows])

    @property
    def planes(self) -> list[Array]:
        """Y, U and V, upright."""
        u, v = self.stored[self._luma_rows :].reshape(2, self._luma_rows // 2, -1)
        return [self.luma, self.orientation.apply(u), self.orientation.apply(v)]


class DecodedFrame(NamedTuple):
    """A frame as it was decoded. It lasts `until` then if no other follows."""

    time: float
    until: float
    image: av.VideoFrame
    orientation: Orientation
    pixel_aspect: float = 1.0


def from_frames(frames: Iterable[DecodedFrame]) -> Iterator[Picture]:
    """Pictures that all have the size and orientation of the first."""
    canvas, orientation = _Canvas(), Orientation()
    previous, previous_time, end = None, -math.inf, 0.0
    for frame in frames:
        end = frame.until
        if frame.time - previous_time < _MIN_INTERVAL:
            continue
        limits.check_seconds(frame.time)
        if previous is None:
            orientation = frame.orientation
        else:
            yield Picture(previous_time, frame.time, previous, orientation)
        previous, previous_time = canvas.draw(frame.image, frame.pixel_aspect), frame.time
    if previous is None:
        raise InputError(NO_FRAME)
    yield Picture(previous_time, end, previous, orientation)


def from_arrays(frames: Array, rate: float) -> list[Picture]:
    """Pictures from uint8 frames in memory, grey (T, H, W) or RGB (T, H, W, 3)."""
    is_grey = frames.ndim == 3
    is_rgb = frames.ndim == 4 and frames.shape[3] == 3
    if frames.dtype != np.uint8 or not (is_grey or is_rgb) or not frames.size:
        raise InputError(
            f"Frames must be uint8, (T, H, W) or (T, H, W, 3), got {frames.dtype} {frames.shape}."
        )
    if not 0 < rate < math.inf:
        raise InputError(f"The frame rate must be above 0, got {rate}.")
    canvas = _Canvas()
    colour = frames if is_rgb else np.repeat(frames[..., None], 3, axis=3)
    wrapped = (av.VideoFrame.from_ndarray(np.ascontiguousarray(image), "rgb24") for image in colour)
    return [
        Picture(index / rate, (index + 1) / rate, canvas.draw(frame), Orientation())
        for index, frame in enumerate(wrapped)
    ]


def _picture_size(width: float, height: float) -> tuple[int, int]:
    """The width and height to store a frame at: scaled down to fit, and even numbers, as I420 needs."""
    scale = min(1, _MAX_SIDE / max(width, height))
    return max(8, 2 * round(width * scale / 2)), max(8, 2 * round(height * scale / 2))


class _Canvas:
    """Takes its size from the first frame. A frame of another shape is set between black bars."""

    def __init__(self) -> None:
        self._size: tuple[int, int] | None = None
        self._aspect = 1.0
        self._to_i420, self._to_rgba = VideoReformatter(), VideoReformatter()

    def draw(self, frame: av.VideoFrame, pixel_aspect: float = 1.0) -> Array:
        """The frame as a small I420 array."""
        aspect = frame.width * pixel_aspect / frame.height
        if self._size is None:
            self._size, self._aspect = _picture_size(frame.width * pixel_aspect, frame.height), aspect
        wider = 1.0 if math.isclose(aspect, self._aspect, rel_tol=_SAME_SHAPE) else aspect / self._aspect
        if wider != 1 or _has_alpha(frame.format.name):
            frame = self._composed(frame, *self._size, wider)
        small = self._to_i420.reformat(
            frame, *self._size, "yuv420p", interpolation="AREA", dst_color_range=ColorRange.MPEG, threads=1
        )
        return small.to_ndarray()

    def _composed(self, frame: av.VideoFrame, width: int, height: int, wider: float) -> av.VideoFrame:
        columns, rows = math.ceil(width * min(1, wider)), math.ceil(height / max(1, wider))
        rgba = self._to_rgba.reformat(frame, columns, rows, "rgba", interpolation="AREA", threads=1)
        top, left = (height - rows) // 2, (width - columns) // 2
        image = np.zeros((height, width, 3), np.uint8)
        image[top : top + rows, left : left + columns] = _opaque(rgba.to_ndarray())
        return av.VideoFrame.from_ndarray(image, "rgb24")


@cache
def _has_alpha(format_name: str) -> bool:
    pixel_format = av.VideoFormat(format_name)
    return pixel_format.has_palette or any(component.is_alpha for component in pixel_format.components)


def _opaque(rgba: Array) -> Array:
    colour, alpha = rgba[..., :3], rgba[..., 3:]
    is_padding = not alpha.any() and (colour != colour[0, 0]).any()  # 32-bit RGB leaves its fourth byte at 0
    if is_padding or alpha.min() == 255:
        return colour
    return (_BACKDROP + 0.5 + (colour - np.float32(_BACKDROP)) * alpha / 255).astype(np.uint8)
