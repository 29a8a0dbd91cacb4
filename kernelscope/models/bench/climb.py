"""The search within one family: along one axis at a time, and once that gains nothing, at random."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from kernels import Kernel, KernelError
from kernels.core.progress import part
from kernelscope.models.bench.families import families_of
from kernelscope.models.bench.task import Task
from kernelscope.models.bench.validation import leave_out


class Climbed(NamedTuple):
    title: str
    losses: dict[Kernel, float]  # of each kernel that was scored
    problem: str  # why some could not be, if so

    @property
    def best(self) -> Kernel:
        return min(self.losses, key=self.losses.__getitem__)


def climb(task: Task, standardize: bool, index: int, turns: int) -> Climbed:
    """Score up to `turns` kernels of the task's family of that index. It may run on another machine."""
    family = families_of(task, standardize)[index]
    losses: dict[Kernel, float] = {}
    at: dict[tuple[Any, ...], float] = {}
    problem, failures = "", 0
    for setting in _settings(list(family.axes.values()), at):
        if (spent := len(losses) + failures) >= turns:
            break
        if setting in at:
            continue
        try:
            with part(spent / turns, (spent + 1) / turns):
                kernel = family.build(**dict(zip(family.axes, setting, strict=True)))
                if kernel not in losses:
                    losses[kernel] = leave_out(task, task.gram(kernel, standardize)).loss
            at[setting] = losses[kernel]
        except KernelError as error:  # too large, or too slow, on these items
            at[setting], problem, failures = np.inf, str(error), failures + 1
    return Climbed(family.title, losses, problem)


def shares_of(turns: int, sizes: Sequence[int]) -> list[int]:
    """Equal shares, of at least one. What a family with few settings cannot use goes to the others."""
    shares = [0] * len(sizes)
    for done, i in enumerate(np.argsort(sizes, kind="stable")):
        shares[i] = max(1, min(sizes[i], (turns - sum(shares)) // (len(sizes) - done)))
    return shares


def _settings(axes: list[Sequence[Any]], losses: dict[tuple[Any, ...], float]) -> Iterator[tuple[Any, ...]]:
    """The caller puts each setting's loss in `losses` before it asks for the next."""
    best, before = tuple(values[0] for values in axes), None
    yield best
    while best != before:
        before = best
        for i, values in enumerate(axes):
            yield from ((*best[:i], value, *best[i + 1 :]) for value in values)
            best = min(losses, key=losses.__getitem__)
    every = list(product(*axes))
    yield from (every[i] for i in np.random.default_rng(0).permutation(len(every)))
