"""Long work in a view. It goes to a worker process as a job, which shows progress and can be stopped.

The work must be able to travel to a worker: use `functools.partial` of a plain function, with
`kernelscope.progress.report` where it takes a `Progress`.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from kernelscope.board.content import Tone
from kernelscope.board.state import State
from kernelscope.errors import USER_ERRORS
from kernelscope.progress import listening
from kernelscope.workspace.jobs import Job, JobFailed, JobStopped

Result = TypeVar("Result")

# Seconds of processor time in the page's own thread: before the pace is judged, and in all.
_TRIAL_SECONDS, _QUICK_SECONDS = 0.15, 1.0
_LONGEST_WAIT = 3.0  # by the clock, for work that runs on other threads


class Pending(Exception):  # control flow, not an error
    """The view cannot go on until a job has ended."""


class _TooSlow(BaseException):  # not to be caught by the work that it interrupts
    pass


def compute(
    board: State,
    name: str,
    key: Any,
    title: str,
    work: Callable[[], Result],
    *,
    heavy: bool | None = None,
    shared: bool = False,
) -> Result:
    """Like `board.cached`, but if the work is long, the view breaks off and is drawn again once it is done.

    Unless `heavy` says which it is, the work is begun here, and handed over if its reports show it slow.
    Jobs on built-in data are done once for all visitors, and so is light work that is `shared`.
    """
    jobs, job = board.workspace.jobs, find_job(board, name)
    if job and job.key != key:
        if not board.run.rehearsal:
            jobs.drop(job)
        job = None
    if job:
        if not job.ended:
            raise Pending(title)
        board.memory[name] = (key, job.result())
        jobs.drop(job)
    if board.is_cached(name, key):
        return board.memory[name][1]
    if jobs.runner is None or heavy is False:
        if shared and jobs.commons and not board.run.rehearsal:  # frames are shared whole
            work = partial(jobs.commons.result_of, work)
        with listening(lambda done, text: board.progress(done, text or title)):
            return board.cached(name, key, work)
    if not heavy:
        try:
            with listening(_Pace()):
                return board.cached(name, key, work)
        except _TooSlow:
            pass
    if not board.run.rehearsal:
        jobs.start(Job(board.run.page, board.run.data, name, key, title, work))
    raise Pending(title)


def start_job(board: State, name: str, key: Any, title: str, work: Callable[[], Any]) -> None:
    """Begin work that the page can do without, unless it is under way. Look for it with `find_job`."""
    job = find_job(board, name)
    if not (job and job.key == key):
        job = Job(board.run.page, board.run.data, name, key, title, work, needed=False)
        board.workspace.jobs.start(job, lambda done, text: board.progress(done, text or title))


def follow_job(board: State, name: str, key: Any, button: str, outdated: str) -> tuple[bool, Any]:
    """Whether a job from `start_job` goes on, and its result if it has just ended.

    Its own button stops it, so that the keyboard's focus stays. If it answers another `key`, it is dropped,
    and the visitor is told that it is `outdated`.
    """
    job = None if board.run.rehearsal else find_job(board, name)
    if job is None:
        return False, None
    if board.pressed(button):
        board.workspace.jobs.stop(job.id)
    if job.key == key and not job.ended:
        return True, None
    board.workspace.jobs.drop(job)
    if job.key != key:
        board.notice(outdated)
        return False, None
    try:
        return False, job.result()
    except (JobFailed, *USER_ERRORS) as failure:
        tone: Tone = "warn" if isinstance(failure, JobStopped) else "bad"
        board.notice(f"{failure} The sliders are as they were.", tone)
        board.restart()


def find_job(board: State, name: str) -> Job | None:
    """The job of this name on the data set that is on show, running or ended."""
    return board.workspace.jobs.find(board.run.page, board.run.data, name)


class _Pace:
    """Listens to work, and breaks it off as soon as it is seen to be slow."""

    def __init__(self) -> None:
        self._processor, self._clock = time.thread_time(), time.monotonic()

    def __call__(self, done: float, text: str) -> None:
        spent = time.thread_time() - self._processor
        if (
            spent > max(_TRIAL_SECONDS, done * _QUICK_SECONDS)
            or time.monotonic() - self._clock > _LONGEST_WAIT
        ):
            raise _TooSlow
