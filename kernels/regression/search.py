"""Maximise the marginal likelihood over a kernel's parameters, from its own values and from restarts."""

import dataclasses
import math
from collections.abc import Callable, Collection, Mapping

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array, finite_array
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Kernel
from kernels.core.params import Integer
from kernels.regression.climb import climb
from kernels.regression.likelihood import Likelihood
from kernels.regression.periods import likely_periods
from kernels.regression.posterior import observations
from kernels.regression.ranges import Range, ranges
from kernels.vectors.points import PERIOD

_SCOUTED_ROWS = 600
_DRAWS_PER_RESTART = 8
_ROUGH, _FINE = 1e-2, 1e-8  # gains in log likelihood too small to climb on for
_COUNT = Integer("", "", least=0, span=(0, 1))


@dataclasses.dataclass(frozen=True)
class Optimum:
    """`at_bounds` maps the path of each parameter that ended on a bound to "lower" or "upper"."""

    kernel: Kernel
    log_likelihood: float
    at_bounds: dict[str, str]
    converged: bool
    singular: bool = False


def optimise(
    kernel: Kernel,
    X: ArrayLike,
    y: ArrayLike,
    mean: float = 0.0,
    *,
    restarts: int = 4,
    seed: int = 0,
    fixed: Collection[str] = (),
    bounds: Mapping[str, tuple[float, float]] | None = None,
    progress: Callable[[float], None] | None = None,
) -> Optimum:
    """The kernel of this form under which y is most likely.

    Every finite real parameter moves, except the paths in `fixed` and all but the first variance of a
    product. Bounds are scaled to the data and widened to hold the start, unless given by path in `bounds`.
    Past 600 rows the starts are explored on a seeded subset, and the best is finished on all rows.
    `progress` hears the share of the work that is done.
    """
    X, y = observations(kernel, X, y, mean)
    restarts, seed = _COUNT.check(restarts, "restarts"), _COUNT.check(seed, "seed")
    kernel(X[:1])  # raises now if the kernel does not suit the inputs
    free = _free_ranges(kernel, X, y, fixed, bounds or {})
    whole = scout = Likelihood(kernel, X, y, free)
    rng = np.random.default_rng(seed)
    if len(X) > _SCOUTED_ROWS:
        rows = np.sort(rng.choice(len(X), _SCOUTED_ROWS, replace=False))
        scout = Likelihood(kernel, X[rows], y[rows], free)
    scouting = 0.9 if scout is whole else 0.3

    def ticker(done: float, share: float) -> Callable[[int], None]:
        return lambda step: progress(done + share * step / (step + 8)) if progress else None

    parameters = {p.path: p for p in kernel.parameters()}
    start = np.clip(
        [scale.encode(parameters[path].value) for path, scale in free.items()], whole.low, whole.high
    )
    cyclic = [i for i, path in enumerate(free) if parameters[path].spec is PERIOD]
    periods = list(likely_periods(X[:, 0], y)) if cyclic and restarts else []
    peaks = []
    for attempt in range(restarts + 1):
        origin = start
        if attempt:
            draws = (_draw(list(free.values()), cyclic, periods, rng) for _ in range(_DRAWS_PER_RESTART))
            origin = max((draw.clip(whole.low, whole.high) for draw in draws), key=scout.value)
        share = scouting / (restarts + 1)
        peaks.append(climb(scout, origin, _ROUGH, ticker(attempt * share, share)))
    peaks.sort(key=lambda peak: -peak.value)
    origin = peaks[0].position
    if scout is not whole:  # a subset may rank the peaks wrongly
        distinct = {round(min(peak.value, 1e300), 0): peak.position for peak in reversed(peaks)}
        origin = max([*list(distinct.values())[-3:], start], key=whole.value)
    best = climb(whole, origin, _FINE if scout is whole else _ROUGH / 10, ticker(scouting, 1 - scouting))
    if best.value == -math.inf:
        raise KernelError("The kernel overflows on these inputs at every start. Scale the inputs down.")
    sides = np.select(
        [best.position < whole.low + 1e-6, best.position > whole.high - 1e-6], ["lower", "upper"], ""
    )
    at_bounds = {path: str(side) for path, side in zip(free, sides, strict=True) if side}
    return Optimum(whole.kernel_at(best.position), best.value, at_bounds, best.converged, best.singular)


def _free_ranges(
    kernel: Kernel, X: Array, y: Array, fixed: Collection[str], bounds: Mapping[str, tuple[float, float]]
) -> dict[str, Range]:
    scaled = ranges(kernel, X, y)
    values = {p.path: p.value for p in kernel.parameters()}
    for path in (*fixed, *bounds):
        if path not in (scaled if path in bounds else values):
            raise KernelError(
                f"{brief(path)} is no real parameter of the kernel. It has: {', '.join(scaled)}."
            )
    free = {}
    for path, scale in scaled.items():
        value = values[path]
        if path in fixed:
            continue
        if path in bounds:
            ends = finite_array(bounds[path], f"The bounds of {path}", 1).tolist()
            if len(ends) != 2 or ends[0] >= ends[1]:
                raise KernelError(f"The bounds of {path} must be (low, high), got {brief(bounds[path])}.")
            for end in ends:
                kernel.replace({path: end})  # raises if the parameter cannot take it
            free[path] = Range((ends[0], ends[1]), (ends[0], ends[1]), scale.log and ends[0] > 0)
        elif math.isfinite(value) and not scale.redundant:
            held = [*scale.bounds, value] if value > 0 or not scale.log else scale.bounds
            free[path] = dataclasses.replace(scale, bounds=(min(held), max(held)))
    return free


def _draw(scales: list[Range], cyclic: list[int], periods: list[float], rng: np.random.Generator) -> Array:
    """A random start. Periods mostly come from the periodogram, where a peak may be a second harmonic."""
    low, high = ([scale.encode(scale.likely[end]) for scale in scales] for end in (0, 1))
    position = rng.uniform(low, high)
    for i in cyclic:
        if periods and rng.random() < 0.9:
            position[i] = scales[i].encode(rng.choice(periods) * rng.choice([1, 1, 1, 2]))
    return position
