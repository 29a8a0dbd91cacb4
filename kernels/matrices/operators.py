"""Integral operators, which quadrature turns into matrices that the Binet-Cauchy kernels accept."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from scipy.special import roots_legendre

from kernels.core.arrays import Array, finite_array
from kernels.core.errors import KernelError, brief
from kernels.core.params import Choice, Integer
from kernels.matrices.minors import MAX_WORK, determinants
from kernels.matrices.symmetric import MU

NODES = Integer("n", "How many points stand in for the interval.", least=1, most=2000, span=(2, 64))
RULE = Choice("rule", "Where the points lie and how much each counts.", options=("gauss", "midpoint"))


@dataclass(frozen=True)
class IntegralOperator:
    """(Af)(x) = ∫ k(x, y) f(y) dy on an interval. As an array it is the matrix √wᵢ k(xᵢ, xⱼ) √wⱼ.

    Operators are inputs of the kernels on matrices, if they share their `nodes`, `interval` and `rule`.

    Parameters
    ----------
    function : callable
        k(x, y). It takes two arrays and broadcasts them.
    nodes : int, default 32
        How many quadrature points xᵢ, up to 2,000.
    interval : (float, float), default (0.0, 1.0)
        The limits of the integral.
    rule : {"gauss", "midpoint"}, default "gauss"
        Gauss-Legendre quadrature, or the midpoint rule.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import IntegralOperator
    >>> round(IntegralOperator(np.minimum, nodes=200).determinant(mu=4), 3)  # cosh √μ
    3.762
    """

    function: Callable[[Array, Array], ArrayLike]
    nodes: int = 32
    interval: tuple[float, float] = (0.0, 1.0)
    rule: str = "gauss"

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise KernelError(f"function must be a function k(x, y), got {brief(self.function)}.")
        ends = finite_array(self.interval, "interval", 1).tolist()
        if len(ends) != 2 or not ends[0] < ends[1]:
            raise KernelError(f"interval must be two rising numbers, got {brief(self.interval)}.")
        object.__setattr__(self, "interval", tuple(ends))
        object.__setattr__(self, "nodes", NODES.check(self.nodes, "nodes"))
        RULE.check(self.rule, "rule")

    def __call__(self, x: ArrayLike, y: ArrayLike) -> Array:
        """k(x, y), broadcast over the two arrays."""
        left, right = finite_array(x, "x"), finite_array(y, "y")
        values = finite_array(self.function(left, right), "The operator's function")
        try:
            return np.broadcast_to(values, np.broadcast_shapes(left.shape, right.shape))
        except ValueError:
            raise KernelError(
                f"The operator's function must give one value for each x and y, but shapes {left.shape} "
                f"and {right.shape} gave {values.shape}."
            ) from None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self._matrix, dtype=dtype)

    @property
    def quadrature(self) -> tuple[Array, Array]:
        """The points xᵢ and their weights wᵢ."""
        points, weights = _unit_rule(self.nodes, self.rule)
        start, end = self.interval
        return start + (end - start) * points, (end - start) * weights

    def compose(self, other: "IntegralOperator") -> "IntegralOperator":
        """AᵀB, whose kernel is ∫ k_A(y, x) k_B(y, z) dy."""
        require_one_grid(grids_of([self, other]))
        points, weights = self.quadrature

        def function(x: Array, z: Array) -> Array:
            return np.einsum(
                "...y,...y->...", self(points, x[..., None]) * weights, other(points, z[..., None])
            )

        return IntegralOperator(function, self.nodes, self.interval, self.rule)

    def compound(self, x: ArrayLike, y: ArrayLike) -> Array:
        """The compound kernel det[k(xᵢ, yⱼ)], for every q-tuple (row) of x against every one of y."""
        left, right = finite_array(x, "x", 2), finite_array(y, "y", 2)
        if left.shape[1] != right.shape[1] or not left.shape[1]:
            raise KernelError(
                f"x and y must hold tuples of one length, got shapes {left.shape} and {right.shape}."
            )
        if left.size * right.size > MAX_WORK:
            raise KernelError(
                f"{len(left):,} × {len(right):,} pairs of tuples are too many. Pass fewer at a time."
            )
        return determinants(self(left[:, None, :, None], right[None, :, None, :]))

    def determinant(self, mu: float = 1.0) -> float:
        """The Fredholm determinant det(I + μA)."""
        with np.errstate(over="ignore", invalid="ignore"):
            value = float(np.linalg.det(np.eye(self.nodes) + MU.check(mu, "mu") * self._matrix))
        if not np.isfinite(value):
            raise KernelError("The determinant is too large for floating point. Lower mu.")
        return value

    @cached_property
    def _matrix(self) -> Array:
        points, weights = self.quadrature
        return np.sqrt(np.outer(weights, weights)) * self(points[:, None], points)


def grids_of(inputs: Any) -> frozenset[tuple[Any, ...]]:
    """The quadrature rules of the operators among some inputs."""
    listed = inputs if isinstance(inputs, list | tuple) else ()
    return frozenset((a.nodes, a.interval, a.rule) for a in listed if isinstance(a, IntegralOperator))


def require_one_grid(grids: frozenset[tuple[Any, ...]]) -> None:
    """Refuse operators whose matrices stand for different points."""
    if len(grids) > 1:
        first, second = sorted(grids)[:2]
        raise KernelError(f"Operators must share their nodes, interval and rule, got {first} and {second}.")


@lru_cache(maxsize=256)
def _unit_rule(nodes: int, rule: str) -> tuple[Array, Array]:
    if rule == "midpoint":
        return (np.arange(nodes) + 0.5) / nodes, np.full(nodes, 1 / nodes)
    points, weights = roots_legendre(nodes)
    return (points + 1) / 2, weights / 2
