"""Integral operators with known determinants, and a family of them to compare."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from kernels import IntegralOperator
from kernels.core.arrays import Array
from kernels.matrices.minors import subsets


class KnownOperator(NamedTuple):
    """An operator on [0, 1] whose det(I + μK) has a closed form."""

    title: str
    function: Callable[[Array, Array], Array]
    code: str  # the function in Python
    formula: str
    determinant: Callable[[float], float]


def _exponential_determinant(mu: float) -> float:
    root = np.sqrt(1 + 2 * mu)
    return float((np.cosh(root) + (1 + mu) / root * np.sinh(root)) / np.e)


OPERATORS = {
    "min": KnownOperator(
        "min(x, y)", np.minimum, "np.minimum(x, y)", r"\cosh\sqrt\mu", lambda mu: np.cosh(np.sqrt(mu))
    ),
    "bridge": KnownOperator(
        "min(x, y) − xy",
        lambda x, y: np.minimum(x, y) - x * y,
        "(np.minimum(x, y) - x * y)",
        r"\sinh\sqrt\mu\,/\sqrt\mu",
        lambda mu: np.sinh(np.sqrt(mu)) / np.sqrt(mu),
    ),
    "exponential": KnownOperator(
        "exp(−|x − y|)",
        lambda x, y: np.exp(-np.abs(x - y)),
        "np.exp(-np.abs(x - y))",
        r"(\cosh g + \tfrac{1+\mu}{g}\sinh g)/e,\ \ g = \sqrt{1+2\mu}",
        _exponential_determinant,
    ),
    "cosine": KnownOperator(
        "cos 2(x − y), smooth",
        lambda x, y: np.cos(2 * (x - y)),
        "np.cos(2 * (x - y))",
        r"1 + \mu + \tfrac{\mu^2}{4}(1 - \tfrac14\sin^2 2)",
        lambda mu: 1 + mu + mu**2 / 4 * (1 - np.sin(2) ** 2 / 4),
    ),
}
RULES = {"gauss": "Gauss-Legendre", "midpoint": "Midpoint"}
NODE_COUNTS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
CENTRES = np.linspace(0, 1, 33)
_FAMILY_NODES = 12


def determinant_errors(name: str, mu: float, rule: str) -> Array:
    """The relative error of det(I + μK) at each of `NODE_COUNTS`."""
    values = np.array([_operator(name, count, rule).determinant(mu) for count in NODE_COUNTS])
    return np.abs(values / OPERATORS[name].determinant(mu) - 1)


def identity_sides(operator: IntegralOperator, pair: list[float]) -> tuple[float, float]:
    """The compound of AᵀA at (y, y), and the squared compound of A at (x, y) integrated over x₁ < x₂."""
    at, weights = operator.quadrature
    tuples = subsets(len(at), 2)
    integral = weights[tuples].prod(axis=1) @ operator.compound(at[tuples], [pair])[:, 0] ** 2
    return operator.compose(operator).compound([pair], [pair])[0, 0], integral


@cache
def _operator(name: str, nodes: int, rule: str) -> IntegralOperator:
    return IntegralOperator(OPERATORS[name].function, nodes, rule=rule)


@cache
def windowed_operators(name: str) -> Array:
    """g(x) k(x, y) g(y) for a bump g at each centre, at unit length so that μ means the same for all."""

    def windowed(centre: float) -> IntegralOperator:
        def function(x: Array, y: Array) -> Array:
            return OPERATORS[name].function(x, y) * np.exp(-((x - centre) ** 2 + (y - centre) ** 2) / 0.08)

        return IntegralOperator(function, _FAMILY_NODES, rule="midpoint")

    matrices = np.array([windowed(centre) for centre in CENTRES])
    return matrices / np.linalg.norm(matrices, axis=(1, 2), keepdims=True)


def windowed_code(name: str) -> str:
    """The lines of Python that make `windowed_operators`, as X."""
    return f"""\
X = []  # the operator, seen through a window that slides along x and y
for c in np.linspace(0, 1, {len(CENTRES)}):
    operator = IntegralOperator(
        lambda x, y: {OPERATORS[name].code} * np.exp(-((x - c) ** 2 + (y - c) ** 2) / 0.08),
        {_FAMILY_NODES},
        rule="midpoint",
    )
    X.append(np.array(operator) / np.linalg.norm(operator))"""
