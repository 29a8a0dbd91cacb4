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
_CANDIDATES = 6
_NEGLIGIBLE_LOSS = 0.01  # in log likelihood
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

    Each pivot is the one of a few candidates that explains most of the pool's remaining variance, which is
    what the bound charges for. They are the least explained row, and others drawn in proportion to what is
    left of them. The first alone spaces a series well, but in many dimensions it picks only outliers.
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
    for step in range(count):
        report(step / count)
        loss = np.where(left > _ROUND_OFF * prior, left * weights, 0)
        if not loss.mean() * len(inputs) / 2 > _NEGLIGIBLE_LOSS:
            break
        draws = rng.choice(len(pool), _CANDIDATES - 1, p=loss / loss.sum())
        candidates = np.append(draws, loss.argmax())
        columns = pool.take(candidates).gram(kernel, pool) if whole is None else whole[candidates]
        columns = (columns - factor[:step, candidates].T @ factor[:step]) / np.sqrt(left[candidates, None])
        best = (np.square(columns) @ weights).argmax()
        factor[step] = flushed(columns[best])
        left -= np.square(factor[step])
        left[candidates[best]] = 0
        chosen.append(candidates[best])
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
