"""The matrix kernels against their definition, evaluated in exact rational arithmetic."""

import math
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from kernels import (
    DeterminantKernel,
    Discount,
    FredholmKernel,
    KernelError,
    Normalized,
    Snapshot,
    TraceKernel,
    Window,
    compound,
)
from kernels.matrices import cosines
from kernels.matrices.symmetric import elementary_symmetric, fredholm, log_elementary_symmetric

exact = np.vectorize(Fraction, otypes=[object])


def newton(M):
    """e_0 … e_n of a matrix's eigenvalues from traces of its powers; exact for fractions."""
    power, sums, e = M, [], [1]
    for q in range(1, len(M) + 1):
        sums.append(np.trace(power))
        power = power @ M
        e.append(sum((-1) ** j * e[q - 1 - j] * sums[j] for j in range(q)) / q)
    return e


def exact_orders(X, S=None, T=None):
    m, n = X[0].shape
    S, T = exact(np.eye(n) if S is None else S), exact(np.eye(m) if T is None else T)
    return np.array([[newton(S @ exact(A).T @ T @ exact(B)) for B in X] for A in X], dtype=object)


def assert_matches(gram, expected, tolerance=1e-10):
    expected = np.asarray(expected, dtype=float)
    lengths = np.sqrt(np.diag(expected))
    assert (np.abs(gram - expected) <= tolerance * np.outer(lengths, lengths)).all()


def check_every_kernel(X, S=None, T=None, mus=(0.3, 40), tolerance=1e-10):
    e = exact_orders(X, S, T)
    n = X[0].shape[1]
    for q in range(1, n + 1):
        assert_matches(TraceKernel(q, S, T)(X), e[..., q], tolerance)
    for mu in mus:
        terms = [Fraction(mu) ** q * e[..., q] for q in range(n + 1)]
        series = sum(terms[q] / math.factorial(q) for q in range(1, n + 1))
        assert_matches(FredholmKernel(mu, "series", S, T)(X), series, tolerance)
        assert_matches(FredholmKernel(mu, "determinant", S, T)(X), sum(terms), tolerance)


def psd(rng, size):
    root = rng.integers(-3, 4, (size, size + 2)).astype(float)
    return root @ root.T


@pytest.fixture(params=["minors", "eigenvalues", "circle"])
def route(request, monkeypatch):
    monkeypatch.setattr(cosines, "_few_minors", lambda *_: request.param == "minors")
    if request.param == "circle":
        monkeypatch.setattr(cosines, "_well_conditioned", lambda *_: False)


@pytest.mark.parametrize("shape", [(5, 4), (4, 4), (2, 4), (3, 1), (1, 1)])
def test_every_route_gives_the_definition(route, shape):
    rng = np.random.default_rng(0)
    check_every_kernel(rng.standard_normal((3, *shape)), psd(rng, shape[1]), psd(rng, shape[0]))


def test_singular_weights_and_inputs(route):
    X = np.random.default_rng(1).integers(-4, 5, (4, 5, 4)).astype(float)
    X[1, :, 3] = X[1, :, 0] + X[1, :, 1]
    X[2] = 0
    check_every_kernel(X)
    check_every_kernel(X, S=np.ones((4, 4)) + np.diag([0, 0, 1, 1]), T=np.diag([1.0, 0, 2, 0, 3]))
    check_every_kernel(X, S=np.zeros((4, 4)))
    assert Normalized(TraceKernel(4)).diag(X).tolist() == [1, 0, 0, 1]


def test_every_order_survives_singular_values_down_to_a_millionth():
    rng = np.random.default_rng(2)
    U, V = (np.linalg.qr(rng.standard_normal((2, rows, 8)))[0] for rows in (10, 8))
    U[1], V[1] = U[0] + 0.05 * U[1], V[0]  # alike, so that the entry off the diagonal is not negligible
    check_every_kernel(U * np.logspace(0, -6, 8) @ V, mus=(1, 1e12), tolerance=1e-9)


def test_steep_weights_are_not_taken_for_zero(route):
    X = np.random.default_rng(3).standard_normal((2, 6, 5))
    check_every_kernel(X, S=np.diag([1e-40, 1, 1e-20, 1e-60, 1e-10]), mus=(1, 1e30))
    check_every_kernel(X, T=np.diag([1e-40, 1, 1e-20, 1e-60, 1e-10, 1e-50]), mus=(1, 1e30))


def test_wide_matrices_need_fewer_points_on_the_circle_than_orders(monkeypatch):
    X = np.random.default_rng(4).standard_normal((2, 70, 60))
    X[1] = X[0] + 0.2 * X[1]
    kernels = [Normalized(TraceKernel(q)) for q in (2, 30, 57)]
    monkeypatch.setattr(cosines, "_few_minors", lambda *_: False)
    expected = [kernel(X) for kernel in kernels]
    monkeypatch.setattr(cosines, "_well_conditioned", lambda *_: False)
    np.testing.assert_allclose([kernel(X) for kernel in kernels], expected, atol=1e-10)


