"""Integral operators: quadrature, compound kernels, a known determinant, and a kernel between operators."""

from dataclasses import replace

import numpy as np

from kernels import FredholmKernel, IntegralOperator, Kernel, Normalized, TraceKernel
from kernels.matrices.operators import NODES
from kernelscope.board import Board, Fact, kernel_sliders, number
from kernelscope.exhibits.theorem.operators import (
    CENTRES,
    NODE_COUNTS,
    OPERATORS,
    RULES,
    identity_sides,
    windowed_code,
    windowed_operators,
)
from kernelscope.figures.theorem.operators import compound_figure, convergence_figure, operator_figure
from kernelscope.models.snippets import snippet
from kernelscope.views.shared.standard import advice_for, redraw_button, standard_panels, wants_round_off
from kernelscope.views.theorem.editing import equality_fact
from kernelscope.views.theorem.fixed_family import kernel_of_family

_KERNELS: dict[str, Kernel] = {"trace": TraceKernel(2), "fredholm": FredholmKernel(mu=10)}


def view(board: Board) -> None:
    """The top row is one operator; the bottom row compares a family of them."""
    name = board.choice("operator", "Operator k(x, y)", {key: each.title for key, each in OPERATORS.items()})
    known = OPERATORS[name]
    board.heading(
        "Matrices with endless rows",
        "An integral operator is a matrix with a row for every x. Minors and determinants carry over.",
        rf"\det\big(I + \mu\,[\sqrt{{w_i}}\,k(x_i,x_j)\sqrt{{w_j}}]\big) \to {known.formula}",
    )
    nodes = board.integer("nodes", "nodes", 6, NODE_COUNTS[0], NODE_COUNTS[-1], symbol="n", help=NODES.help)
    rule = board.choice("rule", "Quadrature", RULES)
    mu = board.slider("mu", "", 4, 0.1, 100, log=True, symbol="μ", help="Where the determinant is taken.")
    with board.group("Compound kernel", folded=True):
        pair = [
            board.slider(f"y{i + 1}", "", at, 0, 1, symbol="y" + "₁₂"[i]) for i, at in enumerate((0.3, 0.7))
        ]
    with board.group("Kernel between operators"):
        family = board.choice("between", "Family", {"trace": "Trace", "fredholm": "Fredholm"})
        key, default, inputs = f"operator_{family}", _KERNELS[family], windowed_operators(name)
        kernel_of_family(board, key, default, inputs)
        kernel = kernel_sliders(
            board, key, default, spans={"q": (1, 4)}, only=("q", "mu", "form"), help=False
        )
        seed = redraw_button(board)

    operator = IntegralOperator(known.function, nodes, rule=rule)
    board.figure(
        "operator",
        "The operator",
        operator_figure(operator),
        caption="Each dot becomes an entry of the matrix.",
        size=(4, 6),
    )

    composed, integral = identity_sides(operator, pair)
    tip = (
        f"The compound of AᵀA at (y, y) is {number(composed)}. "
        f"This picture, squared and integrated over x₁ < x₂, gives {number(integral)}."
    )
    holds = equality_fact("operator_identity", bool(np.isclose(composed, integral, rtol=1e-9, atol=1e-14)))
    board.figure(
        "compound",
        "Its 2 × 2 minors",
        compound_figure(operator, pair),
        caption="det[k(xᵢ, yⱼ)], with (y₁, y₂) at the dot.",
        facts=[replace(holds, label="both sides", tip=tip)],
        size=(4, 6),
    )
    value, exact = operator.determinant(mu), known.determinant(mu)
    board.figure(
        "convergence",
        "det(I + μK)",
        convergence_figure(name, mu, nodes, value / exact - 1),
        caption="The matrix's determinant closes in on the operator's.",
        facts=[Fact("determinant", "matrix", number(value, 5)), Fact("exact", "exact", number(exact, 5))],
        size=(4, 6),
    )
    gram = board.cached("theorem.operators", (name, kernel), lambda: Normalized(kernel)(inputs))
    board.offer_python(lambda: snippet(Normalized(kernel), windowed_code(name)))
    board.name_kernel(Normalized(kernel))
    top = f"Operator: {known.title}; {nodes} nodes, {RULES[rule]}, μ = {mu:g}"
    board.name_kernel(top, "operator", "compound", "convergence")
    standard_panels(
        board,
        gram,
        CENTRES,
        "centre of window",
        seed=seed,
        advice=advice_for(kernel),
        tail=wants_round_off(board),
        proven=True,
    )
    board.remark(
        "The bottom row compares copies of the operator, seen through a window that slides along x and y."
    )
