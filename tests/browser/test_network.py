"""Cuts, lost messages, expiry and a server that is stopped and started."""

import os

import pytest

from tests.support.browser import serve
from tests.support.line import Line
from tests.support.tabs import table
from tests.support.work import eventually

LENGTH = "kernel:parts.0.length_scale"


@pytest.fixture
def heavy_clips(clip_files, tmp_path):
    """Four videos of several pieces each: an MP4 may end in a box of padding."""
    for file in clip_files[:4]:
        padding = (8 + 2_500_000).to_bytes(4, "big") + b"free" + os.urandom(2_500_000)
        (tmp_path / file.name).write_bytes(file.read_bytes() + padding)
    return sorted(tmp_path.glob("*.mp4"))


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.csv").write_text(table())
    return path


def shelf(visitor):
    return visitor.choose("view", "clips").panel("shelf").locator("figcaption").all_inner_texts()


def half_sent(visitor):
    visitor.page.wait_for_function("document.querySelector('[data-task=upload] progress')?.value > 0.3")


def test_an_upload_outlasts_a_cut_and_a_page_switch(visit, server, heavy_clips, clip_files):
    with Line(server, pace=3e6) as line:
        visitor = visit("video", at=line).send("Add clips", heavy_clips)
        visitor.send("Add clips", clip_files[4]).send("Add clips", clip_files[5])
        visitor.page.wait_for_function(
            "[...document.querySelectorAll('progress')].some(bar => bar.value > 0.3)"
        )
        line.cut()
        visitor.page.wait_for_timeout(2000)
        assert visitor.task("offline").is_visible() and visitor.task("upload").count() == 3
        line.mend()
        visitor.task("offline").wait_for(state="detached")
        visitor.switch("Explore")
        eventually(lambda: not visitor.task("upload").count())
        assert shelf(visitor.switch("Video")) == [file.name for file in clip_files]


def test_an_upload_that_a_reload_breaks_off_is_named_and_one_can_be_stopped(visit, server, heavy_clips):
    with Line(server, pace=2e6) as line:
        visitor = visit("video", at=line).send("Add clips", heavy_clips)
        half_sent(visitor)
        visitor.page.on("dialog", lambda dialog: dialog.accept())
        assert "bounce0.mp4 (+ 3 files) was broken off" in visitor.reload().task("alert").inner_text()
        half_sent(visitor.send("Add clips", heavy_clips))
        visitor.task("upload").get_by_role("button", name="Stop").click()
        assert not visitor.task("upload").count() and visitor.settle().held() == []


@pytest.mark.parametrize("whose", ["browser", "server"])
def test_a_lost_click_or_reply_acts_once(visit, server, whose):
    with Line(server) as line:
        visitor = visit("explore", at=line)
        line.lose(whose)
        if whose == "browser":
            line.lose("server")
        visitor.press("seed:redraw")
        assert visitor.page.url.endswith("?seed=1")
        line.cut()
        visitor.task("offline").wait_for()
        line.mend()
        visitor.task("offline").wait_for(state="detached")
        assert visitor.settle().press("seed:redraw").page.url.endswith("?seed=2")


def test_the_board_can_be_used_all_through_a_long_cut(visit, server):
    with Line(server) as line:
        visitor = visit("explore", at=line)
        line.cut()
        visitor.page.wait_for_timeout(10_000)  # Streamlit has raised its dialog by then
        visitor.control("seed:redraw").locator("button").click(timeout=5000)
        line.mend()
        assert visitor.settle().page.url.endswith("?seed=1")


def test_the_board_goes_on_after_a_restart_and_says_what_is_gone(visit, mine):
    with serve() as first:
        visitor = visit("tune", at=first).upload("Upload a table", mine).choose("model", "smooth")
        likelihood = (
            visitor.type(LENGTH, 4).press("editing").click("posterior", 3.5, 9).fact("log_likelihood")
        )
        rank = visitor.switch("Explore").press("seed:redraw").fact("effective_rank")
    visitor.task("offline").wait_for()
    visitor.control("kernel:length_scale").locator("[type=range]").press("Home")
    with serve(port=first.port) as second:
        assert visitor.settle().fact("effective_rank") != rank and "seed=1" in visitor.page.url
        assert "mine.csv is gone, because the server was restarted" in visitor.task("alert").inner_text()
        assert visitor.switch("Tune").value("data") == "points"
        assert visitor.upload("Upload a table", mine).fact("log_likelihood") == likelihood
        assert "Traceback" not in second.log()


def test_after_expiry_no_click_is_replayed_and_none_reaches_other_data(visit, mine):
    with serve(KERNELSCOPE_IDLE_MINUTES="0.02") as server, Line(server) as line:
        visitor = (
            visit("tune", at=line).upload("Upload a table", mine).press("editing").click("posterior", 3.5, 9)
        )
        line.cut()
        visitor.page.mouse.click(*visitor.pixel("posterior", 5.5, 3))
        visitor.page.wait_for_timeout(4000)
        line.mend()
        assert "out of reach for over" in visitor.task("alert").inner_text()
        assert (visitor.settle().value("data"), visitor.fact("rows")) == ("points", "14")
        assert visitor.upload("Upload a table", mine).fact("rows") == "13"
