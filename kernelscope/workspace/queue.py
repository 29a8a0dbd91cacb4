"""The server's one queue of jobs: bounded, fair between visitors, and doing shared work once."""

import threading
import time
from collections import Counter
from copy import deepcopy
from weakref import WeakKeyDictionary

from kernelscope.workspace import limits
from kernelscope.workspace.commons import Commons, Outcome, key_of
from kernelscope.workspace.jobs import Job, JobFailed, Jobs
from kernelscope.workspace.worker import Worker


class JobQueue:
    """A free worker goes to the visitor with the fewest running, and then to the one served longest ago.

    A job whose owner has `commons` joins any such job with the very same work, or takes its result.
    """

    def __init__(self, workers: int) -> None:
        self._most = workers
        self._lock = threading.Lock()
        self._waiting: dict[Worker, Jobs] = {}  # with whoever asked first
        self._running: dict[Worker, Jobs] = {}
        self._shared: dict[Worker, tuple[Commons, str]] = {}  # where the result goes, and under what key
        self._served: WeakKeyDictionary[Jobs, float] = WeakKeyDictionary()

    def submit(self, job: Job, owner: Jobs) -> None:
        commons = owner.commons
        place = (commons, key_of(job.work)) if commons else None
        with self._lock:
            outcome = place[0].find(place[1]) if place else None
            if outcome is None:
                self._enqueue(job, owner, place)
                return
        job.value, job.ended = deepcopy(outcome.value), True
        owner.on_end(job)

    def withdraw(self, job: Job) -> None:
        """Take a job out of the queue, or end its worker unless others wait for that. Nobody is told."""
        with self._lock:
            for worker in [*self._waiting, *self._running]:
                if worker.leave(job):
                    self._waiting.pop(worker, None)
                    self._shared.pop(worker, None)

    def ahead_of(self, job: Job) -> int:
        """About how many waiting jobs start first."""
        with self._lock:
            return next((place for place, worker in enumerate(self._in_turn()) if job in worker.jobs), 0)

    def _enqueue(self, job: Job, owner: Jobs, place: tuple[Commons, str] | None) -> None:
        if twin := next((worker for worker, its in self._shared.items() if its == place), None):
            twin.join(job, owner.on_end)
            return
        if len(self._waiting) >= limits.JOBS:
            raise JobFailed(f"The server is busy, with {limits.JOBS} jobs waiting. Try again shortly.")
        self._waiting[worker := Worker(job, owner.on_end)] = owner
        if place:
            self._shared[worker] = place
        self._dispatch()

    def _in_turn(self) -> list[Worker]:
        running, owners = Counter(self._running.values()), self._waiting
        return sorted(owners, key=lambda each: (running[owners[each]], self._served.get(owners[each], 0.0)))

    def _dispatch(self) -> None:
        while self._waiting and len(self._running) < self._most:
            worker = self._in_turn()[0]
            if list(self._running.values()).count(self._waiting[worker]) >= limits.RUNNING_EACH:
                return
            self._running[worker] = owner = self._waiting.pop(worker)
            self._served[owner] = time.monotonic()
            threading.Thread(target=self._run, args=(worker,), daemon=True, name="job").start()

    def _run(self, worker: Worker) -> None:
        value, error = worker.run()
        is_shared = worker in self._shared and error is None
        outcome = Outcome.of(value) if is_shared else None
        with self._lock:
            del self._running[worker]
            self._dispatch()
            if (place := self._shared.pop(worker, None)) and outcome:
                place[0].keep(place[1], outcome)
            jobs = dict(worker.jobs)
            for job in jobs:
                job.value, job.error, job.ended = deepcopy(value) if outcome else value, error, True
        for job, on_end in jobs.items():
            on_end(job)
