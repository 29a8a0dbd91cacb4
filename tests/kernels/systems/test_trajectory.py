import numpy as np
import pytest
import scipy.integrate
import scipy.linalg

from kernels import LDS, Discount, KernelError, Spectrum, TraceKernel, TrajectoryKernel
from kernels.core.arrays import psd_root
from tests.support.systems import (
    assert_gram,
    in_basis,
    observability,
    random_system,
    summed_trajectory,
    table,
)


def awkward_systems(rng):
    near = np.diag([0.7, 0.7 + 1e-9, 0.7 - 1e-7]) + np.eye(3, k=1)
    root = rng.standard_normal((6, 6))
    return [
        *(random_system(rng, n=n) for n in (1, 2, 3, 3, 4, 5)),
        random_system(rng, n=4, Q=0.8 * np.eye(4) + np.eye(4, k=1)),
        random_system(rng, n=2, Q=[[0.5, 1], [0, 0.5]], R=0.3),
        random_system(rng, Q=near, R=root @ root.T),
        random_system(rng, Q=np.eye(3, k=1), R=root.T @ root),
        random_system(rng, Q=np.zeros((3, 3)), S=0, R=0),
        random_system(rng, Q=0.6 * np.eye(3)),
        random_system(rng, radius=1.02),
    ]


def test_equals_the_sum_for_mixed_orders_defective_dynamics_and_every_form_of_noise():
    X = awkward_systems(np.random.default_rng(0))
    kernel, expected = TrajectoryKernel(0.3), table(lambda a, b: summed_trajectory(a, b, 0.3), X)
    assert_gram(kernel(X), expected, 1e-7)  # the brute force takes roots of singular matrices
    assert_gram(np.vstack([kernel(X[:4], X), kernel(X[4:], X)]), kernel(X), 1e-11)
    np.testing.assert_allclose(kernel.diag(X), np.diag(expected), rtol=1e-10)


def test_shared_noise_gives_the_papers_formula():
    rng = np.random.default_rng(1)
    a = random_system(rng)
    b = random_system(rng, P=a.P, S=a.S, R=a.R)
    M = np.linalg.solve(np.eye(9) - np.exp(-0.4) * np.kron(a.Q.T, b.Q.T), (a.P.T @ a.P).ravel()).reshape(3, 3)
    paper = np.exp(-0.4) * a.x0 @ a.Q.T @ M @ b.Q @ b.x0 + (np.trace(a.S @ M) + a.R.sum()) / np.expm1(0.4)
    assert TrajectoryKernel(0.4)([a], [b])[0, 0] == pytest.approx(paper, rel=1e-11)


def test_printed_noise_terms_are_asymmetric_or_depend_on_signs():
    rng = np.random.default_rng(2)
    a, b = random_system(rng), random_system(rng)
    flipped = in_basis(b, np.diag([1.0, -1, 1]))

    def M(a, b):
        return np.einsum("tmi,tmj->ij", observability(a, 0.3), observability(b, 0.3))

    assert np.trace(a.S @ M(a, b)) != pytest.approx(np.trace(b.S @ M(b, a)), rel=0.01)
    rooted = [np.trace(psd_root(a.S) @ M(a, s) @ psd_root(s.S)) for s in (b, flipped)]
    assert rooted[0] != pytest.approx(rooted[1], rel=0.01)
    ours = TrajectoryKernel(0.3)([a], [b, flipped])[0]
    assert ours[0] == pytest.approx(ours[1], rel=1e-11)


def test_start_term_is_the_discounted_trace_kernel_of_the_trajectories():
    rng = np.random.default_rng(3)
    X = [random_system(rng) for _ in range(4)]
    general = np.exp(-0.2) * TraceKernel(1, S=Discount(0.2))([s.simulate(200)[1:].T for s in X])
    assert_gram(TrajectoryKernel(0.2, process=0, sensor=0)(X), general)


@pytest.mark.parametrize("m", [1, 2, 4])
def test_equals_the_average_over_noisy_simulations(m):
    rng = np.random.default_rng(m)
    X = [random_system(rng, m, n) for n in (3, 3, 2)]
    runs = np.array([s.simulate(25, seed=0, runs=8000)[:, 1:] for s in X])
    average = np.einsum("artm,brtm,t->ab", runs, runs, np.exp(-0.5 * np.arange(1, 25)), optimize=True) / 8000
    assert_gram(TrajectoryKernel(0.5)(X), average, 0.04)


