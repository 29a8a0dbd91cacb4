"""A fit's error on rows that it did not use, with its uncertainty and a trivial baseline."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernelscope.models.fit import Fit
from kernelscope.models.holdout import Holdout


class Score(NamedTuple):
    """Errors are root mean squares, in the table's units."""

    error: float
    uncertainty: float | None  # its standard error, unless there is only one row or group
    covered: float  # the share inside the 95% band with noise
    baseline: str
    baseline_error: float


def left_out_score(fit: Fit) -> Score:
    """The baseline is the mean of the other rows."""
    y = fit.data.y[~fit.held]
    others = y.mean() - (y - y.mean()) / max(len(y) - 1, 1)
    return _score(fit, ~fit.held, {"the mean": others}, None)


def held_out_score(fit: Fit, holdout: Holdout) -> Score:
    """The baseline is the fitted rows' mean or, in time, each series' last value if that does better."""
    data = fit.data
    baselines = {"the mean": data.y[~fit.held].mean()}
    original = ~fit.held & (data.ids >= 0)
    if holdout.how == "last" and holdout.keys is not None and original.any():
        baselines["the last value"] = _last_values(fit, original, holdout.keys[data.ids[original]])
    return _score(fit, fit.held, baselines, holdout.clusters(data.ids[fit.held]))


def _last_values(fit: Fit, rows: Array, times: Array) -> Array:
    """For each held-out row, the latest target among `rows` of its series; or of any, if it has none."""
    data, y = fit.data, fit.data.y[rows]
    of_any: Array = y[times == times.max()].mean()
    if not data.textual:
        return of_any
    series = np.unique(data.X[:, data.textual], axis=0, return_inverse=True)[1].ravel()
    known = pd.DataFrame({"series": series[rows], "time": times, "y": y})
    latest = known[known.time == known.groupby("series").time.transform("max")].groupby("series").y.mean()
    return np.asarray(latest.reindex(series[fit.held]).fillna(of_any))


def standard_error(squares: Array, clusters: Array | None) -> float | None:
    """Of √mean(squares), by the delta method. Rows of one cluster are not taken to be independent."""
    mean = squares.mean()
    variance = variance_of_mean(squares / (mean or 1), clusters)
    return None if variance == np.inf else float(np.sqrt(mean * variance) / 2)


def variance_of_mean(values: Array, groups: Array | None) -> float:
    """Items of a group may err together, so it is taken from the groups' totals. With one group, ∞."""
    codes = np.arange(len(values)) if groups is None else np.unique(groups, return_inverse=True)[1]
    totals = np.bincount(codes, values - values.mean())
    if len(totals) < 2:
        return np.inf
    return float(np.square(totals).sum() * len(totals) / (len(totals) - 1) / len(values) ** 2)


def _score(fit: Fit, rows: Array, baselines: dict[str, Array], clusters: Array | None) -> Score:
    y = fit.data.y[rows]
    squares = (y - fit.predicted[rows]) ** 2
    low, high = fit.problem.band(fit.unseen.mean[rows], fit.unseen.noisy_sd[rows])
    errors = {name: float(np.sqrt(np.mean((y - guess) ** 2))) for name, guess in baselines.items()}
    best = min(errors, key=errors.__getitem__)
    covered = float(np.mean((low <= y) & (y <= high)))
    return Score(
        float(np.sqrt(squares.mean())), standard_error(squares, clusters), covered, best, errors[best]
    )
