"""On data without noise the likelihood rises until K is singular. Round-off there is never a peak."""

import numpy as np
import pytest

from kernels import RBF, GaussianProcess, Matern, RationalQuadratic, WhiteNoise, optimise, parse
from kernels.regression.likelihood import Likelihood
from kernels.regression.ranges import ranges
from tests.kernels import precise

EVEN = np.linspace(0, 1, 10)
UNEVEN = np.sort(np.random.default_rng(0).uniform(0, 1, 14))
TWICE = np.repeat(EVEN[::2], 2)
DATA = {
    "constant": (EVEN, np.ones(10)),
    "zero": (EVEN, np.zeros(10)),
    "linear": (EVEN, 2 * EVEN - 1),
    "parabola": (UNEVEN, UNEVEN**2),
    "slow wave": (UNEVEN, np.sin(3 * UNEVEN)),
    "fast wave": (EVEN, np.sin(12 * EVEN)),
    "duplicates": (TWICE, np.sin(3 * TWICE)),
    "duplicates that disagree": (TWICE, np.sin(3 * TWICE) + np.tile([0, 0.1], 5)),
    "near duplicates": (TWICE + np.tile([0, 1e-7], 5), np.sin(3 * TWICE)),
}
KERNELS = [RBF(), Matern(2.5), RationalQuadratic(), RBF() + WhiteNoise(), RBF() + WhiteNoise(1e-14)]


@pytest.mark.parametrize("restarts", [0, 4])
def test_a_constant_has_no_best_length_scale(restarts):
    best = optimise(RBF(), EVEN, np.ones(10), restarts=restarts)
    assert best.singular and not best.converged


@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
@pytest.mark.parametrize("name", DATA)
def test_the_value_and_the_peak_are_there_in_exact_arithmetic(kernel, name):
    x, y = DATA[name]
    fixed = ["nu"] if isinstance(kernel, Matern) else []
    best = optimise(kernel, x, y, fixed=fixed, restarts=2)
    jitter = GaussianProcess(best.kernel, x, y).jitter
    exact = precise.log_likelihood(best.kernel, x, y, jitter)
    assert best.log_likelihood == pytest.approx(exact, abs=0.02, rel=1e-4)
    if not best.converged:
        return
    assert jitter == 0
    for path, _, value in best.kernel.parameters():
        for side, factor in (("lower", 0.97), ("upper", 1.03)):
            if path not in fixed and best.at_bounds.get(path) != side:
                nearby = best.kernel.replace({path: value * factor})
                assert precise.log_likelihood(nearby, x, y) < exact + 0.01, (path, side)


@pytest.mark.parametrize(
    "text", ["Linear()", "Polynomial(2)", "Constant()", "Cosine(3)", "RBF() * Periodic(3)"]
)
def test_a_peak_that_jitter_makes_is_not_convergence(text):
    assert not optimise(parse(text), TWICE, 2 * TWICE, restarts=1).converged


@pytest.mark.parametrize(
    ("kernel", "name"),
    [(RBF(), "fast wave"), (Matern(0.5), "fast wave"), (RBF() + WhiteNoise(), "slow wave")],
    ids=str,
)
def test_a_true_peak_is_still_convergence(kernel, name):
    assert optimise(kernel, *DATA[name]).converged


def test_the_likelihood_of_a_process_is_never_round_off():
    for length_scale in np.geomspace(0.3, 3, 40):
        process = GaussianProcess(RBF(length_scale), EVEN, np.ones(10))
        exact = precise.log_likelihood(process.kernel, EVEN, np.ones(10), process.jitter)
        assert process.log_likelihood == pytest.approx(exact, abs=0.01), length_scale


def test_the_gradient_follows_the_jitter():
    X, y = DATA["duplicates"]
    kernel = RBF(0.2)
    likelihood = Likelihood(kernel, X[:, None], y, ranges(kernel, X[:, None], y))
    position = np.log([0.2, 1.0])
    slopes = [
        (likelihood.value(position + step) - likelihood.value(position - step)) / 0.02
        for step in np.eye(2) / 100
    ]
    solution = likelihood.solve(position)
    assert solution.jitter
    np.testing.assert_allclose(likelihood.derivatives(position, solution)[0], slopes, atol=0.01)