def test_dependent_columns_keep_all_the_noise_in_every_basis():
    rng = np.random.default_rng(4)
    thin = rng.standard_normal((4, 2))
    X = [random_system(rng, 4, 5, P=thin @ rng.standard_normal((2, 5))) for _ in range(4)]
    kernel = TrajectoryKernel(0.3, start=0, sensor=0)
    gram = kernel(X)
    exact = [np.sum((observability(s, 0.3) @ psd_root(s.S)) ** 2) / np.expm1(0.3) for s in X]
    np.testing.assert_allclose(np.diag(gram), exact, rtol=1e-10)
    assert_gram(kernel([in_basis(s, rng.standard_normal((5, 5))) for s in X], X), gram)
    assert Spectrum(gram).is_psd
    s = X[0]
    printed = observability(s, 0.3) @ np.linalg.pinv(s.P, 1e-10) @ psd_root(s.P @ s.S @ s.P.T)
    assert np.sum(printed**2) / np.expm1(0.3) != pytest.approx(exact[0], rel=0.05)


@pytest.mark.parametrize("m", [2, 6])
def test_states_in_wildly_different_units(m):
    rng = np.random.default_rng(5)
    X = [random_system(rng, m) for _ in range(4)]
    moved = [in_basis(s, np.diag([1e-6, 1, 1e6])) for s in X]
    assert_gram(TrajectoryKernel()(moved), TrajectoryKernel()(X))


def test_each_term_is_a_kernel_and_the_weights_add_them():
    rng = np.random.default_rng(6)
    X = [random_system(rng, mean=rng.standard_normal(6)) for _ in range(30)]
    terms = [TrajectoryKernel(0.2, *one)(X) for one in np.eye(4)]
    assert all(Spectrum(term).is_psd for term in terms)
    assert_gram(terms[3], table(lambda a, b: a.mean @ b.mean, X))
    assert_gram(TrajectoryKernel(0.2, 1, 2, 3, 4)(X), np.tensordot([1, 2, 3, 4], terms, 1))
    assert not TrajectoryKernel(0.2, 0, 0, 0, 0)(X).any()


def test_continuous_time_equals_the_integral():
    rng = np.random.default_rng(7)
    dynamics = [[[-0.2, -3], [3, -0.2]], [[-1, 1], [0, -1]], np.eye(3, k=1), np.diag([-50, -0.01, 0.1])]
    X = [random_system(rng, n=len(Q), Q=Q, continuous=True) for Q in dynamics]

    def products(t):
        outputs = np.array([s.P @ scipy.linalg.expm(s.Q * t) @ s.x0 for s in X])
        return np.exp(-0.6 * t) * outputs @ outputs.T

    integral = scipy.integrate.quad_vec(products, 0, 120, epsrel=1e-11)[0]
    kernel = TrajectoryKernel(0.6, process=0, sensor=0)
    assert_gram(kernel(X), integral)
    assert_gram(np.vstack([kernel(X[:2], X), kernel(X[2:], X)]), integral)


def test_continuous_noise_equals_the_average_over_simulations():
    rng = np.random.default_rng(8)
    X = [random_system(rng, 2, 2, Q=[[-0.5, -w], [w, -0.5]], x0=None, continuous=True) for w in (1, 2)]
    runs = np.array([s.simulate(400, seed=0, runs=1500, dt=0.02) for s in X])
    weights = 0.02 * np.exp(-0.02 * np.arange(400))
    assert_gram(TrajectoryKernel(1)(X), np.einsum("artm,brtm,t->ab", runs, runs, weights) / 1500, 0.06)


def test_divergence_is_refused_with_the_decay_that_is_needed():
    wild, tame = LDS([[1]], [[1.5]], x0=[1]), LDS([[1]], [[0.5]], x0=[1])
    with pytest.raises(KernelError, match=r"above 0\.81093"):
        TrajectoryKernel(0.8)([wild, tame])
    assert TrajectoryKernel(0)([wild], [tame])[0, 0] == pytest.approx(3)
    assert TrajectoryKernel(0.811)([wild])[0, 0] == pytest.approx(1 / (np.exp(0.811) / 2.25 - 1))
    with pytest.raises(KernelError, match="noise adds"):
        TrajectoryKernel(0)([LDS([[1]], [[0.5]], S=1)])
    with pytest.raises(KernelError, match="above 3,"):
        TrajectoryKernel(2)([LDS([[1]], [[1.5]], continuous=True)])


def test_a_state_that_never_shows_cannot_diverge():
    hidden, silent = LDS([[1, 0]], np.diag([0.5, 3]), x0=[1, 1]), LDS([[0, 0]], np.eye(2), 1, x0=[1, 1])
    np.testing.assert_allclose(TrajectoryKernel(0, process=0)([hidden, silent]), [[1 / 3, 0], [0, 0]])


def test_stays_accurate_close_to_divergence():
    poles = np.array([1 - 1e-7, 1 - 2e-7])
    exact = (np.outer(poles, poles) / (1 - np.outer(poles, poles))).trace()
    assert TrajectoryKernel(0)([LDS(np.eye(2), np.diag(poles), x0=[1, 1])])[0, 0] == pytest.approx(
        exact, 1e-7
    )
