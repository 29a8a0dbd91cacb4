"""`ks.as_sklearn`, against scikit-learn's own kernels and in its estimators."""

import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.decomposition import KernelPCA
from sklearn.gaussian_process import GaussianProcessClassifier, GaussianProcessRegressor
from sklearn.gaussian_process import kernels as theirs
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import kernels as k
import kernelscope as ks
from tests.support.families import FAMILIES, inputs_for

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

RNG = np.random.default_rng(0)
X, NEW = RNG.uniform(-2, 2, (2, 36, 2))
Y = np.sin(2 * X[:, 0]) + X[:, 1] / 2 + RNG.normal(0, 0.1, 36)
CLASSES = np.digitize(Y, [-0.5, 0.5])
SCALE = theirs.ConstantKernel


def ours():
    return ks.as_sklearn(k.RBF([1, 2], 3) + k.WhiteNoise(0.1))


def reference():
    return theirs.RBF([1, 2]) * SCALE(3) + theirs.WhiteKernel(0.1)


@pytest.mark.parametrize(
    ("kernel", "expected"),
    [
        (ours(), reference()),
        (ks.as_sklearn(k.Matern(1.5, 2), nu_bounds="fixed"), theirs.Matern(2, nu=1.5) * SCALE(1)),
        (ks.as_sklearn(k.WhiteNoise(2)), theirs.WhiteKernel(2)),
        (2 * ks.as_sklearn("RBF(2)", variance_bounds="fixed") ** 2, 2 * theirs.RBF(2) ** 2),
    ],
)
def test_it_matches_scikit_learns_own(kernel, expected):
    assert kernel.theta == pytest.approx(expected.theta) and kernel.bounds == pytest.approx(expected.bounds)
    assert kernel.is_stationary()
    theta = expected.theta + 0.3
    kernel, expected = kernel.clone_with_theta(theta), expected.clone_with_theta(theta)
    for found, wanted in zip(kernel(X, eval_gradient=True), expected(X, eval_gradient=True), strict=True):
        assert found == pytest.approx(wanted, abs=1e-7)
    assert kernel(X, X) == pytest.approx(expected(X, X)) and kernel.diag(X) == pytest.approx(expected.diag(X))


@pytest.mark.parametrize(
    ("make", "y", "method"),
    [
        (
            lambda kernel: GaussianProcessRegressor(kernel, n_restarts_optimizer=1, random_state=0),
            Y,
            "predict",
        ),
        (GaussianProcessClassifier, CLASSES, "predict_proba"),
        (lambda kernel: KernelRidge(kernel=kernel), Y, "predict"),
        (lambda kernel: KernelPCA(2, kernel=kernel, n_jobs=2), None, "transform"),
        (lambda kernel: make_pipeline(StandardScaler(), SVC(kernel=kernel)), CLASSES, "decision_function"),
    ],
)
def test_an_estimator_gives_what_it_does_with_scikit_learns_own(make, y, method):
    model = pickle.loads(pickle.dumps(clone(make(ours())).fit(X, y)))  # noqa: S301
    expected = getattr(make(reference()).fit(X, y), method)(NEW)
    assert getattr(model, method)(NEW) == pytest.approx(expected, abs=1e-3)


def test_bounds_hold_for_a_whole_list_or_part_and_a_parameter_is_an_attribute():
    assert ks.as_sklearn(k.RBF(), length_scale=[1, 2], length_scale_bounds="fixed").n_dims == 1
    kernel = ours().set_params(parts__0_bounds="fixed", parts__0__length_scale__1_bounds=(1, 4))
    kernel.parts__1__variance = 2
    assert np.exp(kernel.theta) == pytest.approx([2, 2]) and np.exp(kernel.bounds[0]) == pytest.approx([1, 4])


def test_kernel_ridge_asks_for_one_matrix():
    calls = []
    kernel = k.from_function(lambda A, B: calls.append(A) or A @ B.T, vectorized=True)
    KernelRidge(kernel=ks.as_sklearn(kernel)).fit(X, Y)
    assert len(calls) == 1


