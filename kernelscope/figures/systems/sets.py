"""A set of points, over the part of the plane that it spans."""

import numpy as np

from kernels import Kernel
from kernels.sets.spans import Span
from kernelscope.datasets.examples.vectors import square_grid
from kernelscope.exhibits.systems.sets import share_in_span
from kernelscope.figures import Figure, axis, figure, heatmap, points
from kernelscope.figures.values import Values, standing_for

_SIDE = np.linspace(-2.6, 2.6, 53)
_GRID = square_grid(_SIDE)


def span_figure(base: Kernel, span: Span, color: str) -> Figure:
    """The plane is shaded by each point's share in the span."""
    shares = share_in_span(base, span, _GRID).reshape(len(_SIDE), -1)
    shading = heatmap(shares, _SIDE, _SIDE, top=1, zsmooth="best")
    rim = {"line": {"color": "@paper", "width": 2}}
    dots = points(span.members[:, 0], span.members[:, 1], color=color, size=11, marker=rim, hoverinfo="skip")
    x, y = (axis(title, (_SIDE[0], _SIDE[-1]), showgrid=False, zeroline=False) for title in ("x₁", "x₂"))
    return figure(
        shading | {"name": "share in the span"}, standing_for(dots, Values("member")), x=x, y=y, equal=True
    )
