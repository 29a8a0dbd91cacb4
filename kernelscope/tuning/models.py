"""Ready-made kernels, with starting values read off the data, and a choice among them."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kernels import RBF, Constant, Kernel, Linear, Matern, Periodic, RationalQuadratic, WhiteNoise
from kernels.regression import GaussianProcess, optimise
from kernels.regression.periods import detrended, likely_periods, spacing
from kernels.regression.ranges import signal_variance
from kernelscope.shorten import rounded
from kernelscope.tuning.dataset import Dataset

_TRIAL_ROWS = 300
_SHORTEST_SERIES = 24
_CYCLES = (1.5, 5, 20)  # for which a season may keep its shape


class Scales:
    """The sizes that a first look at the data gives."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.trial = data.subsample(_TRIAL_ROWS)
        self.extents = [float(np.ptp(x)) or 1.0 for x in data.X.T]
        self.variance = rounded(signal_variance(data.y - data.y.mean()))
        x, y = data.X[:, 0], data.y
        jumps = np.diff(y[np.argsort(x)]) if len(self.extents) == 1 and len(y) > 3 else np.zeros(1)
        self.noise = WhiteNoise(rounded(float(jumps.var()) / 4 or self.variance / 10))
        self.wiggle = rounded(max(float(detrended(x, y).var()), self.variance / 1000))

    def lengths(self, share: float) -> float | list[float]:
        """A share of each input's extent: one length scale an input."""
        several = len(self.extents) > 1
        lengths = [
            rounded(extent * share * (2 * len(self.extents) ** 0.5 if several else 1))
            for extent in self.extents
        ]
        return lengths if several else lengths[0]

    def trend(self) -> Kernel:
        return RBF(self.lengths(1 / 2), self.variance)

    def season(self, period: float, cycles: float = _CYCLES[-1]) -> Kernel:
        return RBF(rounded(min(self.extents[0], cycles * period)), self.wiggle) * Periodic(period)

    @cached_property
    def main_season(self) -> Kernel:
        return max((self.season(self.periods[0], cycles) for cycles in _CYCLES), key=self._score)

    def _score(self, seasons: Kernel) -> float:
        X, y = self.trial.X, self.trial.y
        return GaussianProcess(self.trend() + seasons + self.noise, X, y, y.mean()).log_likelihood

    def irregular(self) -> Kernel:
        return RationalQuadratic(rounded(self.periods[0]), variance=rounded(self.wiggle / 4))

    @cached_property
    def peaks(self) -> dict[float, bool]:
        found = likely_periods(self.data.X[:, 0], self.data.y, 8) if len(self.extents) == 1 else {}
        return {rounded(period, 5): clear for period, clear in found.items()}

    @cached_property
    def periods(self) -> list[float]:
        """Two periods: the likeliest of the periodogram's peaks, and the likeliest but its harmonics."""
        peaks = list(self.peaks) or [rounded(max(self.extents[0] / 2, 2 * spacing(self.data.X[:, 0])))]
        clear = [period for period in peaks if self.peaks.get(period)]
        first = max(clear or peaks, key=lambda period: self._score(self.season(period)))
        others = [period for period in peaks if min(abs(first / period / k - 1) for k in range(1, 7)) > 0.05]
        return [
            first,
            max(
                others,
                key=lambda period: self._score(self.season(first) + self.season(period)),
                default=2 * first,
            ),
        ]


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


def models_for(data: Dataset) -> dict[str, Model]:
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
        best = optimise(kernel, trial.X, trial.y, trial.y.mean(), restarts=0, fixed=fixed)
        return best.log_likelihood - (len(paths) - len(fixed)) * math.log(len(trial)) / 2

    names = ["smooth", "rough"]
    if any(scales.peaks.values()):
        names += ["seasonal", "full"] + ["two"] * (len(trial) > 100)
    return max(names, key=criterion)
