"""Points on a line, or on a square grid for a kernel whose parameters call for two coordinates.

Categories have a small table of their own.
"""

from itertools import product

import numpy as np

from kernels import CategoryKernel, Kernel, OnColumns
from kernels.core.arrays import Array
from kernels.vectors.points import dimension
from kernelscope.datasets.examples import Example
from kernelscope.errors import InputError


def square_grid(side: Array) -> Array:
    """The points of the plane with both coordinates in `side`, row by row."""
    return np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)


def grid_code(side: Array) -> str:
    """The lines of Python that make `square_grid` of evenly spaced coordinates, as X."""
    return f"""\
side = np.linspace({side[0]:g}, {side[-1]:g}, {len(side)})
X = np.array([[x, y] for y in side for x in side])"""


_X = np.linspace(-3, 3, 200)
LINE = Example(_X[:, None], _X, "input x", code="X = np.linspace(-3, 3, 200)[:, None]")

SIDE = np.linspace(-3, 3, 15)
_GRID = square_grid(SIDE)
PLANE = Example(_GRID, np.arange(1.0, len(_GRID) + 1), "grid point, row by row", code=grid_code(SIDE))

_COLOURS, _SHAPES = ("red", "green", "blue", "grey"), ("ball", "cube", "cone", "ring", "star", "rod")
_CODES = np.array(list(product(range(len(_COLOURS)), range(len(_SHAPES)))), dtype=float)
_NAMES = [" ".join(words) for words in product(_COLOURS, _SHAPES)]
_NUMBERS = np.arange(1.0, len(_CODES) + 1)
_TOYS_CODE = "X = [[{}] for colour in range(4) for shape in range(6)]"
TOYS = Example(
    _CODES,
    _NUMBERS,
    "toy: 4 colours, each in 6 shapes",
    names=_NAMES,
    code=_TOYS_CODE.format("colour, shape"),
)
_BY_COLOUR = Example(
    _CODES[:, :1], _NUMBERS, "toy: 4 colours", names=_NAMES, code=_TOYS_CODE.format("colour")
)


def example(kernel: Kernel) -> Example:
    """The line, unless the kernel needs the plane or categories."""
    coordinates = dimension(kernel) or 1
    if coordinates > 2:
        raise InputError(
            f"This kernel is for inputs with {coordinates} coordinates, and only one or two can be drawn. "
            "Shorten its lists, choose among columns 0 and 1, or use it on your own table on the Tune page."
        )
    if isinstance(kernel, CategoryKernel):
        return _BY_COLOUR if dimension(kernel) == 1 else TOYS
    return PLANE if coordinates == 2 or isinstance(kernel, OnColumns) else LINE
