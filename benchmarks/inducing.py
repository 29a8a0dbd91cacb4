"""Fit 100,000 rows through inducing points, against an exact process on 5,000 of them.

Each side fits its own parameters with `optimise`, from the same plain start, and is scored on 5,000 new
inputs against the function without its noise. Times are CPU seconds on one BLAS thread. Peak memory is that
of a fresh process which makes the data, optimises, solves and predicts. Name functions to run only those.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from threadpoolctl import threadpool_limits

from kernels import RBF, GaussianProcess, Kernel, SparseGaussianProcess, WhiteNoise, optimise
from kernels.core.arrays import Array

ROWS, SUBSAMPLE, HELD_OUT, INDUCING = 100_000, 5_000, 5_000, 1000


def friedman(X: Array) -> Array:
    """Friedman's first function, in which any column past the fifth is idle."""
    return 10 * np.sin(np.pi * X[:, 0] * X[:, 1]) + 20 * (X[:, 2] - 0.5) ** 2 + 10 * X[:, 3] + 5 * X[:, 4]


def series(X: Array) -> Array:
    """Forty waves of up to 200 cycles each."""
    cycles, phases = np.random.default_rng(1).uniform(0, 200, (2, 40))
    return np.sin(2 * np.pi * cycles * X + phases).sum(axis=1) / np.sqrt(20)


def ripples(X: Array) -> Array:
    """Rings around a point of the plane, with a sharp tip."""
    radius = np.hypot(X[:, 0] - 0.4, X[:, 1] - 0.6)
    return np.cos(40 * radius) * np.exp(-2 * radius)


# The function, its columns, and the standard deviation of its noise.
CASES = {"friedman": (friedman, 10, 1.0), "series": (series, 1, 0.5), "ripples": (ripples, 2, 0.2)}


def data(name: str, rows: int) -> tuple[Array, Array, Array, Array]:
    function, columns, noise = CASES[name]
    rng = np.random.default_rng(0)
    X, new = rng.random((ROWS, columns)), rng.random((HELD_OUT, columns))
    return X[:rows], (function(X) + rng.normal(0, noise, ROWS))[:rows], new, function(new)


def fit(name: str, rows: int, inducing: int | None) -> tuple[Kernel, float, float, float]:
    """The kernel, the seconds, the held-out error and the peak memory in GB."""
    X, y, new, truth = data(name, rows)
    start = RBF([0.3] * X.shape[1], variance=y.var()) + WhiteNoise(y.var() / 10)
    with threadpool_limits(1):
        began = time.process_time()
        kernel = optimise(start, X, y, y.mean(), inducing=inducing).kernel
        process = (SparseGaussianProcess if inducing else GaussianProcess)(kernel, X, y, y.mean())
        error = float(np.sqrt(np.mean((process.predict(new).mean - truth) ** 2)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    return kernel, time.process_time() - began, error, peak


def solving_time(name: str, kernel: Kernel, rows: int) -> tuple[float, int]:
    X, y, _, _ = data(name, rows)
    with threadpool_limits(1):
        began = time.process_time()
        process = SparseGaussianProcess(kernel, X, y, y.mean())
    return time.process_time() - began, len(process.inducing)


def main() -> None:
    for name in sys.argv[1:] or CASES:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
            kernel, seconds, error, peak = fresh.submit(fit, name, ROWS, INDUCING).result()
            print(f"{name}: {ROWS:,} rows in {seconds:.0f} s and {peak:.2f} GB (target: under 2)", flush=True)
            _, their_seconds, their_error, _ = fresh.submit(fit, name, SUBSAMPLE, None).result()
        print(
            f"  error {error:.4f}; exact on {SUBSAMPLE:,} rows {their_error:.4f}, in {their_seconds:.0f} s; "
            f"ratio {error / their_error:.2f} (target: under 1)"
        )
        times, counts = zip(*(solving_time(name, kernel, ROWS // share) for share in (4, 2, 1)), strict=True)
        print(
            f"  solving a quarter, half and all of the rows: {', '.join(f'{t:.1f}' for t in times)} s, on "
            f"{counts[-1]} points; ratio {times[2] / times[0]:.1f} (target: up to about 4)",
            flush=True,
        )


if __name__ == "__main__":
    main()
