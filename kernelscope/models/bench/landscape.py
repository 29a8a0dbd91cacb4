"""The cross-validated score over any two parameters of a model."""

from typing import NamedTuple

import numpy as np

from kernels import Integer, KernelError, Real
from kernels.core.arrays import Array
from kernels.core.progress import each
from kernelscope.errors import InputError
from kernelscope.formatting import rounded
from kernelscope.models.bench.task import Model, Task
from kernelscope.models.bench.validation import decided, unseen_scores
from kernelscope.progress import show_so_far

C = "C"  # the path of the learner's parameter
SIDE = 10
_PREPARING = ("order", "lags")  # a new value of these fits every system again
_CHEAP = (C, "gamma", "scale", "variance")  # and one of these reuses a Gram matrix


class Dial(NamedTuple):
    """A parameter that can be an axis."""

    path: str
    name: str
    value: float
    span: tuple[float, float]
    spec: Real

    @property
    def log(self) -> bool:
        return self.spec.log and self.span[0] > 0

    @property
    def values(self) -> tuple[float, ...]:
        low, high = self.span
        if isinstance(self.spec, Integer):
            spaced = (
                np.geomspace(low, high, SIDE) if low > 0 and high > 2 * SIDE else np.linspace(low, high, SIDE)
            )
            return tuple(np.unique(spaced.round()).tolist())
        spaced = (np.geomspace if self.log else np.linspace)(low, high, SIDE)
        return tuple(dict.fromkeys(min(max(rounded(value), low), high) for value in spaced))


def moved(model: Model, changes: dict[str, float]) -> Model:
    kernel = model.kernel.replace({path: value for path, value in changes.items() if path != C})
    return model._replace(kernel=kernel, C=changes.get(C, model.C))


def score_map(task: Task, model: Model, up: Dial, across: Dial, logged: bool = False) -> Array:
    """Accuracy, or the error in the target's own units. NaN is yet to come, and −∞ cannot be had.

    Each line is shown as it is done. Along C, one Gram matrix serves a whole line.
    """
    outer, inner = sorted((up, across), key=_cheapness)
    scores = np.full((len(outer.values), len(inner.values)), np.nan)
    for line, value in zip(scores, each(outer.values), strict=True):
        runs = [inner.values] if inner.path == C else [(other,) for other in inner.values]
        line[:] = np.concatenate(
            [_scores(task, model, {outer.path: value}, inner.path, run, logged) for run in each(runs)]
        )
        show_so_far(scores if outer is up else scores.T)
    return scores if outer is up else scores.T


def _cheapness(dial: Dial) -> tuple[bool, bool, bool]:
    name = dial.path.rpartition(".")[2]
    return name not in _PREPARING, name in _CHEAP, name == C


def _scores(
    task: Task, model: Model, fixed: dict[str, float], path: str, run: tuple[float, ...], logged: bool
) -> list[float]:
    try:
        model = moved(model, fixed | {path: run[0]})
        gram = task.gram(model.kernel, model.standardize)
        predicted = [
            decided(task, scores)
            for scores in unseen_scores(task, gram, model.learner, run if path == C else [model.C])
        ]
    except (KernelError, InputError):
        return [-np.inf] * len(run)
    if task.classes is None:
        found = np.array([task.y, *predicted])
        found = np.exp(found.clip(max=300)) if logged else found
        return np.sqrt(np.mean((found[1:] - found[0]) ** 2, axis=1)).tolist()
    return [float(np.mean(codes == task.y)) for codes in predicted]
