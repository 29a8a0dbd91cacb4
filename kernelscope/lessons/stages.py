"""A step's page before the prediction and after it."""

from functools import cached_property
from typing import Any

from kernelscope.board import Board, Event, View, render
from kernelscope.lessons.files import LessonStep
from kernelscope.progress import Progress


class Stages:
    """Both stages are the page's own view, so every figure and fact in a lesson is computed."""

    def __init__(self, step: LessonStep, view: View, memory: dict[str, Any], progress: Progress) -> None:
        self._step, self._view, self._memory = step, view, memory
        self.before: Board = render(view, step.settings, memory=memory, progress=progress, from_link=True)

    @cached_property
    def after(self) -> Board:
        """The page once the step's controls have been moved and its button pressed."""
        presses = [Event(self._step.press)] if self._step.press else []
        return render(
            self._view, self.before.settings, edits=self._step.then, events=presses, memory=self._memory
        )
