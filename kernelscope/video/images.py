"""Images as video, through imageio: animations, TIFF stacks, and numbered files of one frame each."""

import math
import re
import struct
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import IO, Any, NamedTuple, cast

import av
import cv2
import imageio.v3 as iio
import numpy as np
from PIL.Image import DecompressionBombError

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.readers.sources import Source
from kernelscope.video import limits, notes
from kernelscope.video.picture import NO_FRAME, RATE, DecodedFrame, Orientation, Picture, from_frames
from kernelscope.video.signatures import image_format

_LEVEL_SAMPLES = 16  # frames from which black and white are judged, if there are over 8 bits
_PAIRS = 5  # of neighbouring numbered images are compared; if under two are alike, they are no video
_ALIKE = 0.08  # the median change between neighbouring frames, at most, as a share of their contrast
_HEADER_LENGTH = 100_000  # characters of a TIFF's description in which its sizes are looked for
_NO_DELAY, _BROWSER_DELAY = 10, 100  # milliseconds: browsers play a delay of up to the first as the second
# What Pillow raises for a damaged file.
_DAMAGE = (OSError, EOFError, SyntaxError, ValueError, TypeError, LookupError, OverflowError, struct.error)
_EXIF_ORIENTATIONS = {
    2: Orientation(flip_horizontal=True),
    3: Orientation(flip_vertical=True, flip_horizontal=True),
    4: Orientation(flip_vertical=True),
    5: Orientation(transpose=True),
    6: Orientation(transpose=True, flip_horizontal=True),
    7: Orientation(transpose=True, flip_vertical=True, flip_horizontal=True),
    8: Orientation(transpose=True, flip_vertical=True),
}


class _Page(NamedTuple):
    pixels: Array  # upright: uint8 RGBA, or float32 grey if the file has over 8 bits
    seconds: float = 0.0  # in an animation


class Images:
    """Frames that can be read by their index. They come at `rate`, or without one, by their own timing."""

    def __init__(self, count: int, read: Callable[[int], _Page], said: set[str], rate: float | None) -> None:
        self._count, self._read, self._rate = count, read, rate
        self.notes = said
        self.declared_seconds = count / (rate or RATE)  # for an animation, only a guess
        limits.check_seconds(self.declared_seconds)

    def seconds(self) -> float:
        """The true length."""
        return self.declared_seconds if self._rate else deque(self.pictures(), 1)[0].until

    def pictures(self) -> Iterator[Picture]:
        """Every picture in order."""
        return from_frames(self._frames())

    def _frames(self) -> Iterator[DecodedFrame]:
        time, levels = 0.0, None
        for pixels, delay in map(self._read, range(self._count)):
            seconds = 1 / self._rate if self._rate else delay
            if pixels.ndim == 2:
                black, white = levels = levels or self._levels()
                grey = ((pixels.clip(black, white) - black) * (255 / (white - black or 1))).round()
                pixels = cv2.cvtColor(grey.astype(np.uint8), cv2.COLOR_GRAY2RGBA)
            image = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgba")
            yield DecodedFrame(time, time + seconds, image, Orientation())
            time += seconds

    def _levels(self) -> tuple[float, float]:
        """Black and white, the same for all frames. A median keeps hot pixels out of them."""
        indices = {round(index) for index in np.linspace(0, self._count - 1, _LEVEL_SAMPLES)}
        samples = (cv2.medianBlur(self._read(index).pixels, 3) for index in sorted(indices))
        ends = [float(end) for sample in samples for end in (sample.min(), sample.max())]
        return min(ends), max(ends)


@contextmanager
def open_stack(file: IO[bytes], rate: float) -> Iterator[Images]:
    """An animation, or a TIFF stack of `rate` pages a second."""
    with closing(_ImageFile(file)) as image:
        if len(image.pages) < 2:
            raise InputError(
                "It is a still image, not a video. If it is a frame, add all the frames, numbered."
            )
        said = set() if image.is_animation else {notes.at_rate(notes.PAGES, rate)}
        if image.has_other_planes:
            said.add(notes.FIRST_PLANE)
        yield Images(len(image.pages), image.read, said, None if image.is_animation else rate)


def numbered_images(files: Sequence[Source], rate: float, skip_photos: bool) -> Images:
    """Files of one frame each, in order. Cameras number their photos too, so the pictures are checked."""
    starts = np.linspace(0, len(files) - 2, _PAIRS).round().astype(int)
    alike = (start for start in starts if _are_alike(_still(files[start]), _still(files[start + 1])))
    if skip_photos and files[1:] and len(list(islice(alike, 2))) < 2:
        raise InputError(notes.PHOTOS)
    shapes = set()

    def read(index: int) -> _Page:
        pixels = _still(files[index])
        shapes.add(pixels.shape)
        if len(shapes) > 1:
            name = files[index].name
            raise InputError(f"Its frame {name} has another size or bit depth. Export all frames alike.")
        return _Page(pixels)

    return Images(len(files), read, {notes.at_rate(notes.NUMBERED, rate)}, rate)


