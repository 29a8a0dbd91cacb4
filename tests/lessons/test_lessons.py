"""Every step of every lesson runs, and says what the mathematics then does."""

import numpy as np
import pytest

from kernelscope.board import Event, render
from kernelscope.board.controls import Selector, Slider
from kernelscope.lessons import read_lessons
from kernelscope.lessons.markup import UNKNOWN
from kernelscope.lessons.mistakes import false_claims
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
