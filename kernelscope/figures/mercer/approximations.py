"""The error of each set of features against their number, and one row of what they rebuild."""

from collections.abc import Mapping

import numpy as np

from kernels.core.arrays import Array
from kernelscope.exhibits.mercer.approximations import LEAST_ERROR, MOST_APPROXIMATING, Approximations
from kernelscope.exhibits.mercer.features import GRID
from kernelscope.figures import Figure, axis, figure, line, points, round_up
from kernelscope.figures.values import Values, guide, standing_for

_NAMES = {"fourier": "Fourier", "nystrom": "Nyström", "mercer": "Mercer"}
_COLORS = {"fourier": "@1", "nystrom": "@2", "mercer": "@0"}


def errors_figure(found: Approximations, count: int, errors: Mapping[str, float]) -> Figure:
    """Both axes are logarithmic, so 1/√D is a straight line. Dots mark the `errors` at `count`."""
    curves = [line(*found.curve(name, count, errors[name]), _NAMES[name], _COLORS[name]) for name in errors]
    dots = [points([count], [error], color=_COLORS[name], size=10) for name, error in errors.items()]
    levels, counts = [1e-4, 1e-3, 0.01, 0.1, 1], [1, 10, 100, 1000]
    x = axis("number of features D", (0.9, 1.1 * MOST_APPROXIMATING), log=True)
    y = axis("error", (LEAST_ERROR, 6), log=True)
    return figure(
        *curves,
        *map(guide, dots),
        x=x | {"tickvals": counts, "ticktext": list(map(str, counts))},
        y=y | {"tickvals": levels, "ticktext": [f"{100 * level:g}%" for level in levels]},
        legend=True,
        margin={"l": 64},
    )


def row_figure(gram: Array, rebuilt: Mapping[str, Array], landmarks: Array) -> Figure:
    """How alike each input is to the middle one, by the kernel and by each set of features."""
    row = len(GRID) // 2
    top = round_up(np.abs(gram[row]).max())
    bottom = -top * (1.4 if gram[row].min() < -0.3 * top else 0.6)
    feet = np.full(len(landmarks), bottom)
    marks = points(
        landmarks, feet, "landmarks", _COLORS["nystrom"], size=16, marker={"symbol": "line-ns-open"}
    )
    return figure(
        line(GRID, gram[row], "kernel", "@muted/0.5", width=6),
        *(
            line(GRID, each[row], _NAMES[name], _COLORS[name], showlegend=False)
            for name, each in rebuilt.items()
        ),
        standing_for(marks, Values(y="")),
        x=axis("input x", (-3, 3), zeroline=False),
        y=axis("k(x₀, x)", (bottom, 1.4 * top)),
        legend=True,
    )
