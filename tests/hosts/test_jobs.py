"""Pages whose work goes to real workers."""

import pytest

from kernelscope.datasets.series import demo_csv
from kernelscope.workspace.queue import JobQueue
from tests.support.boards import unpack
from tests.support.tabs import FakeTab, table

SLOW_WALK = "NStepWalkKernel(steps=1000, labels='vertices')"


class Held:
    """A queue that starts nothing until it is told to, so that a test can act while a job is under way."""

    def __init__(self):
        self.queue, self.jobs, self.open = JobQueue(2), {}, False

    def submit(self, job, owner):
        if self.open:
            self.queue.submit(job, owner)
        else:
            self.jobs[job] = owner

    def withdraw(self, job):
        self.jobs.pop(job, None)
        self.queue.withdraw(job)

    def ahead_of(self, job):
        return 0

    def release(self):
        self.open = True
        while self.jobs:
            self.queue.submit(*self.jobs.popitem())


@pytest.fixture
def held():
    return Held()


@pytest.fixture
def impatient(monkeypatch):
    """All work that reports at all is found slow."""
    return lambda: monkeypatch.setattr("kernelscope.board.work._LONGEST_WAIT", -1)


def test_optimise_goes_on_across_a_page_switch_and_gives_what_the_page_would(held):
    tab = FakeTab("tune", held).act("optimise")
    assert tab.control("optimise")["label"] == "Stop" and tab.reply["working"] and not tab.reply["waiting"]
    tab.open("explore")
    held.release()
    expected = FakeTab("tune").act("optimise")
    assert tab.wait().workspace.settings["tune"]["kernel"] == expected.link["kernel"]
    assert tab.open("tune").said == expected.said


def test_its_result_goes_to_the_data_that_it_was_started_on(held):
    tab = FakeTab("tune", held).act("optimise").edit("data", "loaves")
    held.release()
    assert "kernel" not in tab.wait().link
    assert "rose from" in tab.edit("data", "points").said


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (FakeTab.stop, "Stopped: Optimising"),
        (lambda tab: tab.act("optimise"), "Stopped: Optimising"),
        (lambda tab: tab.act("posterior", "click", 3, 1), "Optimise was stopped"),
        (lambda tab: tab.edit("model", "rough"), "Optimise was stopped"),
    ],
)
def test_optimise_never_ends_silently(held, act, message):
    tab = act(FakeTab("tune", held).act("optimise"))
    assert message in tab.said and not held.jobs and "kernel" not in tab.link


def test_optimise_starts_again_if_rows_are_held_out_meanwhile(held):
    tab = FakeTab("tune", held).act("optimise").edit("holdout", "random").edit("share", 30)
    assert len(held.jobs) == 1
    held.release()
    assert tab.wait().link == FakeTab("tune", holdout="random", share="30").act("optimise").link


def test_while_a_job_runs_the_last_picture_stays_and_no_move_is_lost(held, impatient):
    tab = FakeTab("systems", held, view="series")
    held.release()
    before = tab.wait().reply
    held.open = False
    impatient()
    tab.edit("lags", 4)
    assert tab.reply["waiting"] and tab.reply["panels"] == before["panels"]
    assert [c["key"] for c in tab.reply["controls"]] == [c["key"] for c in before["controls"]]
    tab.edit("kernel:decay", 0.5)
    assert len(held.jobs) == 1 and tab.control("export:report.json")["disabled"]
    held.release()
    expected = FakeTab("systems", view="series", lags="4").edit("kernel:decay", 0.5)
    assert tab.wait().link["kernel"] == expected.link["kernel"] and tab.facts == expected.facts


def test_stop_goes_back_to_the_last_picture(held, impatient):
    tab = FakeTab("graphs", held, view="collection")
    held.release()
    before = tab.wait().reply
    held.open = False
    impatient()
    assert tab.edit("kernel", SLOW_WALK).reply["waiting"]
    assert "Stopped: Comparing" in tab.stop().said
    assert (tab.link, tab.reply["panels"], held.jobs) == (before["link"], before["panels"], {})
    assert tab.undo().reply["waiting"] and "steps=1000" in tab.link["kernel"]


