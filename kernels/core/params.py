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

    def check(self, value: object, name: str) -> Any:
        """The value in its one hashable form, or a `KernelError` that names the parameter."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Real(Spec):
    """Declares a real parameter. One declaration gives its check, its slider and its search range.

    Parameters
    ----------
    symbol : str
        How formulas and sliders write the parameter.
    help : str
        One plain sentence on what it does.
    label : str, default ""
        The name of its control, where the parameter's own name is only its symbol spelled out.
    quiet : bool, default False
        Whether the text form leaves it out while it has its default value.
    span : (float, float)
        The range worth exploring, on inputs of size about one.
    log : bool, default False
        Whether the slider and the search move on a log scale.
    above, least, most : float
        The valid values v: v > above, and least ≤ v ≤ most.
    infinite : bool, default False
        Whether `inf` is valid.
    unit : {"none", "input", "variance"}, default "none"
        How the search scales `span` to data: not at all, as the inputs, or as the variance of the targets.
    sharpens : {-1, 0, 1}, default 0
        1 if raising the parameter makes inputs less alike, −1 if more alike, and 0 if neither.

    Examples
    --------
    >>> from kernels import Real
    >>> width = Real("w", "How far similarity reaches.", above=0, span=(0.1, 10), log=True)
    >>> width.check(2, "width")
    2.0
    """

    span: tuple[float, float]
    log: bool = False
    above: float = -math.inf
    least: float = -math.inf
    most: float = math.inf
    infinite: bool = False
    unit: Literal["none", "input", "variance"] = "none"
    sharpens: Literal[-1, 0, 1] = 0

    def check(self, value: object, name: str) -> Any:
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
    """Declares a whole-number parameter. `optimise` leaves it as it is.

    Parameters
    ----------
    symbol, help, label, quiet, span, log, above, least, most, infinite, unit, sharpens
        As for `Real`, except that `inf` is never valid.

    Examples
    --------
    >>> from kernels import Integer
    >>> Integer("n", "How many letters count.", least=1, span=(1, 10)).check(3.0, "letters")
    3
    """

    def check(self, value: object, name: str) -> Any:
        number = _number(value)
        if not (number.is_integer() and number > self.above and self.least <= number <= self.most):
            raise KernelError(f"{name} must be {self._expected('a whole number')}, got {brief(value)}.")
        return int(number)


@dataclass(frozen=True, kw_only=True)
class Reals(Real):
    """Declares a list of real numbers, each with its own slider.

    Parameters
    ----------
    symbol, help, label, quiet, span, log, above, least, most, infinite, unit, sharpens
        As for `Real`. They apply to each entry.
    single : bool, default False
        Whether one bare number is valid too.
    first_index : int, default 1
        The subscript of the first entry's symbol on its slider: 0 gives a₀, a₁, … Paths always count from
        0.

    Examples
    --------
    >>> from kernels import Reals
    >>> Reals("a", "The coefficients.", least=0, span=(0, 3), first_index=0).check([1, 2], "a")
    (1.0, 2.0)
    """

    single: bool = False
    first_index: int = 1  # the subscript of the first entry's symbol

    def check(self, value: object, name: str) -> Any:
        entries = value.tolist() if isinstance(value, np.ndarray) else value
        if isinstance(entries, list | tuple) and entries:
            return tuple(Real.check(self, entry, f"{name}[{i}]") for i, entry in enumerate(entries))
        if self.single:
            return super().check(entries, name)
        raise KernelError(f"{name} must be a list of one or more numbers, got {brief(value)}.")


@dataclass(frozen=True, kw_only=True)
class Choice(Spec):
    """Declares a parameter that is one of a few words.

    Parameters
    ----------
    symbol, help, label, quiet
        As for `Real`.
    options : tuple of str
        The valid words.

    Examples
    --------
    >>> from kernels import Choice
    >>> Choice("±", "Which way the step goes.", options=("up", "down")).check("up", "direction")
    'up'
    """

    options: tuple[str, ...]

    def check(self, value: object, name: str) -> Any:
        if not isinstance(value, str) or value not in self.options:
            raise KernelError(
                f"{name} must be one of {', '.join(map(repr, self.options))}, got {brief(value)}."
            )
        return str(value)


@dataclass(frozen=True)
class Flag(Spec):
    """Declares a parameter that is True or False.

    Parameters
    ----------
    symbol, help, label, quiet
        As for `Real`.

    Examples
    --------
    >>> from kernels import Flag
    >>> Flag("centre", "Whether the mean is removed.").check(True, "centre")
    True
    """

    def check(self, value: object, name: str) -> Any:
        if not isinstance(value, bool | np.bool_):
            raise KernelError(f"{name} must be True or False, got {brief(value)}.")
        return bool(value)


@dataclass(frozen=True)
class Matrix(Spec):
    """Declares a PSD matrix, which is kept as a tuple of rows. None stands for the identity.

    Parameters
    ----------
    symbol, help, label, quiet
        As for `Real`.

    Examples
    --------
    >>> from kernels import Matrix
    >>> Matrix("A", "How much each direction counts.").check([[2, 1], [1, 2]], "A")
    ((2.0, 1.0), (1.0, 2.0))
    """

    def check(self, value: object, name: str) -> Any:
        return None if value is None else tuple(map(tuple, psd_matrix(value, name).tolist()))


def _number(value: object) -> float:
    """NaN for anything that is not a real number, so that every comparison refuses it."""
    if isinstance(value, bool) or not isinstance(value, Number):
        return math.nan
    try:
        return float(value)
    except OverflowError:
        return math.nan
