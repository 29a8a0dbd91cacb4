"""Maximise the marginal likelihood over a kernel's parameters, from its own values and from restarts."""

import dataclasses
import math
from collections.abc import Callable, Collection, Mapping
from functools import cache, cached_property, partial
from itertools import chain, count

import numpy as np
from numpy.typing import ArrayLike

from kernels.core.arrays import Array, finite_array
from kernels.core.errors import KernelError, brief
from kernels.core.kernel import Items, Kernel
from kernels.core.params import Integer
from kernels.regression.bound import Bound
from kernels.regression.climb import Peak, climb
from kernels.regression.inducing import checked_inducing, inducing_inputs, required_noise
from kernels.regression.inputs import Inputs
from kernels.regression.likelihood import Likelihood
from kernels.regression.periods import likely_periods
from kernels.regression.posterior import checked
from kernels.regression.ranges import Range, ranges, seen_by
from kernels.vectors.points import is_period

_SUBSET_ROWS = 600
_APPROACH_ROWS = 8000
_MOST_ROUNDS = 6  # of choosing inducing points and climbing
_GAIN_PER_ROW = 1e-4  # as if the error of a new observation fell by 0.01%
_PLAIN_LOSS_PER_ROW = 0.1  # as if it rose by a tenth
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
        Its log marginal likelihood, or the bound on it if there are inducing points.
    at_bounds : dict
        "lower" or "upper", by the path of each parameter that ended on a bound.
    converged : bool
        Whether the search ended at a maximum within the bounds.
    singular : bool
        Whether round-off or jitter ended it instead, as on smooth data without noise. The cure is a
        `WhiteNoise` term, or a higher lower bound on its variance.
    too_few_inducing : bool
        Whether some of the rows are fitted far better by a kernel that needs more inducing points. The result
        then takes the data's finer detail for noise.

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
    too_few_inducing: bool = False


def optimise(
    kernel: Kernel,
    X: Items,
    y: ArrayLike,
    mean: float = 0.0,
    *,
    restarts: int = 4,
    seed: int = 0,
    fixed: Collection[str] = (),
    bounds: Mapping[str, tuple[float, float]] | None = None,
    progress: Callable[[float], None] | None = None,
    inducing: int | Items | None = None,
) -> Optimum:
    """Maximise log p(y) = −½ yᵀK⁻¹y − ½ log det K − ½ N log 2π over a kernel's parameters.

    Every finite real parameter moves, except all but the first variance of a product. Past 600 rows the
    starts are explored on a seeded subset, and the best is finished on all rows. The result is an `Optimum`.

    Parameters
    ----------
    kernel : Kernel
        A kernel on any kind of input. Its values are the first start.
    X : (N, D) or (N,) array, or a sequence of N inputs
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
    inducing : int, inputs or None, default None
        If given, the bound of a `SparseGaussianProcess` with this `inducing` is maximised instead.

    Examples
    --------
    >>> from kernels import WhiteNoise, optimise
    >>> best = optimise(WhiteNoise(), X=[0, 1, 2, 3], y=[2, -2, 2, -2])
    >>> round(best.kernel.variance, 2), best.converged
    (4.0, True)
    """
    inputs, values = checked(kernel, X, y, mean)
    restarts, seed = _COUNT.check(restarts, "restarts"), _COUNT.check(seed, "seed")
    inputs.take(slice(1)).gram(kernel)  # raises now if the kernel does not suit the inputs
    points = None if inducing is None else checked_inducing(kernel, inputs, inducing)
    search = _Search(
        kernel, inputs, values, [fixed] if isinstance(fixed, str) else fixed, bounds or {}, seed, progress
    )
    best, too_few = (search.exact(restarts), False) if points is None else search.sparse(restarts, points)
    space = search.on_subset
    if best.value == -math.inf:
        raise KernelError("The kernel overflows on these inputs at every start. Scale the inputs down.")
    sides = np.select(
        [best.position < space.low + 1e-6, best.position > space.high - 1e-6], ["lower", "upper"], ""
    )
    at_bounds = {path: str(side) for path, side in zip(search.free, sides, strict=True) if side}
    return Optimum(
        space.kernel_at(best.position), best.value, at_bounds, best.converged, best.singular, too_few
    )


