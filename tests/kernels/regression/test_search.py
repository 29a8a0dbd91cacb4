import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as sk

from kernels import RBF, Kernel, KernelError, Periodic, WhiteNoise, parse
from kernels.core.params import Real
from kernels.core.value import declare
from kernels.regression import GaussianProcess, optimise, search
from kernels.regression.likelihood import Likelihood
from kernels.regression.ranges import ranges

SMOOTH = RBF() + WhiteNoise(0.1)
COMPOSED = [
    "RBF(2) * Periodic(1.7) + RationalQuadratic() + WhiteNoise(0.1)",
    "2 * (Matern(1.1) + Cosine(3)) * Polynomial(2) + 0.5 + WhiteNoise(0.1)",
    "Modulated(RBF(), Step(at=1)) + Exp(0.1 * Linear()) + Modulated(WhiteNoise(), Bump(2, 3))",
    "PolynomialOf(Normalized(RBF() + WhiteNoise(0.2))) + (RBF(3) + 1) ** 2",
]


def wave(count=60, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(0, 6, (count, 1))
    return X, np.sin(2 * X[:, 0]) + 0.1 * rng.standard_normal(count)


@pytest.mark.parametrize("even", [False, True])
@pytest.mark.parametrize("text", COMPOSED)
def test_value_and_gradient_match_the_plain_likelihood(text, even):
    kernel, (X, y) = parse(text), wave(140)
    X = np.arange(140.0)[:, None] / 32 if even else X
    free, values = ranges(kernel, X, y), {p.path: p.value for p in kernel.parameters()}
    likelihood = Likelihood(kernel, X, y, free)
    position = np.array([scale.encode(values[path]) for path, scale in free.items()])

    def plain(at):
        gram = likelihood.kernel_at(at)(X)
        return -(y @ np.linalg.solve(gram, y) + np.linalg.slogdet(2 * np.pi * gram)[1]) / 2

    slopes = [(plain(position + step) - plain(position - step)) / 2e-5 for step in 1e-5 * np.eye(len(free))]
    gradient, _ = likelihood.derivatives(position, likelihood.solve(position))
    assert likelihood.value(position) == pytest.approx(plain(position))
    np.testing.assert_allclose(gradient, slopes, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("text", COMPOSED)
def test_any_composed_kernel_is_improved(text):
    kernel, (X, y) = parse(text), wave(40)
    best = optimise(kernel, X, y, restarts=1)
    assert best.log_likelihood > GaussianProcess(kernel, X, y).log_likelihood + 5
    assert best.log_likelihood == pytest.approx(GaussianProcess(best.kernel, X, y).log_likelihood, abs=1e-3)


def test_a_new_family_needs_no_code_for_the_search():
    class Cauchy(Kernel, abstract=True):
        width: float = declare(Real("w", "", above=0, span=(0.1, 10), log=True, unit="input"), default=30.0)

        def evaluate(self, A, B):
            return 1 / (1 + ((A - B.T) / self.width) ** 2)

    X, y = wave()
    best = optimise(Cauchy() + WhiteNoise(0.01), X, y, fixed=["parts.1.variance"])
    grid = [GaussianProcess(Cauchy(w) + WhiteNoise(0.01), X, y) for w in np.geomspace(0.1, 30, 60)]
    assert best.log_likelihood >= max(gp.log_likelihood for gp in grid)
    assert best.kernel.parts[1] == WhiteNoise(0.01)


def test_it_finds_the_peak_that_scikit_learn_finds():
    X, y = wave()
    theirs = GaussianProcessRegressor(1.0 * sk.RBF() + sk.WhiteKernel(0.1), alpha=0).fit(X, y)
    best = optimise(SMOOTH, X, y, restarts=0)
    assert best.converged and not best.at_bounds
    assert best.log_likelihood == pytest.approx(theirs.log_marginal_likelihood_value_, abs=1e-6)


def test_restarts_are_seeded_and_the_units_do_not_matter():
    X, y = wave()
    best = optimise(SMOOTH, X, y)
    assert optimise(SMOOTH, X, y) == best
    scaled = optimise(SMOOTH, 1e9 + 3600 * X, 1e-6 * y + 7, mean=7).kernel
    assert scaled.parts[0].length_scale == pytest.approx(3600 * best.kernel.parts[0].length_scale, rel=0.01)
    assert scaled.parts[1].variance == pytest.approx(1e-12 * best.kernel.parts[1].variance, rel=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_restarts_find_a_period_far_from_the_start(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 200, 120)
    y = x / 20 + np.exp(np.sin(2 * np.pi * x / 7.3)) + 0.2 * rng.standard_normal(120)
    best = optimise(RBF(50) + Periodic(40) + WhiteNoise(), x, y, y.mean())
    assert best.kernel.parts[1].period == pytest.approx(7.3, rel=0.01)


def test_a_parameter_on_a_bound_is_named():
    X, y = wave()
    both = np.column_stack([X, np.random.default_rng(1).random(60)])
    best = optimise(RBF([1, 1]) + WhiteNoise(), both, y, bounds={"parts.0.length_scale.1": (0.1, 2)})
    assert best.at_bounds == {"parts.0.length_scale.1": "upper"}
    assert optimise(SMOOTH, X, np.sin(X[:, 0])).at_bounds == {"parts.1.variance": "lower"}


def test_an_infinite_length_scale_and_a_second_variance_stay():
    X, y = wave()
    kernel = RBF([1, np.inf]) * RBF(9, variance=3) + WhiteNoise()
    first, second = optimise(kernel, X.repeat(2, axis=1), y, restarts=0).kernel.parts[0].parts
    assert (first.length_scale[1], second.variance) == (np.inf, 3)


@pytest.mark.parametrize(("x", "y"), [([1], [3]), ([1, 2, 3], [0, 0, 0]), ([2, 2, 2], [1, 2, 3])])
def test_degenerate_data(x, y):
    kernel = RBF() + Periodic() + WhiteNoise()
    assert optimise(kernel, x, y).log_likelihood >= GaussianProcess(kernel, x, y).log_likelihood


def test_a_large_set_is_explored_on_a_subset_and_finished_on_all(monkeypatch):
    X, y = wave(150)
    exact, shares = optimise(SMOOTH, X, y), []
    monkeypatch.setattr(search, "_SUBSET_ROWS", 40)
    best = optimise(SMOOTH, X, y, progress=shares.append)
    assert best.log_likelihood == pytest.approx(exact.log_likelihood, abs=0.01)
    assert shares == sorted(shares) and 0.3 <= shares[-1] < 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fixed": ["period"]}, "no real parameter"),
        ({"bounds": {"parts.1.variance": (2, 1)}}, "low, high"),
        ({"bounds": {"parts.1.variance": (-1, 1)}}, "variance must be"),
        ({"restarts": -1}, "restarts must be"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(KernelError, match=message):
        optimise(SMOOTH, *wave(), **options)


def test_with_everything_fixed_the_kernel_comes_back():
    assert optimise(SMOOTH, *wave(), fixed=[p.path for p in SMOOTH.parameters()]).kernel == SMOOTH


def test_one_fixed_path_needs_no_list():
    assert optimise(RBF(variance=3), *wave(), fixed="variance").kernel.variance == 3
