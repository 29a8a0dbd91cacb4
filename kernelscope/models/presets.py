"""Ready-made kernels, and a choice among them."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from kernels import RBF, Constant, Kernel, Linear, Matern, OnColumns, Parameter, Real
from kernels.core.progress import each, report
from kernels.regression import optimise
from kernelscope.formatting import rounded
from kernelscope.models.data import RegressionData
from kernelscope.models.scales import Scales

_SHORTEST_SERIES = 24


class ReadyMade(NamedTuple):
    """`suits` takes how many inputs are numbers, and how many are text."""

    title: str
    parts: tuple[str, ...]
    start: Callable[[Scales], Kernel]
    suits: Callable[[int, int], bool] = lambda numbers, texts: numbers == 1


MODELS = {
    "smooth": ReadyMade(
        "Smooth (RBF)",
        ("signal", "noise"),
        lambda s: s.by_category(RBF(s.lengths(1 / 12), s.variance) + s.noise),
        lambda numbers, texts: numbers > 0,
    ),
    "rough": ReadyMade(
        "Rough (Matérn)",
        ("signal", "noise"),
        lambda s: s.by_category(Matern(1.5, s.lengths(1 / 6), s.variance) + s.noise),
        lambda numbers, texts: numbers > 0,
    ),
    "offsets": ReadyMade(
        "Smooth + an offset by category",
        ("signal", "offsets", "noise"),
        lambda s: (
            OnColumns(RBF(s.lengths(1 / 12), s.variance), s.data.numeric) + s.categories(s.variance) + s.noise
        ),
        lambda numbers, texts: numbers > 0 and texts > 0,
    ),
    "categories": ReadyMade(
        "Categories",
        ("signal", "noise"),
        lambda s: s.categories(s.variance) + s.noise,
        lambda numbers, texts: numbers == 0,
    ),
    "line": ReadyMade(
        "Line + wiggles",
        ("slope", "level", "wiggles", "noise"),
        lambda s: s.by_category(
            Linear(variance=rounded(s.variance / max(s.extents[0], 1e-50) ** 2))
            + Constant(s.variance)
            + RBF(s.lengths(1 / 12), s.wiggle)
            + s.noise
        ),
    ),
    "seasonal": ReadyMade(
        "Trend + season",
        ("trend", "season", "noise"),
        lambda s: s.by_category(s.trend() + s.main_season + s.noise),
    ),
    "full": ReadyMade(
        "Trend + season + irregular",
        ("trend", "season", "irregularities", "noise"),
        lambda s: s.by_category(s.trend() + s.main_season + s.irregular() + s.noise),
    ),
    "two": ReadyMade(
        "Trend + two seasons",
        ("trend", "season", "second season", "noise"),
        lambda s: s.by_category(s.trend() + s.main_season + s.season(s.periods[1]) + s.noise),
    ),
    "spectral": ReadyMade(
        "Trend + spectral mixture",
        ("trend", "rhythms", "noise"),
        lambda s: s.by_category(s.trend() + s.rhythms() + s.noise),
    ),
}


def models_for(data: RegressionData) -> dict[str, ReadyMade]:
    """The plainest is first."""
    counts = len(data.numeric), len(data.textual)
    return {name: model for name, model in MODELS.items() if model.suits(*counts)}


def held_by_default(paths: Iterable[str]) -> list[str]:
    """Matérn's ν is a choice of model more than a thing that data can tell."""
    return [path for path in paths if path.rpartition(".")[2] == "nu"]


def suggest(scales: Scales) -> str:
    """The model with the best Bayesian information criterion, after one climb on a few hundred rows.

    Seasons are tried only where the periodogram has a clear peak, as a short-lived one can mimic anything.
    """
    trial, offered = scales.trial, list(models_for(scales.data))
    if len(trial) < _SHORTEST_SERIES or not np.ptp(trial.y) or not offered[1:]:
        return offered[0]

    def criterion(name: str) -> float:
        kernel = MODELS[name].start(scales)
        paths = [parameter.path for parameter in kernel.parameters() if _is_counted(parameter)]
        fixed = held_by_default(paths)
        best = optimise(kernel, trial.X, trial.y, trial.y.mean(), restarts=0, fixed=fixed, progress=report)
        return best.log_likelihood - (len(paths) - len(fixed)) * math.log(len(trial)) / 2

    names = [name for name in offered if name in ("smooth", "rough", "offsets")]
    if any(scales.peaks.values()):
        names += ["seasonal", "full"] + ["two"] * (len(trial) > 100)
    return max(each(names), key=criterion)


def _is_counted(parameter: Parameter) -> bool:
    """Not a list of columns, nor the variance of 1 that a category's factor brings along."""
    of_factor = parameter.path.endswith("kernel.variance") and parameter.value == 1
    return isinstance(parameter.spec, Real) and not of_factor