def test_with_no_picture_to_go_back_to_it_can_be_started_again(held, impatient):
    impatient()
    tab = FakeTab("graphs", held).edit("view", "collection")
    tab.session.rest()
    assert "again" in tab.send().stop().send().panels and not held.jobs
    held.release()
    assert "embedding" in tab.act("again", "click").wait().panels


def test_stopping_the_first_guess_stays_on_the_new_table(held, impatient):
    tab = FakeTab("tune", held)
    impatient()
    assert tab.upload("table", {"a.csv": table(40)}).stop().facts["rows"] == "40" and not held.jobs


def test_a_projects_picture_is_there_before_its_videos_are_read(held, clips):
    owner = FakeTab("video").upload("folder", clips).edit("preset", "paper").edit("kernel:decay", 1)
    tab = FakeTab("video", held).upload("project", {"p.kernelscope": owner.save_project()})
    expected = owner.download("export:embedding.csv")
    assert len(held.jobs) == 1 and tab.download("export:embedding.csv") == expected
    held.release()
    assert tab.wait().download("export:embedding.csv") == expected and tab.link == owner.link


def test_a_sweep_of_slow_frames_starts_no_job(held, impatient):
    tab = FakeTab("graphs", held, view="collection")
    held.release()
    tab.wait()
    impatient()
    reply, _ = unpack(tab.session.answer("graphs", {"sweep": "kernel:weight", "values": [0.0123]})[1])
    assert reply["batch"] == {"frames": [], "tried": 1, "slow": True} and not tab.workspace.jobs.all()


def test_an_upload_is_read_and_compared_while_another_page_is_open(held, clips):
    tab = FakeTab("video", held).upload("folder", clips | {"clips/bad.mp4": b"no"}).open("explore")
    held.release()
    tab.wait().open("video")
    assert not tab.reply["waiting"] and "Added 6 clips. Skipped bad.mp4" in tab.said


def test_stopped_decoding_keeps_the_earlier_clips_and_can_go_on(held, clips):
    first, rest = dict(list(clips.items())[:5]), dict(list(clips.items())[5:])
    tab = FakeTab("video", held).upload("folder", first)
    held.release()
    tab.wait()
    held.open = False
    tab.upload("folder", rest).stop()
    assert "embedding" in tab.panels and tab.control("read:rest")["label"] == "Read 1 more video"
    held.release()
    assert tab.act("read:rest").wait().download("export:embedding.csv").count(b".mp4") == 6


def test_large_files_are_read_by_a_worker_and_a_bad_one_changes_nothing(held, monkeypatch):
    monkeypatch.setattr("kernelscope.views.shared.importer.QUICK_BYTES", 0)
    tab = FakeTab("tune", held).edit("holdout", "last")
    before = tab.reply
    tab.upload("table", {"words.csv": "a,b\nc,d\n"})
    assert tab.reply["waiting"] and tab.reply["panels"] == before["panels"]
    held.release()
    assert "no column of numbers" in tab.wait().said and tab.link == before["link"]
    tab.upload("table", {"dates.csv": "date;y\n01/02/2024;1,5\n01/03/2024;2,5\n"}).wait()
    assert tab.edit("date_order", "dmy").wait().facts["rows"] == "2"


def test_two_uploads_in_a_row_both_arrive(held, monkeypatch):
    monkeypatch.setattr("kernelscope.views.shared.importer.QUICK_BYTES", 0)
    tab = FakeTab("tune", held).upload("table", {"a.csv": table()}).upload("table", {"b.csv": table(9, 1)})
    held.release()
    assert tab.wait().held == ["a.csv", "b.csv"] and tab.facts["rows"] == "9"


@pytest.fixture
def reading(held, monkeypatch):
    """A tab on an edited table, while a second is being read."""
    tab = (
        FakeTab("tune", held)
        .upload("table", {"a.csv": table(7)})
        .edit("editing", 1)
        .act("posterior", "click", 3.5, 9)
    )
    tab.first = tab.link
    monkeypatch.setattr("kernelscope.views.shared.importer.QUICK_BYTES", 100)
    assert tab.upload("table", {"b.csv": table(30, 1)}).reply["waiting"]
    return tab


