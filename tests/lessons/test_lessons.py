"""Every step of every lesson runs, and says what the mathematics then does."""

import json
import re

import pytest

from kernelscope.board import Event, render
from kernelscope.board.wire import pack
from kernelscope.lessons import read_lessons
from kernelscope.lessons.markup import UNKNOWN
from kernelscope.views.lessons import view
from tests.support.boards import assert_presentable, unpack

LESSONS, PROBLEMS = read_lessons()
STEPS = [(name, number) for name, lesson in LESSONS.items() for number in range(1, len(lesson.steps) + 1)]

SMALL = """
title = "Mine"
[[step]]
page = "explore"
text = "Look."
question = "Well?"
choices = ["Yes", "No"]
correct = 1
answer = "The rank is {effective_rank}."
controls = ["kernel:length_scale"]
"""


def words(board):
    return json.dumps(unpack(pack({id: board.panels[id] for id in board.panels if "lesson" in id}))[0])


def figure_in(text):
    return float(re.search(r"-?[\d.]+(e-?\d+)?", text.replace("−", "-").replace(",", ""))[0])


def test_every_file_is_read():
    assert not PROBLEMS
    assert len(LESSONS) >= 8


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_step(name, number):
    step, memory = LESSONS[name].steps[number - 1], {}
    asking = render(view, {"lesson": name, "lesson.step": str(number)}, memory=memory)
    guess = Event("lesson.choices", "click", key=str(step.correct))
    answered = render(view, asking.settings, events=[guess], memory=memory)
    for board in (asking, answered):
        assert_presentable(board)
        assert not [notice for notice in board.notices if notice["tone"] in ("warn", "bad")]
        assert "lesson.choices" in board.panels
        assert UNKNOWN not in words(board)
    assert set(step.controls) <= {control["key"] for control in asking.controls + answered.controls}
    _, stages = memory["lessons.stages"]
    assert set(step.settings) <= set(stages.before.defaults), "a setting that the page does not read"
    assert not asking.formula
    for fact, expected in step.expect.items():
        after = stages.after.facts[fact]
        if expected in ("rises", "falls"):
            change = figure_in(after) - figure_in(stages.before.facts[fact])
            assert change > 0 if expected == "rises" else change < 0
        elif expected[0] in "<>":
            assert (
                figure_in(after) < float(expected[1:])
                if expected[0] == "<"
                else figure_in(after) > float(expected[1:])
            )
        else:
            assert after == (stages.before.facts[fact] if expected == "stays" else expected)


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("KERNELSCOPE_LESSONS", str(tmp_path))
    return tmp_path / "mine.toml"


def test_the_answer_follows_the_controls_and_the_link_restores_it(own):
    own.write_text(SMALL, encoding="utf-8-sig", newline="\r\n")
    answered = render(view, {"lesson": "mine", "lesson.guess": "2"})
    moved = render(view, answered.settings, edits={"kernel:length_scale": "0.001"})
    assert "Not quite" in words(moved)
    assert "200.0" in words(moved) and "200.0" not in words(answered)
    assert words(render(view, moved.link)) == words(moved)
    assert "page.kernel" not in render(view, moved.settings, events=[Event("lesson.back")]).link


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("correct = 1", "correct = 3", "in step 1, correct must be the number of a choice"),
        ("correct = 1", 'correct = "Yes"', "correct must be a whole number"),
        ("question =", "ask =", "unknown key 'ask'"),
        ('text = "Look."', "", "step 1 needs text"),
        ('"Well?"', "Well?", "line 6"),
        ('title = "Mine"', 'title = "Mine"\nformat_version = 2', "Update Kernelscope"),
    ],
)
def test_a_faulty_file_is_named_and_the_rest_go_on(own, old, new, message):
    own.write_text(SMALL.replace(old, new))
    lessons, (problem,) = read_lessons()
    assert "mine.toml" in problem and message in problem
    assert lessons.keys() == LESSONS.keys()
