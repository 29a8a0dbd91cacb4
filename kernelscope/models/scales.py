"""Starting values for the parts of a kernel, read off the data."""

import dataclasses
from functools import cached_property

import numpy as np

from kernels import (
    RBF,
    CategoryKernel,
    Kernel,
    OnColumns,
    Periodic,
    RationalQuadratic,
    SpectralMixture,
    WhiteNoise,
)
from kernels.regression import GaussianProcess
from kernels.regression.gram import terms
from kernels.regression.periods import detrended, likely_periods, spacing
from kernels.regression.ranges import signal_variance
from kernelscope.formatting import rounded
from kernelscope.models.data import RegressionData

_TRIAL_ROWS = 300
_CYCLES = (1.5, 5, 20)  # for which a season may keep its shape
_CONTRAST = 0.5  # γ: rows that differ in one category start with a correlation of 0.6


class Scales:
    """The sizes that a first look at the data gives."""

    def __init__(self, data: RegressionData) -> None:
        self.data = data
        self.trial = data.subsample(_TRIAL_ROWS)
        self._numbers = _numbers_alone(data)
        self._numbers_trial = self._numbers.subsample(_TRIAL_ROWS)
        self.extents = [float(np.ptp(x)) or 1.0 for x in self._numbers.X.T]
        self.variance = rounded(signal_variance(data.y - data.y.mean()))
        x, y = data.X[:, (data.numeric or [0])[0]], self._numbers.y
        jumps = np.diff(y[np.argsort(x)]) if len(self.extents) == 1 and len(y) > 3 else np.zeros(1)
        self.noise = WhiteNoise(rounded(float(jumps.var()) / 4 or self.variance / 10))
        self.wiggle = rounded(max(float(detrended(x, y).var()), self.variance / 1000))

    def lengths(self, share: float) -> float | list[float]:
        """A share of each input's extent: one length scale an input."""
        several = len(self.extents) > 1
        stretch = 2 * len(self.extents) ** 0.5 if several else 1
        lengths = [rounded(extent * share * stretch) for extent in self.extents]
        return lengths if several else lengths[0]

    def categories(self, variance: float = 1.0) -> Kernel:
        """A kernel on the text inputs, with one γ for each."""
        columns = self.data.textual
        gamma = [_CONTRAST] * len(columns) if columns[1:] else _CONTRAST
        return OnColumns(CategoryKernel(gamma, variance), columns)

    def by_category(self, kernel: Kernel) -> Kernel:
        """A kernel on the numbers alone, made into one on all inputs: each part varies with the text."""
        if not self.data.textual:
            return kernel
        *signals, noise = terms(kernel).values()
        first, *rest = (OnColumns(signal, self.data.numeric) * self.categories() for signal in signals)
        return sum(rest, first) + noise

    def trend(self) -> Kernel:
        return RBF(self.lengths(1 / 2), self.variance)

    def season(self, period: float, cycles: float = _CYCLES[-1]) -> Kernel:
        return RBF(rounded(min(self.extents[0], cycles * period)), self.wiggle) * Periodic(period)

    @cached_property
    def main_season(self) -> Kernel:
        return max((self.season(self.periods[0], cycles) for cycles in _CYCLES), key=self._score)

    def _score(self, seasons: Kernel) -> float:
        X, y = self._numbers_trial.X, self._numbers_trial.y
        return GaussianProcess(self.trend() + seasons + self.noise, X, y, y.mean()).log_likelihood

    def rhythms(self) -> Kernel:
        """Bells at the likeliest period, at its second harmonic, and at the next likeliest."""
        first, second = self.periods
        periods = [first, first / 2, second]
        lengths = [rounded(min(self.extents[0], _CYCLES[1] * period)) for period in periods]
        return SpectralMixture(periods, lengths, [rounded(self.wiggle * share) for share in (0.6, 0.2, 0.2)])

    def irregular(self) -> Kernel:
        return RationalQuadratic(rounded(self.periods[0]), variance=rounded(self.wiggle / 4))

    @cached_property
    def peaks(self) -> dict[float, bool]:
        found = likely_periods(self._numbers.X[:, 0], self._numbers.y, 8) if len(self.extents) == 1 else {}
        return {rounded(period, 5): clear for period, clear in found.items()}

    @cached_property
    def periods(self) -> list[float]:
        """Two periods: the likeliest of the periodogram's peaks, and the likeliest but its harmonics."""
        peaks = list(self.peaks) or [rounded(max(self.extents[0] / 2, 2 * spacing(self._numbers.X[:, 0])))]
        clear = [period for period in peaks if self.peaks.get(period)]
        first = max(clear or peaks, key=lambda period: self._score(self.season(period)))
        others = [period for period in peaks if min(abs(first / period / k - 1) for k in range(1, 7)) > 0.05]

        def with_first(period: float) -> float:
            return self._score(self.season(first) + self.season(period))

        return [first, max(others, key=with_first, default=2 * first)]


def _numbers_alone(data: RegressionData) -> RegressionData:
    """Without the text inputs, and less each category's mean, whose jumps would hide a season."""
    y = data.y
    for j in data.textual:
        codes = np.unique(data.X[:, j], return_inverse=True)[1]
        if 2 * codes.max() < len(y):
            y = y - (np.bincount(codes, y) / np.bincount(codes))[codes]
    inputs = tuple(data.inputs[j] for j in data.numeric)
    return dataclasses.replace(data, inputs=inputs, X=data.X[:, data.numeric], y=y)
