"""A kernel fitted to a data set, and how well it predicts rows that it has not seen."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernels.regression import GaussianProcess, Prediction
from kernelscope.models.data import RegressionData
from kernelscope.progress import report
from kernelscope.readers.tables.numbers import DAY
from kernelscope.results.csv_export import csv_bytes

Z95 = 1.959964


def process_of(kernel: Kernel, X: Array, y: Array, mean: float) -> GaussianProcess:
    """The posterior, about the prior `mean`."""
    return GaussianProcess(kernel, X, y, mean)


class Score(NamedTuple):
    error: float  # root mean square
    covered: float  # the share inside the 95% band with noise


class Problem(NamedTuple):
    """What is fitted: the rows that are not `held` out, about a constant prior `mean`."""

    data: RegressionData
    held: Array
    mean: float

    @classmethod
    def of(cls, data: RegressionData, held_ids: Array, centred: bool) -> "Problem":
        """Hold out the rows with these ids, unless none would be left. The mean is 0 unless `centred`."""
        held = np.isin(data.ids, held_ids)
        held &= not held.all()
        if data.is_constant:
            return cls(data, held, float(data.y[0]))
        return cls(data, held, float(data.y[~held].mean()) if centred else 0.0)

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
        self.process = process_of(kernel, *problem.arguments)

    @cached_property
    def unseen(self) -> Prediction:
        """Each row predicted without its own value: left out in turn, or held out all along."""
        rows = np.empty((3, len(self.data)))
        rows[:, ~self.held] = self.process.leave_one_out()
        if self.held.any():
            rows[:, self.held] = self.process.predict(self.data.X[self.held])
        return Prediction(*rows)

    @property
    def relevance(self) -> Array | None:
        """How many length scales each input spans, in the first part that gives each its own."""
        lengths: dict[str, list[float]] = {}
        for path, spec, value in self.kernel.parameters():
            owner, _, index = path.rpartition(".")
            if index.isdigit() and getattr(spec, "unit", "") == "input":
                lengths.setdefault(owner, []).append(value)
        if len(self.data.inputs) == 1 or not lengths:
            return None
        return np.ptp(self.data.X, axis=0) / np.maximum(next(iter(lengths.values())), 1e-200)

    def score(self, rows: Array) -> Score:
        misses = (self.data.y - self.unseen.mean)[rows]
        inside = np.abs(misses) <= Z95 * self.unseen.noisy_sd[rows]
        return Score(float(np.sqrt(np.mean(misses**2))), float(inside.mean()))

    def predictions_csv(self, curve: Array, notes: Sequence[str] = ()) -> bytes:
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
        if notes:
            columns.append(("notes", [" ".join(notes), *[""] * (len(X) - 1)]))
        header, cells = zip(*columns, strict=True)
        return csv_bytes(header, zip(*cells, strict=True))

    def training_csv(self) -> bytes:
        """The fitted rows as the kernel sees them, for the exported code."""
        X, y, _ = self.problem.arguments
        return csv_bytes([*(f"x{j + 1}" for j in range(X.shape[1])), "y"], np.column_stack([X, y]).tolist())


def checked_fit(kernel: Kernel, problem: Problem) -> Fit:
    """A fit with its errors worked out too, as those take as long again."""
    report(0, "Solving")
    fit = Fit(kernel, problem)
    report(0.5, "Predicting each row without it")
    fit.unseen  # noqa: B018 (it is cached)
    return fit


def _on_whole_days(curve: Array, data: RegressionData) -> Array:
    """Where the table's dates have no time of day, the exported curve's have none either."""
    curve = curve.copy()
    for j, scale in enumerate(data.inputs):
        if scale.unit and not (scale.decode(data.X[data.ids >= 0, j]).round(3) % DAY).any():
            curve[:, j] = scale.encode(np.round(scale.decode(curve[:, j]) / DAY) * DAY)
    return np.unique(curve, axis=0)
