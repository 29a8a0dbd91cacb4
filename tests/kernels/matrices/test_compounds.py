"""Compound matrices over the reals, over semirings and of integral operators."""

import math
from functools import reduce
from itertools import combinations, permutations

import numpy as np
import pytest

from kernels import FredholmKernel, IntegralOperator, KernelError, Semiring, Spectrum, TraceKernel, compound
from kernels.matrices import minors

SCALAR_RULES = {
    "real": (lambda a, b: a + b, lambda a, b: a * b, 0),
    "boolean": (lambda a, b: a or b, lambda a, b: a and b, 0),
    "tropical": (min, lambda a, b: a + b, math.inf),
    "log": (np.logaddexp, lambda a, b: a + b, -math.inf),
}


def entries(name, rng, shape):
    values = np.ones(shape) if name == "boolean" else rng.standard_normal(shape)
    return np.where(rng.random(shape) < 0.3, SCALAR_RULES[name][2], values)


@pytest.mark.parametrize("q", [1, 2, 3, 4])
def test_compound_lists_minors_in_lexicographic_order(q, monkeypatch):
    monkeypatch.setattr(minors, "BLOCK", 50)
    A, B = np.random.default_rng(q).standard_normal((2, 5, 4))
    expected = [
        [np.linalg.det(A[np.ix_(rows, columns)]) for columns in combinations(range(4), q)]
        for rows in combinations(range(5), q)
    ]
    np.testing.assert_allclose(compound(A, q), expected)
    np.testing.assert_allclose(compound([B, A], q)[1], expected)
    np.testing.assert_allclose(compound(A.T @ B, q), compound(A, q).T @ compound(B, q))


@pytest.mark.parametrize("name", SCALAR_RULES)
@pytest.mark.parametrize("q", [1, 2, 3])
def test_the_signed_form_holds_in_every_semiring(name, q):
    rng = np.random.default_rng(q)
    for _ in range(10):
        left, right = Semiring(name).binet_cauchy(entries(name, rng, (5, 3)), entries(name, rng, (5, 4)), q)
        assert left.shape == (math.comb(3, q), math.comb(4, q))
        np.testing.assert_allclose(left, right, atol=1e-12)


@pytest.mark.parametrize("name", SCALAR_RULES)
def test_semiring_minors_and_products_match_scalar_loops(name):
    plus, times, zero = SCALAR_RULES[name]
    A, B = entries(name, np.random.default_rng(4), (2, 4, 4))
    sums = {1: zero, -1: zero}
    for order in permutations(range(4)):
        sign = round(np.linalg.det(np.eye(4)[list(order)]))
        sums[sign] = plus(sums[sign], reduce(times, A[range(4), order]))
    np.testing.assert_allclose(np.ravel(Semiring(name).compound(A, 4)), [sums[1], sums[-1]])
    product = [[reduce(plus, map(times, row, column)) for column in B.T] for row in A]
    np.testing.assert_allclose(Semiring(name).product(A, B), product)


def test_the_permanent_form_holds_at_order_one_and_fails_at_two():
    real, ones = Semiring("real"), np.ones((2, 2))

    def sides(q):
        permanents = sum(real.compound(ones, q))
        return sum(real.compound(ones.T @ ones, q)).tolist(), (permanents.T @ permanents).tolist()

    assert sides(1) == ([[2, 2], [2, 2]],) * 2
    assert sides(2) == ([[8]], [[4]])


def test_semiring_values_need_not_be_psd():
    chain = np.array([[1, 1, 0], [0, 1, 1]])
    assert not Spectrum(Semiring("boolean").product(chain.T, chain)).is_psd


@pytest.mark.parametrize("rule", ["gauss", "midpoint"])
def test_the_determinant_of_min_converges_to_cosh(rule):
    errors = [
        abs(IntegralOperator(np.minimum, nodes, rule=rule).determinant(4) - math.cosh(2))
        for nodes in (20, 200)
    ]
    assert errors[1] < min(1e-4, errors[0] / 80)


def test_composition_is_the_integral():
    A = IntegralOperator(lambda y, x: y * np.sin(x), 5, (0, 2))
    B = IntegralOperator(lambda y, z: y + z, 5, (0, 2))
    assert A.compose(B)(0.3, 0.7) == pytest.approx(np.sin(0.3) * (8 / 3 + 2 * 0.7))
    np.testing.assert_allclose(A.compose(B), np.array(A).T @ B)


def test_binet_cauchy_holds_for_compound_kernels():
    A = IntegralOperator(lambda x, y: np.exp(x * y * y), 9)
    B = IntegralOperator(lambda x, y: np.cos(3 * x - y), 9)
    points, weights = A.quadrature
    tuples = minors.subsets(9, 2)
    x, z = [[0.1, 0.8], [0.3, 0.4]], [[0.2, 0.5]]
    integral = (A.compound(points[tuples], x).T * weights[tuples].prod(axis=1)) @ B.compound(
        points[tuples], z
    )
    np.testing.assert_allclose(A.compose(B).compound(x, z), integral)


def test_operators_are_inputs_of_the_matrix_kernels():
    brownian = [IntegralOperator(np.minimum, 120)]  # AᵀA has the eigenvalues ((j − ½)π)⁻⁴
    assert TraceKernel()(brownian)[0, 0] == pytest.approx(1 / 6, rel=1e-3)
    assert TraceKernel(2)(brownian)[0, 0] == pytest.approx(1 / 2520, rel=1e-2)
    expected = (math.cosh(3 * 2**0.5) + math.cos(3 * 2**0.5)) / 2
    assert FredholmKernel(3**4, "determinant")(brownian)[0, 0] == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compound(np.ones((40, 40)), 20), r"about 10\^22 minors"),
        (lambda: compound(np.ones((3, 2)), 3), "q must be at most 2"),
        (lambda: compound(np.eye(2), 0.5), "q must be a whole number"),
        (lambda: compound(1e200 * np.eye(2), 2), "too large"),
        (lambda: Semiring("real").compound(np.eye(12), 12), "q must be at most 8"),
        (lambda: Semiring("log").compound(np.eye(12), 8), "too many"),
        (lambda: Semiring("arctic"), "must be one of"),
        (lambda: Semiring("boolean").product([[2]], [[1]]), "only 0 and 1"),
        (lambda: Semiring("tropical").product([[-math.inf]], [[1]]), "A holds NaN or infinity"),
        (lambda: Semiring("real").product([[1], [2, 3]], [[1]]), "A must be a rectangular"),
        (lambda: Semiring("real").binet_cauchy(np.eye(2), np.eye(3), 1), "same number of rows"),
        (lambda: IntegralOperator(np.minimum, interval=(1, 0)), "two rising numbers"),
        (lambda: IntegralOperator(np.minimum, 10**6), "nodes must be"),
        (lambda: IntegralOperator(lambda x, y: np.ones(3)).determinant(), "one value for each"),
        (lambda: IntegralOperator(np.minimum).compound([[0, 1]], [[0]]), "tuples of one length"),
        (
            lambda: TraceKernel()([IntegralOperator(np.minimum, interval=(0, end)) for end in (1, 2)]),
            "share their nodes, interval",
        ),
        (
            lambda: TraceKernel()(
                *([IntegralOperator(np.minimum, rule=rule)] for rule in ("gauss", "midpoint"))
            ),
            "share their nodes, interval",
        ),
    ],
)
def test_bad_input_and_explosions_are_refused(call, message):
    with pytest.raises(KernelError, match=message):
        call()
