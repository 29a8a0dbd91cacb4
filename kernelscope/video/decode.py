"""Decode a file as a stream of small timed pictures."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any, NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import ColorRange, VideoReformatter

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.formatting import byte_size
from kernelscope.readers.sources import Source
from kernelscope.video import limits
from kernelscope.video.signatures import is_truncated, why_unreadable

RATE = 25  # frames a second of every clip
_MAX_SIDE = 320  # pixels along the longer side of a picture
_MIN_INTERVAL = 1 / 33  # seconds between pictures: rates of 50, 60 and 240 lose frames, 30 keeps all
_MAX_INTERVAL = 0.2  # the most seconds that a frame without a following timestamp is taken to last
_RESTART = 0.5  # a timestamp that goes back by more seconds than this starts another recording

# Only demuxers that hold their own data, and no protocol: a playlist cannot name another file or a URL.
_WHITELISTS = {
    "format_whitelist": "mov,matroska,avi,mpegts,ogg,gif,mpeg,asf,flv",
    "protocol_whitelist": "none",
}
_PIXEL_LIMIT = {"max_pixels": str(limits.PIXELS)}  # holds even when frames outgrow the size in the header
# Tags need not be UTF-8. PyAV 19 accepts any, and dropped this argument; Python 3.11 has only PyAV 18.
_TAG_OPTIONS: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
_NO_FRAME = "No frame of it can be decoded: it is damaged, or over 8K. Export it again."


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


class Video:
    """An open video file. Its rate and length come from timestamps, as headers can be wrong."""

    def __init__(self, file: IO[bytes], threads: int) -> None:
        self._file, self._threads = file, threads
        self.damaged = False  # whether some frames could not be decoded
        with self._open() as (container, stream):
            self.declared_seconds = (container.duration or 0) / av.time_base
            _check_pixels(stream.codec_context.width, stream.codec_context.height)
        if self.declared_seconds > limits.FILE_SECONDS:
            _check_seconds(self.seconds())

    @contextmanager
    def _open(self) -> Iterator[tuple[InputContainer, av.VideoStream]]:
        self._file.seek(0)
        try:
            container = av.open(
                _Nameless(self._file),
                "r",
                options=_PIXEL_LIMIT,
                container_options=_WHITELISTS,
                **_TAG_OPTIONS,
            )
        except (av.FFmpegError, OSError):
            raise InputError(why_unreadable(self._file)) from None
        with _read_errors(), container:
            cover = av.stream.Disposition.attached_pic
            streams = [stream for stream in container.streams.video if not stream.disposition & cover]
            if not streams:
                raise InputError("It holds sound only, no video." if container.streams.audio else _NO_FRAME)
            best = container.streams.best("video")
            stream = next((stream for stream in streams if stream is best), streams[0])
            if stream.codec_context is None:
                raise InputError("Its video codec is not known. Export it as H.264 in MP4.")
            yield container, stream

    def _packets(self, container: InputContainer, stream: av.VideoStream) -> Iterator[av.Packet]:
        try:
            # An empty packet means "repeat the frame" in Theora, but would tell the decoder to finish.
            yield from (packet for packet in container.demux(stream) if packet.size)
        except (av.FFmpegError, IndexError):
            self.damaged = True

    def seconds(self) -> float:
        """The true length, from the timestamps of all packets and without decoding."""
        clock = _Clock()
        with self._open() as (container, stream):
            unit = float(stream.time_base or 0)
            for packet in self._packets(container, stream):
                stamp = packet.pts if packet.dts is None else packet.dts
                if not packet.is_discard:
                    clock.advance(None if stamp is None else stamp * unit)
        return clock.end

    def _frames(self, container: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
        stream.codec_context.options = dict(_PIXEL_LIMIT)
        stream.codec_context.thread_type = "AUTO"
        stream.codec_context.thread_count = self._threads
        for packet in chain(self._packets(container, stream), [None]):  # None flushes the decoder
            try:
                yield from stream.decode(packet)
            except av.FFmpegError:
                self.damaged = True

    def pictures(self) -> Iterator[Picture]:
        """Every picture in order. Each is yielded once the next frame tells when it ends."""
        clock, scaler = _Clock(), VideoReformatter()
        previous, previous_time = None, -math.inf
        orientation, size = Orientation(), (0, 0)  # both are set by the first frame
        with self._open() as (container, stream):
            unit = float(stream.time_base or 0)
            for frame in self._frames(container, stream):
                time = clock.advance(None if frame.pts is None else frame.pts * unit)
                if time - previous_time < _MIN_INTERVAL:
                    continue
                _check_seconds(time)
                if previous is None:
                    aspect = float(stream.sample_aspect_ratio or 1)
                    orientation = _orientation(frame)
                    size = picture_size(frame.width * aspect, frame.height)
                else:
                    yield Picture(previous_time, time, previous, orientation)
                previous, previous_time = _shrink(scaler, frame, *size), time
        if previous is None:
            raise InputError(_NO_FRAME)
        yield Picture(previous_time, clock.end, previous, orientation)


@contextmanager
def open_video(source: Source, threads: int = 1) -> Iterator[Video]:
    """The source as a video, or an `InputError` that says why it cannot be read."""
    with _read_errors():
        file = source.open()
    with file:
        if not source.size:
            raise InputError("The file is empty. Copy or export it again.")
        if source.size > limits.FILE_BYTES:
            sizes = f"{byte_size(source.size)}; the limit is {byte_size(limits.FILE_BYTES)}"
            raise InputError(f"It has {sizes}. Shorten or compress it.")
        with _read_errors():
            if is_truncated(file, source.size):
                raise InputError("It is truncated: the file ends early. Copy or export it again.")
            video = Video(file, threads)
        yield video


@contextmanager
def _read_errors() -> Iterator[None]:
    """Blame the file for a failure to read it. Only reading belongs inside, never the caller's own work."""
    try:
        yield
    except (OSError, av.FFmpegError) as error:
        raise InputError(f"It cannot be read: {error.strerror or error}.") from None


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
    scaler, size = VideoReformatter(), picture_size(frames.shape[2], frames.shape[1])
    colour = frames if is_rgb else np.repeat(frames[..., None], 3, axis=3)
    wrapped = (av.VideoFrame.from_ndarray(np.ascontiguousarray(image), "rgb24") for image in colour)
    return [
        Picture(index / rate, (index + 1) / rate, _shrink(scaler, frame, *size), Orientation())
        for index, frame in enumerate(wrapped)
    ]


