"""The closure rule f(x) k(x, x′) f(x′), and the functions f that the text form can name."""

from typing import Any

import numpy as np
from scipy.special import expit

from kernels.core.arrays import Array
from kernels.core.closure import Wrapper
from kernels.core.errors import KernelError
from kernels.core.params import Choice, Real
from kernels.core.value import Part, Value, declare, missing_hook
from kernels.vectors.periodic import angles
from kernels.vectors.points import PERIOD, as_points


def _place(sentence: str) -> Real:
    return Real("a", sentence, span=(-3, 3), unit="input")


def _width(sentence: str) -> Real:
    return Real("w", sentence, above=0, span=(0.05, 10), log=True, unit="input")


class Envelope(Value, abstract=True):
    """A real function of a point, by which `Modulated` multiplies every sampled function."""

    def evaluate(self, points: Array) -> Array:
        raise missing_hook(self, "evaluate(points)")


class Bump(Envelope):
    """f(x) = exp(−‖x − a‖² / (2w²)), with every coordinate of a at `at`."""

    at: float = declare(_place("Where the bump is highest."), default=0.0)
    width: float = declare(_width("How far the bump reaches."), default=1.0)

    def evaluate(self, points: Array) -> Array:
        return np.exp(-np.square((points - self.at) / self.width).sum(axis=1) / 2)


class Step(Envelope):
    """f(x) = 1 / (1 + exp(∓(x₁ − a)/w)). The steps up and down add to one, which makes a change point."""

    at: float = declare(_place("Where the change happens."), default=0.0)
    width: float = declare(_width("How gradual the change is."), default=0.2)
    direction: str = declare(
        Choice("±", "Up switches the kernel on; down switches it off.", options=("up", "down")), default="up"
    )

    def evaluate(self, points: Array) -> Array:
        sign = 1 if self.direction == "up" else -1
        return expit(sign * (points[:, 0] - self.at) / self.width)


class Ramp(Envelope):
    """f(x) = max(0, x₁ − a)."""

    at: float = declare(_place("Where growth starts; before it every function is zero."), default=0.0)

    def evaluate(self, points: Array) -> Array:
        return (points[:, 0] - self.at).clip(min=0)


class Wave(Envelope):
    """f(x) = cos(2π (x₁ − a)/p)."""

    period: float = declare(PERIOD, default=3.0)
    at: float = declare(_place("Where a crest lies."), default=0.0)

    def evaluate(self, points: Array) -> Array:
        return np.cos(angles(points[:, 0] - self.at, self.period))


class Modulated(Wrapper):
    """k = f(x) k₁(x, x′) f(x′): every function drawn from k₁, multiplied by f. Any real f keeps it PSD."""

    kind = "vectors"

    f: Envelope = declare(
        Part("f", "The function that multiplies every sample.", of=Envelope), default=Bump()
    )

    def __post_init__(self) -> None:
        if not isinstance(self.f, Envelope):
            raise KernelError("Modulated: f must be one of Bump(), Step(), Ramp() and Wave().")
        super().__post_init__()
        if self.kernel.kind not in ("vectors", "any"):
            raise KernelError(f"Modulated: kernel must take vectors, got one on {self.kernel.kind}.")

    def prepare(self, X: Any, name: str) -> Any:
        points = as_points(X, name)
        with np.errstate(over="ignore"):
            return self.kernel.prepare(points, name), self.f.evaluate(points)

    def evaluate(self, A: Any, B: Any) -> Array:
        return self.kernel.evaluate(A[0], B[0]) * np.outer(A[1], B[1])

    def evaluate_diagonal(self, A: Any) -> Array:
        return self.kernel.evaluate_diagonal(A[0]) * A[1] ** 2
