"""Integral operators: quadrature, compound kernels, a known determinant, and a kernel between operators."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from kernels import FredholmKernel, IntegralOperator, Kernel, Normalized, TraceKernel
from kernels.core.arrays import Array
from kernels.matrices.minors import subsets
from kernels.matrices.operators import NODES
from kernelscope.board import Board, Fact, kernel_sliders, number
from kernelscope.datasets.examples.vectors import square_grid
from kernelscope.figures import Figure, axis, figure, heatmap, line, points
from kernelscope.views.shared.standard import advice_for, redraw_button, standard_panels
from kernelscope.views.theorem.editing import equality_fact
from kernelscope.views.theorem.kernel import held_kernel


class Known(NamedTuple):
    """An operator on [0, 1] whose det(I + μK) has a closed form."""

    title: str
    function: Callable[[Array, Array], Array]
    formula: str
    determinant: Callable[[float], float]


def _exponential_determinant(mu: float) -> float:
    root = np.sqrt(1 + 2 * mu)
    return float((np.cosh(root) + (1 + mu) / root * np.sinh(root)) / np.e)


OPERATORS = {
    "min": Known("min(x, y)", np.minimum, r"\cosh\sqrt\mu", lambda mu: np.cosh(np.sqrt(mu))),
    "bridge": Known(
        "min(x, y) − xy",
        lambda x, y: np.minimum(x, y) - x * y,
        r"\sinh\sqrt\mu\,/\sqrt\mu",
        lambda mu: np.sinh(np.sqrt(mu)) / np.sqrt(mu),
    ),
    "exponential": Known(
        "exp(−|x − y|)",
        lambda x, y: np.exp(-np.abs(x - y)),
        r"(\cosh g + \tfrac{1+\mu}{g}\sinh g)/e,\ \ g = \sqrt{1+2\mu}",
        _exponential_determinant,
    ),
    "cosine": Known(
        "cos 2(x − y), smooth",
        lambda x, y: np.cos(2 * (x - y)),
        r"1 + \mu + \tfrac{\mu^2}{4}(1 - \tfrac14\sin^2 2)",
        lambda mu: 1 + mu + mu**2 / 4 * (1 - np.sin(2) ** 2 / 4),
    ),
}
_RULES = {"gauss": "Gauss-Legendre", "midpoint": "Midpoint"}
_KERNELS: dict[str, Kernel] = {"trace": TraceKernel(2), "fredholm": FredholmKernel(mu=10)}
_COUNTS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
_GRID = np.linspace(0, 1, 61)
_CENTRES = np.linspace(0, 1, 33)
_FAMILY_NODES = 12


def view(board: Board) -> None:
    """The top row is one operator; the bottom row compares a family of them."""
    name = board.choice("operator", "Operator k(x, y)", {key: each.title for key, each in OPERATORS.items()})
    known = OPERATORS[name]
    board.heading(
        "Matrices with endless rows",
        "An integral operator is a matrix with a row for every x. Minors and determinants carry over.",
        rf"\det\big(I + \mu\,[\sqrt{{w_i}}\,k(x_i,x_j)\sqrt{{w_j}}]\big) \to {known.formula}",
    )
    nodes = board.integer("nodes", "nodes", 6, _COUNTS[0], _COUNTS[-1], symbol="n", help=NODES.help)
    rule = board.choice("rule", "Quadrature", _RULES)
    mu = board.slider("mu", "", 4, 0.1, 100, log=True, symbol="μ", help="Where the determinant is taken.")
    with board.group("Compound kernel", folded=True):
        pair = [
            board.slider(f"y{i + 1}", "", at, 0, 1, symbol="y" + "₁₂"[i]) for i, at in enumerate((0.3, 0.7))
        ]
    with board.group("Kernel between operators"):
        family = board.choice("between", "Family", {"trace": "Trace", "fredholm": "Fredholm"})
        key, default, inputs = f"operator_{family}", _KERNELS[family], _windowed(name)
        held_kernel(board, key, default, inputs)
        kernel = kernel_sliders(
            board, key, default, spans={"q": (1, 4)}, only=("q", "mu", "form"), help=False
        )
        seed = redraw_button(board)

    operator = IntegralOperator(known.function, nodes, rule=rule)
    at, weights = operator.quadrature
    dots = points(
        np.repeat(at, nodes), np.tile(at, nodes), color="@1", size=min(6, 60 / nodes), hoverinfo="skip"
    )
    picture = _square(operator(_GRID, _GRID[:, None]), "x", "y", dots)
    board.figure(
        "operator", "The operator", picture, caption="Each dot becomes an entry of the matrix.", size=(4, 6)
    )

    tuples = subsets(nodes, 2)
    integral = weights[tuples].prod(axis=1) @ operator.compound(at[tuples], [pair])[:, 0] ** 2
    composed = operator.compose(operator).compound([pair], [pair])[0, 0]
    tip = (
        f"The compound of AᵀA at (y, y) is {number(composed)}. "
        f"This picture, squared and integrated over x₁ < x₂, gives {number(integral)}."
    )
    holds = equality_fact("operator_identity", bool(np.isclose(composed, integral, rtol=1e-9, atol=1e-14)))
    minors = operator.compound(square_grid(_GRID), [pair]).round(14)
    board.figure(
        "compound",
        "Its 2 × 2 minors",
        _square(minors.reshape(len(_GRID), -1), "x₁", "x₂", points(pair[:1], pair[1:], color="@ink", size=9)),
        caption="det[k(xᵢ, yⱼ)], with (y₁, y₂) at the dot.",
        facts=[replace(holds, label="both sides", tip=tip)],
        size=(4, 6),
    )
    value, exact = operator.determinant(mu), known.determinant(mu)
    board.figure(
        "convergence",
        "det(I + μK)",
        _convergence_figure(name, mu, nodes, value / exact - 1),
        caption="The matrix's determinant closes in on the operator's.",
        facts=[Fact("determinant", "matrix", number(value, 5)), Fact("exact", "exact", number(exact, 5))],
        size=(4, 6),
    )
    gram = board.cached("theorem.operators", (name, kernel), lambda: Normalized(kernel)(inputs))
    standard_panels(board, gram, _CENTRES, "centre of window", seed=seed, advice=advice_for(kernel))
    board.remark(
        "The bottom row compares copies of the operator, seen through a window that slides along x and y."
    )


def _square(values: Array, x: str, y: str, marks: dict[str, object]) -> Figure:
    across, up = (axis(title, (0, 1), showgrid=False) for title in (x, y))
    return figure(heatmap(values, _GRID, _GRID), marks, x=across, y=up, equal=True)


def _convergence_figure(name: str, mu: float, nodes: int, error: float) -> Figure:
    exact, traces = OPERATORS[name].determinant(mu), []
    for shade, (rule, title) in zip(("@0", "@1"), _RULES.items(), strict=True):
        values = np.array([_operator(name, count, rule).determinant(mu) for count in _COUNTS])
        traces.append(line(_COUNTS, np.abs(values / exact - 1).clip(min=1e-16), title, shade))
    now = points([nodes], [max(abs(error), 1e-16)], color="@ink", size=11)
    x = axis("nodes n", (1.8, 70), log=True, tickvals=[2, 4, 8, 16, 32, 64])
    lowest = min(trace["y"].min() for trace in traces)
    y = axis(
        "relative error", (1e-17 if lowest < 1e-8 else 1e-8, 10), log=True, dtick=4 if lowest < 1e-8 else 2
    )
    return figure(*traces, now, x=x, y=y, legend=True)


@cache
def _operator(name: str, nodes: int, rule: str) -> IntegralOperator:
    return IntegralOperator(OPERATORS[name].function, nodes, rule=rule)


@cache
def _windowed(name: str) -> Array:
    """g(x) k(x, y) g(y) for a bump g at each centre, at unit length so that μ means the same for all."""

    def seen_at(centre: float) -> IntegralOperator:
        def function(x: Array, y: Array) -> Array:
            return OPERATORS[name].function(x, y) * np.exp(-((x - centre) ** 2 + (y - centre) ** 2) / 0.08)

        return IntegralOperator(function, _FAMILY_NODES, rule="midpoint")

    matrices = np.array([seen_at(centre) for centre in _CENTRES])
    return matrices / np.linalg.norm(matrices, axis=(1, 2), keepdims=True)
