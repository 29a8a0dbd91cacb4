"""A known kernel, and the same kernel written as tr C_q(S AᵀT B)."""

from collections.abc import Callable
from typing import NamedTuple

from kernels import TraceKernel
from kernels.core.arrays import Array


class Recipe(NamedTuple):
    """`known` is computed the known kernel's own way; `general` on `matrices` must give the same."""

    known: Array
    general: TraceKernel
    matrices: Array
    positions: Array
    axis: str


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
