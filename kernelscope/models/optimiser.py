"""The search for the hyperparameters under which a table is most likely."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kernels import Kernel, optimise
from kernels.core.progress import part
from kernels.regression.search import Optimum
from kernelscope.formatting import rounded
from kernelscope.models.data import RegressionData
from kernelscope.models.fit import Problem, inducing_for, process_of
from kernelscope.models.hyperparameters import Hyperparameter, Role, hyperparameters, term_names
from kernelscope.models.presets import MODELS, held_by_default, suggest
from kernelscope.models.scales import Scales
from kernelscope.progress import report

RESTARTS = 4

_DIGITS = 7
# A smoother cycle is only a plain wave on a huge constant, which would swamp the other parts of a sum.
_SMOOTHEST_CYCLE = 10.0


class Optimised(NamedTuple):
    """The best kernel, with the log likelihood before and after, and the side of each bound that it is on."""

    start: Kernel
    kernel: Kernel
    before: float
    after: float
    converged: bool
    at_bounds: dict[Hyperparameter, str]


def best_kernel(data: RegressionData) -> Kernel:
    """What Tune gives for these training rows: its first guess, optimised. The prior mean is their mean."""
    scales = Scales(data)
    model = MODELS[suggest(scales)]
    start = model.start(scales)
    parameters = hyperparameters(start, term_names(start, start, model.parts), data)
    problem = Problem.of(data, data.ids[:0], centred=True)
    return optimised(start, problem, parameters, held_by_default(parameters), RESTARTS, seed=0).kernel


def optimised(
    kernel: Kernel,
    problem: Problem,
    parameters: Mapping[str, Hyperparameter],
    fixed: Sequence[str],
    restarts: int,
    seed: int,
) -> Optimised:
    report(0)
    with part(0, 0):
        before = process_of(kernel, *problem.arguments).log_likelihood
    best = most_likely(kernel, problem, parameters, fixed, restarts, seed)
    at_bounds = {parameters[path]: side for path, side in best.at_bounds.items()}
    rounded_kernel = rounded_moves(kernel, best.kernel, parameters)
    return Optimised(kernel, rounded_kernel, before, best.log_likelihood, best.converged, at_bounds)


def most_likely(
    kernel: Kernel,
    problem: Problem,
    parameters: Mapping[str, Hyperparameter],
    fixed: Sequence[str],
    restarts: int,
    seed: int,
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
        progress=report,
        inducing=inducing_for(int((~problem.held).sum())),
    )


def rounded_moves(start: Kernel, best: Kernel, parameters: Mapping[str, Hyperparameter]) -> Kernel:
    """`best`, with the values that moved from `start` rounded, to keep its link short."""
    moved = {
        path: rounded(value, _DIGITS)
        for path, _, value in best.parameters()
        if path in parameters and value != parameters[path].value
    }
    return start.replace(moved)
