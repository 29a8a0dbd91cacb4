"""A kernel fitted to a data set, and how well it predicts rows that it has not seen."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernels.regression import GaussianProcess, Prediction
from kernelscope.models.data import RegressionData
from kernelscope.readers.tables.dates import DAY
from kernelscope.results.csv_export import csv_bytes

Z95 = 1.959964


class Score(NamedTuple):
    error: float  # root mean square
    covered: float  # the share inside the 95% band with noise


class Problem(NamedTuple):
    """What is fitted: the rows that are not `held` out, about a constant prior `mean`."""

    data: RegressionData
    held: Array
    mean: float

    @property
    def arguments(self) -> tuple[Array, Array, float]:
        return self.data.X[~self.held], self.data.y[~self.held], self.mean

    @property
    def key(self) -> tuple[bytes, bytes, float]:
        return self.data.digest, self.held.tobytes(), self.mean


class Fit:
    def __init__(self, kernel: Kernel, problem: Problem) -> None:
        self.kernel, self.problem = kernel, problem
        self.data, self.held = problem.data, problem.held
        self.process = GaussianProcess(kernel, *problem.arguments)

    @cached_property
    def unseen(self) -> Prediction:
        """Each row predicted without its own value: left out in turn, or held out all along."""
        rows = np.empty((3, len(self.data)))
        rows[:, ~self.held] = self.process.leave_one_out()
        if self.held.any():
            rows[:, self.held] = self.process.predict(self.data.X[self.held])
        return Prediction(*rows)

    def score(self, rows: Array) -> Score:
        misses = (self.data.y - self.unseen.mean)[rows]
        inside = np.abs(misses) <= Z95 * self.unseen.noisy_sd[rows]
        return Score(float(np.sqrt(np.mean(misses**2))), float(inside.mean()))

    def predictions_csv(self, curve: Array) -> bytes:
        """The posterior at every row, at the rows whose target was blank, and along the plotted curve."""
        data = self.data
        curve = _on_whole_days(curve, data)
        X = np.vstack([data.X, data.unknown, curve])
        mean, sd, noisy_sd = self.process.predict(X)
        blank = [""] * (len(X) - len(data))
        roles = np.where(self.held, "held out", "fitted").tolist()
        columns = [
            *((scale.name, scale.cells(x)) for scale, x in zip(data.inputs, X.T, strict=True)),
            (data.target, data.y.tolist() + blank),
            ("role", roles + ["no value"] * len(data.unknown) + ["curve"] * len(curve)),
            ("mean", mean.tolist()),
            ("sd", sd.tolist()),
            ("sd_with_noise", noisy_sd.tolist()),
            ("low_95_with_noise", (mean - Z95 * noisy_sd).tolist()),
            ("high_95_with_noise", (mean + Z95 * noisy_sd).tolist()),
            ("mean_without_this_row", self.unseen.mean.tolist() + blank),
        ]
        header, cells = zip(*columns, strict=True)
        return csv_bytes(header, zip(*cells, strict=True))

    def training_csv(self) -> bytes:
        """The fitted rows as the kernel sees them, for the exported code."""
        X, y, _ = self.problem.arguments
        return csv_bytes([*(f"x{j + 1}" for j in range(X.shape[1])), "y"], np.column_stack([X, y]).tolist())


def _on_whole_days(curve: Array, data: RegressionData) -> Array:
    """Where the table's dates have no time of day, the exported curve's have none either."""
    curve = curve.copy()
    for j, scale in enumerate(data.inputs):
        if scale.unit and not (scale.decode(data.X[data.ids >= 0, j]).round(3) % DAY).any():
            curve[:, j] = scale.encode(np.round(scale.decode(curve[:, j]) / DAY) * DAY)
    return np.unique(curve, axis=0)
