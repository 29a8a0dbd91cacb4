"""A kernel's eigenfunctions, and its Gram matrix rebuilt from the first few."""

import numpy as np

from kernels import MercerExpansion
from kernels.core.arrays import Array
from kernelscope.board import Board, Fact
from kernelscope.exhibits.mercer.features import DENSITIES, GRID, MOST_FEATURES
from kernelscope.figures.mercer.features import (
    eigenfunctions_figure,
    eigenvalues_figure,
    function_figure,
    part_of_gram_figure,
)
from kernelscope.views.mercer.kernel import MORE, choose_kernel
from kernelscope.views.shared.standard import gap_fact, redraw_button, wants_round_off


def features(board: Board) -> None:
    board.heading(
        "Mercer's theorem",
        "Every kernel is a dot product of features, and a few of them often carry nearly all of it.",
        r"k(x,x') = \sum_i \lambda_i\, e_i(x)\, e_i(x'),\quad \lambda_i \ge 0",
    )
    count = board.integer(
        "r", "features kept", 4, 1, MOST_FEATURES, symbol="r", help="The sum stops after r terms."
    )
    kernel = choose_kernel(board)
    with board.group(MORE, folded=True, order=1):
        spreads = {"even": "Evenly", "bell": "In a bell curve"}
        density = board.choice(
            "density", "Inputs are spread", spreads, help="Features serve best where inputs are common."
        )
    seed = redraw_button(board)
    tail = wants_round_off(board)

    gram = kernel(GRID)
    expansion = board.cached(
        "mercer.expansion", (kernel, density), lambda: MercerExpansion(gram, DENSITIES[density])
    )
    rank = len(expansion.values)
    too_few = f"This kernel has only {rank} that can be told from 0." if rank < count else ""
    board.figure(
        "eigenfunctions",
        "Eigenfunctions",
        eigenfunctions_figure(expansion, count),
        size=(4, 6),
        caption=too_few or "The features' shapes; grey ones are left out.",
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
        eigenvalues_figure(expansion, count, tail),
        size=(4, 6),
        facts=facts,
        caption="How much each feature counts.",
    )
    facts = [Fact("share", "variance kept", f"{expansion.variance_share(count):.1%}")]
    board.figure(
        "function",
        "A function",
        function_figure(expansion, count, seed),
        size=(4, 6),
        facts=facts,
        caption="A random mix of the features.",
    )
    _matrices(board, gram, expansion.truncated(count), count)


def _matrices(board: Board, gram: Array, rebuilt: Array, count: int) -> None:
    error = gap_fact("error", "largest", float(np.abs(gram - rebuilt).max()), float(np.abs(gram).max()))
    panels = [
        ("gram", "Gram matrix", gram, "The kernel itself.", []),
        ("rebuilt", f"Rebuilt from {count}", rebuilt, "Dot products of the kept features.", []),
        ("missing", "Still missing", gram - rebuilt, "The difference, on the same scale.", [error]),
    ]
    for id, title, matrix, caption, facts in panels:
        board.figure(id, title, part_of_gram_figure(matrix, gram), size=(4, 6), caption=caption, facts=facts)
