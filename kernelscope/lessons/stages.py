"""A step's page before the reveal and after it."""

from collections.abc import Callable
from functools import cached_property

from kernelscope.board import Board, Event
from kernelscope.board.work import Pending
from kernelscope.lessons.steps import LessonStep
from kernelscope.workspace.jobs import Job


class Stages:
    """Both stages are the page's own view, so every figure and fact in a lesson is computed.

    `run` draws the page, and takes the arguments of `Board`.
    """

    def __init__(self, step: LessonStep, run: Callable[..., Board]) -> None:
        self._step, self.run = step, run
        self.before = run(step.settings, from_link=True)

    @cached_property
    def after(self) -> Board:
        """The page once the step's controls have been moved, its button pressed, and any job has ended."""
        if not self._step.moves:
            return self.before
        jobs = self.before.workspace.jobs
        for job in self._started():
            if job.error:  # the answer must not be shown without it
                jobs.drop(job)
                raise job.error
        presses = [Event(self._step.press)] if self._step.press and not self._started() else []
        link = self._step.then_link
        if link and link[0] == self._step.page:
            page = self.run(link[1], events=presses, from_link=True)
        else:
            page = self.run(self.before.settings, edits=self._step.then, events=presses)
        if running := [job for job in self._started() if not job.ended]:
            raise Pending(running[0].title)
        return page

    def _started(self) -> list[Job]:
        jobs = self.before.workspace.jobs.all()
        return [job for job in jobs if job.page == self.before.run.page and not job.needed]
