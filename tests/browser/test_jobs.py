"""Long work shows progress, can be stopped, and ends with its owner."""

import io
import os
import signal
from urllib.parse import urlencode

import numpy as np
import pytest

from kernels import LDS
from kernelscope.video import saved
from kernelscope.video.clip import Clip
from kernelscope.video.clip_set import ClipSet
from kernelscope.video.settings import PRESETS
from tests.support.browser import serve
from tests.support.footage import scene
from tests.support.work import eventually, is_running


@pytest.fixture
def long_walk(visit, test_data):
    """A visitor on MUTAG who has just asked for a walk of 1,000 steps, and the worker that has it."""

    def long_walk(server):
        visitor = visit("graphs", at=server).upload(
            "Your graphs", sorted((test_data / "graphs/MUTAG").iterdir())
        )
        visitor.choose("kernel_family:pick", "NStepWalkKernel").choose("kernel:labels", "vertices")
        box = visitor.control("kernel:steps").locator("input:not([type=range])")
        visitor.steps = box.input_value()
        box.fill("1000")
        box.blur()
        visitor.page.wait_for_function("document.querySelector('[data-task=job] progress')?.value > 0.01")
        (worker,) = server.workers()
        return visitor, worker

    return long_walk


def test_a_long_walk_shows_progress_and_stop_brings_the_last_picture_back(long_walk, server):
    visitor, worker = long_walk(server)
    assert "Comparing 188 graphs" in visitor.task("job").inner_text()
    visitor.switch("Explore").task("job").get_by_text("Graphs: Comparing").wait_for()
    visitor.task("job").get_by_role("button", name="Stop").click()
    visitor.task("job").wait_for(state="detached")
    eventually(lambda: not is_running(worker), 5)
    assert "Stopped" in visitor.switch("Graphs").said and visitor.value("kernel:steps") == visitor.steps


def test_a_job_outlives_a_reload_but_not_its_tab(long_walk, server):
    visitor, worker = long_walk(server)
    os.kill(worker, signal.SIGSTOP)  # so that it cannot end by finishing
    visitor.page.reload()
    visitor.task("job").wait_for()
    assert server.workers() == [worker]
    visitor.page.close()
    eventually(lambda: not is_running(worker), 30)


def test_a_dead_worker_fails_its_job_alone_and_no_worker_outlives_the_server(long_walk):
    with serve() as server:
        visitor, worker = long_walk(server)
        os.kill(worker, signal.SIGKILL)
        assert "worker process died" in visitor.settle().said and visitor.panel("embedding").is_visible()
        assert "rose from" in visitor.switch("Tune").press("optimise").said
        _, worker = long_walk(server)
    eventually(lambda: not is_running(worker), 5)


def test_optimise_goes_on_while_another_page_is_open(visit):
    visitor = visit(f"tune?{urlencode({'data': 'co2', 'restarts': 20})}")
    before = visitor.fact("log_likelihood")
    visitor.control("optimise").locator("button").click()
    visitor.task("job").wait_for()
    visitor.switch("Strings").task("job").wait_for(state="detached")
    assert "rose from" in visitor.switch("Tune").said and visitor.fact("log_likelihood") != before


def test_the_models_of_760_paper_clips_can_be_exported(visit, tmp_path):
    rng, settings = np.random.default_rng(0), PRESETS["paper"]
    thumbnail = ClipSet().add_frames("a", "", scene("bounce")).thumbnail
    clips = [Clip("", f"{i}.mp4", "", f"{i}.mp4", 0, 2, thumbnail) for i in range(760)]
    for clip in clips:
        clip.systems["pixels", 10] = LDS.fit(rng.random((14, 3072)), 10)
    with (tmp_path / "models.npz").open("wb") as file:
        saved.write(file, saved.SavedModels(clips, settings))

    visitor = visit("video")
    visitor.page.set_default_timeout(300_000)
    visitor.upload("Add clips", tmp_path / "models.npz").page.get_by_text("Export", exact=True).click()
    exported = visitor.download(visitor.control("export:models").locator("button").click).read_bytes()
    assert len(exported) > 200e6 and len(saved.read(io.BytesIO(exported)).clips) == 760
    assert visitor.settle().panel("embedding").is_visible()
    with visitor.my_work() as dialog, visitor.next_reply():
        dialog.get_by_role("button", name="Forget everything").click()
        dialog.get_by_role("button", name="Delete it all").click()
