"""A turning subspace: 6 × 3 matrices whose columns turn in three planes, each at its own speed.

S then picks speeds, T picks planes, and order q mixes the speeds q at a time.
"""

from functools import cache

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example

SPEEDS = (1, 2, 4)
LENGTHS = (1.3, 1.0, 0.8)
AXIS = "turn θ (degrees)"


def turned(degrees: Array) -> Array:
    """One matrix an angle θ. Column j lies in rows 2j and 2j + 1, turned by its speed times θ."""
    matrices = np.zeros((len(degrees), 2 * len(SPEEDS), len(SPEEDS)))
    for j, (speed, length) in enumerate(zip(SPEEDS, LENGTHS, strict=True)):
        angles = speed * np.radians(degrees)
        matrices[:, 2 * j : 2 * j + 2, j] = length * np.column_stack([np.cos(angles), np.sin(angles)])
    return matrices


def turned_code(count: int) -> str:
    """The lines of Python that make `turned` of so many angles from 0° to 180°, as X."""
    return f"""\
turns = np.linspace(0, np.pi, {count})
X = np.zeros((len(turns), 6, 3))  # column j turns in rows 2j and 2j + 1
for j, (speed, length) in enumerate({list(zip(SPEEDS, LENGTHS, strict=True))}):
    X[:, 2 * j, j], X[:, 2 * j + 1, j] = length * np.cos(speed * turns), length * np.sin(speed * turns)"""


def example(kernel: Kernel) -> Example:
    """The same inputs for every kernel on matrices."""
    return _turning_subspace()


@cache
def _turning_subspace() -> Example:
    degrees = np.linspace(0, 180, 121)
    return Example(
        turned(degrees),
        degrees,
        AXIS,
        "Inputs: three columns, each turning in its own plane",
        code=turned_code(len(degrees)),
    )
