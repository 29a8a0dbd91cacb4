"""Each of an author's mistakes is named with its cure."""

import re

import pytest

from kernelscope.cli import main
from kernelscope.lessons import read_lessons
from tests.support.browser import ROOT
from tests.support.lessons import GOAL, PREDICTION, said, words

THEN = '{ "kernel:length_scale" = 1.5 }'


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (PREDICTION, "correct = 1", "correct = 3", "in step 1, correct must be the number of a choice"),
        (PREDICTION, "correct = 1", 'correct = "Yes"', "correct must be a whole number"),
        (PREDICTION, "question =", "qeustion =", "unknown key 'qeustion'. Did you mean “question”?"),
        (PREDICTION, 'text = "Look."', "", "step 1 needs text"),
        (PREDICTION, '"Well?"', "Well?", 'line 8, column 12). Put text in "quotes"'),
        (PREDICTION, '"kernel:length_scale" =', "kernel:length_scale =", "has a colon in quotes"),
        (PREDICTION, "[[step]]", "[step]", "double brackets"),
        (PREDICTION, "[[step]]", "", "Put a line [[step]] above it"),
        (PREDICTION, "correct = 1", 'correct = 1\nformula = "\\lambda"', "single quotes"),
        (PREDICTION, 'page = "explore"', 'link = "explore"', "Put format_version = 2"),
        (GOAL, "format_version = 2", "format_version = 3", "Update Kernelscope"),
        (GOAL, "goal =", 'choices = ["a"]\ngoal =', "both choices and a goal"),
        (GOAL, "goal =", 'page = "tune"\ngoal =', "both link and page"),
        (GOAL, '{ effective_rank = "<4" }', '"effective_rank < 4"', "goal must be a table, such as"),
        (GOAL, 'controls = ["kernel:length_scale"]', "", "needs controls"),
        (GOAL, "localhost:8501", "[", "not an address"),
        (GOAL, THEN, '"kernel:length_scale = 2"', "then must be a table"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_is_named_and_the_rest_go_on(own, text, old, new, message):
    own.write(changed(text, old, new))
    lessons, (problem,) = read_lessons()
    assert "mine.toml" in problem and message in problem
    assert "mine" not in lessons and "mercer" in lessons


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["gram"]', '["grm"]', "no panel of this view. Did you mean “gram”?"),
        (
            '["gram"]',
            '["gram"]\nreveal = ["zzz"]',
            "reveal has “zzz”, which is no panel of this view. Use one of",
        ),
        ('["kernel:length_scale"]', '["length_scale"]', "Did you mean “kernel:length_scale”?"),
        ("{ kernel =", "{ kernal =", "“kernal”, which this view does not read. Did you mean “kernel”?"),
        ("{ kernel =", '{ "kernel:variance" = 2, kernel =', "a control and not a setting"),
        ("RBF(length_scale=0.3)", "RBF(length_scale=-1)", "could not be used"),
        (THEN, '{ "kernel:lengthscale" = 2 }', "Did you mean “kernel:length_scale”?"),
        (THEN, '{ "kernel:length_scale" = "long" }', "then cannot set kernel:length_scale to “long”"),
        (THEN, '{ kernel = "RFB()" }', "then cannot set kernel to “RFB()”"),
        (THEN, '{ "family:pick" = "Maternn" }', "not a choice. Did you mean"),
        (THEN, '{ "seed:redraw" = 1 }', 'Write press = "seed:redraw"'),
        (THEN, '{ "kernel:length_scale" = 0.3 }', "leaves the view as it was"),
        (THEN, f'{THEN}\npress = "redraw"', "Did you mean “seed:redraw”?"),
        ("{before.effective_rank}", "{before.rank}", "Did you mean “before.effective_rank”?"),
        ("**{effective_rank}**", "**{effective rank}**", "Did you mean “effective_rank”?"),
        ('"Look."', '"{pds}"', "text quotes {pds}"),
        (THEN, THEN + '\nexpect = { rank = "falls" }', "expect has “rank”"),
        (THEN, THEN + '\nexpect = { effective_rank = "fall" }', "not a condition"),
        (THEN, THEN + '\nformula = "\\frac12"', "lost a backslash"),
        ('"Yes", "No"', '"Yes", "Yes"', "the same one twice"),
    ],
)
def test_a_version_1_step_runs_with_its_mistake_named(own, old, new, message):
    board = own.write(changed(PREDICTION, old, new)).show("1")
    assert message in said(board) and len(board.notices) == 1
    assert "Right" in words(board) and "gram" in board.panels


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"<4"', '"below 4"', "not a condition"),
        ('"<4"', '"<40"', "met before the student has moved"),
        ('"<4"', '"<2"', "the solution misses the goal"),
        ('["kernel:length_scale"]', '["kernel:variance"]', "which the student does not get"),
        ("{ effective_rank =", "{ efective_rank =", "Did you mean “effective_rank”?"),
        (THEN, '"tune?data=co2"', "then is a link to tune"),
        (THEN, '"explore?kernl=RBF(3)"', "Did you mean “kernel”?"),
        ("/explore?", "/explor?", "no page “explor”. Did you mean “explore”?"),
        ("/explore?", "/Binet-Cauchy?", "Did you mean “theorem”?"),
        ("/explore?", "/lessons?", "cannot show the Lessons page"),
        ("link =", "page =", "page holds a link"),
    ],
)
def test_a_mistake_in_a_goal_or_a_link_is_named_and_next_still_works(own, old, new, message):
    board = own.write(changed(GOAL, old, new)).show("1")
    assert message in said(board) + words(board)
    assert "lesson.next" in [control.key for control in board.controls]


def test_braces_that_name_no_fact_are_left_alone(own):
    assert not said(own.write(changed(PREDICTION, "Look.", "The set {0, 1}, and `{x}`.")).show("1"))


def test_a_wrong_folder_and_a_hidden_file_are_named(own):
    assert "KERNELSCOPE_LESSONS" in read_lessons()[1][0]
    own.write(PREDICTION).path.with_name("01-mine.toml").write_text(PREDICTION)
    assert "mine.toml hides 01-mine.toml" in read_lessons()[1][0]


def test_the_command_passes_the_documented_lesson_and_finds_a_false_claim(own, capsys):
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "lessons.md").read_text("utf-8"), re.DOTALL)[1]
    assert main(["check", str(own.write(text).path)]) == 0
    assert main(["check", str(own.write(changed(text, '"falls"', '"rises"')).path), "absent.toml"]) == 1
    printed = capsys.readouterr().out
    assert "mine.toml, step 1: expect says “rises”" in printed and "absent.toml: it cannot be read" in printed