def test_newtons_identity_needs_e_where_the_paper_prints_a_power_sum():
    values = np.array([1.0, 2.0, 3.0])
    p = [1, *((values**j).sum() for j in (1, 2, 3))]
    printed = sum((-1) ** (j + 1) * p[3 - j] * p[j] for j in (1, 2, 3)) / 3
    assert newton(np.diag(values)) == elementary_symmetric(values).tolist() == [1, 6, 11, 6]
    assert printed != 6


def test_expanding_the_product_keeps_the_digits_that_newtons_identity_loses():
    values = np.logspace(0, -4, 10)
    assert elementary_symmetric(values)[10] == pytest.approx(1e-20, rel=1e-13, abs=0)
    assert abs(newton(np.diag(values))[10] / 1e-20 - 1) > 1
    np.testing.assert_allclose(np.exp(log_elementary_symmetric(np.log(values))), elementary_symmetric(values))


def test_the_two_fredholm_forms_are_different_functions():
    e = elementary_symmetric([1.0, 2.0])
    assert fredholm(e, 2, "series") == pytest.approx(2 * 3 + 4 / 2 * 2)
    assert fredholm(e, 2, "determinant") == pytest.approx(3 * 5)
    assert fredholm(np.array([1, 1e-150, 1e-300]), 1e200, "determinant") == pytest.approx(1e100)


@pytest.mark.parametrize("q", [1, 2, 3, 4])
def test_determinant_kernel_is_the_determinant_of_the_compound(route, q):
    rng = np.random.default_rng(5)
    X, S, T = rng.standard_normal((4, 5, 4)), psd(rng, 4), psd(rng, 5)
    expected = [[np.linalg.det(compound(S @ A.T @ T @ B, q)) for B in X] for A in X]
    assert_matches(DeterminantKernel(q, S, T)(X), expected)
    assert not DeterminantKernel(q, T=Window(0, 3))(X).any()


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_normalised_kernels_work_where_values_overflow(route, scale):
    X = np.random.default_rng(6).standard_normal((3, 6, 4))
    for kernel in (TraceKernel(1), TraceKernel(3), DeterminantKernel(2)):
        np.testing.assert_allclose(Normalized(kernel)(scale * X), Normalized(kernel)(X), atol=1e-11)
    limit = Normalized(TraceKernel(4 if scale > 1 else 1))(X)
    np.testing.assert_allclose(Normalized(FredholmKernel())(scale * X), limit, atol=1e-11)


def test_an_astronomical_power_is_refused_plain_and_works_normalised():
    A, B = np.random.default_rng(7).standard_normal((2, 50, 40))
    with pytest.raises(KernelError, match="Normalized"):
        DeterminantKernel(20)([A, B])
    assert Normalized(DeterminantKernel(20))([A, B], [3 * A, B]).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("kernel", [TraceKernel(1), TraceKernel(3), DeterminantKernel(2), FredholmKernel(2)])
def test_blocks_and_diagonals_agree_with_the_whole(route, kernel):
    X = np.random.default_rng(8).standard_normal((23, 6, 4))
    gram = kernel(X)
    np.testing.assert_allclose(kernel(X[:9], X[5:]), gram[:9, 5:], atol=1e-11 * gram.max())
    np.testing.assert_allclose(kernel.diag(X), np.diag(gram))


def test_memory_does_not_grow_with_pairs_times_entries():
    X = np.random.default_rng(9).standard_normal((200, 20, 16))  # every product at once would be 82 MB
    tracemalloc.start()
    FredholmKernel(form="determinant")(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25e6


def test_profiles_are_their_diagonals():
    X = np.random.default_rng(10).standard_normal((3, 4, 3))
    named = TraceKernel(2, S=Discount(0.5), T=Window(1, 2))
    np.testing.assert_allclose(named(X), TraceKernel(2, np.exp([0, -0.5, -1]), [0, 1, 1, 0])(X))
    np.testing.assert_allclose(TraceKernel(S=Snapshot(2))(X), X[..., 2] @ X[..., 2].T)
    assert named.slider_ranges(X) == {"q": (1, 3)}
    assert (2 * named + named).weight_sizes(X) == {
        "parts.0.kernel.S": 3,
        "parts.0.kernel.T": 4,
        "parts.1.S": 3,
        "parts.1.T": 4,
    }


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TraceKernel(3)(np.ones((2, 4, 2))), "q must be at most 2"),
        (lambda: TraceKernel()(np.ones((4, 2))), r"pass \[A\]"),
        (lambda: TraceKernel()([]), "one or more"),
        (lambda: TraceKernel()([np.eye(2), np.eye(3)]), "share one shape"),
        (lambda: TraceKernel()([np.eye(2)], [np.eye(3)]), "one shape"),
        (lambda: FredholmKernel()([np.eye(2)], [np.eye(3)]), "one shape"),
        (lambda: TraceKernel()([[[1, np.nan]]]), "NaN"),
        (lambda: TraceKernel(S=[1, 2, 3])([np.eye(2)]), "S must have size 2"),
        (lambda: TraceKernel(T=[[1, 2], [2, 1]]), "T must be positive semi-definite"),
        (lambda: FredholmKernel(mu=0), "mu must be"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(KernelError, match=message):
        call()
