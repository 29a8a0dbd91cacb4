"""Minors in exact arithmetic, for the small matrices that people type.

A matrix here is a numpy array of objects: fractions, or the elements of another semiring below. Its `@`
and `+` are then the semiring's own.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any, Self

import numpy as np
from scipy.special import logsumexp

from kernels.core.arrays import Array
from kernels.matrices.minors import subsets
from kernelscope.formatting import exact_number, number


@dataclass(frozen=True)
class Boolean:
    """⊕ is "or" and ⊗ is "and", on 0 and 1."""

    value: Fraction

    def __add__(self, other: Self) -> "Boolean":
        return Boolean(max(self.value, other.value))

    def __mul__(self, other: Self) -> "Boolean":
        return Boolean(min(self.value, other.value))

    def __str__(self) -> str:
        return exact_number(self.value)


@dataclass(frozen=True)
class Tropical:
    """⊕ is the minimum and ⊗ is +. The only float is ∞."""

    value: Fraction | float

    def __add__(self, other: Self) -> "Tropical":
        return Tropical(min(self.value, other.value))

    def __mul__(self, other: Self) -> "Tropical":
        return Tropical(self.value + other.value)

    def __str__(self) -> str:
        return exact_number(self.value)


@dataclass(frozen=True)
class LogSum:
    """log Σ exp(x), kept as its sorted exponents x.

    Exponentials of distinct fractions are linearly independent over the fractions (Lindemann-Weierstrass),
    so two such sums are equal exactly when their exponents are.
    """

    exponents: tuple[Fraction, ...]

    @classmethod
    def of(cls, value: Fraction | float) -> Self:
        return cls(() if value == -math.inf else (Fraction(value),))

    def __add__(self, other: Self) -> "LogSum":
        return LogSum(tuple(sorted(self.exponents + other.exponents)))

    def __mul__(self, other: Self) -> "LogSum":
        return LogSum(tuple(sorted(x + y for x in self.exponents for y in other.exponents)))

    def __str__(self) -> str:
        if len(self.exponents) > 1:  # the value is irrational
            return "≈" + number(float(logsumexp(np.array(self.exponents, dtype=float))), 4)
        return exact_number(self.exponents[0] if self.exponents else -math.inf)


def signed_minors(matrix: Array, q: int, zero: Any) -> tuple[Array, Array]:
    """(C⁺, C⁻): each q × q minor's sums over the even and over the odd permutations."""
    rows, columns = (subsets(size, q) for size in matrix.shape)
    sums = np.full((2, len(rows), len(columns)), zero, dtype=object)
    for order in permutations(range(q)):
        parity = sum(a > b for a, b in combinations(order, 2)) % 2
        factors = [matrix[np.ix_(rows[:, i], columns[:, j])] for i, j in enumerate(order)]
        sums[parity] += np.prod(factors, axis=0)
    return sums[0], sums[1]


def exact_compound(matrix: Array, q: int) -> Array:
    """C_q of a matrix of fractions."""
    even, odd = signed_minors(matrix, q, Fraction(0))
    return even - odd


def binet_cauchy_terms(A: Array, B: Array, q: int, zero: Any) -> tuple[Array, Array, Array, Array]:
    """C⁺(AᵀB), C⁻(AᵀB), P and N, as `kernels.Semiring.binet_cauchy_terms` gives them in floating point."""
    (even_a, odd_a), (even_b, odd_b) = signed_minors(A, q, zero), signed_minors(B, q, zero)
    like = even_a.T @ even_b + odd_a.T @ odd_b
    unlike = even_a.T @ odd_b + odd_a.T @ even_b
    return *signed_minors(A.T @ B, q, zero), like, unlike
