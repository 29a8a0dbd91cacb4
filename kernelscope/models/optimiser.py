"""The search for the hyperparameters under which a table is most likely."""

import math
from collections.abc import Callable, Mapping, Sequence

from kernels import Kernel, optimise
from kernels.regression.search import Optimum
from kernelscope.formatting import rounded
from kernelscope.models.fit import Problem
from kernelscope.models.hyperparameters import Hyperparameter, Role

_DIGITS = 7
# A smoother cycle is only a plain wave on a huge constant, which would swamp the other parts of a sum.
_SMOOTHEST_CYCLE = 10.0


def most_likely(
    kernel: Kernel,
    problem: Problem,
    parameters: Mapping[str, Hyperparameter],
    fixed: Sequence[str],
    restarts: int,
    seed: int,
    progress: Callable[[float], None],
) -> Optimum:
    """`kernels.optimise`, with the bounds that keep a cycle readable."""
    bounds = {
        path: (min(parameter.value, parameter.span[0]), max(parameter.value, _SMOOTHEST_CYCLE))
        for path, parameter in parameters.items()
        if parameter.role is Role.CYCLE_SHAPE and parameter.value < math.inf
    }
    return optimise(
        kernel,
        *problem.arguments,
        restarts=restarts,
        seed=seed,
        fixed=fixed,
        bounds=bounds,
        progress=progress,
    )


def rounded_moves(start: Kernel, best: Kernel, parameters: Mapping[str, Hyperparameter]) -> Kernel:
    """`best`, with the values that moved from `start` rounded, to keep its link short."""
    moved = {
        path: rounded(value, _DIGITS)
        for path, _, value in best.parameters()
        if path in parameters and value != parameters[path].value
    }
    return start.replace(moved)
