"""Decode a video file through PyAV."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any, cast

import av
import numpy as np
from av.container import InputContainer

from kernelscope.errors import InputError
from kernelscope.video import limits
from kernelscope.video.notes import DAMAGED
from kernelscope.video.picture import NO_FRAME, RATE, DecodedFrame, Orientation, Picture, from_frames
from kernelscope.video.signatures import why_unreadable

_MAX_INTERVAL = 0.2  # the most seconds that a frame without a following timestamp is taken to last
_RESTART = 0.5  # a timestamp that goes back by more seconds than this starts another recording
_LEAP = 2.0  # so does one that goes forward by more, in a format whose clock may leap
_LEAPING = ("mpegts", "mpeg")
_DECODING_TIMES_ONLY = ("avi", "asf")  # their presentation times are invented, and can be out of order
_ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}  # FFmpeg's own drop the transparency

# Only demuxers that hold their own data, and no protocol: a playlist cannot name another file or a URL.
_WHITELISTS = {
    "format_whitelist": "mov,matroska,avi,mpegts,ogg,mpeg,asf,flv",
    "protocol_whitelist": "none",
}
_PIXEL_LIMIT = {"max_pixels": str(limits.PIXELS)}  # holds even when frames outgrow the size in the header
# Tags need not be UTF-8. PyAV 19 accepts any, and dropped this argument; Python 3.11 has only PyAV 18.
_TAG_OPTIONS: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}


class Video:
    """An open video file. Its rate and length come from timestamps, as headers can be wrong."""

    def __init__(self, file: IO[bytes], threads: int) -> None:
        self._file, self._threads = file, threads
        self.notes: set[str] = set()
        with self._open() as (container, stream):
            self.declared_seconds = (container.duration or 0) / av.time_base
            limits.check_pixels(stream.codec_context.width, stream.codec_context.height)
        if self.declared_seconds > limits.FILE_SECONDS:
            limits.check_seconds(self.seconds())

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
        with read_errors(), container:
            cover = av.stream.Disposition.attached_pic
            streams = [stream for stream in container.streams.video if not stream.disposition & cover]
            if not streams:
                raise InputError("It holds sound only, no video." if container.streams.audio else NO_FRAME)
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
            self.notes.add(DAMAGED)

    def seconds(self) -> float:
        """The true length, from the timestamps of all packets and without decoding."""
        with self._open() as (container, stream):
            clock = _Clock(container, stream)
            for packet in self._packets(container, stream):
                if not packet.is_discard:
                    clock.advance(packet.pts if packet.dts is None else packet.dts)
        return clock.end

    def pictures(self) -> Iterator[Picture]:
        """Every picture in order."""
        return from_frames(self._frames())

    def _frames(self) -> Iterator[DecodedFrame]:
        with self._open() as (container, stream):
            clock, decoder = _Clock(container, stream), self._decoder(stream)
            by_dts = container.format.name in _DECODING_TIMES_ONLY
            # The container's pixel aspect overrides the codec's, until a new recording changes that.
            declared, coded = stream.sample_aspect_ratio, stream.codec_context.sample_aspect_ratio
            orientation = None
            for image in self._decoded(container, stream, decoder):
                time = clock.advance(image.dts if by_dts else image.pts)
                orientation = orientation or _orientation(image)
                aspect = decoder.sample_aspect_ratio
                if not coded or aspect == coded:
                    aspect = declared
                yield DecodedFrame(time, clock.end, image, orientation, float(aspect or 1))

    def _decoder(self, stream: av.VideoStream) -> av.VideoCodecContext:
        decoder = stream.codec_context
        tags = {name.lower(): value for name, value in stream.metadata.items()}
        if tags.get("alpha_mode") == "1" and decoder.name in _ALPHA_DECODERS:
            decoder = cast(av.VideoCodecContext, av.CodecContext.create(_ALPHA_DECODERS[decoder.name], "r"))
        decoder.options = dict(_PIXEL_LIMIT)
        decoder.thread_type = "AUTO"
        decoder.thread_count = self._threads
        return decoder

    def _decoded(
        self, container: InputContainer, stream: av.VideoStream, decoder: av.VideoCodecContext
    ) -> Iterator[av.VideoFrame]:
        for packet in chain(self._packets(container, stream), [None]):  # None flushes the decoder
            try:
                yield from decoder.decode(packet)
            except av.FFmpegError:
                self.notes.add(DAMAGED)


@contextmanager
def read_errors() -> Iterator[None]:
    """Blame the file for a failure to read it. Only reading belongs inside, never the caller's own work."""
    try:
        yield
    except (OSError, av.FFmpegError) as error:
        raise InputError(f"It cannot be read: {error.strerror or error}.") from None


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

    def __init__(self, container: InputContainer, stream: av.VideoStream) -> None:
        self._unit = float(stream.time_base or 0)
        self._longest_gap = _LEAP if container.format.name in _LEAPING else math.inf
        self._now = 0.0
        self._interval = 1 / RATE  # between the last two frames
        self._origin: float | None = None

    @property
    def end(self) -> float:
        """When the latest frame ends, if it lasts as long as the one before."""
        return self._now + self._interval

    def advance(self, ticks: int | None) -> float:
        """The time of the next frame, given its timestamp. Time never runs backwards."""
        stamp = None if ticks is None else ticks * self._unit
        if self._origin is None:
            self._origin = stamp or 0.0
            return 0.0
        if stamp is not None and not -_RESTART <= stamp - self._origin - self._now <= self._longest_gap:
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
