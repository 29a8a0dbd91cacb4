import math

import numpy as np
import pytest

from kernels import FredholmKernel, IntegralOperator, Spectrum, TraceKernel
from kernelscope.board import Event, render
from kernelscope.board.panels import FOLDED
from kernelscope.datasets.examples import example_for
from kernelscope.exhibits.theorem.cost import race
from kernelscope.exhibits.theorem.known_kernels import CASES, evaluated
from kernelscope.exhibits.theorem.operators import OPERATORS
from kernelscope.exhibits.theorem.semirings import SEMIRINGS
from kernelscope.views.theorem import view


def show(tab, edits=None, events=(), from_link=False, **settings):
    settings = {"view": tab} | {key: str(value) for key, value in settings.items()}
    return render(view, settings, edits=edits, events=events, from_link=from_link)


def value(board, fact):
    return float(board.facts[fact].replace("−", "-").replace(",", "").rstrip("%"))


def test_round_off_is_folded_away_until_it_is_asked_for():
    for tab, panel, asked in (
        ("cost", "accuracy", {"accuracy": "1"}),
        ("one", "difference", {"below": "difference"}),
    ):
        assert show(tab).panels[panel].size == FOLDED
        assert show(tab, **asked).panels[panel].size != FOLDED
        assert show(tab, panels=panel).panels[panel].size == (12, 12)


@pytest.mark.parametrize("name", CASES)
def test_each_known_kernel_equals_the_general_one(name):
    parameter = CASES[name].parameter
    for setting in [(parameter.default,), (parameter.low,), (parameter.high,)] if parameter else [()]:
        recipe, gram = evaluated(name, *setting)
        np.testing.assert_allclose(gram, recipe.known.gram, atol=1e-10 * recipe.known.gram.max(), rtol=0)
        assert Spectrum(gram).rank > 1 or recipe.general.q == recipe.matrices.shape[2]
        board = show("one", known=name, **dict(zip([name], setting, strict=False)))
        assert value(board, "difference") < 1e-10
        np.testing.assert_array_equal(board.panels["known"]["figure"]["data"][0]["z"], recipe.known.gram)


def test_a_known_kernels_parameter_moves_the_weight():
    weights = show("one", known="diffusion", diffusion=5).panels["S"]["figure"]["data"][0]["y"]
    assert np.flatnonzero(weights).tolist() == [5]
    assert show("one", below="spectrum").facts["psd"] == "PSD"
    assert "samples" in show("one", below="samples").panels


@pytest.mark.parametrize(("m", "n", "q"), [(2, 3, 2), (4, 3, 1), (5, 3, 3), (3, 2, 2)])
def test_both_sides_agree_after_a_shuffle(m, n, q):
    board = show("identity", events=[Event("shuffle")], m=m, n=n, q=q)
    assert board.panels["left"]["cells"] == board.panels["right"]["cells"]
    assert np.shape(board.panels["CA"]["cells"]) == (math.comb(m, q), math.comb(n, q))
    assert board.facts["identity"] == "equal"
    assert render(view, board.link).panels["B"]["cells"] == board.panels["B"]["cells"]


def test_typing_in_a_cell_changes_its_minors_and_the_link():
    board = show("identity", {"A:0,0": "−2,5"})
    assert value(board, "minor_a") == -2.5 * 2 - 1
    assert board.link["A"].startswith("-2.5 1 0;")


@pytest.mark.parametrize("text", ["", "two", "inf", "1e99", "nan"])
def test_a_bad_cell_is_explained_and_keeps_its_value(text):
    board = show("identity", {"A:0,0": text}, A="7 1; 1 2")
    assert board.panels["A"]["cells"][0][0] == "7"
    assert "Each entry of A" in board.notices[0]["text"]


def test_dependent_columns_give_exact_zeros():
    board = show("identity", A="0.1 0.2 0.3; 0.4 0.5 0.6; 0.7 0.8 0.9", m=3, q=3)
    assert board.panels["CA"]["cells"] == board.panels["left"]["cells"] == [["0"]]
    assert board.facts["identity"] == "equal"


