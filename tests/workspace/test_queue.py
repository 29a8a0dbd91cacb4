import os
from functools import partial
from pathlib import Path

import pytest

from kernelscope.errors import InputError
from kernelscope.workspace import limits
from kernelscope.workspace.commons import Commons
from kernelscope.workspace.jobs import Job, JobFailed, Jobs, JobStopped
from kernelscope.workspace.queue import JobQueue
from tests.support import work
from tests.support.work import eventually, is_running


@pytest.fixture(autouse=True)
def importable_work(tmp_path_factory, monkeypatch):
    """Workers import `work` by name, even while the wheel is tested with the checkout off the path."""
    folder = tmp_path_factory.mktemp("path")
    (folder / "tests").symlink_to(Path(work.__file__).parents[1])
    monkeypatch.syspath_prepend(folder)


def start(owner, name, function, needed=True):
    owner.start(job := Job("page", "data", name, None, name.capitalize(), function, needed))
    return job


@pytest.fixture
def gated(tmp_path):
    """Starts a job that runs until `tmp_path / name` exists."""
    jobs = []

    def gated(owner, name, needed=True):
        jobs.append((owner, start(owner, name, partial(work.until_exists, tmp_path / name, name), needed)))
        return jobs[-1][1]

    yield gated
    for owner, job in jobs:
        owner.drop(job)


def pid_of(folder, name):
    path = Path(folder / f"{name}.pid")
    eventually(path.exists)
    return int(path.read_text())


def test_a_job_runs_in_another_process_reports_and_returns(gated, tmp_path):
    owner, ended = Jobs(JobQueue(1)), []
    owner.on_end = ended.append
    job = gated(owner, "sum")
    assert pid_of(tmp_path, "sum") != os.getpid()
    eventually(lambda: (job.done, job.text) == (0.5, "Waiting"))
    (tmp_path / "sum").touch()
    assert eventually(lambda: ended) == [job] and job.result() == "sum"


def test_stop_ends_the_process_and_frees_its_place(gated, tmp_path):
    owner = Jobs(JobQueue(1))
    first, second = gated(owner, "first"), gated(owner, "second")
    pid = pid_of(tmp_path, "first")
    assert second.started is None
    owner.stop(first.id)
    with pytest.raises(JobStopped, match="Stopped: First"):
        first.result()
    pid_of(tmp_path, "second")
    assert not is_running(pid)


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (work.die, JobFailed, "worker process died"),
        (work.crash, JobFailed, "fault of its own"),
        (work.refuse, InputError, "Not with these numbers"),
    ],
)
def test_a_failure_is_that_jobs_alone(gated, tmp_path, function, error, message):
    queue = JobQueue(2)
    neighbour = gated(Jobs(queue), "neighbour")
    pid_of(tmp_path, "neighbour")
    job = start(Jobs(queue), "doomed", function)
    eventually(lambda: job.ended)
    with pytest.raises(error, match=message):
        job.result()
    (tmp_path / "neighbour").touch()
    assert eventually(lambda: neighbour.ended) and neighbour.result() == "neighbour"


def test_visitors_take_turns_however_many_jobs_each_has(gated, tmp_path):
    queue = JobQueue(1)
    greedy, modest, late = Jobs(queue), Jobs(queue), Jobs(queue)
    jobs = [gated(greedy, f"g{i}") for i in range(3)] + [gated(modest, "m"), gated(late, "l")]
    assert [queue.ahead_of(job) for job in jobs[1:]] == [2, 3, 0, 1]
    for job in jobs:
        (tmp_path / job.name).touch()
    eventually(lambda: all(job.ended for job in jobs))
    assert [job.name for job in sorted(jobs, key=lambda job: job.started)] == ["g0", "m", "l", "g1", "g2"]


def test_one_visitor_cannot_take_every_worker(gated, tmp_path):
    queue = JobQueue(limits.RUNNING_EACH + 1)
    greedy = Jobs(queue)
    jobs = [gated(greedy, f"g{i}") for i in range(limits.RUNNING_EACH + 1)]
    gated(Jobs(queue), "other")
    pid_of(tmp_path, "other")
    assert jobs[-1].started is None


@pytest.mark.parametrize(("limit", "message"), [("JOBS", "server is busy"), ("JOBS_EACH", "You have 2 jobs")])
def test_the_queue_is_bounded(gated, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 2)
    owner = Jobs(JobQueue(1))
    with pytest.raises(JobFailed, match=message):
        for i in range(4):
            gated(owner, f"job{i}")


def test_a_job_that_never_ends_is_stopped(gated, monkeypatch):
    monkeypatch.setattr(limits, "JOB_SECONDS", 0.2)
    job = gated(Jobs(JobQueue(1)), "endless")
    eventually(lambda: job.ended)
    assert "was stopped after" in str(job.error)


def test_nothing_runs_for_an_owner_who_has_left_and_a_search_starts_again_on_their_return(gated, tmp_path):
    owner = Jobs(JobQueue(2))
    gated(owner, "gram")
    search = gated(owner, "search", needed=False)
    pids = [pid_of(tmp_path, name) for name in ("gram", "search")]
    owner.suspend()
    eventually(lambda: not any(map(is_running, pids)))
    (tmp_path / "search").touch()
    owner.resume()
    assert eventually(lambda: search.ended) and search.result() == "search"
    assert owner.all() == [search]


def test_the_same_work_runs_once_outlives_its_first_asker_and_each_gets_a_copy(tmp_path):
    queue, commons = JobQueue(4), Commons()
    first, second, third, late = (Jobs(queue, commons) for _ in range(4))
    same = partial(work.until_exists, tmp_path / "gate", ["result"])
    stopped = start(first, "sum", same)
    pid = pid_of(tmp_path, "gate")
    jobs = [start(owner, "sum", same) for owner in (second, third)]
    first.stop(stopped.id)
    eventually(lambda: all(job.text == "Waiting" and job.started for job in jobs))
    assert pid_of(tmp_path, "gate") == pid and is_running(pid)
    (tmp_path / "gate").touch()
    eventually(lambda: all(job.ended for job in jobs))
    (tmp_path / "gate").unlink()
    jobs.append(start(late, "sum", same))
    assert [job.result() for job in jobs] == [["result"]] * 3 and len({id(job.value) for job in jobs}) == 3
    assert isinstance(stopped.error, JobStopped)

    private = Jobs(queue)
    job = start(private, "sum", same)
    eventually(lambda: pid_of(tmp_path, "gate") != pid)
    private.drop(job)


def test_shared_work_ends_with_its_last_asker_and_can_be_asked_for_again(tmp_path):
    queue, commons = JobQueue(1), Commons()
    owners, same = [Jobs(queue, commons) for _ in range(2)], partial(work.until_exists, tmp_path / "gate", 7)
    jobs = [start(owner, "sum", same) for owner in owners]
    pid = pid_of(tmp_path, "gate")
    for owner, job in zip(owners, jobs, strict=True):
        owner.stop(job.id)
    again = start(owners[0], "sum", same)
    eventually(lambda: not is_running(pid))
    (tmp_path / "gate").touch()
    assert eventually(lambda: again.ended) and again.result() == 7
