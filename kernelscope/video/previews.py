"""What a browser shows of a clip: H.264 video, which all of them play, and a JPEG of the first frame."""

import io
from collections.abc import Iterable

import av
import cv2
import numpy as np

from kernels.core.arrays import Array
from kernelscope.video.cutting import Piece
from kernelscope.video.frames import timing
from kernelscope.video.picture import RATE, Picture

_THUMBNAIL_SIDE = 128
_MOVIE_SIDE = 256  # roughly: cells are enlarged by a whole, even factor
_BLACK, _WHITE, _NO_COLOUR = 16, 235, 128  # Y, Y, and U or V, in video range


def thumbnail(piece: Piece) -> bytes:
    """The first frame, or the first that shows something if the piece fades in."""
    pictures = piece.pictures[:: max(1, len(piece.pictures) // 8)]
    contrasts = np.array([picture.luma[::4, ::4].std() for picture in pictures])
    first_visible = np.flatnonzero(contrasts >= contrasts.max() / 3)[0]
    image = cv2.cvtColor(_upright(pictures[first_visible]), cv2.COLOR_YUV2BGR_I420)
    scale = min(1, _THUMBNAIL_SIDE / max(image.shape))
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])
    return jpeg.tobytes()


def preview(piece: Piece) -> bytes:
    """The piece as an MP4 file."""
    before, progress = timing(piece)
    nearest = np.where(progress > 0.5, before + 1, before)
    return _encode(_upright(piece.pictures[index]) for index in nearest)


def grey_movie(frames: Array, shape: tuple[int, ...] | None = None) -> bytes:
    """Frames with values from 0 to 1 as an MP4 file: with square cells, or smoothly stretched to `shape`."""
    height, width = shape or frames.shape[1:]
    zoom = 2 * max(1, round(_MOVIE_SIDE / 2 / max(height, width)))
    method = cv2.INTER_CUBIC if shape else cv2.INTER_NEAREST
    lumas = (_BLACK + (_WHITE - _BLACK) * frames.clip(0, 1)).round().astype(np.uint8)
    large = (cv2.resize(luma, (zoom * width, zoom * height), interpolation=method) for luma in lumas)
    chroma = np.full((zoom * height // 2, zoom * width), _NO_COLOUR, np.uint8)
    return _encode(np.vstack([luma, chroma]) for luma in large)


def _upright(picture: Picture) -> Array:
    """The picture as one upright I420 array."""
    planes = picture.planes
    return np.concatenate([plane.ravel() for plane in planes]).reshape(-1, planes[0].shape[1])


def _encode(images: Iterable[Array]) -> bytes:
    """I420 images as H.264 in MP4."""
    file = io.BytesIO()
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("libx264", RATE, {"preset": "ultrafast", "crf": "27", "threads": "1"})
        for index, image in enumerate(images):
            frame = av.VideoFrame.from_ndarray(image, "yuv420p")
            if index == 0:
                stream.codec_context.width, stream.codec_context.height = frame.width, frame.height
            frame.pts = index
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))  # flush the encoder
    return file.getvalue()
