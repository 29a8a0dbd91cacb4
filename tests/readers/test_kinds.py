"""Which kind of data some files are taken for."""

import numpy as np
import pytest

from kernelscope.readers.kinds import kind_of
from kernelscope.readers.sources import from_paths, from_uploads
from tests.support.browser import ROOT
from tests.support.kinds import GRAM_NPY

BY_PREFIX = {"graph": "graphs", "series": "series", "strings": "texts", "table": "table"}
# On its own, each of these is as good a file of the other kind.
EITHER = {
    "graph-pair-nodes.csv": "texts",
    "series-one-column-a-series.csv": "table",
    "series-one-recording.csv": "table",
    "table-no-numbers.csv": "texts",
}
RING = np.roll(np.eye(500, dtype=int), 1, axis=0)
POINTS = np.random.default_rng(0).normal(size=(200, 3))
REVIEW = "The kettle number {} boils fast, and I would buy it again for my own mother"


def lines(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def test_each_sample_is_taken_for_the_kind_in_its_name():
    found, expected = {}, {}
    for path in (ROOT / "tests/readers/inputs").iterdir():
        if kind := BY_PREFIX.get(path.stem.partition("-")[0]):
            found[path.name], expected[path.name] = kind_of(from_paths([path])), EITHER.get(path.name, kind)
    assert len(found) > 70 and found == expected


CASES = {
    "words": ({"a.txt": "oak\nelm\nash"}, "texts"),
    "verse": ({"a.txt": "Tyger Tyger burning bright\nIn the forests of the night"}, "texts"),
    "a phrase in each file": ({f"{n}.txt": "no full stop here" for n in range(4)}, "texts"),
    "reviews among numbers": (
        {
            "a.csv": lines(
                [("id", "votes", "stars", "text")]
                + [(n, 9, n % 5, f'"{REVIEW.format(n)}"') for n in range(9)]
            )
        },
        "texts",
    ),
    "a long record of months": (
        {"a.txt": lines([(y, m, y + m / 12, 300 + m) for y in range(1990, 2020) for m in range(1, 13)], " ")},
        "table",
    ),
    "a large adjacency matrix": ({"a.csv": lines(RING + RING.T)}, "graphs"),
    "a large Gram matrix": ({"a.csv": lines(POINTS @ POINTS.T)}, "matrix"),
    "two arrays": ({"gram.npy": GRAM_NPY, "labels.npy": GRAM_NPY}, "matrix"),
    "videos and their notes": ({"a.vob": "", "a.csv": "t,x\n1,2", "b.csv": "t,x\n1,2"}, "clips"),
}


@pytest.mark.parametrize("case", CASES)
def test_files_as_people_save_them(case):
    files, kind = CASES[case]
    uploads = [(name, data.encode() if isinstance(data, str) else data) for name, data in files.items()]
    assert kind_of(from_uploads(uploads)) == kind
