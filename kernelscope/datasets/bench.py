"""The bench's examples, all synthetic: points in the plane, and one set of each other kind."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernelscope.datasets.graphs.sets import collection
from kernelscope.datasets.series import demo_recordings
from kernelscope.datasets.tables import EXAMPLES as TABLES
from kernelscope.errors import InputError
from kernelscope.models.bench.pool import Pool
from kernelscope.progress import Progress
from kernelscope.readers.texts import Texts

PLANES = {
    "moons": "Moons",
    "rings": "Rings",
    "xor": "XOR",
    "spirals": "Three spirals",
    "drawn": "Draw your own",
}
OTHERS = {
    "loaves": "A table: heights of loaves",
    "series": "Series: four kinds of motion",
    "graphs": "Graphs: three random models",
    "texts": "Texts: DNA with a motif",
    "clips": "Clips: six motions",
}
CLASSES = ("A", "B", "C", "D")
FIRST_DRAWING = "-1.2_0.9_0~-0.7_1.2_0~-1.1_0.1_0~0.1_0.7_0~1.1_-0.8_1~0.5_-1.1_1~1.2_0.2_1~-0.2_-0.6_1"
MOST_DRAWN, REACH = 300, 2.0


def _circle(angles: Array, radii: Array | float) -> Array:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


# From each point's class and its place along the shape, from 0 to 1.
_SHAPES: dict[str, Callable[[Array, Array], Array]] = {
    "moons": lambda code, t: (_circle(np.pi * t, 1) - [0.5, 0.25]) * (1 - 2 * code[:, None]),
    "rings": lambda code, t: _circle(2 * np.pi * t, 0.55 + 0.8 * code),
    "xor": lambda code, t: _circle(
        np.pi * (0.25 + code / 2 + (t > 0.5) + 0.3 * (2 * t % 1 - 0.5)), 0.6 + t * 97 % 1
    ),
    "spirals": lambda code, t: _circle(2 * np.pi * (0.8 * t + code / 3), 0.3 + 1.5 * t),
}


@lru_cache(maxsize=32)
def plane(name: str, count: int, noise: float) -> Pool:
    rng = np.random.default_rng(0)
    codes, noise = (np.arange(count) % 3, noise / 2) if name == "spirals" else (np.arange(count) % 2, noise)
    return _points(_SHAPES[name](codes, rng.random(count)) + noise * rng.standard_normal((count, 2)), codes)


def read_drawing(text: str) -> list[tuple[float, float, int]]:
    """`1.5_2_0~0_1_1` is a point of class A at (1.5, 2), and one of B at (0, 1)."""
    try:
        points = [
            (float(x), float(y), int(code))
            for x, y, code in (each.split("_") for each in text.split("~") if each)
        ]
        if len(points) > MOST_DRAWN or not all(
            abs(x) + abs(y) < 1e6 and 0 <= code < len(CLASSES) for x, y, code in points
        ):
            raise ValueError
    except ValueError:
        raise InputError("The list of points is damaged. Copy the whole link again.") from None
    return points


def write_drawing(points: list[tuple[float, float, int]]) -> str:
    return "~".join(f"{x:.3g}_{y:.3g}_{code}" for x, y, code in points)


def drawn(points: list[tuple[float, float, int]]) -> Pool:
    rows = np.reshape(points, (-1, 3))
    return _points(rows[:, :2], rows[:, 2].astype(int))


def other(name: str, progress: Progress) -> Pool:
    if name == "clips":
        from kernelscope.datasets.video.demo import demo_clips

        demo_clips(progress)
    return _other(name)


@cache
def _other(name: str) -> Pool:
    if name == "loaves":
        data = TABLES[name].load()
        columns = {scale.name: scale.decode(x) for scale, x in zip(data.inputs, data.X.T, strict=True)}
        return Pool.of_table(pd.DataFrame(columns | {data.target: data.y}))
    if name == "clips":
        from kernelscope.datasets.video.demo import demo_clips

        return Pool.of(name, demo_clips())
    if name == "graphs":
        return Pool.of(name, collection("models"))
    return Pool.of(name, demo_recordings() if name == "series" else _motifs())


def _points(points: Array, codes: Array) -> Pool:
    return Pool.of_table(
        pd.DataFrame(
            {"x₁": points[:, 0].round(4), "x₂": points[:, 1].round(4), "class": np.take(CLASSES, codes)}
        ),
        by_hand=True,
    )


def _motifs() -> Texts:
    """Random bases, of which two sequences in three hide a motif, so only long runs tell them apart."""
    rng, motifs = (
        np.random.default_rng(0),
        {"TATA box": "TATAAAAGGC", "CAAT box": "GGCCAATCTA", "neither": ""},
    )
    labels, texts = [*motifs] * 30, []
    for label in labels:
        bases, start = "".join(rng.choice(list("ACGT"), 60)), rng.integers(50)
        texts.append(bases[:start] + motifs[label] + bases[start + len(motifs[label]) :])
    return Texts([f"sequence {i}" for i in range(1, len(labels) + 1)], labels, texts)
