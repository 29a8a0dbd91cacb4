from fractions import Fraction

import numpy as np
import pytest

from kernels import Semiring, compound
from kernelscope.errors import InputError
from kernelscope.exhibits.theorem.exact import binet_cauchy_terms, exact_compound
from kernelscope.exhibits.theorem.semirings import SEMIRINGS
from kernelscope.formatting import exact_number, exact_text
from kernelscope.readers.typed import read_exact

fractions = np.frompyfunc(Fraction, 1, 1)


@pytest.mark.parametrize("q", [1, 2, 3])
def test_exact_minors_are_those_of_floating_point(q):
    matrix = np.random.default_rng(q).standard_normal((5, 3))
    np.testing.assert_allclose(exact_compound(fractions(matrix), q).astype(float), compound(matrix, q))


@pytest.mark.parametrize("q", [1, 2, 3])
@pytest.mark.parametrize("name", SEMIRINGS)
def test_each_exact_semiring_agrees_with_the_library(name, q):
    semiring, case = Semiring(name), SEMIRINGS[name]
    A, B = np.random.default_rng(q).integers(0, 2 if name == "boolean" else 4, (2, 4, 3))
    a, b = np.frompyfunc(case.element, 1, 1)(fractions([A, B]))
    terms = binet_cauchy_terms(a, b, q, case.element(semiring.zero))
    shown = [read_exact(case.show(x).lstrip("≈").replace(",", ""), "") for x in np.ravel(terms)]
    expected = np.ravel(semiring.binet_cauchy_terms(A, B, q))
    np.testing.assert_allclose(np.array(shown, dtype=float), expected, rtol=1e-3 if name == "log" else 0)


def test_exact_text_reads_back_as_the_same_number():
    rng = np.random.default_rng(0)
    for top, bottom in zip(rng.integers(-(10**6), 10**6, 300), rng.integers(1, 200, 300), strict=True):
        value = Fraction(int(top), int(bottom))
        assert read_exact(exact_text(value), "") == value


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1e6", "1,000,000"),
        ("−0,10", "−0.1"),
        ("-0", "0"),
        ("1e-999999999", "0"),
        ("1/inf", "0"),
        ("-inf", "−∞"),
        ("0,125", "0.125"),
        ("-4727/10500", "−4727/10500"),
        ("10117909/900000", "≈11.242121"),
    ],
)
def test_typed_numbers_are_shown_plainly(typed, shown):
    assert exact_number(read_exact(typed, "")) == shown


@pytest.mark.parametrize("typed", ["31,845", "−1,000", "1/1,000", "1,000,000", "12,345.5"])
def test_a_comma_that_may_group_thousands_is_not_read_as_a_decimal_point(typed):
    with pytest.raises(InputError, match="thousands"):
        read_exact(typed, "")
