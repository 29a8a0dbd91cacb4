"""A drawing that several kinds of example share."""

from collections.abc import Mapping

import numpy as np

from kernels.core.arrays import Array
from kernelscope.figures import Figure, axis, figure, line, plain


def stacked_curves(curves: Mapping[str, Array]) -> Figure:
    """Named signals one above another, on a common scale."""
    gap = 1.1 * max(np.ptp(curve) for curve in curves.values())
    levels = gap * np.arange(len(curves))
    traces = [
        line(np.arange(len(curve)), curve - curve.mean() + level, hoverinfo="skip")
        for curve, level in zip(curves.values(), levels, strict=True)
    ]
    y = axis(tickvals=levels, ticktext=[plain(name) for name in curves], zeroline=False, automargin=True)
    return figure(*traces, x=axis("time step t", zeroline=False), y=y)
