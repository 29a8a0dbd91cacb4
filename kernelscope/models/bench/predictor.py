"""A model fitted to all of a task's items, to predict others."""

from typing import Any, NamedTuple

import numpy as np

from kernels import Kernel, WhiteNoise
from kernels.core.arrays import Array
from kernels.core.blocks import blocks
from kernels.core.closure import inner_kernels
from kernels.core.progress import each, part
from kernelscope.errors import InputError
from kernelscope.models.bench.learners import log_probabilities, trained
from kernelscope.models.bench.task import MOST_EXACT, Model, Task, take
from kernelscope.models.bench.validation import Validation, cross_validate, decided
from kernelscope.models.fit import process_of

_AT_ONCE = 2_000


class Predictions(NamedTuple):
    values: Array  # numbers, or indices of classes
    scores: Array  # by item and column, as the learner gives them
    probabilities: Array | None = None  # by item and class
    sd: Array | None = None  # of a new observation of a number


class Predictor:
    """Past 5,000 items it works through inducing points, and so classifies by kernel ridge."""

    def __init__(self, task: Task, model: Model, validation: Validation | None = None) -> None:
        self.task, self.kernel = task, task.whole(model.kernel, model.standardize)
        self.machine, self.processes, self.sharpness = None, [], None
        if task.classes is None:
            self.processes = [process_of(self.kernel, task.items, task.y, float(task.y.mean()))]
            return
        if len(task) > MOST_EXACT and model.learner != "ridge":
            raise InputError(
                f"Past {MOST_EXACT:,} training items the learner must be kernel ridge. Choose it."
            )
        with part(0, 0.5):
            if model.learner != "gp":
                self.sharpness = (validation or cross_validate(task.validated, model)).sharpness
        with part(0.5, 1):
            if len(task) > MOST_EXACT:
                noisy = self.kernel + WhiteNoise(1 / model.C)
                self.processes = [
                    process_of(noisy, task.items, y, float(y.mean())) for y in each(task.targets.T)
                ]
            else:
                (self.machine,) = trained(task.grams(self.kernel), task.targets, model.learner, [model.C])

    def __call__(self, items: Any) -> Predictions:
        if self.task.classes is None:
            mean, _, noisy_sd = self.processes[0].predict(items)
            return Predictions(mean, mean[:, None], sd=noisy_sd)
        batches = (take(items, np.arange(len(items))[rows]) for rows in each(blocks(len(items), _AT_ONCE)))
        scores = np.vstack([self._scores(batch) for batch in batches])
        return Predictions(
            decided(self.task, scores), scores, np.exp(log_probabilities(scores, self.sharpness))
        )

    def _scores(self, items: Any) -> Array:
        if self.machine is None:
            return np.transpose([process.predict(items).mean for process in self.processes])
        if isinstance(items, np.ndarray) and not self.machine.whiteners:  # only support vectors count
            used = np.flatnonzero(self.machine.weights.any(axis=1))
            if 0 < len(used) < len(self.task):
                cross = self.kernel(items, take(self.task.items, used))
                return cross @ self.machine.weights[used] + self.machine.offsets
        diagonal = self.kernel.diag(items) if self.machine.whiteners else np.zeros(len(items))
        return self.machine.scores(self.kernel(items, self.task.items), diagonal)


def has_noise(kernel: Kernel) -> bool:
    return isinstance(kernel, WhiteNoise) or any(map(has_noise, inner_kernels(kernel)))
