import numpy as np
import pytest

from kernels import RBF, Constant, Exp, KernelError, Linear, NGramKernel, Periodic, PolynomialOf, parse


def random_expression(rng, depth):
    if depth == 0:
        return [RBF(rng.uniform(0.1, 2)), Linear(), Periodic(period=rng.uniform(1, 2))][rng.integers(3)]
    a, b = (random_expression(rng, rng.integers(depth)) for _ in range(2))
    return [a + b, a * b, 0.3 * a, a**2, a + 1, Exp(0.1 * a), PolynomialOf(a, [1, 0, 2])][rng.integers(7)]


def test_nested_expressions_round_trip():
    rng = np.random.default_rng(0)
    for _ in range(300):
        kernel = random_expression(rng, 5)
        assert parse(repr(kernel)) == kernel


def test_closure_rules_act_on_each_entry():
    x = np.linspace(-1, 1, 5)
    a, b = RBF(0.5)(x), Linear()(x)
    kernel = parse("PolynomialOf(exp(RBF(0.5) * Linear() + 2) ** 2 / 4, [1, 0, 3])")
    np.testing.assert_allclose(kernel(x), 1 + 3 * (np.exp(a * b + 2) ** 2 / 4) ** 2)


def test_python_conveniences():
    assert sum([RBF(), Linear()]) == RBF() + Linear()
    assert np.float64(2) * RBF() == RBF() * 2 == parse("2 ×\n RBF()")
    assert 1 + RBF() == Constant(1) + RBF()


def test_replace_by_path():
    kernel = 2 * RBF([1, 2]) + Linear()
    changed = kernel.replace({"parts.0.kernel.length_scale.1": 5, "parts.0.scale": 3})
    assert changed == 3 * RBF([1, 5]) + Linear()
    with pytest.raises(KernelError, match="no parameter 'width'"):
        RBF().replace(width=1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-1 * RBF()", "not PSD"),
        ("-RBF()", "not PSD"),
        ("RBF() - Linear()", "not PSD"),
        ("RBF() + -1", "not PSD"),
        ("RBF() / Linear()", "not PSD"),
        ("RBF() ** 0.5", "not PSD"),
        ("2 ** RBF()", "Exp"),
        ("RBF() ^ 2", r"\*\*"),
        ("RBF", "brackets"),
        ("rbf()", "Did you mean RBF"),
        ("RBF(width=1)", "no parameter 'width'"),
        ("RBF(1, length_scale=2)", "twice"),
        ("RBF(1, 2, 3)", "too many"),
        ("Exp()", "needs a value for kernel"),
        ("Exp(2)", "must be a Kernel"),
        ("RBF(", "Cannot read"),
        ("", "Expected an expression"),
        ("3", "not a kernel"),
        ("9 ** 9 ** 9 ** 9 * RBF()", "overflows"),
        ("[1] * 1000000000", "Only kernels and numbers"),
        ("RBF().diag([1])", "Cannot use"),
        ("open('file')", "no kernel"),
        ("Exp(" * 150 + "RBF()" + ")" * 150, "Simplify"),
        ("RBF() + " * 100_000 + "RBF()", "simpler|Simplify"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_give_the_reason(text, message):
    with pytest.raises(KernelError, match=message):
        parse(text)


def test_kinds_of_input_do_not_mix():
    with pytest.raises(KernelError, match="strings and vectors"):
        RBF() + NGramKernel()


def test_overflow_is_an_error_not_an_infinity():
    with pytest.raises(KernelError, match="too large"):
        Exp(Linear())([100.0])
