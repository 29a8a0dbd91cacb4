"""Kernels on vectors and matrices, as trace kernels."""

from itertools import combinations

import numpy as np
from scipy.special import comb

from kernels import RBF, Linear, Polynomial, TraceKernel
from kernelscope.datasets.examples.matrices import AXIS, turned, turned_code
from kernelscope.exhibits.theorem.known_kernels.case import Case, CaseParameter, Known, Recipe

_X = np.linspace(-1, 1, 41)
# Points of a curve in five dimensions: a bump that slides along the coordinates.
_CURVE = np.exp(-2 * np.subtract.outer(_X, np.linspace(-1, 1, 5)) ** 2) - 0.4
_X_CODE = "X = np.linspace(-1, 1, 41)[:, None]"
_CURVE_CODE = "X = np.exp(-2 * np.subtract.outer(np.linspace(-1, 1, 41), np.linspace(-1, 1, 5)) ** 2) - 0.4"
_ALONG = "place along a curve"


def _dot() -> Recipe:
    return Recipe(Known.of(Linear(), _CURVE, _CURVE_CODE), TraceKernel(), _CURVE[:, :, None], _X, _ALONG)


def _linear(correlation: float) -> Recipe:
    weight = correlation ** np.abs(np.subtract.outer(range(5), range(5)))
    known = Known.of(Linear(A=weight), _CURVE, _CURVE_CODE)
    return Recipe(known, TraceKernel(T=weight), _CURVE[:, :, None], _X, _ALONG)


def _polynomial(degree: int) -> Recipe:
    powers = np.arange(9)
    matrices = (_X[:, None] ** powers)[:, :, None]
    known = Known.of(Polynomial(degree, 1), _X[:, None], _X_CODE)
    return Recipe(known, TraceKernel(T=comb(degree, powers)), matrices, _X, "x")


def _anova(order: int) -> Recipe:
    products = _CURVE[:, None] * _CURVE
    gram = np.sum([products[..., chosen].prod(axis=-1) for chosen in combinations(range(5), order)], axis=0)
    known = Known(gram, TraceKernel(order), f"{_CURVE_CODE}\nX = [np.diag(x) for x in X]")  # it has no class
    return Recipe(known, TraceKernel(order), _CURVE[:, :, None] * np.eye(5), _X, _ALONG)


def _rbf(length: float) -> Recipe:
    step = 0.55  # between frequencies: the sum repeats every 2π/step, far beyond the inputs
    frequencies = step * (np.arange(60) + 0.5)
    density = step * length * np.sqrt(2 / np.pi) * np.exp(-((length * frequencies) ** 2) / 2)
    phases = np.outer(_X, frequencies)
    matrices = np.dstack([np.cos(phases), np.sin(phases)])
    return Recipe(Known.of(RBF(length), _X[:, None], _X_CODE), TraceKernel(T=density), matrices, _X, "x")


def _frobenius() -> Recipe:
    degrees = np.linspace(0, 180, 61)
    matrices = turned(degrees)
    code = f"{turned_code(len(degrees))}\nX = X.reshape(len(X), -1)"
    known = Known.of(Linear(), matrices.reshape(len(degrees), -1), code)
    return Recipe(known, TraceKernel(), matrices, degrees, AXIS)


CASES = {
    "dot": Case("Dot product", r"x^\top x'", _dot, "the vector, as one column", "coordinate", "column"),
    "linear": Case(
        "Weighted dot product",
        r"x^\top W x'",
        _linear,
        "the vector, as one column",
        "coordinate",
        "column",
        T="W, with the entries ρ^|i − j|",
        parameter=CaseParameter("ρ", "correlation", 0.6, -0.95, 0.95),
    ),
    "polynomial": Case(
        "Polynomial",
        r"(x x' + 1)^M",
        _polynomial,
        "the powers 1, x, x², …",
        "power",
        "column",
        T="binomial coefficients",
        parameter=CaseParameter("M", "degree", 3, 1, 8),
    ),
    "anova": Case(
        "ANOVA",
        r"\sum_{i_1 < \dots < i_q} x_{i_1}x'_{i_1} \cdots x_{i_q}x'_{i_q}",
        _anova,
        "the vector, on a diagonal",
        "coordinate",
        "coordinate",
        parameter=CaseParameter("q", "order", 2, 1, 5),
    ),
    "rbf": Case(
        "RBF",
        r"\exp(-(x - x')^2 / 2\ell^2)",
        _rbf,
        "cos ωx and sin ωx",
        "frequency",
        "cos, sin",
        T="a bell curve over frequencies",
        parameter=CaseParameter("ℓ", "length scale", 0.4, 0.25, 1.2),
    ),
    "frobenius": Case(
        "Frobenius", r"\sum_{ij} A_{ij}B_{ij}", _frobenius, "the matrix itself", "row", "column"
    ),
}
