"""Which rows are set aside for a test, and how the rest are divided for cross-validation."""

from typing import Any

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernelscope.errors import InputError

FOLDS = 5


def hold_out(
    count: int, share: float = 0.2, *, classes: Any = None, groups: Any = None, times: Any = None
) -> Array:
    """A mask of the items to set aside for a test, as the app chooses them. It is the same each time.

    Parameters
    ----------
    count : int
        How many items there are.
    share : float, default 0.2
        About how much of them to set aside, between 0 and 1.
    classes, groups, times : sequence or None, default None
        One entry an item. With `groups`, whole groups are drawn; with `times`, the latest items are taken.
        Otherwise items are drawn at random, and each of the `classes` gives its share.

    Examples
    --------
    >>> import kernelscope as ks
    >>> ks.hold_out(4, 0.5, times=[2023, 2021, 2024, 2022]).tolist()
    [True, False, True, False]
    """
    if not isinstance(count, int | np.integer):
        raise InputError("count must be how many items there are. Pass len(X).")
    if not 0 < share < 1:
        raise InputError(f"share must be between 0 and 1, got {share!r}.")
    if any(given is not None and len(given) != count for given in (classes, groups, times)):
        raise InputError(f"classes, groups and times must have one entry for each of the {count} items.")
    if groups is not None:
        return by_group(_texts(groups), share)
    if times is not None:
        ranks = pd.Series(times).rank(method="dense", na_option="top")
        return last_in_time(ranks.to_numpy(float), share)
    return at_random(count, share, None if classes is None else _texts(classes))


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
    """A mask of whole groups, drawn at random, that comes nearest to `share` of the rows.

    If one of the groups is called "test", that one is held out.
    """
    names, codes, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        raise InputError("All rows are in one group, so none can be held out. Choose other groups.")
    if named := [code for code, name in enumerate(names) if str(name).lower() == "test"]:
        return codes == named[0]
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


def copies_among(codes: Array, held: Array, by_chance: int = 0) -> int:
    """How many held items have the code of another that is not; 0 unless that is 5% more than `by_chance`."""
    count = int(np.isin(codes[held], codes[~held]).sum())
    return count if count - by_chance >= max(held.sum() / 20, 1) else 0


def rows_copied(rows: Array, held: Array) -> int:
    """`copies_among` a table's rows. In a coarse table many are equal by chance, even when shuffled."""
    shuffled = np.random.default_rng(0).permuted(rows, axis=0)
    real, mixed = (
        pd.util.hash_pandas_object(pd.DataFrame(each), index=False).to_numpy() for each in (rows, shuffled)
    )
    return copies_among(real, held, 2 * copies_among(mixed, held))


def _how_many(count: int, share: float) -> int:
    return min(max(round(share * count), 1), count - 1)


def _texts(values: Any) -> Array:
    return np.array([str(value) for value in values])


def _codes(values: Any) -> Array:
    return np.unique(values, return_inverse=True)[1]
