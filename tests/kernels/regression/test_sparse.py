import copy
import tracemalloc

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from kernels import (
    RBF,
    GaussianProcess,
    KernelError,
    Linear,
    SparseGaussianProcess,
    WhiteNoise,
    optimise,
    parse,
)
from kernels.core.progress import reporting
from kernels.regression import bound, search
from kernels.regression.inputs import Inputs
from kernels.regression.ranges import ranges

KERNELS = [
    "RBF([0.8, 2]) + WhiteNoise(0.1)",
    "Matern(1.5) * Linear() + OnColumns(Periodic(2), [1]) + WhiteNoise(0.1) + WhiteNoise(0.02)",
    "2 * (RationalQuadratic() + WhiteNoise(0.1))",
    "RBF() + (Linear() + 1) * WhiteNoise(0.1)",
]
SMOOTH = RBF() + WhiteNoise(0.1)


def data(count, columns=2):
    rng = np.random.default_rng(count)
    X = rng.uniform(-3, 3, (count, columns))
    return X, np.sin(2 * X[:, 0]) + 0.2 * rng.standard_normal(count)


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(bound, "_POINT_ENTRIES", 1)


@pytest.mark.parametrize("text", KERNELS)
def test_with_every_input_inducing_it_is_the_exact_process(text):
    kernel, (X, y), (new, _) = parse(text), data(60), data(7)
    exact, sparse = GaussianProcess(kernel, X, y, 0.3), SparseGaussianProcess(kernel, X, y, 0.3)
    for name in ("log_likelihood", "data_fit", "complexity", "jitter"):
        assert getattr(sparse, name) == pytest.approx(getattr(exact, name), abs=1e-5)
    for name in ("predict", "components", "covariance", "samples"):
        np.testing.assert_allclose(getattr(sparse, name)(new), getattr(exact, name)(new), atol=1e-5)
    np.testing.assert_allclose(sparse.leave_one_out(), exact.leave_one_out(), atol=1e-5)


@pytest.mark.parametrize("text", KERNELS)
def test_it_matches_the_dense_formulas(text, small_blocks):
    kernel, (X, y), (z, _), (new, _) = parse(text), data(300), data(12), data(7)
    process = SparseGaussianProcess(kernel, X, y, inducing=z)
    signal, zz, zx, zn = kernel(X, X.copy()), kernel(z, z.copy()), kernel(z, X), kernel(z, new)
    noise = np.diag(kernel(X) - signal)
    low_rank = zx.T @ np.linalg.solve(zz, zx)
    penalty = np.sum(np.diag(signal - low_rank) / noise) / 2
    assert process.penalty == pytest.approx(penalty)
    likelihood = multivariate_normal(cov=low_rank + np.diag(noise)).logpdf(y)
    assert process.log_likelihood == pytest.approx(likelihood - penalty)
    assert process.log_likelihood < GaussianProcess(kernel, X, y).log_likelihood
    posterior = np.linalg.inv(zz + zx / noise @ zx.T)
    covariance = kernel(new, new.copy()) - zn.T @ (np.linalg.inv(zz) - posterior) @ zn
    np.testing.assert_allclose(process.predict(new).mean, zn.T @ posterior @ zx @ (y / noise), atol=1e-7)
    np.testing.assert_allclose(process.covariance(new), covariance, atol=1e-7)
    for i in (0, 299):
        rest = SparseGaussianProcess(kernel, np.delete(X, i, 0), np.delete(y, i), inducing=z)
        np.testing.assert_allclose(np.array(process.leave_one_out())[:, [i]], rest.predict(X[[i]]), atol=1e-7)


@pytest.mark.parametrize("text", KERNELS)
def test_the_gradient_is_the_slope_of_the_bound(text, small_blocks):
    kernel, (X, y), (z, _) = parse(text), data(300), data(25)
    free, values = ranges(kernel, X, y), {p.path: p.value for p in kernel.parameters()}
    objective = bound.Bound(kernel, Inputs.of(kernel, X), y, free, Inputs.of(kernel, z))
    at = np.array([scale.encode(values[path]) for path, scale in free.items()])
    slopes = [
        (objective.value(at + step) - objective.value(at - step)) / 2e-5 for step in 1e-5 * np.eye(len(at))
    ]
    gradient, curvature = objective.derivatives(at, objective.solve(at))
    np.testing.assert_allclose(gradient, slopes, rtol=1e-3, atol=1e-2)
    assert np.linalg.eigvalsh(curvature)[0] > -1e-6 * curvature.max()


