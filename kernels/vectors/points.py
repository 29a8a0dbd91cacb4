"""What the kernels on vectors share: their inputs, and the parameters that several of them take."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array, finite_array
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.params import Real, Reals
from kernels.core.value import missing_hook

VARIANCE = Real(
    "σ²",
    "How far functions swing up and down; it does not change their shape.",
    least=0,
    span=(0.01, 10),
    log=True,
    unit="variance",
    quiet=True,
)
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
PERIOD = Real(
    "p", "The distance after which everything repeats.", above=0, span=(0.3, 6), log=True, unit="input"
)


def as_points(X: Any, name: str) -> Array:
    """`X` as an (N, D) array. A flat list is N points on a line."""
    points = finite_array(X, name, 1, 2)
    if not points.size:
        raise KernelError(
            f"{name} must hold at least one point with one coordinate, got shape {points.shape}."
        )
    return points.reshape(len(points), -1)


class VectorKernel(Kernel, abstract=True):
    """A kernel on the rows of an (N, D) array. A family writes `evaluate_unscaled`."""

    kind = "vectors"

    def evaluate_unscaled(self, A: Array, B: Array) -> Array:
        """The Gram matrix at variance 1, as a new array."""
        raise missing_hook(self, "evaluate_unscaled(A, B)")

    def evaluate_unscaled_diagonal(self, A: Array) -> Array:
        """The diagonal at variance 1."""
        return np.ones(len(A))

    def _sized(self) -> dict[str, int]:
        """The parameters that fix the number of coordinates, with that number."""
        values = {name: vars(self)[name] for name in self.declarations()}
        return {name: len(value) for name, value in values.items() if isinstance(value, tuple)}

    def prepare(self, X: Any, name: str) -> Array:
        points = as_points(X, name)
        for parameter, size in self._sized().items():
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
        return next(iter(kernel._sized().values()), None)
    parts = [*getattr(kernel, "parts", ()), getattr(kernel, "kernel", None)]
    return next(filter(None, (dimension(part) for part in parts if isinstance(part, Kernel))), None)
