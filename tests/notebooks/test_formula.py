"""The formula that a notebook shows for a kernel. tests/browser/test_jupyterlab.py has MathJax set these."""

import pytest

from kernels import (
    RBF,
    Choice,
    Exp,
    FittedSystems,
    GaussianOf,
    Linear,
    MartinKernel,
    Normalized,
    PolynomialOf,
    WhiteNoise,
    declare,
)

A, B, C = RBF(), Linear(), WhiteNoise()


def test_a_family_has_its_formula_and_values():
    shown = RBF([2.5, float("inf")], 1e-7)._repr_latex_()
    assert shown[0] == shown[-1] == "$"
    assert RBF.formula in shown
    assert r"\ell  = (2.5,\ \infty),\quad \sigma ^{2} = 10^{-7}" in shown


@pytest.mark.parametrize(
    ("kernel", "line"),
    [
        (2 * A + B * C, r"k = 2 \cdot k_{1} + k_{2} \cdot k_{3}"),
        ((A + B) * C, r"k = \left(k_{1} + k_{2}\right) \cdot k_{3}"),
        ((A**2) ** 3, r"k = \left(k_{1}^{2}\right)^{3}"),
        (Exp(A + B), r"k = \exp\left(k_{1} + k_{2}\right)"),
        (PolynomialOf(2 * A, [1, 3]), r"k = 1 + 3\, \left(2 \cdot k_{1}\right)"),
    ],
)
def test_rules_are_written_in_line_with_the_brackets_that_they_need(kernel, line):
    assert f"& {line} \\\\" in kernel._repr_latex_()


def test_each_wrapper_refers_to_its_own_inner_kernel():
    shown = Normalized(GaussianOf(FittedSystems(MartinKernel())))._repr_latex_()
    assert r"k(x,x') = k_{1}(x,x')" in shown
    assert r"k_{1} = \exp\big(-\gamma\, \|\phi_{2}(x)" in shown
    assert r"k_{2}(X,X') = k_{3}\big(" in shown
    assert r"k_{3} = \prod_i" in shown


def test_a_subclass_keeps_a_formula_only_if_it_computes_the_same():
    class Renamed(RBF):
        title = "Mine"

    class Changed(RBF):
        def evaluate(self, A, B):
            return super().evaluate(A, B) + 1

    class Described(Changed):
        formula = r"k = 1 + e^{-r^2}"

    assert RBF.formula in Renamed()._repr_latex_()
    assert r"\exp" not in Changed(3)._repr_latex_() and r"\ell  = 3" in Changed(3)._repr_latex_()
    assert Described.formula in Described()._repr_latex_()


def test_words_stay_text():
    odd = r"$\href{x}<b>_%"

    class My_Kernel(RBF):
        mode: str = declare(Choice("a_b", "", options=(odd,)), default=odd)

    shown = My_Kernel()._repr_latex_()
    assert r"\mathrm{My\_Kernel}" in shown
    assert r"\mathrm{a\_b} = \mathrm{\$\backslash href\{x\}{\lt}b{\gt}\_\%}" in shown