def test_a_grid_search_reaches_every_parameter_in_other_processes():
    lengths = [0.01, 1, 100]
    expected = GridSearchCV(SVC(kernel=theirs.RBF()), {"kernel__length_scale": lengths}, cv=3).fit(X, CLASSES)
    gaussian = k.from_function(lambda x, y, width: np.exp(-((x - y) ** 2).sum() / 2 / width**2), width=1)
    for kernel, name in [
        (k.RBF(), "length_scale"),
        (k.Normalized(k.RBF() * k.Constant()), "kernel__parts__0__length_scale"),
        (gaussian, "width"),
    ]:
        model, grid = SVC(kernel=ks.as_sklearn(kernel)), {f"kernel__{name}": lengths}
        search = GridSearchCV(model, grid, cv=3, n_jobs=2).fit(X, CLASSES)
        assert search.cv_results_["mean_test_score"] == pytest.approx(expected.cv_results_["mean_test_score"])
        assert model.kernel.kernel == kernel
    search = GridSearchCV(
        ks.KernelClassifier(ks.as_sklearn(k.RBF(9)), C=1), {"kernel__length_scale": lengths}, cv=3
    )
    assert search.fit(X, CLASSES).best_estimator_.kernel_ == k.RBF(1)


@pytest.mark.parametrize("unit", [1e-7, 1e7])
def test_the_bounds_hold_the_starting_and_the_fitted_values(unit):
    start = k.RBF(unit, unit**2) + k.WhiteNoise(unit**2)
    fitted = GaussianProcessRegressor(ks.as_sklearn(start), alpha=0).fit(unit * X, unit * Y).kernel_
    assert (fitted.bounds[:, 0] < fitted.theta).all() and (fitted.theta < fitted.bounds[:, 1]).all()
    assert 0.3 < fitted.parts__0__length_scale / unit < 3
    assert ks.as_sklearn(k.RBF(50), length_scale_bounds=(1, 2)).length_scale_bounds == (1, 50)


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: type(family).__name__)
def test_every_family_has_bounds_and_a_gradient(family):
    kernel, inputs = ks.as_sklearn(family), inputs_for(family, 4)
    assert clone(kernel) == kernel == kernel.clone_with_theta(kernel.theta).set_params(**kernel.get_params())
    gram, gradient = kernel(inputs, eval_gradient=True)
    assert gram == pytest.approx(family(inputs)) and gradient.shape == (4, 4, kernel.n_dims)
    if kernel.n_dims:
        for ends in kernel.bounds.T:
            assert kernel.clone_with_theta(ends).theta == pytest.approx(ends)
        step = 1e-4 * np.where(kernel.theta < kernel.bounds[:, 1], 1, -1)
        change = kernel.clone_with_theta(kernel.theta + step)(inputs) - gram
        assert gradient @ step == pytest.approx(change, rel=0.01, abs=1e-6 * np.abs(gram).max())


def test_structured_inputs_work_where_scikit_learn_lets_them_through():
    codes = np.arange(16) % 2
    graphs = [(nx.path_graph, nx.complete_graph)[code](4 + n // 4) for n, code in enumerate(codes)]
    series = [np.sin((0.3 + code) * np.arange(30 + n)) for n, code in enumerate(codes)]
    texts = [("the cat ", "ein Hund ")[code] * (1 + n) for n, code in enumerate(codes)]
    for kernel, items in [
        (k.Normalized(k.WeisfeilerLehmanKernel()), graphs),
        (k.FittedSystems.example(), series),
        (k.Normalized(k.NGramKernel()), texts),
    ]:
        kernel, column = ks.as_sklearn(kernel + k.WhiteNoise(0.1)), pd.Series(items)
        assert SVC(kernel=kernel).fit(items[:12], codes[:12]).score(items[12:], codes[12:]) == 1
        with config_context(assume_finite=items is series):  # its check for NaN fails on arrays in an array
            assert GaussianProcessRegressor(kernel).fit(column, codes).score(column, codes) > 0.8


def test_the_optimiser_backs_off_where_a_walk_diverges():
    graphs = pd.Series([nx.gnm_random_graph(7, edges, seed=1) for edges in range(4, 20)])
    y, kernel = np.exp(np.arange(16) / 3), k.Normalized(k.RandomWalkKernel(0.005, labels="none"))
    model = GaussianProcessRegressor(ks.as_sklearn(kernel + k.WhiteNoise()), normalize_y=True).fit(graphs, y)
    assert model.log_marginal_likelihood_value_ > model.log_marginal_likelihood(model.kernel.theta)
    with pytest.raises(k.KernelError, match="weight"):
        GaussianProcessRegressor(ks.as_sklearn(k.RandomWalkKernel(5))).fit(graphs, y)


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"length_scale": 2}, "Did you mean 'parts__0__length_scale'"),
        ({"parts__1__variance": -1}, "variance must be"),
        ({"parts__1__variance_bounds": 3}, "'fixed' or a pair"),
    ],
)
def test_a_bad_parameter_is_named(params, words):
    with pytest.raises(ValueError, match=words):
        ours().set_params(**params)
