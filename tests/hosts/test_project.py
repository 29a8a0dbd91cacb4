import io
import json
import zipfile

import pytest

from kernels import LDS
from kernelscope.datasets.series import demo_csv
from kernelscope.errors import InputError
from kernelscope.workspace.queue import JobQueue
from tests.support.tabs import FakeTab, table

PAGES = ("tune", "systems", "graphs", "strings", "compose", "video")


def pictures(tab):
    return {page: (tab.open(page).wait().link, tab.reply["panels"]) for page in PAGES}


@pytest.fixture(scope="module")
def saved(clips):
    """A tab with work on every kind of data, and its project, written by a worker."""
    tab = FakeTab("tune", JobQueue(2)).upload("table", {"a.csv": table()}).wait()
    tab.edit("editing", 1).act("posterior", "click", 3.5, 2).act("optimise").wait()
    tab.open("systems", view="series").wait().upload("series", {"s.csv": demo_csv()}).edit("lags", 4).wait()
    tab.open("graphs").upload("graphs", {"g.txt": "0 1\n1 2\n2 3\n"}).edit("on:time", 5).edit("directed", 1)
    tab.open("strings").edit("texts", "привет\nпривычка")
    tab.open("compose").act("apply")
    tab.open("video").upload("folder", clips).wait().edit("kernel:decay", 1.5).edit("clusters", 3).wait()
    tab.edit("view", "clips").act("shelf", "click", key=1).act("remove:clip").wait().edit("view", "map")
    return tab, pictures(tab), tab.save_project()


def test_a_project_opens_as_it_stood(saved):
    tab, expected, project = saved
    later = FakeTab("home").upload("project", {"p.kernelscope": project})
    assert later.held == tab.held and later.last("navigate")["page"] == "video"
    assert pictures(later) == expected
    assert pictures(FakeTab("home").upload("project", {"p.kernelscope": later.save_project()})) == expected


def test_its_clips_are_not_fitted_again(saved, monkeypatch):
    monkeypatch.setattr("kernelscope.video.clip.LDS", type("Unfit", (LDS,), {"fit": None}))
    later = FakeTab("home").upload("project", {"p.kernelscope": saved[2]})
    assert later.open("video").reply["panels"] == saved[1]["video"][1]


def test_opening_keeps_other_data_and_can_be_undone(saved):
    tab = FakeTab("tune").upload("table", {"mine.csv": table(seed=5)}).edit("holdout", "last")
    mine = tab.link
    tab.upload("table", {"p.kernelscope": saved[2]})  # any drop target takes a project
    assert tab.held[0] == "mine.csv" and tab.link == saved[1]["tune"][0]
    assert (tab.undo().held, tab.link) == (["mine.csv"], mine)
    assert tab.open("strings").link == tab.open("compose").link == {}


def test_saved_models_open_in_its_place(saved):
    models = saved[0].open("video").download("export:models")
    tab = FakeTab("home").upload("project", {"models.npz": models})
    assert tab.last("navigate")["page"] == "video" and tab.open("video").facts["clusters"] == "3"


def rewritten(project, change):
    with zipfile.ZipFile(io.BytesIO(project)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        manifest = json.loads(old.read("project.json"))
        change(manifest)
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "project.json" else old.read(name))
    return out.getvalue()


def first_files(manifest):
    return next(iter(manifest["files"].values()))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda project: project[:100] + project[110:], "damaged"),
        (lambda project: rewritten(project, lambda m: m.update(format_version=float("inf"))), "damaged"),
        (lambda project: b"", "not a Kernelscope project"),
        (lambda project: project[: len(project) // 2], "damaged"),
        (lambda project: project[:200] + b"?" * 20 + project[220:], "damaged"),
        (lambda project: rewritten(project, lambda m: m.update(format_version=2)), "version 2.*Upgrade"),
        (lambda project: rewritten(project, lambda m: m.update(workspace=[])), "damaged"),
        (
            lambda project: rewritten(project, lambda m: m["workspace"].update({"settings/tune": {"a": 1}})),
            "damaged",
        ),
        (lambda project: rewritten(project, lambda m: first_files(m).clear()), "damaged"),
        (lambda project: rewritten(project, lambda m: first_files(m)[0].update(member="../x")), "damaged"),
    ],
)
def test_a_spoilt_project_is_refused_and_changes_nothing(saved, spoil, message):
    tab = FakeTab("tune").upload("table", {"mine.csv": table(seed=5)})
    before = tab.workspace.outline()
    with pytest.raises(InputError, match=message):
        tab.upload("project", {"p.kernelscope": spoil(saved[2])})
    assert tab.workspace.outline() == before
