"""`ks.KernelClassifier` and `ks.KernelRegressor`."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import check_estimator, estimator_checks_generator

import kernels as k
import kernelscope as ks
from kernelscope.models import fit
from kernelscope.models.bench import predictor, search
from tests.support.bench import bench, flowers

RNG = np.random.default_rng(0)


def ring(size, closed):
    edges = np.eye(size, k=1) + closed * np.eye(size, k=size - 1)
    return k.Graph(edges + edges.T)


def items_of(kind, codes):
    """Items that show their class."""
    if kind == "series":
        return [
            np.sin((0.4 + 0.5 * code) * np.arange(RNG.integers(20, 30)) + 6 * RNG.random()) for code in codes
        ]
    if kind == "graphs":
        return [ring(RNG.integers(4, 12), code) for code in codes]
    if kind == "texts":
        return ["".join(RNG.choice(list(("abcd", "abce")[code]), 30)) for code in codes]
    return RNG.standard_normal((len(codes), 4)) + 3 * codes[:, None]


@pytest.mark.parametrize("kind", ["table", "series", "graphs", "texts"])
def test_it_learns_each_kind_and_scores_at_chance_on_shuffled_labels(kind):
    codes = np.arange(240) % 2
    X = items_of(kind, codes)
    model = ks.KernelClassifier(budget=20).fit(X[:40], codes[:40])
    assert model.score(X[40:], codes[40:]) > 0.9
    again = ks.KernelClassifier(repr(model.kernel_), learner=model.learner_, C=model.C_).fit(
        X[:40], codes[:40]
    )
    copy = pickle.loads(pickle.dumps(model))  # noqa: S301
    assert again.predict_proba(X[40:]) == pytest.approx(copy.predict_proba(X[40:]))
    assert ks.KernelRegressor(budget=20).fit(X[:40], 10.0 * codes[:40]).score(X[40:], 10 * codes[40:]) > 0.7

    shuffled = RNG.permutation(codes)
    assert 0.38 < clone(model).fit(X[:40], shuffled[:40]).score(X[40:], shuffled[40:]) < 0.62


def test_the_page_scores_shuffled_labels_at_chance_whatever_validation_says():
    rng = np.random.default_rng(0)
    noise = (
        pd.DataFrame(rng.standard_normal((160, 60)))
        .add_prefix("x")
        .assign(label=rng.permutation([*"ab"] * 80))
    )
    tab = bench({"noise.csv": noise.to_csv(index=False)}).edit("share", 50).act("find")
    low, high = map(float, tab.facts["test"].partition("(")[2].rstrip("%)").split("–"))
    assert low < 50 < high


def test_the_page_and_the_estimator_find_the_same_model():
    table = pd.read_csv(io.StringIO(flowers()), parse_dates=["day"])
    tab = bench({"f.csv": flowers()}).edit("budget", 25).act("find")
    train = table[~ks.hold_out(len(table), classes=table["species"])]
    model = ks.KernelClassifier(budget=25).fit(train.drop(columns=["id", "species"]), train["species"])
    assert tab.workspace.settings["bench"]["kernel"] in repr(model.kernel_) and tab.value("C") == model.C_


def test_a_table_may_have_text_dates_blanks_and_its_columns_in_any_order():
    table = pd.read_csv(io.StringIO(flowers(90, blank={1})), parse_dates=["day"]).drop(columns="id")
    table.loc[::11, ["width", "soil"]] = None
    X, y = table.drop(columns="species"), table["species"]
    with pytest.warns(UserWarning, match="1 of the 60 items have a blank target"):
        model = ks.KernelClassifier(budget=20).fit(X[:60], y[:60])
    new = X[60:].assign(grower="a stranger", extra=1).iloc[:, ::-1]
    assert model.classes_.tolist() == ["=iris", "aster", "rose"] and model.score(new, y[60:]) > 0.8
    with pytest.raises(ValueError, match="lack 'mass'"):
        model.predict(new.drop(columns="mass"))


def test_a_regressor_with_noise_is_that_gaussian_process_in_the_targets_units():
    x, kernel = np.linspace(0, 5, 30)[:, None], k.RBF() + k.WhiteNoise(0.01)
    y = np.exp(np.sin(x[:, 0]) + 4)
    mean, _, sd = k.GaussianProcess(kernel, x, np.log(y), np.log(y).mean()).predict(x + 0.1)
    model = ks.KernelRegressor(kernel, log_target=True).fit(x, y)
    assert model.kernel_ == kernel and model.predict(x + 0.1) == pytest.approx(np.exp(mean))
    assert model.predict_interval(x + 0.1)[1] == pytest.approx(np.exp(mean + 1.96 * sd), rel=1e-4)


def test_error_bars_hold_most_new_values_when_the_noise_is_chosen():
    x = RNG.uniform(0, 6, (500, 1))
    y = 1000 * (np.sin(x[:, 0]) + 0.2 * RNG.standard_normal(500))
    low, high = ks.KernelRegressor(k.RBF()).fit(x[:100], y[:100]).predict_interval(x[100:])
    assert 0.88 < np.mean((low < y[100:]) & (y[100:] < high)) < 0.995


def test_a_line_need_not_pass_through_the_origin():
    x = np.arange(10.0, 20)[:, None]
    assert ks.KernelRegressor("Linear()").fit(x, 2 * x[:, 0]).predict([[10], [25]]) == pytest.approx(
        [20, 50], abs=0.1
    )


def test_a_given_c_and_the_labels_type_are_kept_and_free_text_is_pointed_out():
    X, y = (
        pd.DataFrame({"x": range(20), "text": [f"row {i}" for i in range(20)]}),
        pd.Series([1, 2] * 10, dtype="Int64"),
    )
    with pytest.warns(UserWarning, match="'text' is a category"):
        model = ks.KernelClassifier(C=0.5, budget=5).fit(X, y)
    assert model.C_ == 0.5 and model.predict(X).dtype.kind == "i"


def test_the_unit_of_dates_can_be_fixed_and_a_guessed_one_is_announced():
    days = pd.DataFrame({"t": pd.date_range("2020", periods=240, freq="5D")})
    y, kernel = np.sin(2 * np.pi * np.arange(240) * 5 / 7), k.Periodic(period=7)
    assert (
        ks.KernelRegressor(kernel, time_unit="days").fit(days[:230], y[:230]).score(days[230:], y[230:])
        > 0.99
    )
    with pytest.warns(UserWarning, match="Give time_unit"):
        assert ks.KernelRegressor(kernel).fit(days, y).time_units_ == {"t": "years"}


def test_series_in_data_frames_are_matched_by_column_and_one_alone_is_refused():
    frames = [
        pd.DataFrame(RNG.standard_normal((9, 2)) + np.eye(2)[i % 2] * 3, columns=["u", "v"])
        for i in range(10)
    ]
    swapped = [frame[["v", "u"]] for frame in frames]
    model = ks.KernelClassifier(k.RawTraceKernel()).fit(frames[:5] + swapped[5:], [0, 1] * 5)
    assert model.score(swapped, [0, 1] * 5) == 1
    for one in (frames[0], frames[0].to_numpy(), frames[0].to_numpy()[:, :1]):
        with pytest.raises(ValueError, match=r"a list"):
            model.predict(one)
    with pytest.warns(UserWarning, match="transpose"):
        model.fit(RNG.standard_normal((10, 2, 50)), [0, 1] * 5)


def test_a_grid_search_reaches_a_plain_kernels_parameters():
    X, y = make_moons(60, noise=0.1, random_state=0)
    grid = GridSearchCV(ks.KernelClassifier(k.RBF(), C=1), {"kernel__length_scale": [50, 0.5]}).fit(X, y)
    assert grid.best_estimator_.kernel_ == k.RBF(0.5)


def test_a_functions_whole_parameter_stays_whole():
    def shared_start(a, b, n: int):
        return float(a[:n] == b[:n])

    model = ks.KernelClassifier(k.from_function(shared_start, n=2)).fit(
        ["abc", "abd", "xyz", "xyw"], [0, 0, 1, 1]
    )
    assert model.predict(["abz", "xya"]).tolist() == [0, 1]


def test_many_rows_are_classified_through_inducing_points(monkeypatch):
    for module, name in ((predictor, "MOST_EXACT"), (search, "MOST_EXACT"), (fit, "MAX_ROWS")):
        monkeypatch.setattr(module, name, 100)
    X, y = make_moons(400, noise=0.15, random_state=0)
    model = ks.KernelClassifier(k.RBF(0.5)).fit(X[:200], y[:200])
    assert (
        isinstance(model._predictor.processes[0], k.SparseGaussianProcess)
        and model.score(X[200:], y[200:]) > 0.95
    )


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "model", [ks.KernelClassifier(ks.as_sklearn(k.RBF(3)), C=10), ks.KernelRegressor(k.RBF(3))], ids=repr
)
def test_it_passes_scikit_learns_checks(model):
    """With a kernel given, since they fit some hundred times."""
    results = check_estimator(model)
    assert {each["check_name"] for each in results if each["status"] != "passed"} <= {"check_array_api_input"}


@pytest.mark.parametrize("model", [ks.KernelClassifier(budget=4), ks.KernelRegressor()], ids=repr)
def test_the_search_passes_those_on_small_data_and_on_its_own_state(model):
    chosen = {"check_fit2d_1sample", "check_fit2d_1feature", "check_dont_overwrite_parameters"}
    checks = [check for _, check in estimator_checks_generator(model) if check.func.__name__ in chosen]
    assert len(checks) == len(chosen)
    for check in checks:
        check(model)


@pytest.mark.parametrize(
    ("model", "X", "y", "words"),
    [
        (ks.KernelClassifier(), ["a", "b", "c"], [0, 1], "Give one for each"),
        (ks.KernelClassifier(), ["a", "b", None], [0, 1, 0], r"X\[2\] is None"),
        (ks.KernelClassifier(), ["a", "b"], ["x", "x"], "one class"),
        (ks.KernelClassifier(k.RBF()), ["a", "b"], [0, 1], "Choose one on strings"),
        (ks.KernelClassifier(learner="forest"), [[0], [1]], [0, 1], "learner must be"),
        (ks.KernelClassifier(), [[0, "a"], [1, "b"]], [0, 1], "in a DataFrame"),
        (ks.KernelRegressor(), [[0], [1]], ["low", "high"], "Classify it instead"),
        (ks.KernelRegressor(log_target=True), [[0], [1]], [0, 1], "above 0"),
    ],
)
def test_bad_input_names_its_cause(model, X, y, words):
    with pytest.raises(ValueError, match=words):
        model.fit(X, y)
