"""Kernels on systems and sets, as trace kernels. Endless sums run until their terms are round-off."""

from functools import cache

import numpy as np
from scipy.linalg import orth

from kernels import (
    LDS,
    Kernel,
    MartinKernel,
    Polynomial,
    QRKernel,
    SetKernel,
    SubspaceKernel,
    TraceKernel,
    TrajectoryKernel,
)
from kernels.core.arrays import Array
from kernelscope.datasets.examples.matrices import AXIS, turned, turned_code
from kernelscope.datasets.examples.systems import rotation
from kernelscope.exhibits.theorem.known_kernels.case import Case, CaseParameter, Known, Recipe

_TURNS = np.linspace(0.3, 2.8, 26)
_AXIS = "radians a step"


@cache
def _oscillators(radius: float, outputs: int) -> tuple[LDS, ...]:
    return tuple(LDS(P=np.eye(outputs, 2), Q=radius * rotation(turn), x0=[1, 0]) for turn in _TURNS)


def _on_oscillators(kernel: Kernel, radius: float, outputs: int) -> Known:
    code = f"""\
X = []  # fading oscillators
for turn in np.linspace(0.3, 2.8, 26):
    rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    X.append(LDS(P=np.eye({outputs}, 2), Q={radius} * rotation, x0=[1, 0]))"""
    return Known.of(kernel, _oscillators(radius, outputs), code)


@cache
def _responses(radius: float, outputs: int, steps: int) -> Array:
    """P Qᵗ by system and time, from t = 0."""
    systems = _oscillators(radius, outputs)
    return np.array([[s.P @ np.linalg.matrix_power(s.Q, t) for t in range(steps)] for s in systems])


def _projectors(spans: Array) -> Array:
    return np.array([basis @ basis.T for basis in map(orth, spans)])


def _trajectory(decay: float) -> Recipe:
    matrices = _responses(0.85, 2, 101)[..., 0].transpose(0, 2, 1)
    steps = np.arange(matrices.shape[2])
    general = TraceKernel(S=np.exp(-decay * steps) * (steps > 0))
    return Recipe(_on_oscillators(TrajectoryKernel(decay), 0.85, 2), general, matrices, _TURNS, _AXIS)


def _angles(kernel: Kernel, q: int) -> Recipe:
    matrices = _projectors(_responses(0.65, 1, 36)[:, :, 0])
    return Recipe(_on_oscillators(kernel, 0.65, 1), TraceKernel(q), matrices, _TURNS, _AXIS)


def _qr() -> Recipe:
    degrees = np.linspace(0, 180, 61)
    trajectories = turned(degrees) @ np.triu(np.ones((3, 3)))
    known = Known.of(
        QRKernel(), trajectories, f"{turned_code(len(degrees))}\nX = X @ np.triu(np.ones((3, 3)))"
    )
    return Recipe(known, TraceKernel(3), _projectors(trajectories), degrees, AXIS)


def _sets(q: int) -> Recipe:
    """Three points of a sliding arc, under (xᵀx′ + 1)², whose six features can be written out."""
    degrees = np.linspace(0, 360, 49)
    angles = np.radians(degrees[:, None] + [0, 40, 80])
    x, y, root = np.cos(angles), np.sin(angles), np.sqrt(2)
    features = np.stack([x**0, root * x, root * y, x**2, root * x * y, y**2], axis=1)
    code = """\
angles = np.radians(np.linspace(0, 360, 49)[:, None] + [0, 40, 80])  # three points of a sliding arc
X = np.dstack([np.cos(angles), np.sin(angles)])"""
    known = Known.of(SetKernel(Polynomial(2, 1), q), np.dstack([x, y]), code)
    return Recipe(known, TraceKernel(q), _projectors(features), degrees, AXIS)


CASES = {
    "trajectory": Case(
        "Trajectory",
        r"\sum_{t \ge 1} e^{-\lambda t}\, y_t^\top y'_t",
        _trajectory,
        "an oscillator's outputs over time",
        "output",
        "time step",
        S="the discount exp(−λt), from t = 1",
        parameter=CaseParameter("λ", "decay", 0.1, 0.0, 1.0),
        endless=True,
    ),
    "projection": Case(
        "Projection",
        r"\sum_i \cos^2\theta_i",
        lambda: _angles(SubspaceKernel(q=1, decay=0), 1),
        "the projector onto every output that a system can give",
        "time step",
        "time step",
        endless=True,
    ),
    "martin": Case(
        "Martin",
        r"\prod_i \cos^2\theta_i",
        lambda: _angles(MartinKernel(), 2),
        "the projector onto every output that a system can give",
        "time step",
        "time step",
        endless=True,
    ),
    "qr": Case(
        "QR trajectory",
        r"\det(Q_X^\top Q_{X'})^2",
        _qr,
        "the projector onto three observations",
        "channel",
        "channel",
    ),
    "sets": Case(
        "Sets (Wolf and Shashua)",
        r"e_q(\cos^2\theta)",
        _sets,
        "the projector onto a set's quadratic features",
        "feature",
        "feature",
        parameter=CaseParameter("q", "order", 3, 1, 3),
    ),
}
