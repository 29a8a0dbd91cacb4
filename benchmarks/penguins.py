"""Predict body mass from penguins.csv as it is, with and without its text columns, against scikit-learn.

Ours is what Tune gives after its first guess and one press of Optimise. The peer is a Gaussian process with
one length scale a column, on standardised numbers and one-hot text. Each chooses its kernel on all the rows
for the leave-one-out error, which is therefore a little low. The five-fold error chooses it afresh in each
fold. Times are CPU seconds on one BLAS thread.

KERNELSCOPE_TEST_DATA names the folder that holds tables/penguins.csv.
"""

import os
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as sk
from threadpoolctl import threadpool_limits

from kernels.core.arrays import Array
from kernelscope.models.columns import guess_inputs, guess_target, usable_columns, with_categories
from kernelscope.models.data import RegressionData, from_columns
from kernelscope.models.fit import process_of
from kernelscope.models.optimiser import best_kernel
from kernelscope.models.split import folds_of
from kernelscope.readers.tables import read_table

TARGET = 290

# From the training rows and other inputs: predictions of the former, each left out, and of the latter.
Learner = Callable[[RegressionData, Array], tuple[Array, Array]]


def ours(data: RegressionData, X: Array) -> tuple[Array, Array]:
    process = process_of(best_kernel(data), data.X, data.y, data.y.mean())
    return process.leave_one_out().mean, process.predict(X).mean


def peer(data: RegressionData, X: Array) -> tuple[Array, Array]:
    def encoded(rows: Array) -> Array:
        numbers = ((rows - data.X.mean(axis=0)) / data.X.std(axis=0))[:, data.numeric]
        one_hot = [rows[:, [j]] == np.arange(len(data.inputs[j].levels)) for j in data.textual]
        return np.hstack([numbers, *one_hot])

    inputs = encoded(data.X)
    kernel = sk.ConstantKernel() * sk.RBF(np.ones(inputs.shape[1])) + sk.WhiteKernel(0.1)
    model = GaussianProcessRegressor(kernel, normalize_y=True).fit(inputs, data.y)
    precision = np.linalg.inv(model.kernel_(inputs))
    left_out = data.y - precision @ (data.y - data.y.mean()) / precision.diagonal()
    return left_out, model.predict(encoded(X))


def measure(title: str, learner: Learner, data: RegressionData) -> None:
    start = time.process_time()
    left_out, _ = learner(data, data.X)
    seconds = time.process_time() - start
    folds, unseen = folds_of(len(data)), np.empty(len(data))
    for fold in np.unique(folds):
        unseen[folds == fold] = learner(data.take(folds != fold), data.X[folds == fold])[1]
    first, second = (np.sqrt(np.mean((each - data.y) ** 2)) for each in (left_out, unseen))
    print(f"{title}: leave-one-out {first:.1f} g in {seconds:.1f} s; five-fold {second:.1f} g")


def main() -> None:
    table = read_table((Path(os.environ["KERNELSCOPE_TEST_DATA"]) / "tables" / "penguins.csv").read_bytes())
    columns = usable_columns(table)
    target = columns.pop(guess_target(table, columns))
    numbers = [columns[name] for name in guess_inputs(columns)]
    data = from_columns([table[name] for name in with_categories(table, numbers)], target)
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        measure(f"ours (target: leave-one-out of at most {TARGET} g)", ours, data)
        measure("scikit-learn", peer, data)
        measure("ours without the text", ours, from_columns(numbers, target))


if __name__ == "__main__":
    main()
