"""Find best: each family's best setting, a sum of those, and then the learner."""

import math
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

from kernels import Constant, Kernel, Scaled, Sum, WhiteNoise
from kernels.core.arrays import Array
from kernels.core.progress import each, part
from kernelscope.errors import InputError
from kernelscope.formatting import rounded
from kernelscope.models.bench.climb import Climbed, climb, shares_of
from kernelscope.models.bench.families import families_of
from kernelscope.models.bench.learners import ridge
from kernelscope.models.bench.task import MOST_EXACT, MOST_VALIDATED, Model, Task
from kernelscope.models.bench.validation import judged, leave_out, spread_of, unseen_scores
from kernelscope.models.data import MAX_INPUTS, RegressionData

BUDGET = 120
MOST_SEARCHED = 600  # items
# One unit of work scores one kernel on items of up to this size in all: steps, vertices or characters.
_UNIT_SIZES = {"series": 300_000, "graphs": 20_000, "texts": 500_000}
_CS = np.logspace(-1.5, 3.5, 11)  # over the items' variance in feature space


class Found(NamedTuple):
    model: Model
    finalists: dict[str, Model]  # each family's best, by its title
    tried: int  # kernels


def find_best(task: Task, budget: int = BUDGET, learner: str | None = None) -> Found:
    """The same task and budget give the same result. With no `learner`, one is chosen."""
    if task.kind == "table" and task.classes is None and len(task.inputs) <= MAX_INPUTS:
        return _by_likelihood(task)
    searched = task.sample(MOST_SEARCHED)
    with part(0, 0.05):
        standardize = _should_standardize(searched)
    with part(0.05, 0.8):
        climbs = _climb_all(searched, standardize, budget)
    ranked = sorted((one for one in climbs if one.losses), key=lambda one: one.losses[one.best])
    if not ranked:
        raise InputError(f"No kernel could be computed on these items. {climbs[0].problem}")
    with part(0.8, 0.9):
        kernel = _best_sum(searched, standardize, ranked)
        finalists = {one.title: quick_model(searched, one.best, standardize) for one in ranked}
    with part(0.9, 1):
        model = completed(task, kernel, standardize, learner)
    return Found(model, finalists, sum(len(one.losses) for one in climbs))


def opening_kernel(task: Task, standardize: bool, family: int) -> Kernel:
    """Where a family's sliders start. For a numeric target it has its noise too."""
    task = task.sample(MOST_SEARCHED) if len(task) > MOST_VALIDATED else task
    kernel = families_of(task, standardize)[family].start()
    return kernel if task.classes is not None else quick_model(task, kernel, standardize).kernel


def quick_model(task: Task, kernel: Kernel, standardize: bool) -> Model:
    """Kernel ridge, with the C or the noise that leaving items out finds best."""
    gram = task.gram(kernel, standardize)
    if task.classes is None and np.ptp(sizes := gram.diagonal()) > 1e-6 * sizes.max():  # such as a line
        kernel = kernel + Constant(rounded(float(sizes.mean())))  # which need not pass through the origin
        gram = task.gram(kernel, standardize)
    penalty = leave_out(task, gram).penalty
    if task.classes is not None:
        return Model(kernel, standardize, "ridge", rounded(1 / penalty))
    # Scaling the whole kernel leaves the mean as it is, and gives the error bars their likeliest size.
    scale = (
        float((task.y - task.y.mean()) @ ridge(gram, task.targets, penalty).weights[:, 0]) / len(task) or 1.0
    )
    terms = kernel.parts if isinstance(kernel, Sum) else (kernel,)
    return Model(
        Sum((*(_weighted(term, scale) for term in terms), WhiteNoise(rounded(scale * penalty)))), standardize
    )


def completed(task: Task, kernel: Kernel, standardize: bool, learner: str | None = None) -> Model:
    """The kernel with its best noise, or with the learner and the C of least cross-validated log loss."""
    learners = [learner] if learner else ["ridge"] if len(task) > MOST_EXACT else ["svm", "ridge"]
    task = task.validated
    if task.classes is None:
        return quick_model(task, kernel, standardize)
    gram = task.gram(kernel, standardize)
    Cs = [rounded(C / (spread_of(gram) or 1)) for C in _CS]
    losses = {
        Model(kernel, standardize, name, C): judged(task, scores, name).loss
        for name in each(learners)
        for C, scores in zip(Cs, unseen_scores(task, gram, name, Cs), strict=True)
    }
    return min(losses, key=losses.__getitem__)


def _by_likelihood(task: Task) -> Found:
    """A table with a numeric target gets what Tune gives it: a length scale an input, and any seasons."""
    from kernelscope.models.optimiser import best_kernel

    data = RegressionData(task.inputs, "y", task.items, task.y, np.arange(len(task)), task.items[:0])
    return Found(Model(best_kernel(data)), {}, 1)


def _should_standardize(task: Task) -> bool:
    """Yes, unless the first family does clearly better in the columns' own units, as with pixels."""
    if task.scaling is None or len(task.scaling[1]) == 1:
        return task.scaling is not None
    even, raw = (
        leave_out(task, task.gram(families_of(task, choice)[0].start(), choice)).losses
        for choice in (True, False)
    )
    return not _clearly_below(raw, even)


def _clearly_below(losses: Array, others: Array) -> bool:
    """By more than two standard errors of their difference."""
    gains = others - losses
    return bool(gains.mean() > 2 * gains.std() / np.sqrt(len(gains)))


def _climb_all(task: Task, standardize: bool, budget: int) -> list[Climbed]:
    """Each family's share of the work is fixed first, so the result is the same wherever joblib runs them."""
    families = {i: family for i, family in enumerate(families_of(task, standardize)) if family.searched}
    size = sum(map(len, task.items)) / _UNIT_SIZES[task.kind] if task.kind in _UNIT_SIZES else 1
    shares = shares_of(
        int(budget / max(size, 1)), [math.prod(map(len, one.axes.values())) for one in families.values()]
    )
    jobs = each(list(zip(families, shares, strict=True)), shares)
    return Parallel(batch_size=1)(delayed(climb)(task, standardize, *job) for job in jobs)


def _best_sum(task: Task, standardize: bool, ranked: list[Climbed]) -> Kernel:
    """The sum of as many of the families' best as do no clear harm, which is steadier than the best alone.

    Each has the same spread, times the square of what it gains over a trivial guess.
    """
    trivial = leave_out(task, np.ones((len(task), len(task)))).loss
    terms, total, losses = [], np.zeros((len(task), len(task))), []
    for one in ranked:
        gram = task.gram(one.best, standardize)
        if (gain := trivial - one.losses[one.best]) > 0 and spread_of(gram):
            terms.append((one.best, gain**2, spread_of(gram)))
            total += gain**2 / spread_of(gram) * gram
            losses.append(leave_out(task, total).losses)
    least = min(losses, key=np.mean, default=np.zeros(0))
    kept = terms[
        : max((i for i, loss in enumerate(losses, start=1) if not _clearly_below(least, loss)), default=0)
    ]
    whole = sum(share for _, share, _ in kept)
    parts = tuple(_weighted(kernel, share / whole / spread) for kernel, share, spread in kept)
    return Sum(parts) if parts[1:] else ranked[0].best


def _weighted(kernel: Kernel, weight: float) -> Kernel:
    if isinstance(kernel, Scaled):
        return kernel.replace(scale=rounded(weight * kernel.scale))
    return rounded(weight) * kernel
