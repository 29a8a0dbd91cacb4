"""Fit trend + season + irregularities + noise to monthly CO₂, against scikit-learn.

Both start from the same round values, such as 50 years for the trend and one year for the season; they
climb once with no restart, and use their own default bounds. The data are the 521 monthly means
that the app ships, less their mean. The case is run with the period held at one year,
and with it free. A third case moves each month by a random few days, which takes away the gain from evenly
spaced inputs. Times are CPU seconds on one BLAS thread. Both results are scored by scikit-learn.
"""

import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as sk
from threadpoolctl import threadpool_limits

from kernels import RBF, Periodic, RationalQuadratic, WhiteNoise
from kernels.core.arrays import Array
from kernels.regression import optimise
from kernelscope.paths import ASSETS
from kernelscope.readers.tables import read_table

TARGET = 3
PERIOD = "parts.1.parts.1.period"
START = (
    RBF(50, variance=50**2)
    + RBF(100, variance=2**2) * Periodic(period=1, length_scale=1)
    + RationalQuadratic(1, alpha=1, variance=0.5**2)
    + RBF(0.1, variance=0.1**2)
    + WhiteNoise(0.1**2)
)


def peer(kernel: Any, hold_period: bool) -> Any:
    trend, season, irregular, weather, noise = kernel.parts
    decay, cycle = season.parts
    bounds = "fixed" if hold_period else (1e-5, 1e5)
    return (
        trend.variance * sk.RBF(trend.length_scale)
        + decay.variance
        * sk.RBF(decay.length_scale)
        * sk.ExpSineSquared(cycle.length_scale, cycle.period, periodicity_bounds=bounds)
        + irregular.variance * sk.RationalQuadratic(irregular.length_scale, irregular.alpha)
        + weather.variance * sk.RBF(weather.length_scale)
        + sk.WhiteKernel(noise.variance)
    )


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def compare(title: str, X: Array, y: Array, hold_period: bool) -> None:
    fixed = [PERIOD] if hold_period else []
    ours, optimum = timed(partial(optimise, START, X, y, restarts=0, fixed=fixed))
    theirs, fitted = timed(partial(GaussianProcessRegressor(peer(START, hold_period), alpha=0).fit, X, y))
    scored = GaussianProcessRegressor(peer(optimum.kernel, True), alpha=0, optimizer=None).fit(X, y)
    print(
        f"{title}: {ours:.2f} s, scikit-learn {theirs:.2f} s, ratio {theirs / ours:.1f} (target {TARGET}); "
        f"log likelihood {scored.log_marginal_likelihood_value_:.6f}, "
        f"scikit-learn {fitted.log_marginal_likelihood_value_:.6f} (target: as high)"
    )


def main() -> None:
    months, ppm = read_table((ASSETS / "data" / "co2.csv").read_bytes()).columns
    X = 1970 + months.values.astype("datetime64[s]").astype("datetime64[M]").astype(float)[:, None] / 12
    y = ppm.values - ppm.values.mean()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        compare("period held", X, y, hold_period=True)
        compare("period free", X, y, hold_period=False)
        compare(
            "uneven times", X + np.random.default_rng(0).uniform(-0.01, 0.01, X.shape), y, hold_period=True
        )


if __name__ == "__main__":
    main()
