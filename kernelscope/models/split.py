"""Which rows are set aside for a test, and how the rest are divided for cross-validation."""

from typing import Any

import numpy as np

from kernels.core.arrays import Array
from kernelscope.errors import InputError

FOLDS = 5


def at_random(count: int, share: float, classes: Array | None = None) -> Array:
    """A mask of about `share` of the rows. With `classes`, each gives its share and keeps at least one."""
    order = np.random.default_rng(1).permutation(count)
    held = np.zeros(count, bool)
    if classes is None:
        held[order[: _how_many(count, share)]] = True
        return held
    codes = _codes(classes)[order]
    rank = np.empty(count)
    for code, size in enumerate(np.bincount(codes)):
        rank[codes == code] = [*((np.arange(size - 1) + 0.5) / size), np.inf]
    first = np.argsort(rank, kind="stable")[: _how_many(count, share)]
    held[order[first[np.isfinite(rank[first])]]] = True
    return held


def last_in_time(times: Array, share: float) -> Array:
    """A mask of the latest rows. Rows of one moment stay together."""
    if len(times) < 2:
        return np.zeros(len(times), bool)
    if not np.ptp(times):
        raise InputError("Every row has the same time, so none is last. Choose another way to hold rows out.")
    return (times >= np.sort(times)[-_how_many(len(times), share)]) & (times > times.min())


def by_group(groups: Array, share: float) -> Array:
    """A mask of whole groups, drawn at random, that comes nearest to `share` of the rows."""
    codes = _codes(groups)
    sizes = np.bincount(codes)
    if len(sizes) < 2:
        raise InputError("All rows are in one group, so none can be held out. Choose other groups.")
    order = np.random.default_rng(1).permutation(len(sizes))
    count = np.abs(sizes[order].cumsum()[:-1] - share * len(codes)).argmin() + 1
    return np.isin(codes, order[:count])


def folds_of(
    count: int, classes: Array | None = None, groups: Array | None = None, times: Array | None = None
) -> Array:
    """Each row's fold, from 0: whole `groups`, stretches of `times`, or an even share of each class."""
    if groups is not None and len(sizes := np.bincount(codes := _codes(groups))) > 1:
        filled, fold = np.zeros(min(FOLDS, len(sizes))), np.empty(len(sizes), int)
        for group in np.argsort(-sizes, kind="stable"):
            fold[group] = filled.argmin()
            filled[fold[group]] += sizes[group]
        return fold[codes]
    if times is not None and np.ptp(times):
        return _codes(np.searchsorted(np.sort(times), times) * FOLDS // count)
    order = np.random.default_rng(2).permutation(count)
    if classes is not None:
        order = order[np.argsort(_codes(classes)[order], kind="stable")]
    return np.argsort(order) % FOLDS


def _how_many(count: int, share: float) -> int:
    return min(max(round(share * count), 1), count - 1)


def _codes(values: Any) -> Array:
    return np.unique(values, return_inverse=True)[1]
