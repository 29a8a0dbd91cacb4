import numpy as np
import pytest

from kernels import RBF, Exp, Linear, Matern, Modulated, Periodic, Step, parse
from kernelscope.board import Event, render
from kernelscope.board.visit import Visit
from kernelscope.datasets.examples.vectors import LINE
from kernelscope.exhibits.compose.presets import PRESETS
from kernelscope.exhibits.compose.rules import RULES
from kernelscope.exhibits.compose.tree import parts_of, removed
from kernelscope.views.compose import view
from kernelscope.views.compose.builder import DEFAULT
from tests.support.boards import control

NESTED = Exp(RBF(2) * Linear()) + Modulated(Matern(), Step())


def shown(board):
    return parse(control(board, "kernel")["value"])


def press(button, settings=None, **more):
    return render(view, settings, events=[Event(button)], **more)


def gram(board, panel="gram"):
    return next(trace["z"] for trace in board.panels[panel]["figure"]["data"] if trace["type"] == "heatmap")


def test_parts_are_lettered_from_the_inside_out():
    assert [part.label for part in parts_of(NESTED)] == [
        "A: RBF",
        "B: Linear",
        "C = A × B",
        "D = exp(C)",
        "E: Matern",
        "F = f(x) E f(x′), step",
        "Whole = D + F",
    ]


def test_every_parameter_belongs_to_exactly_one_part():
    owned = [path for part in parts_of(NESTED) for path in part.own_parameters]
    assert sorted(owned) == sorted(parameter.path for parameter in NESTED.parameters())


@pytest.mark.parametrize(
    ("letter", "rest"),
    [
        ("A", Exp(Linear()) + NESTED.parts[1]),
        ("C", NESTED.parts[1]),
        ("D", RBF(2) * Linear() + NESTED.parts[1]),
        ("E", NESTED.parts[0]),
    ],
)
def test_removing_a_part_leaves_the_rest(letter, rest):
    assert removed(NESTED, next(part for part in parts_of(NESTED) if part.letter == letter)) == rest


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_draws_its_kernel_and_each_part(name):
    board, kernel = render(view, edits={"preset:pick": name}), PRESETS[name].kernel
    assert (shown(board), control(board, "preset:pick")["value"], board.facts["psd"]) == (kernel, name, "PSD")
    np.testing.assert_allclose(gram(board), kernel(LINE.inputs))
    for part in parts_of(kernel)[:-1]:
        np.testing.assert_allclose(gram(board, f"part_{part.letter}"), part.kernel(LINE.inputs)[::2, ::2])


def test_sliders_and_the_expression_stay_in_step():
    memory = {}
    typed = render(view, edits={"kernel": "RBF(3) + Periodic(2)"}, memory=memory)
    assert control(typed, "kernel:parts.1.period")["value"] == 2
    moved = render(view, typed.settings, edits={"kernel:parts.1.period": "0.7"}, memory=memory)
    assert shown(moved) == RBF(3) + Periodic(0.7)
    assert control(moved, "preset:pick")["value"] == "own"
    assert moved.panels["part_A"]["figure"] is typed.panels["part_A"]["figure"]
    assert not np.allclose(gram(moved, "part_B"), gram(typed, "part_B"))


@pytest.mark.parametrize(
    ("rule", "part_b"),
    {
        "add": "({} + Linear())",
        "multiply": "{} * Linear()",
        "replace": "Linear()",
        "scale": "(2 * {})",
        "modulate": "Modulated({}, Bump())",
        "power": "{} ** 2",
        "polynomial": "PolynomialOf({})",
        "exp": "Exp({})",
        "normalise": "Normalized({})",
    }.items(),
)
def test_a_rule_changes_the_chosen_part_and_can_be_undone(rule, part_b):
    memory, (a, b) = {}, DEFAULT.parts
    board = press("apply", {"part": "B", "rule": rule}, memory=memory)
    assert shown(board) == parse(f"{a} * {part_b.format(b)}")
    assert shown(press("undo", board.settings, memory=memory)) == DEFAULT


def test_a_click_on_a_picture_chooses_the_part_to_remove():
    board = render(view, events=[Event("part_A", "click")])
    assert shown(press("remove", board.settings)) == DEFAULT.parts[1]


@pytest.mark.parametrize("rule", [name for name, rule in RULES.items() if not rule.keeps_psd])
def test_a_rule_that_breaks_psd_is_refused_with_its_eigenvalue(rule):
    board = press("apply", {"kernel": "RBF() + Periodic()", "rule": rule, "with": "RBF"})
    (notice,) = board.notices
    assert "PSD" in notice["text"]
    assert "the eigenvalue −" in notice["text"]
    assert shown(board) == RBF() + Periodic()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("RBF() - Linear()", "not PSD"),
        ("PolynomialOf(RBF(), [1, -1])", "coefficients"),
        ("RBF(", "Cannot read"),
        ("Exp(Exp(Linear()))", "too large"),
        (" + ".join(["RBF()"] * 25), "25 parts"),
        ("RBF([1, 2]) + RBF([1, 2, 3])", "is for points with 2 coordinates"),
    ],
)
def test_a_bad_expression_stays_in_the_box_above_the_last_good_kernel(text, reason):
    board, _ = Visit(view, {}).answer({"id": 1, "edits": {"kernel": text}})
    assert control(board, "kernel")["value"] == text
    assert reason in control(board, "kernel")["error"]
    np.testing.assert_allclose(gram(board), DEFAULT(LINE.inputs))


def test_a_rule_that_overflows_keeps_the_kernel():
    board = press("apply", {"kernel": "Exp(Linear())", "rule": "exp"})
    assert shown(board) == Exp(Linear())
    assert "too large" in board.notices[0]["text"]


def test_several_coordinates_are_drawn_along_the_diagonal():
    board = render(view, {"kernel": "RBF([3, 4, inf]) + 1"})
    np.testing.assert_allclose(gram(board), RBF(2.4)(LINE.inputs) + 1)


def test_kernels_on_other_inputs_compose_with_their_own_kind():
    board = press("apply", {"kernel": "TraceKernel(q=1)", "with": "FredholmKernel"})
    assert [type(part).__name__ for part in shown(board).parts] == ["TraceKernel", "FredholmKernel"]
    assert "RBF" not in [option[0] for option in control(board, "with")["options"]]


def test_the_derivation_gains_a_feature_a_power_and_ends_at_rbf():
    def step(number, **more):
        return render(view, {"view": "derive", "step": str(number), "scale": "0.9"} | more)

    assert [step(3, degree=degree).facts["features"] for degree in "125"] == ["2", "3", "6"]
    assert float(step(4).facts["gap"].replace(",", "")) > 1
    last = press("next", step(4).settings)
    np.testing.assert_allclose(gram(last), RBF(0.9)(LINE.inputs), atol=1e-13)
    np.testing.assert_allclose(shown(press("open", last.settings))(LINE.inputs), gram(last))


def test_a_weight_given_by_a_rule_keeps_its_controls():
    board = render(view, {"kernel": "2 * TraceKernel(q=1, S=Discount(0.3))"})
    assert control(board, "kernel:kernel.S:form")["value"] == "discount"
    assert control(board, "kernel:kernel.S.rate")["value"] == 0.3
