"""Kernels on systems and sets, as trace kernels. Endless sums run until their terms are round-off."""

from functools import cache

import numpy as np
from scipy.linalg import orth

from kernels import LDS, Kernel, MartinKernel, SubspaceKernel, TraceKernel, TrajectoryKernel
from kernels.core.arrays import Array
from kernelscope.views.theorem.cases.case import Case, Knob, Recipe

_TURNS = np.linspace(0.3, 2.8, 26)
_AXIS = "frequency (radians a step)"


@cache
def _oscillators(radius: float, outputs: int) -> tuple[LDS, ...]:
    turns = ([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]] for turn in _TURNS)
    return tuple(LDS(P=np.eye(outputs, 2), Q=radius * np.array(turn), x0=[1, 0]) for turn in turns)


@cache
def _responses(radius: float, outputs: int, steps: int) -> Array:
    """P Qᵗ by system and time, from t = 0."""
    systems = _oscillators(radius, outputs)
    return np.array([[s.P @ np.linalg.matrix_power(s.Q, t) for t in range(steps)] for s in systems])


def _projectors(spans: Array) -> Array:
    return np.array([basis @ basis.T for basis in map(orth, spans)])


def _trajectory(decay: float) -> Recipe:
    matrices = _responses(0.85, 2, 101)[:, 1:, :, 0].transpose(0, 2, 1)
    general = TraceKernel(S=np.exp(-decay * np.arange(1, 101)))
    return Recipe(TrajectoryKernel(decay)(_oscillators(0.85, 2)), general, matrices, _TURNS, _AXIS)


def _angles(kernel: Kernel, q: int) -> Recipe:
    matrices = _projectors(_responses(0.65, 1, 36)[:, :, 0])
    return Recipe(kernel(_oscillators(0.65, 1)), TraceKernel(q), matrices, _TURNS, _AXIS)


CASES = {
    "trajectory": Case(
        "Trajectory",
        r"\sum_{t \ge 1} e^{-\lambda t}\, y_t^\top y'_t",
        _trajectory,
        "an oscillator's outputs y₁, y₂, …",
        "output",
        "time step",
        S="the discount exp(−λt)",
        knob=Knob("λ", "decay", 0.1, 0.0, 1.0),
    ),
    "projection": Case(
        "Projection",
        r"\sum_i \cos^2\theta_i",
        lambda: _angles(SubspaceKernel(q=1, decay=0), 1),
        "the projector onto all a system can do",
        "time step",
        "time step",
    ),
    "martin": Case(
        "Martin",
        r"\prod_i \cos^2\theta_i",
        lambda: _angles(MartinKernel(), 2),
        "the projector onto all a system can do",
        "time step",
        "time step",
    ),
}
