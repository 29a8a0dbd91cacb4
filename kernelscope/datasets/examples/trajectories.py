"""The logistic map, y ← r y (1 − y), as r rises: a fixed point, then cycles, then chaos."""

from functools import cache

import numpy as np

from kernels import DelayWindowKernel, FittedSystems, Kernel, Wrapper
from kernelscope.datasets.examples import Example

_STEPS, _MANY_STEPS, _SETTLING = 16, 120, 100


def example(kernel: Kernel) -> Example:
    """The same recordings for every kernel. Those that average over time get more of each."""
    while isinstance(kernel, Wrapper) and not isinstance(kernel, FittedSystems):
        kernel = kernel.kernel
    return logistic_map(_MANY_STEPS if isinstance(kernel, DelayWindowKernel | FittedSystems) else _STEPS)


@cache
def logistic_map(length: int = _STEPS) -> Example:
    rates = np.linspace(2.8, 3.95, 47)
    steps = [np.full(len(rates), 0.3)]
    for _ in range(_SETTLING + length):
        steps.append(rates * steps[-1] * (1 - steps[-1]))
    recordings = 4 * (np.array(steps[-length:]).T - 0.6)
    title = "Inputs: the logistic map, from rest through cycles to chaos"
    code = f"""\
rates = np.linspace(2.8, 3.95, 47)  # the logistic map, from rest through cycles to chaos
steps = [np.full(len(rates), 0.3)]
for _ in range({_SETTLING + length}):
    steps.append(rates * steps[-1] * (1 - steps[-1]))
X = 4 * (np.array(steps[-{length}:]).T - 0.6)"""
    return Example(recordings, rates, "growth rate r", title, code=code)