@pytest.mark.parametrize(
    ("matrix", "minor", "square"),
    [
        ("100 101 102; 103 104 105; 106 107 109", "−3", "9"),
        ("999998 999999 1e6; 999999 1e6 1e6; 999996 999998 1e6", "1,000,000", "1,000,000,000,000"),
        ("1 1/2 1/3; 1/2 1/3 1/4; 1/3 1/4 1/5", "1/2160", "1/4665600"),
        ("1 1 1; 1 1.000001 1; 1 1 1.001", "0.000000001", "0.000000000000000001"),
        ("1001 0 0; 0 1001 0; 0 0 1001", "1,003,003,001", "1,006,015,020,015,006,001"),
    ],
)
def test_typed_numbers_get_exact_arithmetic(matrix, minor, square):
    board = show("identity", A=matrix, B=matrix, m=3, q=3)
    assert board.panels["CA"]["cells"] == [[minor]]
    assert board.panels["left"]["cells"] == board.panels["right"]["cells"] == [[square]]
    assert (board.facts["minor_a"], board.facts["trace"], board.facts["entry"]) == (minor, square, square)
    assert board.facts["identity"] == "equal"


def test_a_typed_fraction_stays_a_fraction_in_the_cell_and_the_link():
    board = show("identity", {"A:0,0": "2/6"})
    assert render(view, board.link).panels["A"]["cells"][0][0] == "1/3"
    assert board.facts["minor_a"] == "−1/3"


def test_a_result_too_long_to_show_is_marked_as_rounded():
    matrix = "0.123456789012345 0.987654321098765; 0.555555555555555 0.314159265358979"
    board = show("identity", A=matrix, B=matrix, m=2, n=2)
    area = 0.123456789012345 * 0.314159265358979 - 0.987654321098765 * 0.555555555555555
    assert board.facts["trace"] == f"≈{area**2:.8f}"
    assert board.facts["identity"] == "equal"


@pytest.mark.parametrize(
    ("name", "matrix"),
    [("real", "1e6 1e-6; 1e-6 1e6"), ("log", "0 -50; -50 0")],
)
def test_the_naive_form_is_not_called_equal_when_it_fails_by_a_hair(name, matrix):
    board = show("semirings", semiring=name, **{f"{name}_A": matrix, f"{name}_B": matrix})
    assert (board.facts["naive"], board.facts["signed"]) == ("not equal", "equal")


def test_tropical_sums_of_decimals_are_exact():
    matrix = "0.1 -0.3; 0.2 999999.7"
    board = show("semirings", semiring="tropical", tropical_A=matrix, tropical_B="0.2 0.3; -0.2 -999999.9")
    assert board.panels["AB"]["cells"] == [["0", "−999,999.7"], ["−0.1", "−0.2"]]


def test_a_minor_lights_its_submatrix_and_a_click_draws_its_area():
    board = show("identity", events=[Event("CA", "click", key=[3, 1])])
    cells = [(1, 0), (1, 2), (2, 0), (2, 2)]
    assert board.panels["CA"]["lights"]["3,1"] == [("A", *cell) for cell in cells]
    assert board.panels["A"]["marked"] == cells
    x, y = (board.panels["shape"]["figure"]["data"][0][name] for name in "xy")
    assert (x[:-1] @ y[1:] - y[:-1] @ x[1:]) / 2 == value(board, "minor_a") == 2


@pytest.mark.parametrize(("tilt", "spin", "shear"), [(0, 0, 0), (60, 200, 0.5), (90, 10, 0), (150, 0, -0.3)])
def test_shadows_add_up_to_the_areas_times_the_cosine(tilt, spin, shear):
    board = show("areas", tilt=tilt, spin=spin, shear=shear)
    expected = pytest.approx(16 * math.cos(math.radians(tilt)), abs=0.05)
    assert value(board, "shadow_sum") == expected
    assert sum(value(board, f"product_{wall}") for wall in ("xy", "xz", "yz")) == expected