def picture_size(width: float, height: float) -> tuple[int, int]:
    """The width and height to store a frame at: scaled down to fit, and even numbers, as I420 needs."""
    scale = min(1, _MAX_SIDE / max(width, height))
    return max(8, 2 * round(width * scale / 2)), max(8, 2 * round(height * scale / 2))


def _shrink(scaler: VideoReformatter, frame: av.VideoFrame, width: int, height: int) -> Array:
    small = scaler.reformat(
        frame, width, height, "yuv420p", interpolation="AREA", dst_color_range=ColorRange.MPEG, threads=1
    )
    return small.to_ndarray()


def _orientation(frame: av.VideoFrame) -> Orientation:
    """Read the display matrix. PyAV's `rotation` would not do: an angle cannot describe a mirror image."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return Orientation()
    # The stored point (x, y) is shown at (a x + c y, b x + d y).
    (a, b), (c, d) = np.frombuffer(bytes(matrix), np.int32).reshape(3, 3)[:2, :2].tolist()
    if abs(b) > abs(a):
        return Orientation(transpose=True, flip_vertical=b < 0, flip_horizontal=c < 0)
    return Orientation(flip_vertical=d < 0, flip_horizontal=a < 0)


class _Clock:
    """Seconds since the first timestamp, carried across missing stamps and joined recordings."""

    def __init__(self) -> None:
        self._now = 0.0
        self._interval = 1 / RATE  # between the last two frames
        self._origin: float | None = None

    @property
    def end(self) -> float:
        """When the latest frame ends, if it lasts as long as the one before."""
        return self._now + self._interval

    def advance(self, stamp: float | None) -> float:
        """The time of the next frame, given its timestamp in seconds. Time never runs backwards."""
        if self._origin is None:
            self._origin = stamp or 0.0
            return 0.0
        if stamp is not None and stamp - self._origin < self._now - _RESTART:
            self._origin = stamp - self._now - self._interval
        time = self.end if stamp is None else stamp - self._origin
        if time > self._now:
            self._interval = min(time - self._now, _MAX_INTERVAL)
            self._now = time
        return self._now


class _Nameless:
    """A file without its name, so that the format is told from the content alone."""

    def __init__(self, file: IO[bytes]) -> None:
        self.read, self.tell, self._file = file.read, file.tell, file

    def seek(self, offset: int, whence: int = 0) -> int:
        try:
            return self._file.seek(offset, whence)
        except (OSError, ValueError):  # a damaged index points anywhere
            return -1


def _check_pixels(width: int, height: int) -> None:
    if width * height > limits.PIXELS:
        raise InputError(f"Its frames are {width}×{height}; the limit is 8K. Export it smaller.")


def _check_seconds(seconds: float) -> None:
    if seconds > limits.FILE_SECONDS:
        raise InputError(f"It lasts over {limits.FILE_SECONDS // 3600} hours, which is the limit. Split it.")
