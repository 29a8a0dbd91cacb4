"""Each training item predicted by a model that has not seen it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array
from kernels.core.progress import each
from kernelscope.models.bench.learners import calibrated, log_probabilities, ridge, trained
from kernelscope.models.bench.task import Model, Task

# Ridge penalties, in units of the items' variance in feature space.
_PENALTIES = np.logspace(-5, 1.5, 14)


class Validation(NamedTuple):
    predicted: Array  # a number, or a class's index
    loss: float  # the mean squared error, or the log loss: unlike accuracy, it seldom ties
    sharpness: float | None = None  # see `log_probabilities`


class LeftOut(NamedTuple):
    losses: Array  # of each item
    penalty: float  # the best, in the Gram matrix's units

    @property
    def loss(self) -> float:
        return float(self.losses.mean())


def cross_validate(task: Task, model: Model) -> Validation:
    gram = task.gram(model.kernel, model.standardize)
    return judged(task, unseen_scores(task, gram, model.learner, [model.C])[0], model.learner)


def unseen_scores(task: Task, gram: Array, learner: str, Cs: Sequence[float]) -> Array:
    """By C, item and column: the scores that each fold gets from the others."""
    scores = np.empty((len(Cs), *task.targets.shape))
    for fold in each(np.unique(task.folds)):
        out, rest = np.flatnonzero(task.folds == fold), np.flatnonzero(task.folds != fold)
        columns, targets = gram.take(rest, axis=1), task.targets[rest]
        inner, cross = columns[rest], columns[out]
        machines = (
            [ridge(inner, targets, 0)] if task.classes is None else trained(inner, targets, learner, Cs)
        )
        scores[:, out] = [machine.scores(cross, gram.diagonal()[out]) for machine in machines]
    return scores


def decided(task: Task, scores: Array) -> Array:
    """The number, or the index of the class, that each row of scores stands for."""
    if task.classes is None:
        return scores[:, 0]
    return (scores[:, 0] > 0).astype(int) if scores.shape[1] == 1 else scores.argmax(axis=1)


def judged(task: Task, scores: Array, learner: str) -> Validation:
    predicted = decided(task, scores)
    if task.classes is None:
        return Validation(predicted, float(np.mean((predicted - task.y) ** 2)))
    sharpness = None if learner == "gp" else calibrated(scores, task.y)
    right = log_probabilities(scores, sharpness)[np.arange(len(task)), task.y]
    return Validation(predicted, -float(right.mean()), sharpness)


def spread_of(gram: Array) -> float:
    """The items' variance in feature space; 0 if round-off is all that parts them."""
    size = float(gram.diagonal().mean())
    spread = size - float(gram.mean())
    return spread if spread > 1e-9 * size > 0 else 0.0


def leave_out(task: Task, gram: Array) -> LeftOut:
    """Kernel ridge without each item in turn, or each fold if items come in groups or in time.

    With H = (K + αI)⁻¹, the residuals of a set S that is left out are H_SS⁻¹ (HY)_S, so one
    eigendecomposition serves every α. Classes are judged by the squared hinge loss, and numbers by the
    squared error.
    """
    unit = spread_of(gram) or float(gram.diagonal().mean()) or 1.0
    targets = task.targets - (task.y.mean() if task.classes is None else 0)
    values, vectors = np.linalg.eigh(gram / unit + 1)  # the 1 fits an offset
    shrink = 1 / (values.clip(min=0) + _PENALTIES[:, None])
    residuals = vectors @ (shrink[:, :, None] * (vectors.T @ targets))
    if task.groups is None and task.times is None:
        residuals /= (shrink @ np.square(vectors).T)[:, :, None]
    else:
        for out in (task.folds == fold for fold in np.unique(task.folds)):
            blocks = (vectors[out] * shrink[:, None]) @ vectors[out].T
            residuals[:, out] = np.linalg.solve(blocks, residuals[:, out])
    misses = residuals if task.classes is None else (targets * residuals).clip(min=0)
    losses = np.square(misses).mean(axis=2)
    best = losses.mean(axis=1).argmin()
    return LeftOut(losses[best], float(_PENALTIES[best] * unit))
