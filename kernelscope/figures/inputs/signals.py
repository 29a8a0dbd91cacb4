"""The example systems and trajectories, as signals in time."""

from collections.abc import Mapping

import numpy as np

from kernels.core.arrays import Array
from kernelscope.datasets.examples.systems import oscillator
from kernelscope.datasets.examples.trajectories import logistic_map
from kernelscope.figures import Figure, axis, figure, line, plain
from kernelscope.figures.values import Values, saved_as


def oscillator_outputs() -> Figure:
    """Five of the systems, each with its channels added up."""
    frequencies = (0.1, 0.3, 0.6, 1.0, 1.5)
    return _stacked({f"ω = {w:g}": oscillator(w).simulate(41)[:, ::2].sum(axis=1) for w in frequencies})


def logistic_orbits() -> Figure:
    """Five of the trajectories, from rest to chaos."""
    example = logistic_map()
    return _stacked({f"r = {example.positions[i]:.3g}": example.inputs[i] for i in (0, 16, 28, 36, 46)})


def _stacked(curves: Mapping[str, Array]) -> Figure:
    """Named signals one above another, on a common scale."""
    gap = 1.1 * max(np.ptp(curve) for curve in curves.values())
    levels = gap * np.arange(len(curves))
    traces = [
        line(np.arange(len(curve)), curve - curve.mean() + level, hoverinfo="skip")
        for curve, level in zip(curves.values(), levels, strict=True)
    ]
    y = axis(tickvals=levels, ticktext=[plain(name) for name in curves], zeroline=False, automargin=True)
    values = [
        Values(name, np.arange(len(curve)), curve, titles=("", "signal", ""))
        for name, curve in curves.items()
    ]
    return saved_as(figure(*traces, x=axis("time step t", zeroline=False), y=y), *values)
