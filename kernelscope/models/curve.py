"""The line through the inputs' space along which a fit is drawn."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from kernels.core.arrays import Array
from kernelscope.models.data import Input, RegressionData
from kernelscope.models.fit import Fit

MAX_DOTS = 5_000
MAX_LEVELS = 50

_POINTS = (240, 1200)
_SAMPLE_POINTS = 600
_CALENDAR = np.array(["0001-01-02", "9999-12-30"], "datetime64[ms]").astype(float)


@dataclass(frozen=True)
class Curve:
    """The inputs `X`: input `along` runs over its range in `data`, and the others stay at typical values.

    `future` holds the inputs of a forecast.
    """

    data: RegressionData
    along: int
    X: Array
    future: Array

    @classmethod
    def through(
        cls,
        data: RegressionData,
        along: int,
        margins: tuple[float, float],
        at: Mapping[int, int],
        future: Array,
    ) -> Self:
        """It has `margins` before and beyond the data, each a share of their range.

        Other numbers are at their medians, and the other text inputs `at` these levels.
        """
        if data.inputs[along].levels:
            run = np.sort(commonest_levels(data, along)).astype(float)
        else:
            low, high = data.X[:, along].min(), data.X[:, along].max()
            extent = high - low or max(abs(low), 1.0)
            before = max(margins[0], 0.1 if low == high else 0.02)
            end = max(
                high + max(margins[1], 0.02) * extent, future[:, along].max(initial=low) + 0.02 * extent
            )
            count = np.clip(2 * (len(data) + len(future)) if len(data.numeric) == 1 else 0, *_POINTS)
            run = np.linspace(low - before * extent, end, count)
        X = np.tile(np.median(data.X, axis=0), (len(run), 1))
        X[:, list(at)] = list(at.values())
        X[:, along] = run
        return cls(data, along, X, future)

    @property
    def plotted_future(self) -> Array:
        """The forecast's inputs that lie on the curve."""
        others = np.arange(self.X.shape[1]) != self.along
        return self.future[(self.future == self.X[0])[:, others].all(axis=1)]

    @property
    def scale(self) -> Input:
        return self.data.inputs[self.along]

    @property
    def sample_inputs(self) -> Array:
        """Few enough of the inputs for functions to be sampled quickly."""
        return self.X[:: math.ceil(len(self.X) / _SAMPLE_POINTS)]

    def positions(self, X: Array) -> Array:
        """Where inputs lie along the curve, in the table's own units. Levels stand at 0, 1, 2 and so on."""
        if self.scale.levels:
            return np.searchsorted(self.X[:, self.along], X[:, self.along]).astype(float)
        values = self.scale.decode(X[:, self.along])
        if not self.scale.unit:
            return values
        return np.clip(values * 1000, *_CALENDAR).round().astype("datetime64[ms]")

    def shown_rows(self, data: RegressionData) -> Array:
        """The indices of the rows that get a dot: a sample of a large table's, and all that were edited."""
        shown = sampled(data)
        return (
            shown[np.isin(data.X[shown, self.along], self.X[:, self.along])] if self.scale.levels else shown
        )

    def partial_residuals(self, fit: Fit, mean: Array) -> Array:
        """Each row's target, or with several inputs, the curve's `mean` there plus that row's error.

        With a log target, the error is a factor.
        """
        data = fit.data
        if len(data.inputs) == 1:
            return data.y
        shift = np.interp(data.X[:, self.along], self.X[:, self.along], mean) - fit.unseen.mean
        return data.y * fit.problem.natural(shift) if fit.problem.log else data.y + shift


def sampled(data: RegressionData) -> Array:
    """The indices of few enough rows for a light plot."""
    return np.flatnonzero(np.isin(data.ids, data.subsample(MAX_DOTS).ids) | data.by_hand)


def commonest_levels(data: RegressionData, j: int) -> Array:
    """As many of a text input's levels as fit on an axis, the commonest first."""
    levels, counts = np.unique(data.X[:, j].astype(int), return_counts=True)
    return levels[np.argsort(-counts, kind="stable")[:MAX_LEVELS]]