def test_brute_force_agrees_where_it_runs_and_is_estimated_where_it_cannot():
    brute, quick = race(7, 3)
    assert brute.value == pytest.approx(quick.value)
    board = show("cost", size=50, order=25)
    assert race(50, 25)[0].value is None
    assert board.facts["minors"] == "1.6e28"


@pytest.mark.parametrize("form", ["series", "determinant"])
def test_shares_and_the_profile_add_up_to_the_fredholm_kernel(form):
    kernel = FredholmKernel(3, form, S=[1, 2, 0.5], T=[1, 0.2, 1, 1, 0, 2])
    board, X = show("orders", fredholm=repr(kernel)), example_for(kernel).inputs
    term = 9 / (2 if form == "series" else 1) * TraceKernel(2, kernel.S, kernel.T).diag(X).sum()
    assert value(board, "share_2") == round(100 * term / kernel.diag(X).sum())
    *parts, total = (trace["y"] for trace in board.panels["profile"]["figure"]["data"])
    np.testing.assert_allclose(sum(parts), total, atol=1e-12)


def test_mu_and_the_weights_move_the_shares():
    assert value(show("orders", events=[Event("shares", "click", x=100)]), "share_3") > 85
    assert show("orders", {"fredholm:S:form": "snapshot"}).facts["share_1"] == "100%"
    assert show("orders", fredholm="FredholmKernel(S=[0, 0, 0])").facts["share_1"] == "0%"


def test_a_typed_weight_that_is_not_psd_is_refused_with_the_reason():
    typed = show("orders", {"fredholm:S:form": "matrix"}).link["fredholm"]
    board = show("orders", {"fredholm:S": "1 2 0\n2 1 0\n0 0 1"}, fredholm=typed)
    (box,) = (control for control in board.controls if control["key"] == "fredholm:S")
    assert "eigenvalue -1" in box["error"]
    assert board.link["fredholm"] == typed


@pytest.mark.parametrize(
    ("tab", "key", "text"),
    [
        ("orders", "fredholm", "RBF()"),
        ("orders", "fredholm", "FredholmKernel(S=[1, 2])"),
        ("operators", "operator_trace", "TraceKernel(q=99)"),
        ("identity", "A", "1 2; 3"),
        ("identity", "pick", "1,x"),
        ("semirings", "real_A", "1 inf"),
    ],
)
def test_a_broken_link_falls_back_with_a_notice(tab, key, text):
    board = show(tab, from_link=True, **{key: text})
    assert board.notices
    assert board.facts == show(tab).facts


@pytest.mark.parametrize("name", SEMIRINGS)
def test_each_semiring_opens_on_a_counterexample_to_the_naive_form(name):
    facts = show("semirings", semiring=name).facts
    assert (facts["naive"], facts["signed"]) == ("not equal", "equal")
    assert (facts["psd"] == "PSD") == (name == "real")
    assert show("semirings", semiring=name, routes=1).facts["naive"] == "equal"
    assert show("semirings", semiring=name, rows=4, columns=3, routes=3).facts["signed"] == "equal"


def test_a_semiring_takes_its_own_zero_and_no_other_entries():
    assert show("semirings", {"A:0,0": "∞"}, semiring="tropical").panels["AB"]["cells"][0][0] == "8"
    assert "0 or 1" in show("semirings", {"B:0,0": "2"}, semiring="boolean").notices[0]["text"]


@pytest.mark.parametrize("name", OPERATORS)
def test_each_operator_converges_to_its_known_determinant(name):
    known = OPERATORS[name]
    assert IntegralOperator(known.function, 400).determinant(7) == pytest.approx(
        known.determinant(7), rel=1e-3
    )
    for family in ("trace", "fredholm"):
        facts = show("operators", operator=name, between=family).facts
        assert (facts["operator_identity"], facts["psd"]) == ("equal", "PSD")
