"""The Fredholm kernel, order by order."""

import numpy as np

from kernels import FredholmKernel
from kernels.core.arrays import Array
from kernels.matrices.symmetric import MU
from kernelscope.datasets.examples import Example
from kernelscope.exhibits.theorem.orders import ORDER_NAMES, row_terms, trace_shares
from kernelscope.figures import Figure, axis, band, color, figure, line
from kernelscope.figures.values import Values, standing_for

_SHADES = ("@muted", color(0), color(1), color(2))


def shares_figure(X: Array, kernel: FredholmKernel, orders: range) -> Figure:
    """Stacked shares along μ, with the kernel's own μ marked."""
    mus = np.geomspace(*MU.span, 81)
    parts = trace_shares(kernel, X, mus)
    tops = parts.cumsum(axis=1)
    bands = [
        standing_for(
            band(
                mus, tops[:, q] - parts[:, q], tops[:, q], f"q = {q}: {ORDER_NAMES[q]}", f"{_SHADES[q]}/0.7"
            ),
            Values(x=mus, y=parts[:, q]),
        )
        for q in orders
    ]
    marker = line([np.clip(kernel.mu, *MU.span)] * 2, [0, 1], color="@ink", width=3, hoverinfo="skip")
    x, y = axis("μ", MU.span, log=True, dtick=1, tickformat="~g"), axis("share", (0, 1), tickformat=".0%")
    return figure(*bands, marker, x=x, y=y, legend=True)


def row_figure(example: Example, kernel: FredholmKernel, orders: range, gram: Array) -> Figure:
    """The middle row of the normalised Gram matrix, and what each order adds to it."""
    middle = len(gram) // 2
    terms = row_terms(kernel, example.inputs, middle, orders)
    return figure(
        *(line(example.positions, term, f"q = {q}", _SHADES[q]) for q, term in terms.items()),
        line(example.positions, gram[middle], "sum", "@ink", width=3),
        x=axis(example.axis, (0, 180), dtick=45),
        y=axis("likeness to the input at 90°", (-1.05, 1.05)),
        legend=True,
    )
