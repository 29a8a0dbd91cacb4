"""Run a whole lesson with no screen, to find its mistakes."""

from typing import Any

from kernelscope.board import Board
from kernelscope.errors import USER_ERRORS
from kernelscope.lessons import Lesson, LessonStep
from kernelscope.lessons.mistakes import false_claims, mistakes
from kernelscope.views.lessons.borrowed import corrections, stages_of


def check_lesson(lesson: Lesson, memory: dict[str, Any]) -> list[str]:
    """All that the Lessons page would say of it, and what `expect` gets wrong."""
    return [
        f"{lesson.file}, step {number}: {mistake}"
        for number, step in enumerate(lesson.steps, 1)
        for mistake in _check_step(step, memory)
    ]


def _check_step(step: LessonStep, memory: dict[str, Any]) -> list[str]:
    try:
        stages = stages_of(Board(memory=memory), step)
        before, after = stages.before, stages.after
    except USER_ERRORS as error:
        return [str(error)]
    said = [
        notice.text for notice in corrections(step, stages, revealed=True) if notice.tone in ("warn", "bad")
    ]
    return [*mistakes(step, before, after), *said] or false_claims(step, before, after)
