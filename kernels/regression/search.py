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

_SUBSET_ROWS = 600
_DRAWS_PER_RESTART = 8
_ROUGH, _FINE = 1e-2, 1e-8  # a climb stops when it expects to gain less log likelihood than this
_COUNT = Integer("", "", least=0, span=(0, 1))


@dataclasses.dataclass(frozen=True)
class Optimum:
    """The result of `optimise`.

    Attributes
    ----------
    kernel : Kernel
        The best kernel that was found.
    log_likelihood : float
        Its log marginal likelihood.
    at_bounds : dict
        "lower" or "upper", by the path of each parameter that ended on a bound.
    converged : bool
        Whether the search ended at a maximum within the bounds.
    singular : bool
        Whether round-off or jitter ended it instead, as on smooth data without noise. The cure is a
        `WhiteNoise` term, or a higher lower bound on its variance.

    Examples
    --------
    >>> import numpy as np
    >>> from kernels import RBF, optimise
    >>> best = optimise(RBF(), np.linspace(0, 1, 10), np.ones(10))
    >>> best.converged, best.singular
    (False, True)
    """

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
    """Maximise log p(y) = −½ yᵀK⁻¹y − ½ log det K − ½ N log 2π over a kernel's parameters.

    Every finite real parameter moves, except all but the first variance of a product. Past 600 rows the
    starts are explored on a seeded subset, and the best is finished on all rows. The result is an `Optimum`.

    Parameters
    ----------
    kernel : Kernel
        A kernel on vectors. Its values are the first start.
    X : (N, D) or (N,) array
        The inputs.
    y : (N,) array
        The observations.
    mean : float, default 0.0
        The constant prior mean.
    restarts : int, default 4
        How many random starts follow the first.
    seed : int, default 0
        Fixes those starts.
    fixed : str or collection of str, default ()
        The paths, as in `kernel.parameters()`, of parameters that must not move.
    bounds : mapping from path to (low, high), or None, default None
        Any other bounds are scaled to the data, and widened to hold the start.
    progress : callable or None, default None
        It is called with the share of the work that is done.

    Examples
    --------
    >>> from kernels import WhiteNoise, optimise
    >>> best = optimise(WhiteNoise(), X=[0, 1, 2, 3], y=[2, -2, 2, -2])
    >>> round(best.kernel.variance, 2), best.converged
    (4.0, True)
    """
    X, y = observations(kernel, X, y, mean)
    restarts, seed = _COUNT.check(restarts, "restarts"), _COUNT.check(seed, "seed")
    kernel(X[:1])  # raises now if the kernel does not suit the inputs
    free = _free_ranges(kernel, X, y, [fixed] if isinstance(fixed, str) else fixed, bounds or {})
    on_all = on_subset = Likelihood(kernel, X, y, free)
    rng = np.random.default_rng(seed)
    if len(X) > _SUBSET_ROWS:
        rows = np.sort(rng.choice(len(X), _SUBSET_ROWS, replace=False))
        on_subset = Likelihood(kernel, X[rows], y[rows], free)
    restarts_share = 0.9 if on_subset is on_all else 0.3

    def reporter(done: float, share: float) -> Callable[[int], None]:
        """Progress through a climb of unknown length: half of its `share` is reported after 8 steps."""
        return lambda step: progress(done + share * step / (step + 8)) if progress else None

    parameters = {p.path: p for p in kernel.parameters()}
    start = np.clip(
        [scale.encode(parameters[path].value) for path, scale in free.items()], on_all.low, on_all.high
    )
    period_indices = [i for i, path in enumerate(free) if parameters[path].spec is PERIOD]
    periods = list(likely_periods(X[:, 0], y)) if period_indices and restarts else []
    peaks = []
    for attempt in range(restarts + 1):
        origin = start
        if attempt:
            draws = (
                _draw(list(free.values()), period_indices, periods, rng) for _ in range(_DRAWS_PER_RESTART)
            )
            origin = max((draw.clip(on_all.low, on_all.high) for draw in draws), key=on_subset.value)
        share = restarts_share / (restarts + 1)
        peaks.append(climb(on_subset, origin, _ROUGH, reporter(attempt * share, share)))
    peaks.sort(key=lambda peak: -peak.value)
    origin = peaks[0].position
    if on_subset is not on_all:  # a subset may rank the peaks wrongly
        distinct: dict[float, Array] = {}  # peaks of nearly one height are taken to be the same peak
        for peak in peaks:
            distinct.setdefault(round(peak.value, 0), peak.position)
        best_three = list(distinct.values())[:3]
        origin = max([*best_three, start], key=on_all.value)
    best = climb(
        on_all,
        origin,
        _FINE if on_subset is on_all else _ROUGH / 10,
        reporter(restarts_share, 1 - restarts_share),
    )
    if best.value == -math.inf:
        raise KernelError("The kernel overflows on these inputs at every start. Scale the inputs down.")
    sides = np.select(
        [best.position < on_all.low + 1e-6, best.position > on_all.high - 1e-6], ["lower", "upper"], ""
    )
    at_bounds = {path: str(side) for path, side in zip(free, sides, strict=True) if side}
    return Optimum(on_all.kernel_at(best.position), best.value, at_bounds, best.converged, best.singular)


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
            covered = [*scale.bounds, value] if value > 0 or not scale.log else scale.bounds
            free[path] = dataclasses.replace(scale, bounds=(min(covered), max(covered)))
    return free


def _draw(
    scales: list[Range], period_indices: list[int], periods: list[float], rng: np.random.Generator
) -> Array:
    """A random start. Periods mostly come from the periodogram, where a peak may be a second harmonic."""
    low, high = ([scale.encode(scale.likely[end]) for scale in scales] for end in (0, 1))
    position = rng.uniform(low, high)
    for i in period_indices:
        if periods and rng.random() < 0.9:
            position[i] = scales[i].encode(rng.choice(periods) * rng.choice([1, 1, 1, 2]))
    return position
