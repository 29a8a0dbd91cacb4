"""The closure rule f(x) k(x, x′) f(x′), and the functions f that the text form can name."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from kernels.core.arrays import Array
from kernels.core.closure import Wrapper
from kernels.core.errors import KernelError
from kernels.core.kernel import Items
from kernels.core.params import Choice, Real
from kernels.core.value import Part, Value, declare, missing_hook
from kernels.vectors.periodic import angles
from kernels.vectors.points import PERIOD, as_points


def _position(sentence: str) -> Real:
    return Real("a", sentence, span=(-3, 3), unit="input")


def _width(sentence: str) -> Real:
    return Real("w", sentence, above=0, span=(0.05, 10), log=True, unit="input")


class Envelope(Value, abstract=True):
    """f(x) = `evaluate(x)`: the base class of the real functions by which `Modulated` multiplies a kernel.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import Constant, Envelope, Modulated
    >>> class Norm(Envelope):
    ...     def evaluate(self, points):
    ...         return np.linalg.norm(points, axis=1)
    >>> Modulated(Constant(), Norm())([[3, 4]])
    array([[25.]])
    """

    def evaluate(self, points: Array) -> Array:
        """f at each row of an (N, D) array."""
        raise missing_hook(self, "evaluate(points)")


class Bump(Envelope):
    """f(x) = exp(−‖x − a‖² / (2w²)): an envelope that confines a kernel to one place.

    Parameters
    ----------
    at : float, default 0.0
        Every coordinate of the centre a.
    width : float, default 1.0
        w > 0.

    Examples
    --------
    >>> from kernels import RBF, Bump, Modulated
    >>> Modulated(RBF(), Bump(at=1)).diag([1, 2]).round(3)
    array([1.   , 0.368])
    """

    at: float = declare(_position("Where the bump is highest."), default=0.0)
    width: float = declare(_width("How far the bump reaches."), default=1.0)

    def evaluate(self, points: Array) -> Array:
        return np.exp(-np.square((points - self.at) / self.width).sum(axis=1) / 2)


class Step(Envelope):
    """f(x) = 1 / (1 + exp(∓(x₁ − a)/w)). The steps up and down add to one, which makes a change point.

    Parameters
    ----------
    at : float, default 0.0
        a, where the change happens.
    width : float, default 0.2
        w > 0.
    direction : {"up", "down"}, default "up"
        Whether f rises or falls with the first coordinate x₁.

    Examples
    --------
    >>> from kernels import RBF, Modulated, Step
    >>> Modulated(RBF(), Step(at=0)).diag([-5, 0, 5]).round(3)
    array([0.  , 0.25, 1.  ])
    """

    at: float = declare(_position("Where the change happens."), default=0.0)
    width: float = declare(_width("How gradual the change is."), default=0.2)
    direction: str = declare(
        Choice("±", "Up switches the kernel on; down switches it off.", options=("up", "down")), default="up"
    )

    def evaluate(self, points: Array) -> Array:
        sign = 1 if self.direction == "up" else -1
        return expit(sign * (points[:, 0] - self.at) / self.width)


class Ramp(Envelope):
    """f(x) = max(0, x₁ − a): an envelope for growth from a starting point.

    Parameters
    ----------
    at : float, default 0.0
        a, on the first coordinate x₁.

    Examples
    --------
    >>> from kernels import RBF, Modulated, Ramp
    >>> Modulated(RBF(), Ramp(at=1)).diag([0, 2, 3])
    array([0., 1., 4.])
    """

    at: float = declare(_position("Where growth starts; before it every function is zero."), default=0.0)

    def evaluate(self, points: Array) -> Array:
        return (points[:, 0] - self.at).clip(min=0)


class Wave(Envelope):
    """f(x) = cos(2π (x₁ − a)/p): an envelope for beats.

    Parameters
    ----------
    period : float, default 3.0
        p > 0.
    at : float, default 0.0
        a, a crest on the first coordinate x₁.

    Examples
    --------
    >>> from kernels import RBF, Modulated, Wave
    >>> Modulated(RBF(), Wave(period=4)).diag([0, 1, 2]).round(3)
    array([1., 0., 1.])
    """

    period: float = declare(PERIOD, default=3.0)
    at: float = declare(_position("Where a crest lies."), default=0.0)

    def evaluate(self, points: Array) -> Array:
        return np.cos(angles(points[:, 0] - self.at, self.period))


class _Enveloped(NamedTuple):
    """Points as the inner kernel prepared them, and the envelope's value at each."""

    inner: object
    f: Array


class Modulated(Wrapper[_Enveloped]):
    """k = f(x) k₁(x, x′) f(x′): every function drawn from k₁, multiplied by f. Any real f keeps it PSD.

    Parameters
    ----------
    kernel : Kernel
        k₁, a kernel on vectors.
    f : Envelope, default Bump()
        `Bump`, `Step`, `Ramp`, `Wave` or a subclass of your own.

    Examples
    --------
    >>> from kernels import Constant, Modulated, Ramp
    >>> Modulated(Constant(), Ramp(at=1))([2, 4])
    array([[1., 3.],
           [3., 9.]])
    """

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

    def prepare(self, X: Items, name: str) -> _Enveloped:
        points = as_points(X, name)
        with np.errstate(over="ignore"):
            return _Enveloped(self.kernel.prepare(points, name), self.f.evaluate(points))

    def evaluate(self, A: _Enveloped, B: _Enveloped) -> Array:
        return self.kernel.evaluate(A.inner, B.inner) * np.outer(A.f, B.f)

    def evaluate_diagonal(self, A: _Enveloped) -> Array:
        return self.kernel.evaluate_diagonal(A.inner) * A.f**2

    def evaluate_normalized(self, A: _Enveloped, B: _Enveloped) -> Array:
        # Only the sign of f is left, so f(x)², which underflows in the tails of a bump, is never formed.
        return self.kernel.evaluate_normalized(A.inner, B.inner) * np.outer(np.sign(A.f), np.sign(B.f))

    def evaluate_nonzero(self, A: _Enveloped) -> Array:
        return self.kernel.evaluate_nonzero(A.inner) & (A.f != 0)