def test_what_is_done_while_a_file_is_read_is_done_to_the_data_on_show(held, reading):
    reading.act("posterior", "click", 4.5, 9).edit("holdout", "last")
    held.release()
    assert reading.wait().link.keys() == {"data"} and reading.facts["rows"] == "30"
    assert reading.edit("data", reading.first["data"]).wait().facts["rows"] == "9"


def test_a_link_that_is_opened_meanwhile_is_not_filed_under_that_data(held, reading):
    reading.open("tune", holdout="last")
    held.release()
    assert reading.wait().edit("data", reading.first["data"]).wait().link == reading.first


def test_an_upload_goes_on_when_its_owner_returns_to_another_page(held, reading):
    reading.open("explore").workspace.jobs.suspend()
    held.release()
    reading.session.greet()
    assert reading.wait().held == ["a.csv", "b.csv"]


def test_moves_that_wait_for_a_job_stay_with_their_data(held, impatient):
    held.release()
    tab = FakeTab("systems", held, view="series").wait().upload("series", {"s.csv": demo_csv()}).wait()
    mine, held.open = tab.link["data"], False
    impatient()
    tab.edit("lags", 4).edit("kernel:decay", 0.5).edit("clusters", 7).edit("data", "demo")
    held.release()
    assert tab.wait().link == {"view": "series"}
    link = tab.edit("data", mine).wait().link
    assert (link["lags"], link["clusters"]) == ("4", "7") and "decay=0.5" in link["kernel"]


def test_a_click_on_a_shelf_that_is_out_of_date_removes_nothing(held, clips):
    held.release()
    tab = FakeTab("video", held, view="clips").upload("folder", dict(list(clips.items())[3:])).wait()
    held.open = False
    tab.upload("folder", dict(list(clips.items())[:3])).act("shelf", "click", key=1).act("remove:clip")
    held.release()
    assert tab.wait().download("export:embedding.csv").count(b".mp4") == 6


def test_every_kind_of_job_gives_what_the_page_itself_would(held, impatient, clips, monkeypatch):
    def tour(tab):
        steps = [
            lambda: tab.open("tune", view="map").wait().upload("table", {"a.csv": table(40)}),
            lambda: (
                tab.open("systems", view="series", embedding="tsne")
                .wait()
                .upload("series", {"s.csv": demo_csv()})
            ),
            lambda: (
                tab.open("graphs").wait().upload("graphs", {"g.txt": "0 1\n1 2\n2 0\n", "h.txt": "0 1\n"})
            ),
            lambda: tab.edit("view", "one"),
            lambda: tab.open("video").wait().upload("folder", clips).wait().edit("view", "scores"),
            lambda: tab.upload("query", {"q.mp4": clips["clips/sway/1.mp4"]}),
        ]
        return [(step().wait().panels, tab.facts, tab.said) for step in steps]

    expected = tour(FakeTab("home"))
    impatient()
    for name in ("tune._ROWS_IN_PAGE", "video.page._FITTED_IN_PAGE"):
        monkeypatch.setattr(f"kernelscope.views.{name}", 0)
    monkeypatch.setattr("kernelscope.views.shared.embedding.view._MOST_IN_PAGE", {"lle": 0, "tsne": 0})
    held.release()
    assert tour(FakeTab("home", held)) == expected


def test_a_lessons_answer_waits_for_its_optimiser_and_stop_asks_again(held):
    place = {"lesson": "fitting", "lesson.step": "2"}
    tab = FakeTab("lessons", held, **place).act("lesson.choices", "click", key="1")
    assert tab.reply["waiting"]
    assert "lesson.guess" not in tab.stop().link
    held.release()
    tab.act("lesson.choices", "click", key="1").wait()
    assert tab.facts == FakeTab("lessons", **place, **{"lesson.guess": "1"}).facts
