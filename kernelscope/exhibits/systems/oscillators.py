"""Two oscillators run side by side: their outputs, and the products that the trajectory kernel adds up."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.linalg import expm

from kernels import LDS, KernelError, Systems, TrajectoryKernel
from kernels.core.arrays import Array
from kernels.core.value import literal
from kernels.systems.discount import DECAY, growth
from kernelscope.datasets.examples.systems import rotation
from kernelscope.models.snippets import assigned, snippet

HORIZON = 40
NAMES = ("A", "B")

_DT = 0.1
_STRIDES = 400  # points on the expected sum beyond the simulated times
_SETTLED = 0.02  # how near the sum must stay to its limit, as a share of its size
_MOST_DOUBLINGS = 30
_DECAYS = 14  # points on the curve of k against λ


class Pole(NamedTuple):
    """Each unit of time scales the state by `radius` and turns it by `frequency`."""

    radius: float
    frequency: float

    def point(self, continuous: bool) -> complex:
        rate = complex(np.log(self.radius), self.frequency)
        return rate if continuous else complex(np.exp(rate))

    @classmethod
    def at(cls, point: complex, continuous: bool) -> Self:
        if continuous:
            return cls(float(np.exp(min(point.real, 1))), max(point.imag, 0))
        return cls(abs(point), abs(float(np.angle(point))))

    def system(self, process: float, sensor: float, continuous: bool) -> LDS:
        """An oscillator that starts at 1 and shows one of its two states."""
        rate = np.log(self.radius) * np.eye(2) + self.frequency * np.array([[0, -1], [1, 0]])
        Q = rate if continuous else self.radius * rotation(self.frequency)
        return LDS([[1, 0]], Q, process, sensor, x0=[1, 0], continuous=continuous)


@dataclass(frozen=True)
class Simulation:
    """Both systems' outputs, without noise and in several runs that share their noise."""

    times: Array
    clean: Array  # system × time
    noisy: Array  # system × run × time
    continuous: bool

    @classmethod
    def of(cls, first: LDS, second: LDS, runs: int, seed: int) -> Self:
        continuous = first.continuous
        dt = _DT if continuous else 1.0
        times = np.arange(round(HORIZON / dt) + 1) * dt
        clean = np.array([s.simulate(len(times), dt=dt)[:, 0] for s in (first, second)])
        noisy = np.array(
            [s.simulate(len(times), seed=seed, runs=runs, dt=dt)[..., 0] for s in (first, second)]
        )
        return cls(times, clean, noisy, continuous)

    def running_sum(self, products: Array, decay: float) -> Array:
        """The discounted sum from t = 1, or the integral from 0, up to each time on the last axis."""
        terms = products * np.exp(-decay * self.times)
        if self.continuous:
            return cumulative_trapezoid(terms, self.times, initial=0)
        return np.cumsum(terms, axis=-1) - terms[..., :1]

    def simulated_sum(self, decay: float) -> tuple[Array, Array]:
        """The mean of the noisy runs' running sums, and its standard error."""
        sums = self.running_sum(self.noisy.prod(axis=0), decay)
        return sums.mean(axis=0), sums.std(axis=0, ddof=1) / np.sqrt(len(sums))


