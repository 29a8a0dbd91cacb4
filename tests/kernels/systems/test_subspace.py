import math

import numpy as np
import pytest
import scipy.linalg

from kernels import (
    LDS,
    FredholmKernel,
    KernelError,
    MartinKernel,
    Spectrum,
    SubspaceFredholmKernel,
    SubspaceKernel,
    TraceKernel,
)
from kernels.matrices.symmetric import elementary_symmetric
from kernels.systems.angles import principal_angles
from kernels.systems.tiles import angle_polynomials
from tests.support.systems import assert_gram, in_basis, random_system, squared_cosines, subspace, table


def autoregression(poles):
    return LDS(np.ones((1, len(poles))), np.diag(poles))


@pytest.mark.parametrize("m", [1, 2, 6])
@pytest.mark.parametrize("decay", [0, 0.7])
def test_every_order_equals_the_angles_of_long_observability_matrices(m, decay):
    rng = np.random.default_rng(m)
    X = [random_system(rng, m, n) for n in (1, 2, 3, 3, 4, 5)]
    X += [
        random_system(rng, m, 4, Q=0.7 * np.eye(4) + np.eye(4, k=1)),
        random_system(rng, m, Q=np.eye(3, k=1)),
        random_system(rng, m, Q=0.5 * np.eye(3)),
        random_system(rng, m, P=np.outer(rng.standard_normal(m), [1, 1, 0]), Q=np.diag([0.5, -0.3, 0.9])),
        random_system(rng, m, P=np.zeros((m, 3))),
    ]
    bases = [subspace(s, decay) for s in X]
    cosines = [[np.linalg.svd(a.T @ b, compute_uv=False) for b in bases] for a in bases]
    e = elementary_symmetric([[np.pad(c**2, (0, 6 - len(c))) for c in row] for row in cosines])
    for q in range(1, 7):
        kernel = SubspaceKernel(q, decay)
        np.testing.assert_allclose(kernel(X), e[..., q], atol=1e-9)
        np.testing.assert_allclose(kernel(X[:3], X), e[:3, :, q], atol=1e-9)
        np.testing.assert_allclose(kernel.diag(X), np.diag(e[..., q]), atol=1e-9)


def test_is_the_trace_and_fredholm_kernel_of_the_projectors():
    rng = np.random.default_rng(0)
    X = [random_system(rng, 2, radius=0.45) for _ in range(4)]
    projectors = [U[:50] @ U[:50].T for U in (subspace(s, 0.2) for s in X)]
    for q in (1, 2, 3):
        assert_gram(SubspaceKernel(q, 0.2)(X), TraceKernel(q)(projectors))
    for form in ("series", "determinant"):
        assert_gram(SubspaceFredholmKernel(1.7, 0.2, form)(X), FredholmKernel(1.7, form)(projectors))


def test_martin_is_the_top_order_without_decay():
    rng = np.random.default_rng(1)
    X = [random_system(rng) for _ in range(5)]
    np.testing.assert_allclose(MartinKernel()(X), SubspaceKernel(3, 0)(X), rtol=1e-9)
    assert MartinKernel()([random_system(rng, n=2)], X).max() < 1e-30


def test_martin_distance_is_the_cepstral_distance():
    poles = np.array([[0.9, -0.3, 0.5], [0.8, 0.1, -0.6]])
    k = np.arange(1, 600)
    cepstra = (poles[..., None] ** k).sum(axis=1) / k
    found = MartinKernel().squared_distances([autoregression(p) for p in poles])
    np.testing.assert_allclose(
        found, (1 - np.eye(2)) * (k * (cepstra[0] - cepstra[1]) ** 2).sum(), rtol=1e-10
    )


def test_martin_distance_ranks_pairs_whose_kernel_underflows():
    n = 30
    X = [LDS(np.vstack([tilt * np.eye(n), np.eye(n)]), 0.5 * np.eye(n)) for tilt in (1e-7, 1e-8)]
    flat = [LDS(np.eye(2 * n, n), 0.5 * np.eye(n))]
    assert not MartinKernel()(flat, X).any()
    np.testing.assert_allclose(MartinKernel().squared_distances(flat, X), [-2 * n * np.log([1e-7, 1e-8])])


def test_martin_distance_to_an_orthogonal_system_is_finite():
    X = [LDS([[1], [0]], [[0.5]]), LDS([[0], [1]], [[0.5]])]
    assert 70 < MartinKernel().squared_distances(X)[0, 1] < 75


def test_a_gaussian_of_martins_distance_need_not_be_psd():
    turns = np.linspace(0, 1.2, 8)
    squares = MartinKernel().squared_distances([LDS([[np.cos(t)], [np.sin(t)]], [[0.5]]) for t in turns])
    assert Spectrum(np.exp(-squares)).is_psd
    assert not Spectrum(np.exp(-0.1 * squares)).is_psd


def test_nearly_dependent_modes_and_skewed_bases():
    rng = np.random.default_rng(2)
    X = [autoregression(np.linspace(0.5, 0.6, 5) + shift) for shift in (0, 0.1, 0.25)]
    expected = table(lambda a, b: squared_cosines(a, b, 0.1).sum(), X)
    assert_gram(SubspaceKernel()(X), expected, 1e-7)
    Y = [random_system(rng, m=2, n=4) for _ in range(3)]
    skew = np.linalg.qr(rng.standard_normal((4, 4)))[0] * [1e-2, 1, 1, 1e1] @ rng.standard_normal((4, 4))
    assert_gram(SubspaceKernel(2)([in_basis(s, skew) for s in Y]), SubspaceKernel(2)(Y), 1e-7)


def test_a_steep_decay_leaves_the_angles_between_the_output_matrices():
    rng = np.random.default_rng(3)
    a, b = random_system(rng), random_system(rng, n=2)
    np.testing.assert_allclose(principal_angles(a, b, 60), scipy.linalg.subspace_angles(a.P, b.P)[::-1])
    assert Spectrum(SubspaceKernel(1, 100)([random_system(rng, 1) for _ in range(5)])).is_psd


def test_continuous_time_against_sylvester_equations():
    rng = np.random.default_rng(4)
    X = [random_system(rng, m, n, 2) for m, n in [(3, 2), (3, 3), (3, 4)]]
    X = [LDS(s.P, s.Q - 2 * np.eye(s.order), continuous=True) for s in X]

    def gramian(a, b):
        return scipy.linalg.solve_sylvester(a.Q.T - 0.3 * np.eye(a.order), b.Q, -a.P.T @ b.P)

    def projection(a, b):
        return np.trace(
            np.linalg.solve(gramian(a, a), gramian(a, b)) @ np.linalg.solve(gramian(b, b), gramian(b, a))
        )

    assert_gram(SubspaceKernel(1, 0.3)(X), table(projection, X))


def test_each_system_must_converge_with_itself():
    with pytest.raises(KernelError, match=f"above {2 * math.log(1.2):.6g}"):
        SubspaceKernel(1, 0.1)([autoregression([0.1])], [autoregression([1.2])])


def test_the_polynomials_keep_their_digits_on_graded_matrices():
    rng = np.random.default_rng(5)
    values = np.logspace(0, -4, 10)
    U, V = np.linalg.qr(rng.standard_normal((2, 12, 10)))[0]
    e, _ = angle_polynomials((U * values @ np.linalg.qr(V[:10])[0])[:, :, None, None])
    np.testing.assert_allclose(e[:, 0, 0], elementary_symmetric(values**2), rtol=1e-10)
