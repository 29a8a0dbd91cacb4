"""The PSD weights S and T of the Binet-Cauchy kernels: a named profile, a diagonal or a full matrix."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.params import Integer, Matrix, Real, Reals
from kernels.core.value import Value, declare, missing_hook


class Profile(Value, abstract=True):
    """A diagonal weight given by a rule, so that it fits inputs of any size. Positions count from 0."""

    title: ClassVar[str] = ""  # a profile with a title is offered in the menu of every weight

    def evaluate(self, steps: Array) -> Array:
        raise missing_hook(self, "evaluate(steps)")

    @classmethod
    def for_size(cls, size: int) -> Self:
        """A setting that shows the profile well on `size` positions."""
        return cls()


class Discount(Profile):
    """wₜ = exp(−rate · t)."""

    title = "Exponential discount"

    rate: float = declare(
        Real("λ", "How quickly later positions stop counting.", least=0, span=(0, 3)), default=0.5
    )

    def evaluate(self, steps: Array) -> Array:
        return np.exp(-self.rate * steps)


class Window(Profile):
    """wₜ = 1 for `length` positions from `start`, and 0 elsewhere."""

    title = "Window"

    start: int = declare(Integer("t₀", "The first position that counts.", least=0, span=(0, 10)), default=0)
    length: int = declare(Integer("L", "How many positions count.", least=1, span=(1, 10)), default=2)

    def evaluate(self, steps: Array) -> Array:
        return ((steps >= self.start) & (steps < self.start + self.length)).astype(float)

    @classmethod
    def for_size(cls, size: int) -> Self:
        """All positions but the last."""
        return cls(0, max(size - 1, 1))


class Snapshot(Profile):
    """wₜ = 1 at the position `at` alone."""

    title = "Snapshot"

    at: int = declare(Integer("τ", "The only position that counts.", least=0, span=(0, 10)), default=0)

    def evaluate(self, steps: Array) -> Array:
        return (steps == self.at).astype(float)


Weights: TypeAlias = Profile | Sequence[float] | Sequence[Sequence[float]] | Array | None

DIAGONAL = Reals("w", "How much this position counts.", least=0, span=(0, 2))


@dataclass(frozen=True)
class Weight(Matrix):
    """Declares a weight: None (the identity), a `Profile`, a list (a diagonal) or a PSD matrix."""

    order: str = field(default="", kw_only=True)  # the parameter that gives zero above this weight's rank

    def check(self, value: Any, name: str) -> Any:
        if isinstance(value, Profile):
            return value
        entries = value.tolist() if isinstance(value, np.ndarray) else value
        if isinstance(entries, list | tuple) and all(np.isscalar(entry) for entry in entries):
            return DIAGONAL.check(entries, name)
        return super().check(value, name)


def weight_matrix(weight: Weights, size: int, name: str) -> Array:
    """A checked weight as a size × size matrix."""
    expanded = weight_array(weight, size, name)
    return np.diag(expanded) if expanded.ndim == 1 else expanded


def weight_array(weight: Weights, size: int, name: str) -> Array:
    """A checked weight at the inputs' size: its diagonal where it is diagonal by form, else its matrix."""
    if weight is None:
        return np.ones(size)
    if isinstance(weight, Profile):
        return weight.evaluate(np.arange(size, dtype=float))
    array = np.array(weight, dtype=float)
    if len(array) != size:
        raise KernelError(f"{name} must have size {size} to fit these inputs, got size {len(array)}.")
    return array
