"""An oscillator of rising frequency: a point that spirals inwards, a little faster from input to input."""

from functools import cache

import numpy as np

from kernels import LDS, Kernel, Systems
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example

AXIS = "frequency ω (radians a step)"
RADIUS = 0.95
_CODE = f"""\
X = []  # a fading oscillator with an overtone
for frequency in np.linspace(0.1, 1.5, 71):
    Q = np.zeros((4, 4))
    for i, turn in ((0, frequency), (2, 2 * frequency)):
        Q[i : i + 2, i : i + 2] = [[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]
    P = np.diag([1, 1, 0.5, 0.5])
    X.append(LDS(P, {RADIUS} * Q, S=0.02, R=0.01, x0=[1, 0, 1, 0], mean=[0.5, 0, 0, 0]))"""


def rotation(angle: float) -> Array:
    """The matrix that turns the plane by an angle."""
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def oscillator(frequency: float) -> LDS:
    """A damped oscillator and a weaker overtone at twice its frequency, each in its own two channels."""
    Q = np.zeros((4, 4))
    Q[:2, :2], Q[2:, 2:] = RADIUS * rotation(frequency), RADIUS * rotation(2 * frequency)
    return LDS(np.diag([1, 1, 0.5, 0.5]), Q, S=0.02, R=0.01, x0=[1, 0, 1, 0], mean=[0.5, 0, 0, 0])


def example(kernel: Kernel) -> Example:
    """The same inputs for every kernel on systems."""
    return _oscillators()


@cache
def _oscillators() -> Example:
    frequencies = np.linspace(0.1, 1.5, 71)
    title = "Inputs: a fading oscillator with an overtone"
    return Example(Systems(map(oscillator, frequencies)), frequencies, AXIS, title, code=_CODE)
