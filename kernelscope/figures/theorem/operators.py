"""An integral operator, its minors, and the convergence of its determinant."""

import numpy as np

from kernels import IntegralOperator
from kernels.core.arrays import Array
from kernelscope.datasets.examples.vectors import square_grid
from kernelscope.exhibits.theorem.operators import NODE_COUNTS, RULES, determinant_errors
from kernelscope.figures import Figure, axis, figure, heatmap, line, points
from kernelscope.figures.values import Values, guide, standing_for

_GRID = np.linspace(0, 1, 61)


def operator_figure(operator: IntegralOperator) -> Figure:
    """k(x, y), with a dot at each pair of quadrature nodes."""
    at, _ = operator.quadrature
    count = len(at)
    dots = points(
        np.repeat(at, count), np.tile(at, count), color="@1", size=min(6, 60 / count), hoverinfo="skip"
    )
    return _on_unit_square(operator(_GRID, _GRID[:, None]), "x", "y", dots)


def compound_figure(operator: IntegralOperator, pair: list[float]) -> Figure:
    """det[k(xᵢ, yⱼ)] over (x₁, x₂), for the `pair` (y₁, y₂)."""
    minors = operator.compound(square_grid(_GRID), [pair]).reshape(len(_GRID), -1)
    return _on_unit_square(minors, "x₁", "x₂", points(pair[:1], pair[1:], color="@ink", size=9))


def convergence_figure(name: str, mu: float, nodes: int, error: float) -> Figure:
    """Each quadrature rule's error as nodes are added, with the present one marked."""
    traces = [
        standing_for(line(NODE_COUNTS, errors.clip(min=1e-16), title, shade), Values(y=errors))
        for shade, (rule, title) in zip(("@0", "@1"), RULES.items(), strict=True)
        for errors in [determinant_errors(name, mu, rule)]
    ]
    now = points([nodes], [max(abs(error), 1e-16)], color="@ink", size=11)
    now = standing_for(now, Values("now", y=[abs(error)]))
    x = axis("nodes n", (1.8, 70), log=True, tickvals=[2, 4, 8, 16, 32, 64])
    bottom, decades = (1e-17, 4) if min(trace["y"].min() for trace in traces) < 1e-8 else (1e-8, 2)
    y = axis("relative error", (bottom, 10), log=True, dtick=decades)
    return figure(*traces, now, x=x, y=y, legend=True)


def _on_unit_square(values: Array, x: str, y: str, marks: dict[str, object]) -> Figure:
    across, up = (axis(title, (0, 1), showgrid=False) for title in (x, y))
    cells = heatmap(values.round(14), _GRID, _GRID)  # round-off is not coloured in
    return figure(standing_for(cells, Values(value=values)), guide(marks), x=across, y=up, equal=True)
