"""Degraded copies of a labelled video set, saved as real H.264 files. Each clip is spoilt in its own way."""

import zlib
from functools import cache
from itertools import islice
from pathlib import Path

import av
import cv2
import numpy as np

from tests.support import footage

SPOILS = {
    "dark": {"gain": 0.15, "noise": 2},
    "noisy": {"noise": 20},
    "shifted": {"shift": 0.12},
    "rescaled": {"zoom": 1.35},
    "shaky": {"shake": 0.012},
    "letterboxed": {"bars": 0.2},
    "all at once": {"gain": 0.25, "noise": 4, "shift": 0.08, "zoom": 1.2, "shake": 0.008},
}
# Silhouettes hide what a background does, so these copies put each actor in front of another film frame.
STAGED = {"staged": {"noise": 3}, "staged, all at once": SPOILS["all at once"]}
RESAVED = {
    "re-encoded": (".avi", {"codec": "mpeg4"}),
    "at low quality": (".mkv", {"crf": "32"}),
    "stored rotated": (".mov", {"rotation": -90}),
    "at 15 a second": (".mp4", {"rate": 15}),
    "at 30 a second": (".mp4", {"rate": 30}),
    "at 60 a second": (".mp4", {"rate": 60}),
}


def resaved(data: Path, name: str, way: str, store: Path) -> Path:
    """The folder of every third clip of a set, saved another way. Rates change by repeating and dropping."""
    folder = store / f"{name} {way}"
    suffix, options = RESAVED[way]
    for file in sorted((data / name).glob("*/*.mp4"))[::3]:
        if not (target := folder / (file.stem + suffix)).exists():
            frames, rate = footage.read(file)
            step = float(rate / options.get("rate", rate))
            frames = frames[(np.arange(0, len(frames) - 0.5, step) + 0.499).astype(int)]
            if "rotation" in options:
                frames = np.rot90(frames, axes=(1, 2))
            footage.write(target, frames, **{"rate": rate, **options})
    return folder


def copies(data: Path, name: str, spoil: str, store: Path) -> Path:
    """The folder of copies of the set `name`, made unless `store` already holds them."""
    folder = store / f"{name} {spoil}"
    for file in sorted((data / name).glob("*/*.mp4")):
        target = folder / file.parent.name / file.name
        if target.exists():
            continue
        rng = np.random.default_rng(zlib.crc32(f"{spoil} {file.name}".encode()))
        frames, rate = footage.read(file)
        if frames.shape[2] > 200:
            frames = np.stack(
                [cv2.resize(image, (234, 192), interpolation=cv2.INTER_AREA) for image in frames]
            )
        if spoil in STAGED:
            frames = _stage(frames, _scenery(data), rng)
        settings = (SPOILS | STAGED)[spoil]
        if "bars" in settings:
            settings = {"bars": settings["bars"] * rng.integers(2)}
        footage.write(target, footage.spoil(frames, rng, **settings), rate, preset="superfast", crf="21")
    return folder


@cache
def _scenery(data: Path) -> list[np.ndarray]:
    with av.open(str(next((data / "films").glob("tears*")))) as film:
        return [frame.to_ndarray(format="rgb24") for frame in islice(film.decode(video=0), 0, None, 40)]


def _stage(masks: np.ndarray, scenery: list[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """Patterned figures, darker or lighter than the scene, in place of the white silhouettes."""
    height, width = masks.shape[1:3]
    still = scenery[rng.integers(len(scenery))]
    left = rng.integers(still.shape[1] - 415)
    ground = cv2.resize(still[:, left : left + 415], (width, height), interpolation=cv2.INTER_AREA)
    cloth = rng.choice([10, 150]) + 70 * footage.texture(rng.integers(2**31), (height, width), 2)
    frames = []
    for cover in masks / np.float32(255):
        column = cover[..., 0].sum(axis=0)
        centre = round(column @ np.arange(width) / max(column.sum(), 1))
        frames.append(ground * (1 - cover) + np.roll(cloth, centre, axis=1)[..., None] * cover)
    return np.stack(frames).astype(np.uint8)
