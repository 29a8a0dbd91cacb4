"""A small collection of each kind but clips, as the contents of its files by name."""

import io

import numpy as np

_RNG = np.random.default_rng(0)
_POINTS = _RNG.normal(size=(12, 3))
_GRAM = np.exp(-((_POINTS[:, None] - _POINTS) ** 2).sum(axis=2) / 4)
_WORDS = {"en": "the cat sat on a mat with this hat", "de": "die katze sitzt auf der matte mit einem hut"}


def _csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def _recording(n):
    rate = (0.3, 0.9)[n % 2]
    return [(t, *np.sin([rate * t + n, 2 * rate * t]) + _RNG.normal(0, 0.05, 2)) for t in range(40)]


def _edges(n):
    size = 5 + n // 2
    return [(f"v{i}", f"v{(i + 1) % size if n % 2 else size}") for i in range(size)]


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


_LONG = [(f"s{n}", ("slow", "fast")[n % 2], *row) for n in range(8) for row in _recording(n)]
_TEXTS = [(" ".join(_RNG.permutation(_WORDS[label].split())), label) for label in [*_WORDS] * 4]

COLLECTIONS = {
    "series": {"runs.csv": _csv([("series", "label", "time", "x", "y"), *_LONG])},
    "graphs": {
        f"set/{('ring', 'star')[n % 2 == 0]}/{n}.csv": _csv([("source", "target"), *_edges(n)])
        for n in range(8)
    },
    "texts": {"reviews.csv": _csv([("text", "label"), *_TEXTS])},
    "matrix": {"gram.csv": _csv(_GRAM)},
}
GRAM_NPY = npy(_GRAM)
RECORDINGS = {f"runs/{n}.csv": _csv([("time", "x", "y"), *_recording(n)]) for n in range(6)}


def save(folder, files):
    """Returns the path of the one file, or of the folder that holds them."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder / name.partition("/")[0]
