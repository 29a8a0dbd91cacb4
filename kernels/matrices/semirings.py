"""Binet-Cauchy without subtraction: the even and the odd permutations of a determinant are summed apart."""

import math
from functools import cache, partial
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array, finite_array
from kernels.core.errors import KernelError
from kernels.core.params import Choice
from kernels.core.value import Value, declare
from kernels.matrices.minors import over_submatrices
from kernels.matrices.symmetric import ORDER

MAX_ORDER = 8  # a minor of this order has 40,320 terms


class _Rules(NamedTuple):
    plus: np.ufunc
    times: np.ufunc
    zero: float


_RULES = {
    "real": _Rules(np.add, np.multiply, 0.0),
    "boolean": _Rules(np.maximum, np.minimum, 0.0),
    "tropical": _Rules(np.minimum, np.add, np.inf),
    "log": _Rules(np.logaddexp, np.add, -np.inf),
}


class Semiring(Value, abstract=True):
    """What ⊕ and ⊗ mean: "real" (+, ×), "boolean" (or, and), "tropical" (min, +), "log" (log(eᵃ + eᵇ), +).

    The zero is 0, 0, inf and −inf in turn. Boolean entries are 0 and 1.
    """

    name: str = declare(Choice("⊕, ⊗", "What adding and multiplying mean.", options=tuple(_RULES)))

    def product(self, A: ArrayLike, B: ArrayLike) -> Array:
        """The matrix product AB, with entries ⊕ₖ Aᵢₖ ⊗ Bₖⱼ."""
        left, right = self._matrix(A, "A"), self._matrix(B, "B")
        if left.shape[1] != len(right):
            raise KernelError(f"A needs as many columns as B has rows, got {left.shape} and {right.shape}.")
        plus, times, zero = _RULES[self.name]
        result = np.full((len(left), right.shape[1]), zero)
        with np.errstate(over="ignore", invalid="ignore"):
            for column, row in zip(left.T, right, strict=True):
                plus(result, times.outer(column, row), out=result)
        return self._in_range(result)

    def compound(self, A: ArrayLike, q: int) -> tuple[Array, Array]:
        """(C⁺, C⁻): each minor's sums over the even and the odd permutations. For reals, C_q = C⁺ − C⁻."""
        matrix, q = self._matrix(A, "A"), ORDER.check(q, "q")
        if q > MAX_ORDER:
            raise KernelError(
                f"q must be at most {MAX_ORDER} in a semiring, where a minor is a sum of q! terms, got {q}."
            )
        with np.errstate(over="ignore", invalid="ignore"):
            even, odd = (
                over_submatrices(matrix, q, partial(self._permutation_sum, parity), math.factorial(q - 1))
                for parity in (0, 1)
            )
        return self._in_range(even), self._in_range(odd)

    def binet_cauchy(self, A: ArrayLike, B: ArrayLike, q: int) -> tuple[Array, Array]:
        """The two sides, equal in every semiring, of C⁺(AᵀB) ⊕ N = C⁻(AᵀB) ⊕ P.

        P = C⁺(A)ᵀC⁺(B) ⊕ C⁻(A)ᵀC⁻(B) pairs like signs and N = C⁺(A)ᵀC⁻(B) ⊕ C⁻(A)ᵀC⁺(B) unlike ones.
        """
        even, odd, like, unlike = self.binet_cauchy_terms(A, B, q)
        return self.add(even, unlike), self.add(odd, like)

    def binet_cauchy_terms(self, A: ArrayLike, B: ArrayLike, q: int) -> tuple[Array, Array, Array, Array]:
        """C⁺(AᵀB), C⁻(AᵀB), P and N."""
        left, right = self._matrix(A, "A"), self._matrix(B, "B")
        if len(left) != len(right):
            raise KernelError(f"A and B need the same number of rows, got {len(left)} and {len(right)}.")
        a, b = np.vstack(self.compound(left, q)).T, self.compound(right, q)
        even, odd = self.compound(self.product(left.T, right), q)
        return even, odd, self.product(a, np.vstack(b)), self.product(a, np.vstack(b[::-1]))

    @property
    def zero(self) -> float:
        """The entry that changes no sum: 0, 0, inf and −inf in the four semirings."""
        return _RULES[self.name].zero

    def add(self, A: ArrayLike, B: ArrayLike) -> Array:
        """A ⊕ B, entry by entry."""
        left, right = self._matrix(A, "A"), self._matrix(B, "B")
        if left.shape != right.shape:
            raise KernelError(f"A and B must have one shape, got {left.shape} and {right.shape}.")
        with np.errstate(over="ignore"):
            return self._in_range(_RULES[self.name].plus(left, right))

    def _permutation_sum(self, parity: int, squares: Array) -> Array:
        plus, times, zero = _RULES[self.name]
        q = squares.shape[-1]
        terms = times.reduce(squares[..., np.arange(q), _permutations(q, parity)], axis=-1)
        return plus.reduce(terms, axis=-1, initial=zero)

    def _matrix(self, value: ArrayLike, name: str) -> Array:
        try:
            empty = np.asarray(value, dtype=object) == self.zero
            value = np.where(empty, 0, value)
        except (TypeError, ValueError):
            empty = False  # the check below names what is wrong
        matrix = np.where(empty, self.zero, finite_array(value, name, 2))
        if self.name == "boolean" and not np.isin(matrix, (0, 1)).all():
            raise KernelError(f"{name} must hold only 0 and 1 in the Boolean semiring.")
        return matrix

    def _in_range(self, values: Array) -> Array:
        if not (np.isfinite(values) | (values == self.zero)).all():
            raise KernelError("The result is too large for floating point. Scale the matrices down.")
        return values


@cache
def _permutations(q: int, parity: int) -> Array:
    """The even (0) or odd (1) permutations of q things, one a row."""
    chosen = [p for p in permutations(range(q)) if sum(a > b for a, b in combinations(p, 2)) % 2 == parity]
    return np.array(chosen, dtype=np.intp).reshape(-1, q)
