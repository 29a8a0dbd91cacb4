"""Each order's share of the Fredholm kernel as μ, S and T move."""

from typing import cast

import numpy as np

from kernels import FredholmKernel, Normalized
from kernels.matrices.symmetric import MU
from kernelscope.board import Board, Fact, kernel_sliders
from kernelscope.datasets.examples import example_for
from kernelscope.exhibits.theorem.orders import ORDER_NAMES, trace_shares
from kernelscope.figures.theorem.orders import row_figure, shares_figure
from kernelscope.formatting import rounded
from kernelscope.models.snippets import snippet
from kernelscope.views.shared.standard import advice_for, redraw_button, standard_panels, wants_round_off
from kernelscope.views.theorem.fixed_family import kernel_of_family

_DEFAULT = FredholmKernel(mu=1.5)


def view(board: Board) -> None:
    """On the turning subspace of the Explore page."""
    board.heading("Every order at once", _DEFAULT.summary, _DEFAULT.formula)
    example = example_for(_DEFAULT)
    X = example.inputs
    kernel = kernel_of_family(board, "fredholm", _DEFAULT, X)
    for event in board.events("shares"):
        board.set("fredholm", repr(kernel.replace(mu=rounded(np.clip(event.x, *MU.span), 3))))
    kernel = cast(FredholmKernel, kernel_sliders(board, "fredholm", _DEFAULT, inputs=X))
    seed = redraw_button(board)
    board.remark(
        "The inputs are 6 × 3 matrices. Their columns turn by θ, 2θ and 4θ, each in its own two rows. "
        "The Gram matrix is normalised."
    )

    orders = range(0 if kernel.form == "determinant" else 1, len(ORDER_NAMES))
    now = trace_shares(kernel, X, [kernel.mu])[0]
    board.figure(
        "shares",
        "Shares",
        shares_figure(X, kernel, orders),
        caption="Each order's part of k(A, A), over all the inputs. Click to set μ.",
        facts=[Fact(f"share_{q}", ORDER_NAMES[q], f"{now[q]:.0%}") for q in orders],
        click=True,
    )
    gram = Normalized(kernel)(X)
    board.offer_python(lambda: snippet(Normalized(kernel), example.code))
    board.name_kernel(Normalized(kernel))
    board.figure(
        "profile",
        "One row of the Gram matrix, order by order",
        row_figure(example, kernel, orders, gram),
        caption="Higher orders ask more columns to agree at once, so their peak is narrower.",
    )
    standard_panels(
        board,
        gram,
        example.positions,
        example.axis,
        seed=seed,
        advice=advice_for(kernel),
        tail=wants_round_off(board),
        proven=True,
    )
