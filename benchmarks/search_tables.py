"""The bench on tables: Find best and the score map on breast cancer, and a forecast of airline passengers.

Breast cancer is scikit-learn's copy. Accuracy is over stratified 5-fold splits with three shuffles, with the
whole search inside each training set; the peer is a standardised RBF SVM whose C and γ a grid search chooses.
The map is the page's own 10 × 10 over C and ℓ, against `GridSearchCV` on the same cells and folds, with the
columns standardised once for both. Times are CPU seconds on one thread, the best of three.

The airline series is fitted without its last 29 months, with no setting chosen by them. The peer is
statsmodels' Holt-Winters, with an additive trend and either kind of season.
"""

import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import GridSearchCV, PredefinedSplit, RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from statsmodels.tsa.holtwinters import ExponentialSmoothing
from threadpoolctl import threadpool_limits

import kernelscope as ks
from kernels.core.arrays import Array
from kernelscope.models.bench import dials
from kernelscope.models.bench.landscape import score_map
from kernelscope.models.bench.search import opening_kernel
from kernelscope.models.bench.task import Model, Task

UNSEEN = 29


def timed(function: Callable[[], Any]) -> tuple[float, Any]:
    runs = []
    for _ in range(3):
        start, result = time.process_time(), function()
        runs.append(time.process_time() - start)
    return min(runs), result


def accuracy(X: Array, y: Array) -> None:
    splits = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=2)
    grid = {"svc__C": [0.1, 1, 10, 100], "svc__gamma": [0.003, 0.01, 0.03, 0.1]}
    peer = GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid)
    ours, theirs = (cross_val_score(model, X, y, cv=splits).mean() for model in (ks.KernelClassifier(), peer))
    print(f"breast cancer: {ours:.3f} (target 0.97), scikit-learn's SVM {theirs:.3f}", flush=True)


def map_speed(X: Array, y: Array) -> None:
    fresh = partial(Task, "table", X, y, np.arange(2))
    model = Model(opening_kernel(fresh(), True, 0), standardize=True)
    spans = dials.spans_around(model.kernel, {}, {}) | {"C": dials.C_SPEC.span}
    length, C, *_ = dials.dials_of(model, spans, classify=True).values()
    ours, cells = timed(lambda: score_map(fresh(), model, C, length))
    grid = {"C": C.values, "gamma": [0.5 / value**2 for value in length.values]}
    search = GridSearchCV(SVC(), grid, cv=PredefinedSplit(fresh().folds), refit=False)
    theirs, fitted = timed(lambda: search.fit(StandardScaler().fit_transform(X), y))
    gap = np.abs(cells.ravel() - fitted.cv_results_["mean_test_score"]).max()
    print(f"map: {ours:.2f} s, GridSearchCV {theirs:.2f} s, {theirs / ours:.1f}× (target 3×)")
    print(f"largest difference in a cell: {gap:.4f}")


def airline() -> None:
    table = ks.read_table(f"{os.environ['KERNELSCOPE_TEST_DATA']}/tables/airline-passengers.csv")
    X, y = table.iloc[:, :1], table.iloc[:, 1].to_numpy(float)
    forecasts = {
        f"ours{', log target' * log}": ks.KernelRegressor(log_target=log)
        .fit(X[:-UNSEEN], y[:-UNSEEN])
        .predict(X[-UNSEEN:])
        for log in (False, True)
    }
    for season in ("additive", "multiplicative"):
        peer = ExponentialSmoothing(y[:-UNSEEN], trend="additive", seasonal=season, seasonal_periods=12)
        forecasts[f"Holt-Winters, {season}"] = peer.fit().forecast(UNSEEN)
    for name, forecast in forecasts.items():
        print(f"airline, {name}: error {np.sqrt(np.mean((forecast - y[-UNSEEN:]) ** 2)):.1f}")


def main() -> None:
    with threadpool_limits(1):
        map_speed(*load_breast_cancer(return_X_y=True))
        airline()
        accuracy(*load_breast_cancer(return_X_y=True))


if __name__ == "__main__":
    main()
