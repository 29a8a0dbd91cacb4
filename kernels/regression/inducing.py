"""Choose inducing points: the few inputs from which a kernel best tells the function at all the others."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernels.core.errors import KernelError
from kernels.core.kernel import Kernel
from kernels.core.params import Integer
from kernels.core.progress import report
from kernels.regression.inputs import Inputs

INDUCING = 1000  # the default count
MOST_INDUCING = 5000
_COUNT = Integer("", "", least=1, span=(1, 2))
_POOL, _MOST_POOL, _POOL_PER_POINT, _POOL_PER_ITEM = 4000, 12_000, 5, 2
_CANDIDATES, _PIVOTS_AT_ONCE = 32, 8
_NEGLIGIBLE = 2e-5  # of the noise, on average. The bound then loses 1 in 100,000 rows
_ROUND_OFF = 1e-10  # of an input's variance


def checked_inducing(kernel: Kernel, inputs: Inputs, inducing: Any) -> int | Inputs:
    """A count that is no more than the number of inputs, or the points themselves."""
    found: int | Inputs
    if np.isscalar(inducing) or inducing is None:
        found = count = min(_COUNT.check(inducing, "inducing"), len(inputs))
    else:
        found = Inputs.of(kernel, inducing, "inducing")
        count = len(found)
        if inputs.are_points and not (found.are_points and found.X.shape[1] == inputs.X.shape[1]):
            raise KernelError(
                f"inducing must be a count, or points with the {inputs.X.shape[1]} columns of X."
            )
    if count > MOST_INDUCING:
        raise KernelError(f"There can be up to {MOST_INDUCING:,} inducing points, got {count:,}. Use fewer.")
    return found


def inducing_inputs(kernel: Kernel, inputs: Inputs, inducing: int | Inputs) -> Inputs:
    """The points that are given, or up to that many of the inputs."""
    if isinstance(inducing, Inputs):
        return inducing
    return inputs.take(slice(None) if inducing == len(inputs) else _chosen_rows(kernel, inputs, inducing))


def required_noise(kernel: Kernel, inputs: Inputs) -> Array:
    """The variance of each observation's noise, which the bound divides by."""
    noise = inputs.noise(kernel)
    if not noise.min() > 0:
        raise KernelError(
            "Inducing points need noise on every observation. Add a WhiteNoise() term to the kernel, with a "
            "variance above 0."
        )
    return noise


def _chosen_rows(kernel: Kernel, inputs: Inputs, count: int) -> Array:
    """A pivoted Cholesky factorisation of a pool of rows, which ends early once nothing is left to gain.

    Candidates are drawn in proportion to what is left of their variance. Each pivot is the candidate that
    explains most of what is left of the pool's, which is what the bound charges for. Always taking the least
    explained row would, in many dimensions, pick only outliers.
    """
    rng = np.random.default_rng(0)
    rows = _pool(inputs, count, rng)
    pool = inputs.take(rows)
    weights = 1 / required_noise(kernel, pool)
    prior = pool.signal(kernel)
    left = prior.copy()
    whole = None if pool.are_points else pool.gram(kernel) - np.diag(1 / weights)
    factor = np.empty((count, len(pool)))
    chosen: list[int] = []
    while len(chosen) < count:
        report(len(chosen) / count)
        loss = np.where(left > _ROUND_OFF * prior, left * weights, 0)
        if not loss.mean() > _NEGLIGIBLE:
            break
        candidates = np.unique([loss.argmax(), *rng.choice(len(pool), _CANDIDATES - 1, p=loss / loss.sum())])
        columns = pool.take(candidates).gram(kernel, pool) if whole is None else whole[candidates]
        columns = flushed(columns - factor[: len(chosen), candidates].T @ factor[: len(chosen)])
        for _ in range(min(_PIVOTS_AT_ONCE, count - len(chosen))):
            unspent = left[candidates] > _ROUND_OFF * prior[candidates]
            if not unspent.any():
                break
            gains = np.square(columns) @ weights / np.where(unspent, left[candidates], 1)
            best = np.where(unspent, gains, -1).argmax()
            pivot = candidates[best]
            factor[len(chosen)] = column = flushed(columns[best] / np.sqrt(left[pivot]))
            columns -= np.outer(column[candidates], column)
            left -= np.square(column)
            left[pivot] = 0
            chosen.append(pivot)
    return np.sort(rows[chosen or [0]])


def _pool(inputs: Inputs, count: int, rng: np.random.Generator) -> Array:
    """Rows spread through the order of the first column, with those at the ends of every column."""
    size = (
        min(max(_POOL, _POOL_PER_POINT * count), _MOST_POOL) if inputs.are_points else _POOL_PER_ITEM * count
    )
    if size >= len(inputs):
        return np.arange(len(inputs))
    edges = np.linspace(0, len(inputs), size + 1).astype(int)
    places = rng.integers(edges[:-1], edges[1:])
    if not inputs.are_points:
        return places
    X = inputs.X
    return np.unique([*np.argsort(X[:, 0], kind="stable")[places], *X.argmin(axis=0), *X.argmax(axis=0)])


def flushed(values: Array) -> Array:
    """With zeros for what is negligible. Products of a kernel's far tails are subnormal, and very slow."""
    sizes = np.abs(values)
    return np.where(sizes > 1e-40 * sizes.max(), values, 0)
