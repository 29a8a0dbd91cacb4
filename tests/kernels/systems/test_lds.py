import tracemalloc

import numpy as np
import pytest
import scipy.linalg

from kernels import LDS, KernelError, MartinKernel, SubspaceKernel, TrajectoryKernel
from kernelscope.datasets.examples.systems import rotation
from tests.support.systems import random_system


@pytest.mark.parametrize("m", [8, 300])
def test_fit_follows_dorettos_recipe(m):
    rows = np.random.default_rng(0).standard_normal((40, m)) + 5
    system = LDS.fit(rows, 4, noise="diagonal")
    U, values, Vt = np.linalg.svd((rows - rows.mean(axis=0)).T, full_matrices=False)
    P, states = U[:, :4], values[:4, None] * Vt[:4]
    Q = states[:, 1:] @ np.linalg.pinv(states[:, :-1])
    shocks = P @ (states[:, 1:] - Q @ states[:, :-1])
    np.testing.assert_allclose(system.P @ system.Q @ system.P.T, P @ Q @ P.T, atol=1e-10)
    np.testing.assert_allclose(system.P @ system.S @ system.P.T, shocks @ shocks.T / 39, atol=1e-10)
    np.testing.assert_allclose(system.reconstruct(rows), (P @ states).T + rows.mean(axis=0))
    np.testing.assert_allclose(system.R, ((rows - system.reconstruct(rows)) ** 2).mean(axis=0))
    np.testing.assert_allclose(system.simulate(1)[0], system.reconstruct(rows)[0])
    assert not system.stabilised


def test_fit_recovers_a_simulated_system():
    true = random_system(np.random.default_rng(1), m=30, R=1e-4)
    found = LDS.fit(true.simulate(6000, seed=0), 3)
    np.testing.assert_allclose(np.sort_complex(found.poles), np.sort_complex(true.poles), atol=0.04)
    assert MartinKernel()([true], [found])[0, 0] > 0.98


def test_only_the_unstable_poles_are_pulled_in():
    Q = scipy.linalg.block_diag(1.03 * rotation(0.9), 0.7 * rotation(2))
    rows = LDS(np.eye(4), Q, x0=[1, 0, 30, 0]).simulate(60)
    free, held = LDS.fit(rows, 4, max_radius=9), LDS.fit(rows, 4)
    assert held.stabilised and held.fitted_radius == pytest.approx(free.radius) and free.radius > 1
    expected = free.poles * np.minimum(1, 0.99 / np.abs(free.poles))
    np.testing.assert_allclose(np.sort_complex(held.poles), np.sort_complex(expected))


def test_lags_let_one_channel_show_its_frequencies():
    t = np.arange(400)
    signal = np.sin(0.4 * t) + np.sin(1.3 * t)
    assert LDS.fit(signal, 4).order == 1
    found = LDS.fit(signal, 4, lags=8)
    np.testing.assert_allclose(np.sort(np.angle(found.poles)), [-1.3, -0.4, 0.4, 1.3], atol=0.01)


def test_the_order_is_what_the_data_supports():
    rng = np.random.default_rng(2)
    assert LDS.fit(rng.standard_normal((5, 50))).order == 3
    assert LDS.fit(rng.standard_normal((50, 2)) @ rng.standard_normal((2, 80))).order == 2


def test_no_array_has_the_square_of_the_outputs():
    rng = np.random.default_rng(3)
    tracemalloc.start()
    X = [LDS.fit(rng.standard_normal((12, 20_000)), 3, noise=noise) for noise in ("scalar", "diagonal")]
    (TrajectoryKernel(mean=1) + SubspaceKernel())(X)
    X[1].simulate(5, seed=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6


def test_simulated_noise_has_the_stationary_covariance():
    system = random_system(np.random.default_rng(4), m=2, n=4, radius=0.6)
    last = system.simulate(25, seed=0, runs=20_000)[:, -1]
    exact = system.P @ scipy.linalg.solve_discrete_lyapunov(system.Q, system.S) @ system.P.T + np.diag(
        system.R
    )
    np.testing.assert_allclose(np.cov(last.T), exact, atol=0.03 * exact.max())


def test_a_system_is_immutable():
    P = np.ones((2, 1))
    system = LDS(P, [[0.5]])
    P[:] = 7
    assert system.P.max() == 1
    with pytest.raises(ValueError, match="read-only"):
        system.P[0] = 2
    with pytest.raises(AttributeError):
        system.Q = P


@pytest.mark.parametrize(
    "bad",
    [{"P": [1, 2]}, {"Q": np.eye(3)}, {"S": [[1, 2], [2, 1]]}, {"R": -1}, {"R": [1, 2]}, {"x0": [np.nan, 0]}],
    ids=str,
)
def test_a_bad_part_is_named(bad):
    with pytest.raises(KernelError, match=f"LDS: {next(iter(bad))} "):
        LDS(**{"P": np.ones((3, 2)), "Q": np.eye(2)} | bad)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (np.full((9, 3), 0.1), {}, "never change"),
        (np.eye(2), {}, "at least 3 time steps"),
        (np.eye(5), {"lags": 4}, "fewer lags"),
        (np.eye(5), {"order": 0}, "order must"),
        (np.eye(5), {"noise": "full"}, "noise must"),
        (np.eye(5), {"max_radius": 0}, "max_radius must"),
    ],
)
def test_a_fit_that_cannot_be_made_says_why(rows, options, message):
    with pytest.raises(KernelError, match=message):
        LDS.fit(rows, **options)