class _Search:
    """Starts are explored on a subset of the rows, and the best peak is then climbed on all of them."""

    def __init__(
        self,
        kernel: Kernel,
        inputs: Inputs,
        y: Array,
        fixed: Collection[str],
        bounds: Mapping[str, tuple[float, float]],
        seed: int,
        progress: Callable[[float], None] | None,
    ) -> None:
        self._kernel, self._inputs, self._y, self._progress = kernel, inputs, y, progress
        self._rng = np.random.default_rng(seed)
        subset = self._sample(_SUBSET_ROWS)
        self.free = _free_ranges(kernel, *((inputs, y) if inputs.are_points else subset), fixed, bounds)
        self.on_subset = Likelihood(kernel, *subset, self.free)
        values = {p.path: p.value for p in kernel.parameters()}
        start = [scale.encode(values[path]) for path, scale in self.free.items()]
        self._start = np.clip(start, self.on_subset.low, self.on_subset.high)

    def exact(self, restarts: int) -> Peak:
        if len(self._y) <= _SUBSET_ROWS:
            origin = self._explore(self.on_subset, restarts, 0, 0.9)[0]
            return climb(self.on_subset, origin, _FINE, self._reporter(0.9, 0.1))
        on_all = Likelihood(self._kernel, self._inputs, self._y, self.free)
        origins = self._explore(self.on_subset, restarts, 0, 0.3)  # a subset may rank the peaks wrongly
        return climb(
            on_all, max([*origins, self._start], key=on_all.value), _ROUGH / 10, self._reporter(0.3, 0.7)
        )

    def sparse(self, restarts: int, inducing: int | Inputs) -> tuple[Peak, bool]:
        """The peak, and whether the inducing points are too few.

        Most of the way is climbed on some thousands of rows, so that all of them need only a few steps.
        """
        approach = self._sample(_APPROACH_ROWS)

        @cache
        def points(kernel: Kernel) -> Inputs:
            return inducing_inputs(kernel, self._inputs, inducing)

        def bound(rows: tuple[Inputs, Array], position: Array) -> Bound:
            kernel = self.on_subset.kernel_at(position)
            return Bound(self._kernel, *rows, self.free, points(kernel))

        def height(position: Array) -> float:
            try:
                return bound(approach, position).value(position)
            except KernelError:
                return -math.inf

        required_noise(self.on_subset.kernel_at(self._start), self._inputs.take(slice(1)))
        explored = {self.on_subset: self._explore(self.on_subset, restarts, 0, 0.1)}
        if stretch := self._stretch():
            explored[stretch] = self._explore(stretch, restarts, 0.1, 0.05)
        position = max([*chain(*explored.values()), self._start], key=height)
        if len(self._y) > _APPROACH_ROWS:
            position = self._alternate(
                partial(bound, approach), position, _APPROACH_ROWS, 0.15, 0.25
            ).position
        best = self._alternate(partial(bound, (self._inputs, self._y)), position, len(self._y), 0.4, 0.6)
        too_few = any(
            exact.value(peaks[0]) - exact.value(best.position) > _PLAIN_LOSS_PER_ROW * _SUBSET_ROWS
            and (isinstance(inducing, Inputs) or len(points(exact.kernel_at(peaks[0]))) == inducing)
            for exact, peaks in explored.items()
        )
        return best, too_few

    def _stretch(self) -> Likelihood | None:
        """The middle of a long series. Rows from all over it are too far apart to show its quick changes."""
        if not (self._inputs.are_points and self._inputs.X.shape[1] == 1 and len(self._y) > _SUBSET_ROWS):
            return None
        first = (len(self._y) - _SUBSET_ROWS) // 2
        rows = np.argsort(self._inputs.X[:, 0])[first : first + _SUBSET_ROWS]
        return Likelihood(self._kernel, self._inputs.take(rows), self._y[rows], self.free)

    def _alternate(
        self, bound_at: Callable[[Array], Bound], position: Array, rows: int, done: float, share: float
    ) -> Peak:
        """Climb, and choose the inducing points anew, until that gains nothing. The value is with the new."""
        tolerance, steps, report = max(_ROUGH, _GAIN_PER_ROW * rows), count(), self._reporter(done, share, 3)
        bound = bound_at(position)
        solution = bound.solve(position)
        for _ in range(_MOST_ROUNDS):
            peak = climb(bound, position, tolerance, lambda _: report(next(steps)), solution)
            if np.array_equal(peak.position, position):
                return peak
            position, bound = peak.position, bound_at(peak.position)
            solution = bound.solve(position)
            value = solution.log_likelihood if solution else -math.inf
            if value < peak.value + 10 * tolerance:
                return peak._replace(value=value)
        return peak._replace(value=value, converged=False)

    def _explore(self, likelihood: Likelihood, restarts: int, done: float, share: float) -> list[Array]:
        """The three highest peaks, from the highest down."""
        peaks, share = [], share / (restarts + 1)
        for attempt in range(restarts + 1):
            origin = self._start
            if attempt:
                draws = (
                    self._draw().clip(likelihood.low, likelihood.high) for _ in range(_DRAWS_PER_RESTART)
                )
                origin = max(draws, key=likelihood.value)
            peaks.append(climb(likelihood, origin, _ROUGH, self._reporter(done + attempt * share, share)))
        distinct: dict[float, Array] = {}  # peaks of nearly one height are taken to be the same peak
        for peak in sorted(peaks, key=lambda peak: -peak.value):
            distinct.setdefault(round(peak.value, 0), peak.position)
        return list(distinct.values())[:3]

    def _draw(self) -> Array:
        """A random start. Periods mostly come from the periodogram, where a peak may be a second harmonic."""
        scales, rng = list(self.free.values()), self._rng
        low, high = ([scale.encode(scale.likely[end]) for scale in scales] for end in (0, 1))
        position = rng.uniform(low, high)
        for i, periods in self._periods.items():
            if periods and rng.random() < 0.9:
                position[i] = scales[i].encode(rng.choice(periods) * rng.choice([1, 1, 1, 2]))
        return position

    @cached_property
    def _periods(self) -> dict[int, list[float]]:
        """For each period's place in a position, the likely ones along the first column that it sees."""
        paths = {p.path for p in self._kernel.parameters() if is_period(p.spec)}
        seen = {
            i: seen_by(self._kernel, path, self._inputs)[2]
            for i, path in enumerate(self.free)
            if path in paths
        }
        return {i: list(likely_periods(own.X[:, 0], self._y)) for i, own in seen.items() if own.are_points}

    def _sample(self, size: int) -> tuple[Inputs, Array]:
        if len(self._y) <= size:
            return self._inputs, self._y
        rows = np.sort(self._rng.choice(len(self._y), size, replace=False))
        return self._inputs.take(rows), self._y[rows]

    def _reporter(self, done: float, share: float, half: int = 8) -> Callable[[int], None]:
        """Progress through a climb of unknown length: half of its `share` is reported after `half` steps."""
        progress = self._progress
        return lambda step: progress(done + share * step / (step + half)) if progress else None


def _free_ranges(
    kernel: Kernel, X: Inputs, y: Array, fixed: Collection[str], bounds: Mapping[str, tuple[float, float]]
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
