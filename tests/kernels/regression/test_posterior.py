import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as sk

from kernels import RBF, KernelError, Linear, Matern, Periodic, Polynomial, RationalQuadratic, WhiteNoise
from kernels.regression import GaussianProcess

SHARED = [
    (RBF(0.7, variance=2), 2 * sk.RBF(0.7), 1),
    (RBF([0.5, 2, 1]), sk.RBF([0.5, 2, 1]), 3),
    (Matern(0.5, 1.2), sk.Matern(1.2, nu=0.5), 2),
    (Matern(3.3, 0.8), sk.Matern(0.8, nu=3.3), 1),
    (RationalQuadratic(0.6, 0.4), sk.RationalQuadratic(0.6, 0.4), 2),
    (
        Periodic(1.3, 0.9) * RBF(4) + Linear(),
        sk.ExpSineSquared(0.9, 1.3) * sk.RBF(4) + sk.DotProduct(0, "fixed"),
        1,
    ),
    (Polynomial(2, 1.0), sk.DotProduct(1.0) ** 2, 2),
]


def data(count, columns=1):
    rng = np.random.default_rng(count)
    X = rng.uniform(-3, 3, (count, columns))
    return X, np.sin(2 * X[:, 0]) + 0.2 * rng.standard_normal(count)


@pytest.mark.parametrize(("ours", "theirs", "columns"), SHARED)
def test_posterior_and_likelihood_match_scikit_learn(ours, theirs, columns):
    (X, y), (new, _) = data(150, columns), data(140, columns)
    gp = GaussianProcess(ours + WhiteNoise(0.05), X, y)
    noisy = GaussianProcessRegressor(theirs + sk.WhiteKernel(0.05), alpha=0, optimizer=None).fit(X, y)
    latent = GaussianProcessRegressor(theirs, alpha=0.05, optimizer=None).fit(X, y)
    mean, sd = latent.predict(new, return_std=True)
    expected = mean, sd, noisy.predict(new, return_std=True)[1]
    np.testing.assert_allclose(gp.predict(new), expected, rtol=0, atol=1e-8)
    np.testing.assert_allclose(gp.covariance(new), latent.predict(new, return_cov=True)[1], rtol=0, atol=1e-8)
    assert gp.log_likelihood == pytest.approx(noisy.log_marginal_likelihood_value_, rel=0, abs=1e-8)
    assert gp.jitter == 0


def test_the_likelihood_splits_into_fit_and_complexity():
    (X, y), kernel = data(20), RBF() + WhiteNoise(0.1)
    gp, gram = GaussianProcess(kernel, X, y + 5, mean=5), kernel(X)
    assert gp.data_fit == pytest.approx(-y @ np.linalg.solve(gram, y) / 2)
    assert gp.complexity == pytest.approx(-np.linalg.slogdet(gram)[1] / 2)
    assert gp.log_likelihood == pytest.approx(multivariate_normal(cov=gram).logpdf(y))


def test_leave_one_out_equals_refitting():
    (X, y), kernel = data(15), Matern(1.5) + WhiteNoise(0.1)
    refits = [
        GaussianProcess(kernel, np.delete(X, i, 0), np.delete(y, i), mean=1).predict(X[[i]])
        for i in range(15)
    ]
    np.testing.assert_allclose(GaussianProcess(kernel, X, y, mean=1).leave_one_out(), np.hstack(refits))


def test_components_add_up_and_recover_their_sources():
    x = np.linspace(0, 10, 100)
    gp = GaussianProcess(Linear() + Periodic(1) + WhiteNoise(1e-4), x, x / 2 + np.sin(2 * np.pi * x))
    trend, season, noise = gp.components(x)
    np.testing.assert_allclose(trend.mean + season.mean, gp.predict(x).mean)
    np.testing.assert_allclose(trend.mean, x / 2, atol=0.01)
    np.testing.assert_allclose(noise, np.outer([0, 0, 0.01], np.ones(100)))


def test_samples_have_the_posterior_moments():
    gp, new = GaussianProcess(RBF() + WhiteNoise(0.1), *data(6), mean=2), np.linspace(-4, 4, 5)
    samples = gp.samples(new, 40_000)
    np.testing.assert_allclose(samples.mean(axis=0), gp.predict(new).mean, atol=0.02)
    np.testing.assert_allclose(np.cov(samples.T), gp.covariance(new), atol=0.02)


def test_repeated_inputs_without_noise_report_their_jitter():
    gp = GaussianProcess(RBF(), [0, 0, 1], [1, 3, 0])
    assert 0 < gp.jitter < 1e-8
    assert gp.predict([0]).mean == pytest.approx(2, abs=1e-4)


def test_a_single_point_and_a_kernel_of_zero():
    assert GaussianProcess(RBF(), [1], [3]).predict([1, 99]).mean == pytest.approx([3, 0])
    assert GaussianProcess(0 * RBF(), [1, 2], [3, 4]).jitter > 0


def test_timestamps_give_the_same_posterior_as_small_inputs():
    x, kernel = np.arange(30.0), RBF(3) * Periodic(7) + WhiteNoise(0.01)
    near, far = (GaussianProcess(kernel, x + shift, np.sin(x)).predict(x + 0.5 + shift) for shift in (0, 1e9))
    np.testing.assert_allclose(near, far, atol=1e-10)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((RBF(), [1, 2], [1]), "one value for each"),
        ((RBF(), [1], [np.nan]), "NaN"),
        ((RBF(), [], []), "at least one point"),
        ((RBF(), [1], [1e200]), "Scale it down"),
        (("RBF", [1], [1]), "needs a kernel"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(KernelError, match=message):
        GaussianProcess(*arguments)
