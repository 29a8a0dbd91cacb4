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
    """wₜ = f(t): the base class of diagonal weights that fit inputs of any size. Positions t count from 0.

    A subclass declares its parameters and writes `evaluate`. It may write `for_size`, which gives the setting
    that the app starts from.

    Attributes
    ----------
    title : str
        A profile that has a title is offered under it in the menu of every weight.

    Examples
    --------
    >>> from kernels import Profile, weight_matrix
    >>> class Harmonic(Profile):
    ...     title = "Harmonic"
    ...
    ...     def evaluate(self, steps):
    ...         return 1 / (1 + steps)
    >>> weight_matrix(Harmonic.for_size(2), 2, "S")
    array([[1. , 0. ],
           [0. , 0.5]])
    """

    title: ClassVar[str] = ""  # a profile with a title is offered in the menu of every weight

    def evaluate(self, steps: Array) -> Array:
        """The weight, at least 0, at each of the positions 0, 1, 2, …"""
        raise missing_hook(self, "evaluate(steps)")

    @classmethod
    def for_size(cls, size: int) -> Self:
        """A setting that shows the profile well on `size` positions."""
        return cls()


class Discount(Profile):
    """wₜ = exp(−λt) at position t = 0, 1, …

    Parameters
    ----------
    rate : float, default 0.5
        λ ≥ 0.

    Examples
    --------
    >>> from kernels import Discount, weight_matrix
    >>> weight_matrix(Discount(1), 3, "S").diagonal().round(3)
    array([1.   , 0.368, 0.135])
    """

    title = "Exponential discount"

    rate: float = declare(
        Real("λ", "How quickly later positions stop counting.", least=0, span=(0, 3)), default=0.5
    )

    def evaluate(self, steps: Array) -> Array:
        return np.exp(-self.rate * steps)


class Window(Profile):
    """wₜ = 1 for t₀ ≤ t < t₀ + L, and 0 elsewhere.

    Parameters
    ----------
    start : int, default 0
        t₀, counted from 0.
    length : int, default 2
        L ≥ 1.

    Examples
    --------
    >>> from kernels import Window, weight_matrix
    >>> weight_matrix(Window(1, 2), 4, "S").diagonal()
    array([0., 1., 1., 0.])
    """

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
    """wₜ = 1 at t = τ, and 0 elsewhere.

    Parameters
    ----------
    at : int, default 0
        τ, counted from 0.

    Examples
    --------
    >>> from kernels import Snapshot, weight_matrix
    >>> weight_matrix(Snapshot(1), 3, "S").diagonal()
    array([0., 1., 0.])
    """

    title = "Snapshot"

    at: int = declare(Integer("τ", "The only position that counts.", least=0, span=(0, 10)), default=0)

    def evaluate(self, steps: Array) -> Array:
        return (steps == self.at).astype(float)


Weights: TypeAlias = Profile | Sequence[float] | Sequence[Sequence[float]] | Array | None

DIAGONAL = Reals("w", "How much this position counts.", least=0, span=(0, 2))


@dataclass(frozen=True)
class Weight(Matrix):
    """Declares a weight: None (the identity), a `Profile`, a list (a diagonal) or a PSD matrix.

    `weight_matrix` expands any of these, and the kernel's `weight_sizes` tells the app their size.

    Parameters
    ----------
    symbol, help, label, quiet
        As for `Real`.
    order : str, default ""
        The name of a parameter, such as "q", that makes the kernel zero when it exceeds this weight's rank.
        When the weight's form changes, the app lowers that parameter to the rank.

    Examples
    --------
    >>> from kernels import Weight
    >>> Weight("S", "How much each column counts.", order="q").check([1, 0.5], "S")
    (1.0, 0.5)
    """

    order: str = field(default="", kw_only=True)  # the parameter that gives zero above this weight's rank

    def check(self, value: object, name: str) -> Any:
        if isinstance(value, Profile):
            return value
        entries = value.tolist() if isinstance(value, np.ndarray) else value
        if isinstance(entries, list | tuple) and all(np.isscalar(entry) for entry in entries):
            return DIAGONAL.check(entries, name)
        return super().check(value, name)


def weight_matrix(weight: Weights, size: int, name: str) -> Array:
    """The value of a `Weight` parameter, as a size × size matrix.

    Parameters
    ----------
    weight : None, Profile, sequence of float or matrix
        The identity, a rule for the diagonal, the diagonal, or the matrix itself.
    size : int
        The size that the inputs call for.
    name : str
        The parameter's name, for the error if the sizes differ.

    Examples
    --------
    >>> from kernels import weight_matrix
    >>> weight_matrix([1, 2], 2, "S")
    array([[1., 0.],
           [0., 2.]])
    """
    expanded = weight_array(weight, size, name)
    return np.diag(expanded) if expanded.ndim == 1 else expanded


def resized(weight: Weights, size: int) -> Weights:
    """A checked weight for another number of positions. New ones count as much as the last did."""
    if isinstance(weight, Snapshot):
        return weight.replace(at=min(weight.at, size - 1))
    if isinstance(weight, Window):
        return weight.replace(start=min(weight.start, size - 1))
    if weight is None or isinstance(weight, Profile):
        return weight
    array, kept = np.array(weight, dtype=float), min(len(weight), size)
    diagonal = np.pad((array if array.ndim == 1 else array.diagonal())[:kept], (0, size - kept), "edge")
    if array.ndim == 1:
        return diagonal
    matrix = np.diag(diagonal)
    matrix[:kept, :kept] = array[:kept, :kept]
    return matrix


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
