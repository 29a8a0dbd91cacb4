"""What the kernels on vectors share: their inputs, and the parameters that several of them take."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array, finite_array
from kernels.core.closure import inner_kernels
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.mapped import Mapped, OnColumns, Rescaled
from kernels.core.params import Real, Reals, Spec
from kernels.core.value import missing_hook

# One for all coordinates, or one for each.
LengthScale: TypeAlias = float | Sequence[float] | Array

VARIANCE = Real(
    "σ²",
    "How far functions swing up and down; it does not change their shape.",
    least=0,
    span=(0.01, 10),
    log=True,
    unit="variance",
    quiet=True,
)
"""σ² ≥ 0, declared for reuse. `VectorKernel` multiplies its values by the parameter named `variance`.

Examples
--------
>>> from kernels import RBF, VARIANCE
>>> RBF.declarations()["variance"] is VARIANCE
True
"""

LENGTH_SCALE = Reals(
    "ℓ",
    "How far apart two inputs can be and still count as alike.",
    above=0,
    infinite=True,
    single=True,
    sharpens=-1,
    span=(0.05, 10),
    log=True,
    unit="input",
)
"""ℓ > 0, one or one a coordinate, declared for reuse. `Radial` divides distances by its `length_scale`.

Examples
--------
>>> from kernels import LENGTH_SCALE
>>> LENGTH_SCALE.check([1, float("inf")], "length_scale")
(1.0, inf)
"""

PERIOD = Real(
    "p", "The distance after which everything repeats.", above=0, span=(0.3, 6), log=True, unit="input"
)


@dataclass(frozen=True, kw_only=True)
class PerComponent(Reals):
    """Declares a list with an entry for each component of a mixture, and not for each coordinate."""


PERIODS = PerComponent(
    "p",
    "The length of each rhythm's cycle. Its bell stands at the frequency 1/p.",
    label="period",
    above=0,
    infinite=True,
    span=PERIOD.span,
    log=True,
    unit="input",
)


def is_period(spec: Spec) -> bool:
    """Whether it declares the length of a cycle, which a search must treat with care."""
    return spec is PERIOD or spec is PERIODS


def as_points(X: object, name: str) -> Array:
    """`X` as an (N, D) array. A flat list is N points on a line."""
    points = finite_array(X, name, 1, 2)
    if not points.size:
        raise KernelError(
            f"{name} must hold at least one point with one coordinate, got shape {points.shape}."
        )
    return points.reshape(len(points), -1)


class VectorKernel(Kernel[ArrayLike, Array], abstract=True):
    """k = σ² k₁(x, x′): the base class of kernels on the rows of an (N, D) array, or on a flat list.

    A subclass writes k₁ as `evaluate_unscaled`, and `evaluate_unscaled_diagonal` unless k₁(x, x) = 1.
    σ² is its `variance` parameter, if it declares one. A list or matrix parameter must have size D.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import VARIANCE, VectorKernel, declare
    >>> class Brownian(VectorKernel):
    ...     variance: float = declare(VARIANCE, default=1.0)
    ...
    ...     def evaluate_unscaled(self, A, B):
    ...         return np.minimum(A[:, None], B).prod(axis=2)
    ...
    ...     def evaluate_unscaled_diagonal(self, A):
    ...         return A.prod(axis=1)
    >>> Brownian(variance=2)([1, 3])
    array([[2., 2.],
           [2., 6.]])
    """

    kind = "vectors"

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        """The Gram matrix at variance 1, as a new array."""
        raise missing_hook(self, "evaluate_unscaled(A, B)")

    def evaluate_unscaled_diagonal(self, A: Array) -> Array:
        """The diagonal at variance 1."""
        return np.ones(len(A))

    def _required_dimensions(self) -> dict[str, int]:
        """The parameters that fix the number of coordinates, with that number."""
        specs = self.declarations().items()
        values = {name: vars(self)[name] for name, spec in specs if not isinstance(spec, PerComponent)}
        return {name: len(value) for name, value in values.items() if isinstance(value, tuple)}

    def prepare(self, X: ArrayLike, name: str) -> Array:
        points = as_points(X, name)
        for parameter, size in self._required_dimensions().items():
            if size != points.shape[1]:
                raise KernelError(
                    f"{type(self).__name__}: {parameter} is for points with {size} coordinates, but those "
                    f"of {name} have {points.shape[1]}. Give {parameter} the size {points.shape[1]}."
                )
        return points

    def evaluate(self, A: Array, B: Array) -> Array:
        if A.shape[1] != B.shape[1]:
            raise KernelError(
                f"X and Y must have the same number of columns, got {A.shape[1]} and {B.shape[1]}."
            )
        return self._with_variance(self.evaluate_unscaled(A, B))

    def evaluate_diagonal(self, A: Array) -> Array:
        return self._with_variance(self.evaluate_unscaled_diagonal(A))

    def _with_variance(self, values: Array) -> Array:
        values *= vars(self).get("variance", 1.0)
        return values


def dimension(kernel: Kernel) -> int | None:
    """How many coordinates the parameters of a kernel or its parts call for; None if any will do."""
    if isinstance(kernel, VectorKernel):
        return next(iter(kernel._required_dimensions().values()), None)
    if kernel.kind not in ("vectors", "any") and isinstance(kernel, Mapped):
        return None
    if isinstance(kernel, OnColumns):
        return max(kernel.columns) + 1
    if isinstance(kernel, Rescaled) and (size := max(len(kernel.centre), len(kernel.spread))) > 1:
        return size
    return max((dimension(part) or 0 for part in inner_kernels(kernel)), default=0) or None
