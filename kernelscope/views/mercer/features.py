"""A kernel's eigenfunctions, and its Gram matrix rebuilt from the first few."""

from typing import Any

import numpy as np

from kernels import RBF, Cosine, Matern, MercerExpansion, Periodic, Polynomial, RationalQuadratic
from kernels.core.arrays import Array
from kernels.vectors.points import dimension
from kernelscope.board import Board, Fact, kernel_family, kernel_sliders, kernel_text, number
from kernelscope.errors import InputError
from kernelscope.figures import Figure, axis, diverging, figure, line, points, round_up, steady_range
from kernelscope.figures.standard import gram_figure
from kernelscope.views.shared.standard import redraw_button

GRID = np.linspace(-3, 3, 160)
MOST_FEATURES = 40

_KEY = "kernel"
_AXIS = "input x"
_STACKED = 6
_FAMILIES = {
    type(k).__name__: k
    for k in (RBF(0.7), Matern(0.5), RationalQuadratic(0.4, 0.3), Periodic(2), Cosine(2), Polynomial(3, 3))
}
_DEFAULT = _FAMILIES["RBF"]
_DENSITIES = {"even": np.ones_like(GRID), "bell": np.exp(-(GRID**2) / 2)}


def features(board: Board) -> None:
    board.heading(
        "Mercer's theorem",
        "Every kernel is a dot product of features, and a few of them often carry nearly all of it.",
        r"k(x,x') = \sum_i \lambda_i\, e_i(x)\, e_i(x'),\quad \lambda_i \ge 0",
    )
    count = board.integer(
        "r", "features kept", 4, 1, MOST_FEATURES, symbol="r", help="The sum stops after r terms."
    )
    kernel_family(board, _KEY, _DEFAULT, _FAMILIES)
    kernel = kernel_sliders(board, _KEY, _DEFAULT)
    with board.group("More", folded=True):
        kernel_text(board, _KEY, _DEFAULT, "Any kernel on a line")
        spreads = {"even": "Evenly", "bell": "In a bell curve"}
        density = board.choice(
            "density", "Inputs are spread", spreads, help="Features serve best where inputs are common."
        )
    seed = redraw_button(board)
    if kernel.kind not in ("vectors", "any") or dimension(kernel) not in (None, 1):
        raise InputError("This page draws kernels on a line. Use a kernel on vectors with one length scale.")

    gram = kernel(GRID)
    expansion = board.cached(
        "mercer.expansion", (kernel, density), lambda: MercerExpansion(gram, _DENSITIES[density])
    )
    rank = len(expansion.values)
    spent = f"This kernel has only {rank} above round-off." if rank < count else ""
    board.figure(
        "eigenfunctions",
        "Eigenfunctions",
        _stack(expansion, count),
        size=(4, 6),
        caption=spent or "The features' shapes; grey ones are left out.",
    )
    facts = [
        Fact(
            "needed",
            "99% takes",
            str(expansion.features_needed(0.99)),
            tip="How many features carry 99% of the variance.",
        )
    ]
    board.figure(
        "eigenvalues",
        "Eigenvalues",
        _weights(expansion, count),
        size=(4, 6),
        facts=facts,
        caption="How much each feature counts.",
    )
    facts = [Fact("share", "variance kept", f"{expansion.variance_share(count):.1%}")]
    board.figure(
        "function",
        "A function",
        _function(expansion, count, seed),
        size=(4, 6),
        facts=facts,
        caption="A random mix of the features.",
    )
    _matrices(board, gram, expansion.truncated(count), count)


def _matrices(board: Board, gram: Array, rebuilt: Array, count: int) -> None:
    """All three on one colour scale, so that what is missing is seen to fade."""
    largest = float(np.abs(gram).max())
    top = round_up(largest)
    error = Fact("error", "largest", number(float(np.abs(gram - rebuilt).max())))
    panels = [
        ("gram", "Gram matrix", gram, "The kernel itself.", []),
        ("rebuilt", f"Rebuilt from {count}", rebuilt, "Dot products of the kept features.", []),
        ("missing", "Still missing", gram - rebuilt, "The difference, on the same scale.", [error]),
    ]
    for id, title, matrix, caption, facts in panels:
        picture = gram_figure(matrix, GRID, _AXIS)
        picture["data"][0] |= diverging(top)
        board.figure(id, title, picture, size=(4, 6), caption=caption, facts=facts)


def _stack(expansion: MercerExpansion, count: int) -> Figure:
    """One curve a row, each at its own scale: the last few kept, and the next to come."""
    last = min(max(count + 1, _STACKED), len(expansion.values))
    shown = range(max(last - _STACKED, 0), last)
    curves = []
    for row, i in enumerate(shown):
        values = expansion.functions[:, i]
        hover: dict[str, Any] = {"customdata": values, "hovertemplate": "%{customdata:.3~g}<extra></extra>"}
        curves.append(
            line(
                GRID,
                0.45 * values / np.abs(values).max() - row,
                f"e{i + 1}",
                "@0" if i < count else "@muted/0.6",
                **hover,
            )
        )
    ticks: dict[str, Any] = {
        "tickvals": [-row for row in range(len(shown))],
        "ticktext": [f"e<sub>{i + 1}</sub>" for i in shown],
    }
    y = axis("eigenfunction", (0.4 - _STACKED, 0.6), zeroline=False, **ticks)
    return figure(*curves or [line(GRID, 0 * GRID)], x=axis(_AXIS, (-3, 3), zeroline=False), y=y)


def _weights(expansion: MercerExpansion, count: int) -> Figure:
    values = expansion.values[:MOST_FEATURES]
    order = np.arange(1, len(values) + 1)
    top = 10 ** np.ceil(np.log10(max(values[0], 1e-280)) + 0.3) if len(values) else 1.0
    return figure(
        points(order[:count], values[:count], "kept"),
        points(order[count:], values[count:], "left out", "@muted/0.6", size=5),
        x=axis("feature number i", (0, MOST_FEATURES + 1), zeroline=False),
        y=axis("eigenvalue λ", (top * 1e-14, top), log=True, dtick=3, exponentformat="power"),
        legend=True,
    )


def _function(expansion: MercerExpansion, count: int, seed: int) -> Figure:
    """Karhunen-Loève: independent normal weights on the features give a draw from the Gaussian process."""
    terms = expansion.features(len(GRID))
    terms = terms * np.random.default_rng(seed).standard_normal(len(GRID))[: terms.shape[1]]
    whole, kept = terms.sum(axis=1), terms[:, :count].sum(axis=1)
    return figure(
        line(GRID, whole, "all features", "@muted/0.6", width=3),
        line(GRID, kept, f"first {count}"),
        x=axis(_AXIS, (-3, 3), zeroline=False),
        y=axis("sampled value f", steady_range(whole, kept, symmetric=True)),
        legend=True,
    )