def _still(source: Source) -> Array:
    try:
        with _opened(source) as image:
            if len(image.pages) > 1:
                raise InputError("It has frames of its own. Move it to another folder.")
            return image.read(0).pixels
    except InputError as problem:
        raise InputError(f"Its frame {source.name} cannot be used. {problem}") from None


def count_frames(source: Source) -> int | None:
    """None if it is no image that can be read."""
    try:
        with _opened(source) as image:
            return len(image.pages)
    except InputError:
        return None


class _ImageFile:
    def __init__(self, file: IO[bytes]) -> None:
        kind = image_format(file)  # Pillow knows many more formats, and would hand some to other programs
        if kind is None:
            raise InputError("It is not an image in a known format. Export it as PNG.")
        self.is_animation = kind in ("GIF", "PNG", "WebP")
        with _blaming_the_file():
            file.seek(0)
            self._image = cast(Any, iio.imopen(file, "r", plugin="pillow"))  # its annotations are too narrow
            self._check_size(0)
            count = 1 if kind == "JPEG" else self._image.properties(index=...).shape[0]  # not its previews
            tags = self._image.metadata(index=0) if count > 1 else {}
        has_poster = tags.get("default_image")  # as an animated PNG can
        self.pages = range(1, count) if has_poster else _moments(tags, count)
        self.has_other_planes = not has_poster and len(self.pages) < count

    def close(self) -> None:
        self._image.close()

    def read(self, index: int) -> _Page:
        page = self.pages[index]
        with _blaming_the_file():
            is_deep = self._check_size(page).itemsize > 1
            pixels = self._image.read(index=page, mode=None if is_deep else "RGBA")
            tags = self._image.metadata(index=page, exclude_applied=False)
        if is_deep:
            pixels = np.nan_to_num(pixels.astype(np.float32), posinf=0, neginf=0)
        upright = _EXIF_ORIENTATIONS.get(tags.get("Orientation", 1), Orientation()).apply(pixels)
        if not self.is_animation:
            return _Page(upright)
        delay = tags.get("duration", 0)
        return _Page(upright, (delay if delay > _NO_DELAY else _BROWSER_DELAY) / 1000)

    def _check_size(self, page: int) -> np.dtype:
        """Refuse a page that is too large, before it is decoded. Returns the type of its values."""
        properties = self._image.properties(index=page)
        limits.check_pixels(properties.shape[1], properties.shape[0])
        return properties.dtype


@contextmanager
def _opened(source: Source) -> Iterator[_ImageFile]:
    with _blaming_the_file(), source.open() as file, closing(_ImageFile(file)) as image:
        yield image


def _moments(tags: dict[str, Any], count: int) -> range:
    """The first page of each moment. Microscopes store channels and slices as pages too."""
    description = str(tags.get("ImageDescription"))
    found = re.findall(r'\b(\w+)="?(\d{1,9})\b', description[:_HEADER_LENGTH])
    sizes = defaultdict(lambda: 1, {name: max(1, int(size)) for name, size in reversed(found)})
    if description.startswith("ImageJ="):  # a plain stack calls its frames slices
        return range(0, count, sizes["channels"] * (sizes["slices"] if "frames" in sizes else 1))
    if (order := re.search(r'DimensionOrder="XY([CZ]*)T', description)) and sizes["SizeT"] > 1:  # OME
        sizes["SizeC"] = max(1, sizes["SizeC"] // sizes["SamplesPerPixel"])
        step = math.prod(sizes[f"Size{axis}"] for axis in order[1])
        return range(0, min(count, step * sizes["SizeT"]), step)
    return range(count)


def _are_alike(first: Array, second: Array) -> bool:
    """Whether much of one picture is found in the other, as in neighbouring frames."""
    if first.shape != second.shape:
        return False
    a, b = (
        cv2.resize(np.ascontiguousarray(each), (24, 18), interpolation=cv2.INTER_AREA)
        for each in (first, second)
    )
    contrast = float(np.ptp(np.stack([a, b]).astype(np.float32), axis=(1, 2)).max())
    change = np.atleast_3d(np.abs(a.astype(np.float32) - b)).max(axis=2)
    return bool(np.median(change) <= _ALIKE * contrast + 2)


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except DecompressionBombError:
        raise InputError(NO_FRAME) from None
    except _DAMAGE:
        raise InputError("It is truncated or damaged. Copy or export it again.") from None
