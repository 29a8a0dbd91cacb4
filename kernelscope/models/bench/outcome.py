"""What the page shows of a model. Each function can be a job."""

from typing import NamedTuple

import numpy as np

from kernels import kernel_pca
from kernels.core.arrays import Array
from kernels.core.progress import each, part
from kernelscope.models.bench.grams import Grams
from kernelscope.models.bench.predictor import Predictions, Predictor
from kernelscope.models.bench.search import find_best
from kernelscope.models.bench.task import Model, Task
from kernelscope.models.bench.validation import Validation, cross_validate

_GRID = 56
_MOST_PROJECTED = 500


class Assessed(NamedTuple):
    validation: Validation
    projected: Array  # which of the validated items
    points: Array  # and their first two kernel principal components
    grams: Grams  # with all that it has kept


class Boundary(NamedTuple):
    x: Array
    y: Array
    predictions: Predictions  # on the grid, row by row
    support: Array  # a mask of the training items; empty but for an SVM
    recalled: Array  # the classes that it gives the validated items, on which it was trained


class Searched(NamedTuple):
    models: list[tuple[Model, Validation]]  # the winner comes last
    tried: int


def assessed(task: Task, model: Model) -> Assessed:
    with part(0, 0.6):
        gram = task.gram(model.kernel, model.standardize)
    with part(0.6, 0.95):
        validation = cross_validate(task, model)
    some = task.rows(_MOST_PROJECTED)
    with part(0.95, 1):
        points = kernel_pca(gram[np.ix_(some, some)])
    # An axis has no sign of its own, and must not flip while a slider moves.
    leaning = (np.argsort(np.argsort(task.y[some], kind="stable")) - len(some) / 2) @ points
    return Assessed(validation, some, points * np.where(leaning < 0, -1, 1), task.grams)


def boundary(task: Task, model: Model, validation: Validation, frame: Array) -> Boundary:
    """`frame` has the ends of the two axes, one a row."""
    x, y = (np.linspace(low, high, _GRID) for low, high in frame)
    with part(0, 0.5):
        predictor = Predictor(task, model, validation)
    with part(0.5, 1):
        predictions = predictor(np.dstack(np.meshgrid(x, y)).reshape(-1, 2))
        recalled = predictor(task.validated.items).values
    machine = predictor.machine if model.learner == "svm" else None
    support = np.abs(machine.weights).sum(axis=1) > 0 if machine else np.zeros(len(task), bool)
    return Boundary(x, y, predictions, support, recalled)


def frame_of(points: Array) -> Array:
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.where(high > low, 0.12 * (high - low), 1)
    return np.column_stack([low - margin, high + margin])


def predicted(task: Task, model: Model, validation: Validation, items: object) -> Predictions:
    with part(0, 0.5):
        predictor = Predictor(task, model, validation)
    with part(0.5, 1):
        return predictor(items)


def searched(task: Task, budget: int) -> Searched:
    with part(0, 0.9):
        found = find_best(task, budget)
    models = [*found.finalists.values(), found.model]
    with part(0.9, 1):
        return Searched(
            [(model, cross_validate(task.validated, model)) for model in each(models)], found.tried
        )
