"""A ring that gains one chord at a time. Its vertices are labelled by degree, so the labels change too."""

from functools import cache

import numpy as np

from kernels import Graph, Kernel
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example
from kernelscope.models.snippets import assigned

SIZE, CHORDS = 10, 16
AXIS = "chords added to the ring"
_CODE = f"""\
half = np.eye({SIZE}, k=1) + np.eye({SIZE}, k={SIZE - 1})  # a ring
X = [Graph(half + half.T)]
for chord in chords:
    half[chord] = 1
    X.append(Graph(half + half.T))"""


def example(kernel: Kernel) -> Example:
    """The same inputs for every kernel between graphs."""
    return ring_gaining_chords()


@cache
def ring_gaining_chords() -> Example:
    half = np.eye(SIZE, k=1) + np.eye(SIZE, k=SIZE - 1)
    graphs = [Graph(half + half.T)]
    chords = []
    for _ in range(CHORDS):
        chords.append(_next_chord(graphs[-1].adjacency))
        half[chords[-1]] = 1
        graphs.append(Graph(half + half.T))
    title = "Inputs: a ring gaining chords, each vertex labelled by its degree"
    code = f"{assigned('chords', repr(chords))}\n{_CODE}"
    return Example(graphs, np.arange(CHORDS + 1.0), AXIS, title, code=code)


def _next_chord(weights: Array) -> tuple[int, int]:
    """The longest chord between vertices of low degree, so that the degrees rise together."""
    degrees = weights.sum(axis=1)
    free = np.argwhere(np.triu(weights == 0, 1)).tolist()
    i, j = min(free, key=lambda ends: (degrees[ends].sum(), abs(ends[1] - ends[0] - SIZE / 2)))
    return i, j
