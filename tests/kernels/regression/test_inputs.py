"""Regression on inputs that are not points, and through kernels that change their inputs."""

import copy

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from kernels import (
    RBF,
    CategoryKernel,
    FittedSystems,
    GaussianOf,
    GaussianProcess,
    KernelError,
    Mapped,
    NGramKernel,
    OnColumns,
    Periodic,
    Rescaled,
    SparseGaussianProcess,
    TrajectoryKernel,
    WhiteNoise,
    optimise,
    parse,
)
from kernels.regression.ranges import ranges
from tests.support.families import inputs_for

ON_ITEMS = [
    "0.1 * NGramKernel() + 0.5",
    "GaussianOf(WeisfeilerLehmanKernel(), 0.01)",
    "2 * Normalized(RandomWalkKernel())",
    "Normalized(TrajectoryKernel()) ** 2",
    "FittedSystems(Normalized(SubspaceKernel()), order=2, lags=3) * Rescaled(RawTraceKernel(), [0], [2])",
    "SetKernel(RBF(3))",
    "Normalized(TraceKernel() + WhiteNoise(0.5))",
]


@pytest.mark.parametrize("process", [GaussianProcess, SparseGaussianProcess])
@pytest.mark.parametrize("text", ON_ITEMS)
def test_any_kind_of_input_gives_the_textbook_posterior(text, process):
    kernel = parse(text) + WhiteNoise(0.1)
    items, y = inputs_for(kernel, 12), np.sin(np.arange(9))
    gram, X, new = kernel(items), items[:9], items[9:]
    fitted = copy.deepcopy(process(kernel, X, y))
    assert fitted.log_likelihood == pytest.approx(multivariate_normal(cov=gram[:9, :9]).logpdf(y), abs=1e-5)
    weights = np.linalg.solve(gram[:9, :9], gram[:9, 9:])
    explained = gram[9:, :9] @ weights
    covariance = kernel(new, items[9:]) - explained
    expected = y @ weights, np.diag(covariance) ** 0.5, np.diag(gram[9:, 9:] - explained) ** 0.5
    np.testing.assert_allclose(fitted.predict(new), expected, atol=1e-5)
    np.testing.assert_allclose(fitted.covariance(new), covariance, atol=1e-5)
    without_last = process(kernel, X[:8], y[:8]).predict(X[8:])
    np.testing.assert_allclose(np.array(fitted.leave_one_out())[:, 8:], without_last, atol=1e-5)


@pytest.mark.parametrize("inducing", [None, 6])
@pytest.mark.parametrize("text", ON_ITEMS)
def test_any_kind_of_input_is_optimised(text, inducing):
    kernel = parse(text) + WhiteNoise(0.1)
    X, y = inputs_for(kernel), 5 * np.sin(np.arange(9) / 2)
    best = optimise(kernel, X, y, restarts=0, inducing=inducing)
    before, after = (SparseGaussianProcess(k, X, y, inducing=inducing or 9) for k in (kernel, best.kernel))
    assert best.log_likelihood == pytest.approx(after.log_likelihood, abs=1e-2)
    assert after.log_likelihood > before.log_likelihood + 1


def counting(monkeypatch, cls, method):
    sizes, original = [], getattr(cls, method)
    monkeypatch.setattr(cls, method, lambda self, X, other: sizes.append(len(X)) or original(self, X, other))
    return sizes


def test_items_are_prepared_and_compared_once(monkeypatch):
    kernel = 2 * GaussianOf(NGramKernel(), 0.01) + WhiteNoise(0.1)
    X, y = inputs_for(kernel, 300), np.sin(np.arange(300))
    prepared, compared = (counting(monkeypatch, NGramKernel, hook) for hook in ("prepare", "evaluate"))
    process = GaussianProcess(kernel, X, y)
    process.leave_one_out(), process.predict(X[:5])
    assert prepared == [300, 5]
    compared.clear()
    inner = [p.path for p in kernel.parameters() if p.path.startswith("parts.0.kernel.kernel.")]
    optimise(kernel, X, y, restarts=1, fixed=inner)
    assert compared == [1, 300]


def test_systems_are_fitted_once_while_their_kernel_is_searched(monkeypatch):
    kernel = FittedSystems(TrajectoryKernel(), order=2, lags=3) + WhiteNoise()
    fitted = counting(monkeypatch, FittedSystems, "map")
    optimise(kernel, inputs_for(kernel), np.arange(9), restarts=0)
    assert fitted == [1, 9]


@pytest.mark.parametrize("X", ["text", 3, [], None])
def test_what_is_no_collection_is_refused(X):
    with pytest.raises(KernelError, match="one or more inputs"):
        GaussianProcess(NGramKernel(), X, [1])


def table(count=120):
    rng = np.random.default_rng(0)
    X = np.column_stack(
        [rng.random(count), rng.integers(3, size=count), 1e4 * rng.random(count), rng.integers(4, size=count)]
    )
    return X, np.sin(X[:, 2] / 1e3) * np.array([1, -1, 2])[X[:, 1].astype(int)] + rng.normal(0, 0.05, count)


def test_a_length_scale_gets_its_range_from_the_columns_that_it_sees():
    X, y = table()
    direct = ranges(RBF([1, 1]), X[:, [2, 0]] / [10, 1], y)
    nested = ranges(2 * OnColumns(Rescaled(RBF([1, 1]), spread=[10, 1]), [2, 0]), X, y)
    for path in ("length_scale.0", "length_scale.1"):
        assert nested[f"kernel.kernel.kernel.{path}"] == direct[path]

    class OfLength(Mapped):
        kind = "strings"

        def map(self, X, name):
            return [len(text) for text in X]

    of_texts = ranges(OfLength(RBF()), ["a", "abcde"], y[:2])
    assert of_texts["kernel.length_scale"] == ranges(RBF(), [1, 5], y[:2])["length_scale"]


@pytest.mark.parametrize("inducing", [None, 60])
def test_numbers_and_categories_are_optimised_together(inducing):
    kernel = OnColumns(RBF([1, 2000]), [0, 2]) * OnColumns(CategoryKernel([1, 1]), [1, 3]) + WhiteNoise()
    product, noise = optimise(kernel, *table(), restarts=1, inducing=inducing).kernel.parts
    numbers, categories = (part.kernel for part in product.parts)
    assert numbers.length_scale[0] > 5 and 1000 < numbers.length_scale[1] < 5000
    assert categories.gamma[0] > 100 * categories.gamma[1] and categories.variance == 1
    assert noise.variance == pytest.approx(0.05**2, rel=0.5)


def test_a_period_is_found_along_its_own_column():
    X, _ = table()
    y = np.exp(np.sin(2 * np.pi * X[:, 2] / 370))
    best = optimise(OnColumns(Periodic(3000), [2]) + WhiteNoise(), X, y, y.mean())
    assert best.kernel.parts[0].kernel.period == pytest.approx(370, rel=0.01)


def test_the_gaussian_of_a_distance_is_searched_on_the_scale_of_that_distance():
    X, y = table()
    found = ranges(parse("GaussianOf(Linear())"), X, y)["gamma"]
    assert found.likely[0] < 1e-7 < found.likely[1]


def test_a_graph_stands_for_its_vertices():
    kernel = parse("DiffusionKernel() + WhiteNoise()")
    vertices = inputs_for(kernel)
    whole, listed = (GaussianProcess(kernel, X, np.arange(9)) for X in (vertices[0].graph, vertices))
    np.testing.assert_array_equal(whole.predict(vertices[0].graph), listed.predict(vertices))
