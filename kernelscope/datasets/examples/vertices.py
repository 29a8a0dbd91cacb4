"""The vertices of a chain of four close-knit groups, numbered from left to right."""

from functools import cache

import numpy as np

from kernels import Graph, Kernel
from kernelscope.datasets.examples import Example

GROUPS, MEMBERS = 4, 8
AXIS = "vertex"
_CODE = f"""\
numbers = np.arange({GROUPS * MEMBERS})  # the vertices of {GROUPS} groups in a chain
group, place = np.divmod(numbers, {MEMBERS})
gaps = np.abs(numbers[:, None] - numbers)
edges = (gaps == 1) | ((group[:, None] == group) & (gaps > 0) & (gaps <= 3))
X = Graph(edges, labels=np.where((group % 2 == 0) != (place % 4 == 3), "A", "B")).vertices"""


def example(kernel: Kernel) -> Example:
    """The same graph for every kernel on vertices."""
    return _vertices()


@cache
def _vertices() -> Example:
    title = "Inputs: the vertices of four groups in a chain, coloured by label"
    return Example(chain().vertices, np.arange(1.0, GROUPS * MEMBERS + 1), AXIS, title, code=_CODE)


@cache
def chain() -> Graph:
    """Each vertex is joined to the next, and within its group to the three on either side."""
    numbers = np.arange(GROUPS * MEMBERS)
    group, place = np.divmod(numbers, MEMBERS)
    gaps = np.abs(numbers[:, None] - numbers)
    # Groups two apart carry the same labels, so only kernels that watch labels find them alike.
    labels = np.where((group % 2 == 0) != (place % 4 == 3), "A", "B")
    return Graph((gaps == 1) | ((group[:, None] == group) & (gaps > 0) & (gaps <= 3)), labels)
