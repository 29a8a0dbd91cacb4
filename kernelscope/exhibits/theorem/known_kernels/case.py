"""A known kernel, and the same kernel written as tr C_q(S AᵀT B)."""

from collections.abc import Callable
from typing import Any, NamedTuple

from kernels import Kernel, TraceKernel
from kernels.core.arrays import Array


class Known(NamedTuple):
    """A Gram matrix, computed the known kernel's way. `code` makes the X on which `kernel` gives it."""

    gram: Array
    kernel: Kernel
    code: str

    @classmethod
    def of(cls, kernel: Kernel, inputs: Any, code: str) -> "Known":
        return cls(kernel(inputs), kernel, code)


class Recipe(NamedTuple):
    """`general` on `matrices` must give the known Gram matrix."""

    known: Known
    general: TraceKernel
    matrices: Array
    positions: Array
    axis: str

    def relative_errors(self, gram: Array) -> Array:
        """How far `gram` is from the known matrix, as a share of its largest value."""
        return (gram - self.known.gram) / abs(self.known.gram).max()


class CaseParameter(NamedTuple):
    """The known kernel's parameter. Whole numbers for both ends make it a whole number."""

    symbol: str
    label: str
    default: float
    low: float
    high: float


class Case(NamedTuple):
    """The words say what an input is, what its rows and columns stand for, and what the weights are."""

    title: str
    formula: str
    recipe: Callable[..., Recipe]  # of the parameter's value, if there is a parameter
    inputs: str
    rows: str
    columns: str
    S: str = "identity"
    T: str = "identity"
    parameter: CaseParameter | None = None
    endless: bool = False  # the sum over time never ends, so only its first steps are drawn
