"""A process for one job: killing it is Stop, its death harms no other job, and its memory goes with it."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from functools import cache
from multiprocessing.connection import Connection
from typing import Any

from threadpoolctl import threadpool_limits

from kernelscope.errors import USER_ERRORS, explain
from kernelscope.progress import listening, watching
from kernelscope.workspace import limits
from kernelscope.workspace.jobs import Job, JobFailed
from kernelscope.workspace.transfer import receive, send

# Imported once, by the process that workers are forked from, so that one starts in milliseconds.
_PRELOADED = [
    __name__,
    "kernelscope.models.optimiser",
    "kernelscope.models.bench.outcome",
    "kernelscope.video.library",
    "kernelscope.results",
]
_SETTLE_SECONDS = 0.05  # a job that a dragged slider replaces at once costs no process
_REPORT_SECONDS = 0.1
_NICENESS = 10  # pages come first


class Worker:
    """It serves `jobs` that have the same work, each with whom to tell when it has more to show."""

    def __init__(self, job: Job, on_more: Callable[[Job], None]) -> None:
        self.jobs = {job: on_more}
        self._title, self._work = job.title, job.work
        self._state: dict[str, Any] = {}  # the fields of each job that it has set
        self._killed = threading.Event()

    def join(self, job: Job, on_more: Callable[[Job], None]) -> None:
        self.jobs[job] = on_more
        vars(job).update(self._state)

    def leave(self, job: Job) -> bool:
        """Returns whether that was the last. Then `run` ends the process within a moment."""
        if self.jobs.pop(job, None) and not self.jobs:
            self._killed.set()
        return self._killed.is_set()

    def run(self) -> tuple[Any, BaseException | None]:
        """The job's value, or its error."""
        if self._killed.wait(_SETTLE_SECONDS):
            return None, None
        self._report(started=time.monotonic())
        try:
            return self._in_process()
        except (EOFError, OSError, MemoryError):
            reason = "its worker process died, perhaps for lack of memory. Try again, or with less data"
            return None, JobFailed(f"{self._title} failed: {reason}.")
        except Exception as error:
            return None, JobFailed(explain(error))

    def _report(self, **fields: Any) -> None:
        self._state = self._state | fields
        for job, on_more in self.jobs.copy().items():
            vars(job).update(self._state)
            if "so_far" in fields:
                on_more(job)

    def _in_process(self) -> tuple[Any, BaseException | None]:
        deadline = time.monotonic() + limits.JOB_SECONDS
        ours, theirs = _context().Pipe()
        process = _context().Process(target=_work, args=(theirs,), daemon=True)
        with ours:
            with theirs:
                process.start()
            try:
                send(ours, self._work)
                while not self._killed.is_set() and time.monotonic() < deadline:
                    match receive(ours) if ours.poll(_REPORT_SECONDS) else None:
                        case "progress", done, text:
                            self._report(done=done, text=text)
                        case "so far", value:
                            self._report(so_far=value)
                        case "end", value, error:
                            return value, error
            finally:
                process.kill()
                process.join()
        hours = limits.JOB_SECONDS // 3600
        return None, JobFailed(f"{self._title} was stopped after {hours} hours. Try it with less data.")


def warm_up() -> None:
    """Have the first job start as quickly as the rest."""
    process = _context().Process(daemon=True)
    process.start()
    process.join()


@cache
def _context() -> Any:
    if "forkserver" not in multiprocessing.get_all_start_methods():  # Windows
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    return context


def _work(server: Connection) -> None:
    """The whole life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_server, daemon=True).start()
    due = 0.0

    def progress(done: float, text: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _REPORT_SECONDS
            send(server, ("progress", float(done), text))

    watching.set(lambda value: send(server, ("so far", value)))
    try:
        work: Callable[[], Any] = receive(server)
        with threadpool_limits(1), listening(progress):
            send(server, ("end", work(), None))
    except USER_ERRORS as error:
        send(server, ("end", None, error))
    except Exception as error:
        send(server, ("end", None, JobFailed(explain(error))))


def _end_with_server() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
