"""Every step of every lesson runs, and says what the mathematics then does."""

import itertools
import re
from functools import partial

import numpy as np
import pytest

from kernelscope.board import Event, render
from kernelscope.board.controls import Selector, Slider
from kernelscope.lessons import read_lessons
from kernelscope.lessons.markup import UNKNOWN
from kernelscope.lessons.mistakes import false_claims
from kernelscope.paths import ASSETS
from kernelscope.views.lessons import view
from tests.support.boards import assert_presentable
from tests.support.lessons import words

LESSONS, PROBLEMS = read_lessons()
STEPS = [(name, number) for name, lesson in LESSONS.items() for number in range(1, len(lesson.steps) + 1)]
GOALS = [(name, number) for name, number in STEPS if LESSONS[name].steps[number - 1].goal]


@pytest.fixture(scope="module")
def memory():
    """One student's, so that the clips are fitted once."""
    return {}


def test_every_file_is_read():
    assert not PROBLEMS
    assert len(LESSONS) >= 8


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_step(name, number, memory):
    step = LESSONS[name].steps[number - 1]
    boards = [render(view, {"lesson": name, "lesson.step": str(number)}, memory=memory)]
    assert not boards[0].formula
    for guess in step.guesses[:1]:
        click = Event("lesson.choices", "click", key=guess)
        boards.append(render(view, boards[0].settings, events=[click], memory=memory))
    for board in boards:
        assert_presentable(board)
        assert not [notice.text for notice in board.notices if notice.tone in ("warn", "bad")]
        assert "lesson.choices" in board.panels
        assert UNKNOWN not in words(board)
        assert not board.panels["lesson.live"].moved
    _, stages = memory["lessons.stages"]
    assert not false_claims(step, stages.before, stages.after)
    for slider in [control for control in boards[-1].controls if isinstance(control, Slider)][:1]:
        moved = render(view, boards[-1].settings, edits={slider.key: stops(slider, 4)[1]}, memory=memory)
        assert words(moved) == words(boards[-1])


def stops(control, count=12):
    if isinstance(control, Selector):
        return [option.value for option in control.options]
    values = (np.geomspace if control.log else np.linspace)(control.low, control.high, count)
    return [f"{value:.0f}" if control.whole else f"{value:.3g}" for value in values]


@pytest.mark.parametrize(("name", "number"), GOALS)
def test_a_goal_can_be_reached_at_coarse_positions_of_two_controls(name, number, memory):
    """As in a published lesson. The positions nearest to the solution's are tried first."""
    place = {"lesson": name, "lesson.step": str(number)}
    solved = render(view, place | {"lesson.guess": "1"}, memory=memory)
    keys = LESSONS[name].steps[number - 1].controls
    movable = [each for each in solved.controls if each.key in keys and isinstance(each, Slider | Selector)]
    nearest = {each.key: sorted(stops(each), key=partial(distance, each.value))[:3] for each in movable}
    tries = (
        dict(zip(chosen, values, strict=True))
        for count in (1, 2)
        for chosen in itertools.combinations(nearest, count)
        for values in itertools.product(*(nearest[key] for key in chosen))
    )
    assert any(render(view, place, edits=each, memory=memory).panels["lesson.live"].reached for each in tries)


def distance(value, stop):
    return stop != value if isinstance(value, str) else abs(float(stop) - value)


@pytest.mark.parametrize("path", sorted((ASSETS / "lessons").glob("*.toml")), ids=lambda path: path.stem)
def test_no_text_says_where_a_panel_is_or_that_a_frozen_number_is_current(path):
    text = " ".join(path.read_text("utf-8").split())
    assert not re.findall(r"\b(?:on|to|at) the (?:left|right)\b(?! angle)|\b(?:left|right)-hand", text, re.I)
    assert not re.findall(r"\bnow\b[^.:?]*\{\w+\}", text, re.I)