@pytest.mark.parametrize(("columns", "length"), [(1, 0.15), (8, 6)])
def test_the_chosen_points_repeat_and_beat_random_ones(columns, length):
    kernel, (X, y) = RBF(length) + WhiteNoise(0.04), data(1500, columns)
    first, second = (SparseGaussianProcess(kernel, X, y, inducing=40) for _ in range(2))
    np.testing.assert_array_equal(first.inducing, second.inducing)
    for start in (0, 40, 80):
        assert first.penalty < SparseGaussianProcess(kernel, X, y, inducing=X[start : start + 40]).penalty


def test_no_more_points_are_chosen_than_are_needed():
    kernel, (X, y) = Linear() + WhiteNoise(0.1), data(200, 3)
    process = SparseGaussianProcess(kernel, X, y, inducing=50)
    assert len(process.inducing) == 3
    assert process.log_likelihood == pytest.approx(GaussianProcess(kernel, X, y).log_likelihood)


def test_many_rows_are_streamed_and_report_progress():
    (X, y), shares = data(40_000), []
    tracemalloc.start()
    with reporting(shares.append):
        process = SparseGaussianProcess(RBF(0.5) + WhiteNoise(0.04), X, y, inducing=X[:200])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40_000 * 200 * 8 / 2
    assert np.diff([0, *shares]).max() < 0.4 and shares[-1] == 1
    assert copy.deepcopy(process).predict(X[:1]) == process.predict(X[:1])


@pytest.mark.parametrize("text", ["WhiteNoise()", "0 * RBF() + WhiteNoise()", "RBF(1e9) + WhiteNoise()"])
@pytest.mark.parametrize("x", [[1, 1, 1, 1], [0, 1, 2, 3]])
def test_degenerate_kernels_and_inputs(text, x):
    kernel, y = parse(text), [1, 2, 3, 5]
    sparse, exact = SparseGaussianProcess(kernel, x, y, inducing=2), GaussianProcess(kernel, x, y)
    assert sparse.log_likelihood == pytest.approx(exact.log_likelihood)
    assert optimise(kernel, x, y, inducing=2).log_likelihood >= sparse.log_likelihood


@pytest.mark.parametrize("inducing", [40, np.linspace(-3, 3, 30)])
def test_optimising_the_bound_finds_the_exact_peak(inducing, monkeypatch):
    (X, y), shares = data(400, 1), []
    exact = optimise(SMOOTH, X, y, restarts=0)
    monkeypatch.setattr(search, "_SUBSET_ROWS", 40)
    monkeypatch.setattr(search, "_APPROACH_ROWS", 150)
    best = optimise(SMOOTH, X, y, inducing=inducing, progress=shares.append)
    assert best.converged and best.log_likelihood == pytest.approx(exact.log_likelihood, abs=0.1)
    assert best.log_likelihood == SparseGaussianProcess(best.kernel, X, y, inducing=inducing).log_likelihood
    assert shares == sorted(shares) and shares[-1] < 1


def test_quick_changes_of_a_long_series_are_not_taken_for_noise(monkeypatch):
    monkeypatch.setattr(search, "_SUBSET_ROWS", 50)
    x = np.linspace(0, 100, 1500)
    y = np.sin(3 * x) + 0.1 * np.random.default_rng(0).standard_normal(1500)
    best = optimise(RBF(30) + WhiteNoise(), x, y, restarts=2, inducing=200)
    assert best.kernel.parts[1].variance == pytest.approx(0.01, rel=0.2) and not best.too_few_inducing
    assert optimise(RBF(30) + WhiteNoise(), x, y, restarts=2, inducing=20).too_few_inducing


@pytest.mark.parametrize("fit", [SparseGaussianProcess, optimise])
@pytest.mark.parametrize(
    ("kernel", "inducing", "message"),
    [
        (RBF(), 5, "Add a WhiteNoise"),
        (RBF(), 50, "Add a WhiteNoise"),
        (SMOOTH, 0, "inducing must be a whole number"),
        (SMOOTH, "many", "inducing must be a whole number"),
        (SMOOTH, [1, 2, 3], "the 2 columns of X"),
        (SMOOTH, [[np.nan, 1]], "inducing holds NaN"),
        (SMOOTH, np.zeros((5001, 2)), "up to 5,000"),
    ],
)
def test_bad_arguments_are_named(fit, kernel, inducing, message):
    with pytest.raises(KernelError, match=message):
        fit(kernel, *data(20), inducing=inducing)
