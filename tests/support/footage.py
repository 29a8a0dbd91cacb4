"""Make, spoil and save small videos, for tests and benchmarks."""

from fractions import Fraction

import av
import cv2
import numpy as np


def read(path):
    """The RGB frames of a file and its rate."""
    with av.open(str(path)) as container:
        frames = [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]
        return np.stack(frames), container.streams.video[0].average_rate


def write(
    path,
    frames,
    rate=25,
    codec="libx264",
    rotation=0,
    mirror=False,
    aspect=1,
    times=None,
    title="",
    **options,
):
    """Save grey, RGB or RGBA frames. `rotation` (anticlockwise), `mirror` and `aspect` are only declared."""
    path.parent.mkdir(parents=True, exist_ok=True)
    muxer = {"movflags": options.pop("movflags")} if "movflags" in options else {}
    if codec == "libx264":
        options = {"preset": "veryfast", "threads": "1", **options}
    with av.open(str(path), "w", options=muxer) as container:
        stream = container.add_stream(codec, Fraction(rate), options)
        if title:
            container.metadata["title"] = stream.metadata["title"] = title
        stream.codec_context.height, stream.codec_context.width = frames[0].shape[:2]
        given = {(): "gray", (3,): "rgb24", (4,): "rgba"}[frames[0].shape[2:]]
        formats = {"gif": "gray", "mjpeg": "yuvj420p", "qtrle": "argb", "png": "rgba"}
        stream.codec_context.pix_fmt = formats.get(codec, "yuva420p" if given == "rgba" else "yuv420p")
        stream.codec_context.sample_aspect_ratio = Fraction(aspect)
        if rotation or mirror:
            stream.set_display_rotation(rotation, hflip=mirror)
        if times is not None:
            stream.codec_context.time_base = Fraction(1, 1000)
        for index, image in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(image), given)
            frame.pts = index if times is None else round(1000 * times[index])
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def texture(seed, shape, grain=3):
    """Smooth random grey values from 0 to 1."""
    values = cv2.GaussianBlur(np.random.default_rng(seed).random(shape, dtype=np.float32), (0, 0), grain)
    return (values - values.min()) / np.ptp(values)


MOTIONS = {
    "bounce": lambda t: (0, 18 * np.sin(2 * np.pi * 1.5 * t)),
    "sway": lambda t: (22 * np.sin(2 * np.pi * t), 0),
    "cross": lambda t: (40 * t - 40, 0),
    "still": lambda t: (0, 0),
}


def scene(motion, look=0, seconds=1.6, rate=25, times=None):
    """A patterned disc that moves over a patterned ground; `look` picks the patterns. Grey, 128×96."""
    ground = 40 + 120 * texture(look, (96, 128))
    pattern = 130 + 125 * texture(look + 1000, (96, 128), grain=2)
    y, x = np.mgrid[-48:48, -64:64]
    disc = (14 - np.hypot(x, y)).clip(0, 1).astype(np.float32)
    frames = []
    for time in np.arange(round(seconds * rate)) / rate if times is None else times:
        dx, dy = MOTIONS[motion](time + 0.07 * (look % 5))
        shift = np.array([[1, 0, dx], [0, 1, dy]], float)
        mask = cv2.warpAffine(disc, shift, (128, 96))
        foreground = cv2.warpAffine(disc * pattern, shift, (128, 96))
        frames.append(ground * (1 - mask) + foreground)
    return np.stack(frames).round().astype(np.uint8)


def spoil(frames, rng, gain=1.0, noise=0.0, shift=0.0, zoom=1.0, shake=0.0, bars=0.0):
    """A worse copy. `shift`, `shake` and `bars` are shares of the frame; `zoom` is the largest factor."""
    height, width = frames.shape[1:3]
    scale, offset = zoom ** rng.uniform(-1, 1), rng.uniform(-shift, shift, 2) * (width, height)
    tremor = np.zeros(3)
    pad = 2 * round(bars * height / 2)
    spoilt = []
    for image in frames:
        tremor = 0.8 * tremor + 0.6 * shake * rng.standard_normal(3)
        move = cv2.getRotationMatrix2D((width / 2, height / 2), np.degrees(tremor[2]) / 2, scale)
        move[:, 2] += offset + tremor[:2] * width
        moved = gain * cv2.warpAffine(image, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
        if noise:  # the same in each colour, or most of it would average away in grey
            grain = noise * rng.standard_normal((height, width), dtype=np.float32)
            moved += grain if image.ndim == 2 else grain[..., None]
        moved = moved.round().clip(0, 255).astype(np.uint8)
        spoilt.append(cv2.copyMakeBorder(moved, pad, pad, 0, 0, cv2.BORDER_CONSTANT))
    return np.stack(spoilt)
