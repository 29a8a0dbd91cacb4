"""Each order's share of the Fredholm kernel as μ, S and T move."""

from typing import cast

import numpy as np

from kernels import FredholmKernel, Normalized
from kernels.core.arrays import Array
from kernels.matrices.symmetric import MU
from kernelscope.board import Board, Fact, kernel_sliders
from kernelscope.datasets.examples import example_for
from kernelscope.exhibits.orders import row_terms, trace_shares
from kernelscope.figures import Figure, axis, band, color, figure, line
from kernelscope.formatting import rounded
from kernelscope.views.shared.standard import advice_for, redraw_button, standard_panels
from kernelscope.views.theorem.kernel import held_kernel

_DEFAULT = FredholmKernel(mu=1.5)
_NAMES = ("constant", "lengths", "areas", "volumes")
_SHADES = ("@muted", color(0), color(1), color(2))


def view(board: Board) -> None:
    """On the turning subspace of the Explore page."""
    board.heading("Every order at once", _DEFAULT.summary, _DEFAULT.formula)
    example = example_for(_DEFAULT)
    X = example.inputs
    kernel = held_kernel(board, "fredholm", _DEFAULT, X)
    for event in board.events("shares"):
        board.set("fredholm", repr(kernel.replace(mu=rounded(np.clip(event.x, *MU.span), 3))))
    kernel = cast(FredholmKernel, kernel_sliders(board, "fredholm", _DEFAULT, inputs=X))
    seed = redraw_button(board)
    board.remark(
        "The inputs are 6 × 3 matrices. Their columns turn by θ, 2θ and 4θ, each in its own two rows. "
        "The Gram matrix is normalised."
    )

    orders = range(0 if kernel.form == "determinant" else 1, len(_NAMES))
    now = trace_shares(kernel, X, [kernel.mu])[0]
    board.figure(
        "shares",
        "Shares",
        _shares_figure(X, kernel, orders),
        caption="Each order's part of k(A, A), over all the inputs. Click to set μ.",
        facts=[Fact(f"share_{q}", _NAMES[q], f"{now[q]:.0%}") for q in orders],
        click=True,
    )
    gram, middle = Normalized(kernel)(X), len(X) // 2
    terms = row_terms(kernel, X, middle, orders)
    traces = [line(example.positions, term, f"q = {q}", _SHADES[q]) for q, term in terms.items()]
    board.figure(
        "profile",
        "One row of the Gram matrix, order by order",
        figure(
            *traces,
            line(example.positions, gram[middle], "sum", "@ink", width=3),
            x=axis(example.axis, (0, 180), dtick=45),
            y=axis("likeness to the input at 90°", (-1.05, 1.05)),
            legend=True,
        ),
        caption="Higher orders ask more columns to agree at once, so their peak is narrower.",
    )
    standard_panels(board, gram, example.positions, example.axis, seed=seed, advice=advice_for(kernel))


def _shares_figure(X: Array, kernel: FredholmKernel, orders: range) -> Figure:
    mus = np.geomspace(*MU.span, 81)
    parts = trace_shares(kernel, X, mus)
    tops = parts.cumsum(axis=1)
    bands = [
        band(mus, tops[:, q] - parts[:, q], tops[:, q], f"q = {q}: {_NAMES[q]}", f"{_SHADES[q]}/0.7")
        for q in orders
    ]
    marker = line([np.clip(kernel.mu, *MU.span)] * 2, [0, 1], color="@ink", width=3, hoverinfo="skip")
    x, y = axis("μ", MU.span, log=True, dtick=1, tickformat="~g"), axis("share", (0, 1), tickformat=".0%")
    return figure(*bands, marker, x=x, y=y, legend=True)
