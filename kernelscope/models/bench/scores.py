"""Scores with their uncertainty, and what a trivial guess would score."""

from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array
from kernelscope.formatting import number
from kernelscope.models.bench.study import Study
from kernelscope.models.fit import Z95
from kernelscope.models.scores import variance_of_mean


class Estimate(NamedTuple):
    """An accuracy, or a root-mean-square error, with its 95% interval."""

    value: float
    low: float
    high: float


def accuracy(right: Array, groups: Array | None = None) -> Estimate:
    """Wilson's interval, for as many independent items as would give the same standard error."""
    share, count = float(right.mean()), float(len(right))
    if groups is not None:
        variance = variance_of_mean(right.astype(float), groups)
        count = min(count, share * (1 - share) / variance) if 0 < variance < np.inf else len(set(groups))
    pull = Z95**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, max(float(centre - reach), 0.0), min(float(centre + reach), 1.0))


def error(misses: Array, groups: Array | None = None) -> Estimate:
    """The interval is that of the logarithm of the mean square, so it stays above 0."""
    squares = np.square(misses)
    if not (mean := float(squares.mean())):
        return Estimate(0.0, 0.0, 0.0)
    variance = variance_of_mean(squares / mean, groups)
    factor = float(np.exp(Z95 * np.sqrt(min(variance, 2.0)) / 2))  # 2 is that of one normal miss
    return Estimate(mean**0.5, mean**0.5 / factor, mean**0.5 * factor)


def scored(study: Study, items: Array, predicted: Array) -> Estimate:
    """`predicted` is as a model gives it."""
    truth, groups = study.truth[items], study.groups_of(items)
    if study.question.classify:
        return accuracy(predicted == truth, groups)
    return error(study.in_units(predicted) - truth, groups)


def baseline(study: Study, items: Array) -> Estimate:
    """The score of always saying the training items' commonest class, or their mean."""
    y = study.task.y
    return scored(
        study, items, np.full(len(items), np.bincount(y).argmax() if study.question.classify else y.mean())
    )


def score_text(study: Study, value: float) -> str:
    return f"{value:.1%}".replace("100.0", "100") if study.question.classify else number(value)


def interval_text(study: Study, estimate: Estimate) -> str:
    if study.question.classify:
        return f"{np.floor(100 * estimate.low):.0f}–{np.ceil(100 * estimate.high):.0f}%"
    return f"{number(estimate.low)}–{number(estimate.high)}"


def confusion(study: Study, items: Array, predicted: Array) -> Array:
    """Counts, with the true class down and the predicted one across."""
    size = len(study.class_names)
    return np.bincount(size * study.truth[items].astype(int) + predicted, minlength=size**2).reshape(
        size, size
    )
