"""Two oscillators run side by side: their outputs, and the products that the trajectory kernel adds up."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.integrate import cumulative_trapezoid

from kernels import LDS, KernelError, Systems, TrajectoryKernel
from kernels.core.arrays import Array
from kernels.core.value import literal
from kernels.systems.discount import DECAY, growth
from kernelscope.datasets.examples.systems import rotation
from kernelscope.models.snippets import assigned, snippet

HORIZON = 40
NAMES = ("A", "B")

_DT = 0.1
_DECAYS = np.geomspace(*DECAY.span, 14)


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
    expected: Array  # E y y′ at each time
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
        expected = clean[0] * clean[1] + np.sqrt(first.R * second.R)
        responses = (s.noise_response(len(times), dt=dt)[:, :, 0] for s in (first, second))
        for a, b in zip(*responses, strict=False):
            expected += (
                cumulative_trapezoid(a * b, times, initial=0) if continuous else np.cumsum(a * b) - a * b
            )
        return cls(times, clean, noisy, expected, continuous)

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


def kernel_terms(systems: list[Systems], decay: float) -> list[float] | None:
    """The terms of the start, the process noise and the sensor noise; None if the sum diverges."""
    with suppress(KernelError):
        return [float(TrajectoryKernel(decay, *one)(*systems)[0, 0]) for one in np.eye(4)[:3]]
    return None


def least_decay(systems: list[Systems]) -> float:
    """The sum is finite only for λ above this."""
    return max(sum(map(growth, systems)), 0)


def kernel_against_decay(systems: list[Systems]) -> tuple[list[float], list[float]]:
    """The kernel against λ, sampled most closely where it is about to diverge."""
    decays = [float(least_decay(systems) + decay) for decay in _DECAYS]
    return decays, [float(TrajectoryKernel(decay)(*systems)[0, 0]) for decay in decays]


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
