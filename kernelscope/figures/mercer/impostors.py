"""Similarities that are not kernels, and the vectors that expose them."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.exhibits.mercer.impostors import SIDE, Impostor
from kernelscope.figures import Figure, axis, bars, figure, heatmap, steady_range
from kernelscope.figures.values import Values, standing_for


def witness_figure(impostor: Impostor, vector: Array) -> Figure:
    """The witness's weight on each input."""
    if impostor.planar:
        return figure(heatmap(vector.reshape(len(SIDE), -1), SIDE, SIDE), x="x₁", y="x₂", equal=True)
    weights = bars(impostor.points[:, 0], vector, color=np.where(vector > 0, "@0", "@1").tolist())
    return figure(
        weights,
        x=axis("input x", (-3.1, 3.1), zeroline=False),
        y=axis("weight v", steady_range(vector, symmetric=True)),
    )


def thumbnail_figure(impostor: Impostor, matrix: Array) -> Figure:
    """The matrix without axes; for inputs in a plane, each one's similarity to the centre."""
    shown = matrix[len(matrix) // 2].reshape(len(SIDE), -1) if impostor.planar else matrix
    hidden = axis(visible=False)
    cells = heatmap(shown[::-1], top=1, showscale=False, hoverinfo="none", hovertemplate="")
    at = SIDE if impostor.planar else impostor.points[:, 0]
    return figure(
        standing_for(cells, Values("similarity", at, at, shown)),
        x=hidden,
        y=hidden,
        equal=True,
        margin=dict.fromkeys("lrtb", 4),
    )
