"""Points on a line, or on a square grid for a kernel whose parameters call for two coordinates."""

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernels.vectors.points import dimension
from kernelscope.datasets.examples import Example
from kernelscope.errors import InputError


def square_grid(side: Array) -> Array:
    """The points of the plane with both coordinates in `side`, row by row."""
    return np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)


_X = np.linspace(-3, 3, 200)
LINE = Example(_X[:, None], _X, "input x")

SIDE = np.linspace(-3, 3, 15)
_GRID = square_grid(SIDE)
PLANE = Example(_GRID, np.arange(1.0, len(_GRID) + 1), "grid point, row by row")


def example(kernel: Kernel) -> Example:
    """The line, unless the kernel needs the plane."""
    coordinates = dimension(kernel) or 1
    if coordinates > 2:
        raise InputError(
            f"This kernel is for inputs with {coordinates} coordinates, and only one or two can be drawn. "
            "Shorten its lists, or use it on your own table on the Tune page."
        )
    return PLANE if coordinates == 2 else LINE