def expected_sum(first: LDS, second: LDS, decay: float, limit: float | None) -> tuple[Array, Array]:
    """Times, and the expected discounted sum up to each. They go on until it has settled at its `limit`.

    Near divergence that takes millions of steps, over which the outputs themselves would overflow. So the
    discounted products and their sum are moved on together, as one linear system, in long strides.
    """
    dt = _DT if first.continuous else 1.0
    step, start = _summing_system(first, second, decay, dt)

    def sums(stride: int, count: int) -> Array:
        move, states = np.linalg.matrix_power(step, stride), [start]
        for _ in range(count):
            states.append(move @ states[-1])
        return np.array(states)[:, -1]

    steps = simulated = round(HORIZON / dt)
    early = sums(1, simulated)
    for _ in range(_MOST_DOUBLINGS if limit is not None else 0):
        late = sums(steps // 8, 16)[8:]  # from here to twice as far
        if np.abs(late - limit).max() <= _SETTLED * np.abs([*early, *late]).max():
            break
        steps *= 2
    stride = max(steps // _STRIDES, 1)
    later = stride * np.arange(math.ceil(steps / stride) + 1)
    beyond = later > simulated
    times = np.append(np.arange(simulated + 1), later[beyond]) * dt
    return times, np.append(early, sums(stride, len(later) - 1)[beyond] if beyond.any() else [])


def _summing_system(first: LDS, second: LDS, decay: float, dt: float) -> tuple[Array, Array]:
    """One step of `dt`, and the start. The state is `_product_system`'s, discounted, and then the sum."""
    motion, start, product = _product_system(first, second)
    step = np.zeros((6, 6))
    if first.continuous:
        step[:5, :5], step[5, :5] = motion - decay * np.eye(5), product
        return expm(dt * step), np.append(start, 0)
    step[:5, :5] = motion * np.exp(-decay)
    step[5] = [*(product @ step[:5, :5]), 1]
    return step, np.append(start, 0)


def _product_system(first: LDS, second: LDS) -> tuple[Array, Array, Array]:
    """For two systems of `Pole`: how a state moves, its start, and the row that reads E y y′ off it.

    The state is E[x ⊗ x′], and then a 1 that the noise is weighed by.
    """
    motion = np.zeros((5, 5))
    motion[:4, 4] = np.sqrt(first.S * second.S).ravel()
    if first.continuous:
        motion[:4, :4] = np.kron(first.Q, np.eye(2)) + np.kron(np.eye(2), second.Q)
    else:
        motion[:4, :4], motion[4, 4] = np.kron(first.Q, second.Q), 1
    product = np.append(np.kron(first.P, second.P), np.sqrt(first.R * second.R))
    return motion, np.append(np.kron(first.x0, second.x0), 1), product


def kernel_terms(systems: list[Systems], decay: float) -> list[float] | None:
    """The terms of the start, the process noise and the sensor noise; None if the sum diverges."""
    with suppress(KernelError):
        return [float(TrajectoryKernel(decay, *one)(*systems)[0, 0]) for one in np.eye(4)[:3]]
    return None


def least_decay(systems: list[Systems]) -> float:
    """The sum is finite only for λ above this."""
    return max(sum(map(growth, systems)), 0)


def kernel_against_decay(systems: list[Systems], nearest: float) -> tuple[list[float], list[float]]:
    """The kernel against λ, sampled most closely where it is about to diverge: from `nearest` above that."""
    decays = least_decay(systems) + np.geomspace(nearest, DECAY.span[1], _DECAYS)
    (first,), (second,) = systems
    motion, start, product = _product_system(first, second)
    rates, start = (decays, start) if first.continuous else (np.exp(decays), motion @ start)
    sums = np.linalg.solve(rates[:, None, None] * np.eye(5) - motion, start[None, :, None])[..., 0] @ product
    return decays.tolist(), sums.tolist()


def oscillators_snippet(systems: list[Systems], decay: float) -> str:
    """Raises `KernelError` if the sum diverges."""
    kernel, lines = TrajectoryKernel(decay), []
    kernel(*systems)
    for name, (system,) in zip(NAMES, systems, strict=True):
        noise = f"S={literal(float(system.S[0, 0]))}, R={literal(float(system.R.flat[0]))}"
        time = ", continuous=True" * system.continuous
        lines.append(assigned(name, f"LDS(P=[[1, 0]], Q={system.Q.tolist()}, {noise}, x0=[1, 0]{time})"))
    try:
        kernel([each[0] for each in systems])
    except KernelError:
        return snippet(kernel, *lines, gram="kernel([A], [B])  # a system's sum with itself diverges")
    return snippet(kernel, *lines, "X = [A, B]")
