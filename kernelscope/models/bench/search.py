"""Find best: each family's best setting, a sum of those, and then the learner."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from kernels import Kernel, KernelError, Scaled, Sum, WhiteNoise
from kernels.core.arrays import Array
from kernels.core.progress import each, part
from kernelscope.errors import InputError
from kernelscope.formatting import rounded
from kernelscope.models.bench.families import SearchFamily, families_of
from kernelscope.models.bench.learners import ridge
from kernelscope.models.bench.task import MOST_EXACT, MOST_VALIDATED, Model, Task
from kernelscope.models.bench.validation import judged, leave_out, spread_of, unseen_scores
from kernelscope.models.data import MAX_INPUTS, RegressionData

BUDGET = 150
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
    families = [family for family in families_of(searched, standardize) if family.searched]
    climbs = [_Climb(searched, standardize, family) for family in families]
    size = sum(map(len, searched.items)) / _UNIT_SIZES[task.kind] if task.kind in _UNIT_SIZES else 1
    with part(0.05, 0.8):
        _share_out(climbs, max(len(climbs), int(budget / max(size, 1))))
    ranked = sorted((climb for climb in climbs if climb.best), key=lambda climb: climb.losses.mean())
    bests = {climb.family.title: climb.best for climb in ranked if climb.best}
    if not bests:
        raise InputError(f"No kernel could be computed on these items. {climbs[0].problem}")
    with part(0.8, 0.9):
        kernel = _best_sum(searched, standardize, list(bests.values()))
        finalists = {title: quick_model(searched, one, standardize) for title, one in bests.items()}
    with part(0.9, 1):
        model = completed(task, kernel, standardize, learner)
    return Found(model, finalists, sum(len(climb.tried) for climb in climbs))


def opening_kernel(task: Task, standardize: bool, family: int) -> Kernel:
    """Where a family's sliders start. For a numeric target it has its noise too."""
    task = task.sample(MOST_SEARCHED) if len(task) > MOST_VALIDATED else task
    kernel = families_of(task, standardize)[family].start()
    return kernel if task.classes is not None else quick_model(task, kernel, standardize).kernel


def quick_model(task: Task, kernel: Kernel, standardize: bool) -> Model:
    """Kernel ridge, with the C or the noise that leaving items out finds best."""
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
    """By more than the standard error of their difference."""
    gains = others - losses
    return bool(gains.mean() > gains.std() / np.sqrt(len(gains)))


class _Climb:
    """One family's search: along one axis at a time, and once that gains nothing, at random.

    It moves only for a clear gain, as the best of many near ties is mostly luck.
    """

    def __init__(self, task: Task, standardize: bool, family: SearchFamily) -> None:
        self.task, self.standardize, self.family = task, standardize, family
        self.best: Kernel | None = None
        self.losses = np.zeros(0)  # of each item, under the best
        self.tried: set[Kernel] = set()
        self.problem = ""
        self._at = tuple(values[0] for values in family.axes.values())

    def steps(self) -> Iterator[bool]:
        """It pauses after each kernel that it scores."""
        visited = set()
        for setting in (one for one in self._settings() if one not in visited):
            visited.add(setting)
            try:
                kernel = self.family.build(**dict(zip(self.family.axes, setting, strict=True)))
                if kernel in self.tried:
                    continue
                self.tried.add(kernel)
                losses = leave_out(self.task, self.task.gram(kernel, self.standardize)).losses
                if self.best is None or _clearly_below(losses, self.losses):
                    self.best, self.losses, self._at = kernel, losses, setting
            except KernelError as problem:  # too large, or too slow, on these items
                self.problem = str(problem)
            yield True

    def _settings(self) -> Iterator[tuple[object, ...]]:
        axes, before = list(self.family.axes.values()), None
        while self._at != before:
            before = self._at
            for i, values in enumerate(axes):
                yield from [(*self._at[:i], value, *self._at[i + 1 :]) for value in values]
        every = list(product(*axes))
        yield from (every[i] for i in np.random.default_rng(0).permutation(len(every)))


def _share_out(climbs: list[_Climb], turns: int) -> None:
    """The families take turns, until the work is spent or all have been tried at every setting."""
    waiting = [climb.steps() for climb in climbs]
    for _ in each(range(turns)):
        while waiting and not next(waiting[0], False):
            del waiting[0]
        waiting = waiting[1:] + waiting[:1]


def _best_sum(task: Task, standardize: bool, ranked: list[Kernel]) -> Kernel:
    """The mean of as many of the best as do no clear harm, each at one spread. A sum is steadier."""
    grams = [task.gram(kernel, standardize) for kernel in ranked]
    weights = [1 / (spread_of(gram) or np.inf) for gram in grams]
    total, losses = np.zeros_like(grams[0]), []
    for weight, gram in zip(weights, grams, strict=True):
        total += weight * gram
        losses.append(leave_out(task, total).losses)
    least = min(losses, key=np.mean)
    count = max(i for i, loss in enumerate(losses, start=1) if not _clearly_below(least, loss))
    terms = [
        _weighted(kernel, weight / count)
        for kernel, weight in zip(ranked[:count], weights, strict=False)
        if weight
    ]
    return Sum(tuple(terms)) if terms[1:] else ranked[0]


def _weighted(kernel: Kernel, weight: float) -> Kernel:
    if isinstance(kernel, Scaled):
        return kernel.replace(scale=rounded(weight * kernel.scale))
    return rounded(weight) * kernel
