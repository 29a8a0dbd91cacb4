"""The logistic map, y ← r y (1 − y), as r rises: a fixed point, then cycles, then chaos."""

from functools import cache

import numpy as np

from kernels import Kernel
from kernelscope.datasets.examples import Example
from kernelscope.figures.examples import stacked_curves

_STEPS, _SETTLING = 16, 100


def example(kernel: Kernel) -> Example:
    """The same inputs for every kernel on recordings."""
    return _logistic()


@cache
def _logistic() -> Example:
    rates = np.linspace(2.8, 3.95, 47)
    steps = [np.full(len(rates), 0.3)]
    for _ in range(_SETTLING + _STEPS):
        steps.append(rates * steps[-1] * (1 - steps[-1]))
    recordings = 4 * (np.array(steps[-_STEPS:]).T - 0.6)
    curves = {f"r = {rates[i]:.3g}": recordings[i] for i in (0, 16, 28, 36, 46)}
    title = "Inputs: the logistic map, from rest through cycles to chaos"
    return Example(recordings, rates, "growth rate r", title, stacked_curves(curves))
