"""The log marginal likelihood over a grid of one or two parameters, the others staying as they are."""

import itertools
import math
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from kernels import Kernel, KernelError
from kernels.core.arrays import Array
from kernels.regression.gram import Pairs
from kernels.regression.posterior import Solution
from kernelscope.models.fit import Problem
from kernelscope.models.hyperparameters import Hyperparameter
from kernelscope.progress import report

MAX_ROWS = 500


def window(parameter: Hyperparameter, zoom: float, count: int) -> Array:
    """Values across 1/zoom of the span, around the parameter's value. Small moves leave it in place."""
    forth, back = (np.log, np.exp) if parameter.log else (np.asarray, np.asarray)
    low, high = forth(parameter.span)
    width = (high - low) / zoom
    here = forth(np.clip(parameter.value, *parameter.span))
    start = np.clip(low + np.round((here - low) / width * 3 - 1.5) * width / 3, low, max(high - width, low))
    return np.clip(back(np.linspace(start, start + width, count)), *parameter.span)


def landscape(kernel: Kernel, problem: Problem, axes: Mapping[str, Array]) -> Array:
    """Data fit, complexity and log likelihood, stacked first; NaN where the kernel overflows.

    Past `MAX_ROWS` fitted rows, they are those of a random subset of that size.
    """
    data = problem.training.subsample(MAX_ROWS)
    pairs, y = Pairs(data.X, reused=True), data.y - problem.mean
    shape = [len(values) for values in axes.values()]
    found = np.full((math.prod(shape), 3), np.nan)
    for i, values in enumerate(itertools.product(*axes.values())):
        if i % shape[-1] == 0:
            report(i / len(found))
        with suppress(KernelError):
            solution = Solution(kernel.replace(dict(zip(axes, values, strict=True))), pairs, y)
            found[i] = solution.data_fit, solution.complexity, solution.log_likelihood
    return found.T.reshape(3, *shape)
