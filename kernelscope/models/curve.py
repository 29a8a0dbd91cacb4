"""The line through the inputs' space along which a fit is drawn."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from kernels.core.arrays import Array
from kernelscope.models.data import Input, RegressionData
from kernelscope.models.fit import Fit

_POINTS = (240, 1200)
_SAMPLE_POINTS = 600
_CALENDAR = np.array(["0001-01-02", "9999-12-30"], "datetime64[ms]").astype(float)


@dataclass(frozen=True)
class Curve:
    """The inputs `X`: input `along` runs over its range in `data`, and the others stay at their medians."""

    data: RegressionData
    along: int
    X: Array

    @classmethod
    def through(cls, data: RegressionData, along: int, before: float, beyond: float) -> Self:
        """It starts `before` the data and ends `beyond` them, each a share of their range."""
        low, high = data.X[:, along].min(), data.X[:, along].max()
        extent = high - low or max(abs(low), 1.0)
        before = max(before, 0.1 if low == high else 0.02)
        count = np.clip(2 * len(data) if len(data.inputs) == 1 else 0, *_POINTS)
        X = np.tile(np.median(data.X, axis=0), (count, 1))
        X[:, along] = np.linspace(low - before * extent, high + max(beyond, 0.02) * extent, count)
        return cls(data, along, X)

    @property
    def scale(self) -> Input:
        return self.data.inputs[self.along]

    @property
    def sample_inputs(self) -> Array:
        """Few enough of the inputs for functions to be sampled quickly."""
        return self.X[:: math.ceil(len(self.X) / _SAMPLE_POINTS)]

    def positions(self, X: Array) -> Array:
        """Where inputs lie along the curve, in the table's own units."""
        values = self.scale.decode(X[:, self.along])
        if not self.scale.unit:
            return values
        return np.clip(values * 1000, *_CALENDAR).round().astype("datetime64[ms]")

    def partial_residuals(self, fit: Fit, mean: Array) -> Array:
        """Each row's target, or with several inputs, the curve's `mean` there plus that row's error."""
        data = fit.data
        if len(data.inputs) == 1:
            return data.y
        return np.interp(data.X[:, self.along], self.X[:, self.along], mean) + data.y - fit.unseen.mean
