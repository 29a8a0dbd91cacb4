"""A kernel fitted to a data set, and what it predicts for rows that it has not seen."""

import dataclasses
import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kernels import Kernel
from kernels.core.arrays import Array
from kernels.core.progress import part
from kernels.regression import GaussianProcess, Prediction, SparseGaussianProcess
from kernels.regression.gram import terms
from kernels.regression.inducing import INDUCING
from kernelscope.models.data import LARGEST, MAX_ROWS, RegressionData
from kernelscope.models.hyperparameters import input_of, is_contrast
from kernelscope.progress import report

Z95 = 1.959964

_COARSE = 0.05  # of the penalty a row: the variance that is missed is then a tenth of the noise
_UNRELATED = 8.0  # a γ past which categories have nothing in common
_LARGEST_LOG = math.log(LARGEST) + 10


def process_of(kernel: Kernel, X: Array, y: Array, mean: float) -> GaussianProcess | SparseGaussianProcess:
    """The posterior about the prior `mean`: exact, or past `MAX_ROWS` rows through inducing points."""
    if inducing := inducing_for(len(y)):
        return SparseGaussianProcess(kernel, X, y, mean, inducing=inducing)
    return GaussianProcess(kernel, X, y, mean)


def inducing_for(rows: int) -> int | None:
    """The most inducing points that so many rows get, unless their fit is exact."""
    return INDUCING if rows > MAX_ROWS else None


class Problem(NamedTuple):
    """What is fitted: the rows that are not `held` out, about a constant prior `mean`.

    With `log`, the kernel, the mean and the process are of the target's logarithm.
    """

    data: RegressionData
    held: Array
    mean: float
    log: bool = False

    @classmethod
    def of(cls, data: RegressionData, held_ids: Array, centred: bool, log: bool = False) -> "Problem":
        """Hold out the rows with these ids, unless none would be left. The mean is 0 unless `centred`."""
        held = np.isin(data.ids, held_ids)
        held &= not held.all()
        training = cls(data, held, 0.0, log).training
        mean = training.y[0] if training.is_constant else training.y.mean() if centred else 0.0
        return cls(data, held, float(mean), log)

    @property
    def training(self) -> RegressionData:
        """All that a kernel may be chosen on."""
        rows = self.data.take(~self.held)
        return dataclasses.replace(rows, y=np.log(rows.y) if self.log else rows.y, unknown=rows.X[:0])

    @property
    def arguments(self) -> tuple[Array, Array, float]:
        training = self.training
        return training.X, training.y, self.mean

    @property
    def key(self) -> tuple[bytes, bytes, float, bool]:
        return self.data.digest, self.held.tobytes(), self.mean, self.log

    def natural(self, values: Array) -> Array:
        """Values of the process, in the table's units."""
        return np.exp(np.minimum(values, _LARGEST_LOG)) if self.log else values

    def natural_sd(self, mean: Array, sd: Array) -> Array:
        """With `log`, that of the log-normal distribution."""
        if not self.log:
            return sd
        return self.natural(mean + sd**2) * np.sqrt(-np.expm1(-(sd**2)))

    def band(self, mean: Array, sd: Array) -> tuple[Array, Array]:
        """The ends of the 95% band, in the table's units."""
        return self.natural(mean - Z95 * sd), self.natural(mean + Z95 * sd)


class Fit:
    def __init__(self, kernel: Kernel, problem: Problem) -> None:
        self.kernel, self.problem = kernel, problem
        self.data, self.held = problem.data, problem.held
        self.process = process_of(kernel, *problem.arguments)

    @cached_property
    def unseen(self) -> Prediction:
        """The process at each row, without its own value: left out in turn, or held out all along."""
        rows = np.empty((3, len(self.data)))
        rows[:, ~self.held] = self.process.leave_one_out()
        if self.held.any():
            rows[:, self.held] = self.process.predict(self.data.X[self.held])
        return Prediction(*rows)

    @property
    def predicted(self) -> Array:
        """The mean of `unseen`, in the table's units."""
        return self.problem.natural(self.unseen.mean)

    @property
    def relevance(self) -> Array | None:
        """How many length scales each input spans, in the part where it counts most.

        Two categories count as far apart as two numbers that an RBF finds equally alike: √(2γ). Inputs of a
        weaker part count less, by the ratio of the parts' standard deviations.
        """
        X = self.data.X[~self.held]
        extents, weighted, strongest = np.ptp(X, axis=0), np.full(X.shape[1], np.nan), 0.0
        for term in terms(self.kernel).values():
            size = math.sqrt(term.diag(X[:1])[0]) or 1e-200
            for path, spec, value in term.parameters():
                j = input_of(term, path, len(extents))
                is_length = getattr(spec, "unit", "") == "input" and getattr(spec, "log", False)
                if j is None or not (is_length or is_contrast(spec)):
                    continue
                contrast = math.sqrt(2 * min(value, _UNRELATED)) * bool(extents[j])
                span = extents[j] / max(value, 1e-200) if is_length else contrast
                weighted[j], strongest = np.fmax(weighted[j], span * size), max(strongest, size)
        return weighted / strongest if len(extents) > 1 and not np.isnan(weighted).any() else None

    @property
    def inducing(self) -> int:
        """How many inducing points there are: 0 in an exact fit."""
        return len(self.process.inducing) if isinstance(self.process, SparseGaussianProcess) else 0

    @property
    def is_coarse(self) -> bool:
        """Whether the inducing points miss enough of the kernel for an exact fit to differ visibly."""
        sparse = self.process
        return isinstance(sparse, SparseGaussianProcess) and sparse.penalty > _COARSE * (~self.held).sum()

    @property
    def orders_text(self) -> bool:
        """Whether the kernel takes the levels' indices for numbers, as it then changes when they do."""
        X = self.data.subsample(30).X
        shifted = X.copy()
        shifted[:, self.data.textual] = 2 * X[:, self.data.textual] + 1
        return bool(self.data.textual) and not np.array_equal(self.kernel(X), self.kernel(shifted))


def checked_fit(kernel: Kernel, problem: Problem) -> Fit:
    """A fit with its errors worked out too, as those take as long again."""
    report(0, "Solving")
    with part(0, 0.5):
        fit = Fit(kernel, problem)
    report(0.5, "Predicting each row without it")
    with part(0.5, 1):
        fit.unseen  # noqa: B018 (it is cached)
    return fit
