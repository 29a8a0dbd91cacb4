"""A set of points on a stroke that curls up into a ring."""

from functools import cache

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example

AXIS = "bend (degrees)"
_LENGTH = 4.0
_CODE = f"""\
along, X = np.linspace(-0.5, 0.5, 6), []  # six points on a stroke that curls up
for bend in np.radians(np.linspace(-300, 300, 51)):
    chords = {_LENGTH:g} * along * np.sinc(along * bend / (2 * np.pi))
    arc = np.column_stack([chords * np.cos(along * bend / 2), chords * np.sin(along * bend / 2)])
    X.append(arc - arc.mean(axis=0))"""


def stroke(degrees: float, count: int = 6) -> Array:
    """Evenly spaced points on an arc of fixed length that turns through an angle, centred on the origin."""
    along, turn = np.linspace(-0.5, 0.5, count), np.radians(degrees)
    chords = _LENGTH * along * np.sinc(along * turn / (2 * np.pi))
    arc = chords[:, None] * np.column_stack([np.cos(along * turn / 2), np.sin(along * turn / 2)])
    return arc - arc.mean(axis=0)


def example(kernel: Kernel) -> Example:
    """The same inputs for every kernel on sets."""
    return _curling()


@cache
def _curling() -> Example:
    bends = np.linspace(-300, 300, 51)
    title = "Inputs: sets of six points, on a stroke that curls up"
    return Example(np.array([stroke(bend) for bend in bends]), bends, AXIS, title, code=_CODE)
