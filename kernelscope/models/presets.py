"""Ready-made kernels, and a choice among them."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from kernels import RBF, Constant, Kernel, Linear, Matern
from kernels.core.progress import each, report
from kernels.regression import optimise
from kernelscope.formatting import rounded
from kernelscope.models.data import RegressionData
from kernelscope.models.scales import Scales

_SHORTEST_SERIES = 24


class Model(NamedTuple):
    title: str
    parts: tuple[str, ...]
    start: Callable[[Scales], Kernel]
    one_input: bool = True


MODELS = {
    "smooth": Model(
        "Smooth (RBF)",
        ("signal", "noise"),
        lambda s: RBF(s.lengths(1 / 12), s.variance) + s.noise,
        one_input=False,
    ),
    "rough": Model(
        "Rough (Matérn)",
        ("signal", "noise"),
        lambda s: Matern(1.5, s.lengths(1 / 6), s.variance) + s.noise,
        one_input=False,
    ),
    "line": Model(
        "Line + wiggles",
        ("slope", "level", "wiggles", "noise"),
        lambda s: (
            Linear(variance=rounded(s.variance / max(s.extents[0], 1e-50) ** 2))
            + Constant(s.variance)
            + RBF(s.lengths(1 / 12), s.wiggle)
            + s.noise
        ),
    ),
    "seasonal": Model(
        "Trend + season",
        ("trend", "season", "noise"),
        lambda s: s.trend() + s.main_season + s.noise,
    ),
    "full": Model(
        "Trend + season + irregular",
        ("trend", "season", "irregularities", "noise"),
        lambda s: s.trend() + s.main_season + s.irregular() + s.noise,
    ),
    "two": Model(
        "Trend + two seasons",
        ("trend", "season", "second season", "noise"),
        lambda s: s.trend() + s.main_season + s.season(s.periods[1]) + s.noise,
    ),
}


def models_for(data: RegressionData) -> dict[str, Model]:
    return {name: model for name, model in MODELS.items() if len(data.inputs) == 1 or not model.one_input}


def held_by_default(paths: Iterable[str]) -> list[str]:
    """Matérn's ν is a choice of model more than a thing that data can tell."""
    return [path for path in paths if path.rpartition(".")[2] == "nu"]


def suggest(scales: Scales) -> str:
    """The model with the best Bayesian information criterion, after one climb on a few hundred rows.

    Seasons are tried only where the periodogram has a clear peak, as a short-lived one can mimic anything.
    """
    trial = scales.trial
    if len(trial) < _SHORTEST_SERIES or not np.ptp(trial.y):
        return "smooth"

    def criterion(name: str) -> float:
        kernel = MODELS[name].start(scales)
        paths = [parameter.path for parameter in kernel.parameters()]
        fixed = held_by_default(paths)
        best = optimise(kernel, trial.X, trial.y, trial.y.mean(), restarts=0, fixed=fixed, progress=report)
        return best.log_likelihood - (len(paths) - len(fixed)) * math.log(len(trial)) / 2

    names = ["smooth", "rough"]
    if any(scales.peaks.values()):
        names += ["seasonal", "full"] + ["two"] * (len(trial) > 100)
    return max(each(names), key=criterion)
