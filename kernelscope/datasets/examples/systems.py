"""An oscillator of rising frequency: a point that spirals inwards, a little faster from input to input."""

from functools import cache

import numpy as np

from kernels import LDS, Kernel, Systems
from kernels.core.arrays import Array
from kernelscope.datasets.examples import Example
from kernelscope.figures.examples import stacked_curves

AXIS = "frequency ω (radians a step)"
RADIUS = 0.95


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
    curves = {f"ω = {w:g}": oscillator(w).simulate(41)[:, ::2].sum(axis=1) for w in (0.1, 0.3, 0.6, 1.0, 1.5)}
    title = "Inputs: a fading oscillator with an overtone"
    return Example(Systems(map(oscillator, frequencies)), frequencies, AXIS, title, stacked_curves(curves))
