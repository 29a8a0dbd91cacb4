"""The weights and inputs of the general kernel, and its difference from a known one."""

import numpy as np

from kernels.core.arrays import Array
from kernels.core.weights import Weights, weight_array
from kernelscope.figures import Figure, axis, bars, diverging, figure, heatmap, round_up
from kernelscope.figures.standard import gram_figure


def difference_figure(errors: Array, positions: Array, title: str) -> Figure:
    """On a colour scale ten times as wide as the errors, so that round-off looks as faint as it is."""
    picture = gram_figure(errors, positions, title)
    picture["data"][0] |= diverging(round_up(max(10 * np.abs(errors).max(), 1e-14)))
    return picture


def weight_figure(weight: Weights, size: int, drawn: int, title: str) -> Figure:
    """Bars for the first `drawn` entries of a diagonal weight, or a heatmap of a full one."""
    values = weight_array(weight, size, "The weight")
    if values.ndim == 2:
        return matrix_figure(values, title, title)
    y = axis("weight", (0, 1.05 * round_up(values.max())))
    x = _index_axis(title, drawn)
    return figure(bars(np.arange(drawn), values[:drawn]), x=x, y=y, uirevision=f"{title}{size}")


def matrix_figure(matrix: Array, across: str, down: str) -> Figure:
    """A heatmap with the first row on top."""
    m, n = matrix.shape
    y = _index_axis(down, m) | {"range": [m - 0.5, -0.5]}
    trace = heatmap(matrix, np.arange(n), np.arange(m))
    return figure(trace, x=_index_axis(across, n), y=y, uirevision=f"{across}{down}{m},{n}")


def _index_axis(title: str, size: int) -> dict[str, object]:
    return axis(
        title, (-0.5, size - 0.5), dtick=max(1, int(round_up(size / 6))), showgrid=False, zeroline=False
    )
