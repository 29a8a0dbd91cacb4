"""Long work, done outside the page: a job, and one visitor's jobs."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from kernelscope.progress import Progress, listening, quietly
from kernelscope.workspace import limits
from kernelscope.workspace.commons import Commons


class JobFailed(Exception):
    """A job was refused or broke down. The message is for the visitor."""


class JobStopped(JobFailed):
    """The visitor pressed Stop."""


@dataclass(eq=False)
class Job:
    """`name` is unique on a page and data set, and `key` says what is being computed.

    A page waits for a job that it `needs` to be drawn, and asks for it again if it is dropped.
    """

    page: str
    data: str
    name: str
    key: Any
    title: str
    work: Callable[[], Any]
    needed: bool = True
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    done: float = 0.0
    text: str = ""
    started: float | None = None
    ended: bool = False
    so_far: Any = None  # a part of the result, if the work shows one
    value: Any = None
    error: BaseException | None = None

    def result(self) -> Any:
        if self.error:
            raise self.error
        return self.value

    @property
    def seconds(self) -> float:
        return 0.0 if self.started is None else time.monotonic() - self.started


class Runner(Protocol):
    """What runs jobs: see `queue.JobQueue`."""

    def submit(self, job: Job, owner: "Jobs") -> None: ...

    def withdraw(self, job: Job) -> None: ...

    def ahead_of(self, job: Job) -> int: ...


class Jobs:
    """One visitor's jobs, until their results are collected. With no `runner`, each runs as it is started.

    `on_end` is called, from any thread, with each job that has ended, been stopped, or has more to show.
    With `commons`, the same work is done once for all who ask.
    """

    def __init__(self, runner: Runner | None = None, commons: Commons | None = None) -> None:
        self.runner, self.commons = runner, commons
        self.on_end: Callable[[Job], None] = lambda job: None
        self._jobs: dict[tuple[str, str, str], Job] = {}
        self._suspended: list[Job] = []

    def all(self) -> list[Job]:
        return list(self._jobs.values())

    def active(self) -> list[Job]:
        return [job for job in self.all() if not job.ended]

    def find(self, page: str, data: str, name: str) -> Job | None:
        return self._jobs.get((page, data, name))

    def start(self, job: Job, progress: Progress = quietly) -> None:
        """It takes the place of any other with its name."""
        if old := self.find(job.page, job.data, job.name):
            self.drop(old)
        if self.runner is None:
            with listening(progress):
                job.value, job.ended = job.work(), True
        elif len(self.active()) >= limits.JOBS_EACH:
            raise JobFailed(
                f"You have {limits.JOBS_EACH} jobs, which is the limit. Stop one, or wait for it."
            )
        else:
            self.runner.submit(job, self)
        self._jobs[job.page, job.data, job.name] = job

    def stop(self, id: str) -> None:
        """The visitor has pressed Stop."""
        for job in self.active():
            if job.id == id and self.runner:
                self.runner.withdraw(job)
                job.error, job.ended = JobStopped(f"Stopped: {job.title}."), True
                self.on_end(job)

    def drop(self, job: Job) -> None:
        """End it if it runs, and let its result go."""
        if self.runner:
            self.runner.withdraw(job)
        if self.find(job.page, job.data, job.name) is job:
            del self._jobs[job.page, job.data, job.name]

    def cancel(self, unwanted: Callable[[Job], bool]) -> None:
        for job in filter(unwanted, self.all()):
            self.drop(job)

    def suspend(self) -> None:
        """The owner has left, so nothing runs. What they had started by hand starts again if they return."""
        self.cancel(lambda job: job.needed and not job.ended)
        self._suspended = self.active()
        for job in self._suspended:
            assert self.runner
            self.runner.withdraw(job)

    def resume(self) -> None:
        waiting, self._suspended = self._suspended, []
        for job in waiting:
            if self.runner and job in self.active():
                job.done, job.text, job.started = 0.0, "", None
                try:
                    self.runner.submit(job, self)
                except JobFailed as refusal:
                    job.error, job.ended = refusal, True
