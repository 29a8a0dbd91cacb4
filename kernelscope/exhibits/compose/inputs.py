"""The inputs that a nested kernel is drawn on."""

from functools import lru_cache

from kernels import Kernel
from kernels.vectors.points import dimension
from kernelscope.datasets.examples import Example, example_for
from kernelscope.datasets.examples.vectors import LINE


def inputs_for(kernel: Kernel) -> Example:
    """The example of the kernel's kind. Every picture here is a curve, so a space is cut along a line."""
    coordinates = dimension(kernel) or 1
    return _diagonal(coordinates) if coordinates > 1 else example_for(kernel)


@lru_cache(maxsize=4)
def _diagonal(coordinates: int) -> Example:
    code = f"{LINE.code}.repeat({coordinates}, axis=1)"
    return Example(LINE.inputs.repeat(coordinates, axis=1), LINE.positions, "t, at x = (t, …, t)", code=code)
