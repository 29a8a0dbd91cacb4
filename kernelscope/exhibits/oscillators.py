"""Two oscillators run side by side: their outputs, and the products that the trajectory kernel adds up."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.integrate import cumulative_trapezoid

from kernels import LDS
from kernels.core.arrays import Array
from kernelscope.datasets.examples.systems import rotation

HORIZON = 40
_DT = 0.1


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
