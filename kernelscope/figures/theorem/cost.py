"""The work and the accuracy of the two routes to the trace kernel, at each order."""

from functools import cache

import numpy as np

from kernelscope.exhibits.theorem.cost import eigenvalue_work, listing_work, relative_errors
from kernelscope.figures import Figure, axis, figure, line, points
from kernelscope.figures.values import Values, guide, standing_for


def work_figure(n: int, q: int) -> Figure:
    """Operations for n × n matrices, with order q marked."""
    orders = np.arange(1, n + 1)
    listing, eigenvalues = np.array([listing_work(n, int(order)) for order in orders]), eigenvalue_work(n)
    return figure(
        line(orders, listing, "list every minor", "@1"),
        line(orders, np.full(n, eigenvalues), "eigenvalues", "@0"),
        guide(points([q, q], [listing[q - 1], eigenvalues], color=["@1", "@0"], size=11)),
        x=_order_axis(n),
        y=axis("arithmetic operations", (1, 100 * max(listing.max(), eigenvalues)), log=True),
        legend=True,
    )


@cache
def accuracy_figure(n: int) -> Figure:
    """The error of two ways from n eigenvalues to the kernel."""
    names = ("Newton's identities", "expanding Π(1 + λx), as done here")
    traces = [
        standing_for(
            line(np.arange(1, n + 1), errors.clip(1e-16, 1e4), name, shade, mode="lines+markers"),
            Values(y=errors, titles=("", "relative error", "")),
        )
        for errors, name, shade in zip(relative_errors(n), names, ("@3", "@0"), strict=True)
    ]
    y = axis("relative error (cut off at 10,000)", (1e-17, 1e5), log=True, dtick=4)
    return figure(*traces, x=_order_axis(n), y=y, legend=True)


def _order_axis(n: int) -> dict[str, object]:
    return axis("order q", (0.5, n + 0.5), dtick=1 if n <= 12 else 5)
