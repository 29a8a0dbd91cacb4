"""The server's one queue of jobs: bounded, and fair between visitors."""

import threading
import time
from collections import Counter
from weakref import WeakKeyDictionary

from kernelscope.workspace import limits
from kernelscope.workspace.jobs import Job, JobFailed, Jobs
from kernelscope.workspace.worker import Worker


class JobQueue:
    """A free worker goes to the visitor with the fewest running, and then to the one served longest ago."""

    def __init__(self, workers: int) -> None:
        self._most = workers
        self._lock = threading.Lock()
        self._waiting: dict[Job, Jobs] = {}
        self._running: dict[Worker, Jobs] = {}
        self._served: WeakKeyDictionary[Jobs, float] = WeakKeyDictionary()

    def submit(self, job: Job, owner: Jobs) -> None:
        with self._lock:
            if len(self._waiting) >= limits.JOBS:
                raise JobFailed(f"The server is busy, with {limits.JOBS} jobs waiting. Try again shortly.")
            self._waiting[job] = owner
            self._dispatch()

    def withdraw(self, job: Job) -> None:
        """Take a job out of the queue, or end its worker. Nobody is told."""
        with self._lock:
            self._waiting.pop(job, None)
            for worker in self._running:
                if worker.job is job:
                    worker.kill()

    def ahead_of(self, job: Job) -> int:
        """About how many waiting jobs start first."""
        with self._lock:
            waiting = self._in_turn()
            return waiting.index(job) if job in waiting else 0

    def _in_turn(self) -> list[Job]:
        running = Counter(self._running.values())
        return sorted(
            self._waiting,
            key=lambda job: (running[self._waiting[job]], self._served.get(self._waiting[job], 0.0)),
        )

    def _dispatch(self) -> None:
        while self._waiting and len(self._running) < self._most:
            job = self._in_turn()[0]
            if list(self._running.values()).count(self._waiting[job]) >= limits.RUNNING_EACH:
                return
            owner = self._waiting.pop(job)
            worker = Worker(job, owner.on_end)
            self._running[worker], self._served[owner] = owner, time.monotonic()
            threading.Thread(target=self._run, args=(worker, owner), daemon=True, name="job").start()

    def _run(self, worker: Worker, owner: Jobs) -> None:
        value, error = worker.run()
        with self._lock:
            del self._running[worker]
            self._dispatch()
            if worker.killed:
                return
            worker.job.value, worker.job.error, worker.job.ended = value, error, True
        owner.on_end(worker.job)
