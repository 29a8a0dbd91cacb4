"""Parameter declarations. One declaration gives a parameter's check, slider, help text and search range."""

import math
from dataclasses import KW_ONLY, dataclass
from numbers import Real as Number
from typing import Any, Literal

import numpy as np

from kernels.core.arrays import psd_matrix
from kernels.core.errors import KernelError, brief


@dataclass(frozen=True)
class Spec:
    """A parameter's symbol and one plain sentence on what it does.

    `label` names its control, where the parameter's name is only its symbol spelled out.
    A `quiet` parameter is left out of the text form while it has its default value.
    """

    symbol: str
    help: str
    _: KW_ONLY
    label: str = ""
    quiet: bool = False

    def check(self, value: Any, name: str) -> Any:
        """The value in its one hashable form, or a `KernelError` that names the parameter."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Real(Spec):
    """A real number.

    `above`, `least` and `most` bound the valid values; `span` is the narrower range worth exploring on
    inputs of size about one. `unit` says how that range scales with data: as the inputs, or as the variance
    of the outputs. `sharpens` is 1 if raising it makes inputs less alike, and -1 if more.
    """

    span: tuple[float, float]
    log: bool = False
    above: float = -math.inf
    least: float = -math.inf
    most: float = math.inf
    infinite: bool = False
    unit: Literal["none", "input", "variance"] = "none"
    sharpens: Literal[-1, 0, 1] = 0

    def check(self, value: Any, name: str) -> Any:
        number = _number(value)
        allowed = math.isfinite(number) or (self.infinite and number == math.inf)
        if not (allowed and number > self.above and self.least <= number <= self.most):
            raise KernelError(f"{name} must be {self._expected('a number')}, got {brief(value)}.")
        return number

    def _expected(self, noun: str) -> str:
        bounds = [("above {:g}", self.above), ("of at least {:g}", self.least), ("up to {:g}", self.most)]
        words = [noun, *(text.format(bound) for text, bound in bounds if math.isfinite(bound))]
        return " ".join(words) + (" (inf is allowed)" if self.infinite else "")


@dataclass(frozen=True, kw_only=True)
class Integer(Real):
    """A whole number."""

    def check(self, value: Any, name: str) -> Any:
        number = _number(value)
        if not (number.is_integer() and number > self.above and self.least <= number <= self.most):
            raise KernelError(f"{name} must be {self._expected('a whole number')}, got {brief(value)}.")
        return int(number)


@dataclass(frozen=True, kw_only=True)
class Reals(Real):
    """A list of real numbers, each with its own slider; with `single`, one bare number is valid too."""

    single: bool = False
    first_index: int = 1  # the subscript of the first entry's symbol

    def check(self, value: Any, name: str) -> Any:
        entries = value.tolist() if isinstance(value, np.ndarray) else value
        if isinstance(entries, list | tuple) and entries:
            return tuple(Real.check(self, entry, f"{name}[{i}]") for i, entry in enumerate(entries))
        if self.single:
            return super().check(entries, name)
        raise KernelError(f"{name} must be a list of one or more numbers, got {brief(value)}.")


@dataclass(frozen=True, kw_only=True)
class Choice(Spec):
    """One of a few words."""

    options: tuple[str, ...]

    def check(self, value: Any, name: str) -> Any:
        if not isinstance(value, str) or value not in self.options:
            raise KernelError(
                f"{name} must be one of {', '.join(map(repr, self.options))}, got {brief(value)}."
            )
        return str(value)


@dataclass(frozen=True)
class Flag(Spec):
    """True or False."""

    def check(self, value: Any, name: str) -> Any:
        if not isinstance(value, bool | np.bool_):
            raise KernelError(f"{name} must be True or False, got {brief(value)}.")
        return bool(value)


@dataclass(frozen=True)
class Matrix(Spec):
    """A PSD matrix, kept as a tuple of rows; None stands for the identity."""

    def check(self, value: Any, name: str) -> Any:
        return None if value is None else tuple(map(tuple, psd_matrix(value, name).tolist()))


def _number(value: object) -> float:
    """NaN for anything that is not a real number, so that every comparison refuses it."""
    if isinstance(value, bool) or not isinstance(value, Number):
        return math.nan
    try:
        return float(value)
    except OverflowError:
        return math.nan
