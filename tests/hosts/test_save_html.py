"""Save as HTML, and what it takes of a visitor's data."""

import pytest

from kernelscope.hosts.static import course, views
from tests.support.published import read_archives
from tests.support.tabs import FakeTab, table


@pytest.fixture(autouse=True)
def draft(monkeypatch):
    monkeypatch.setattr(views, "_ROUNDS", views._DRAFT[:1])
    monkeypatch.setattr(course, "_FINE", course._DRAFT[:1])
    monkeypatch.setattr(course, "_COARSE", course._DRAFT[:1])


def saved(tab, answer=""):
    """The page, and its archives."""
    tab.command("html", f"{tab.page} {answer}".strip())
    page = tab.fetch(tab.last("download")["url"]).decode()
    return page, read_archives(page)


def everything(page, archives):
    return " ".join(
        [page, *(each.text + b"".join(each.blobs.values()).decode("latin-1") for each in archives)]
    )


@pytest.fixture
def own():
    tab = FakeTab("tune").upload("table", {"payroll.csv": table(header="age,wages")})
    return tab.upload("table", {"patients.csv": table(seed=1, header="dosage,pulserate")})


def test_the_file_is_the_view_as_it_stands_and_leaves_it_so():
    tab = FakeTab("explore", kernel="Matern(nu=1.5)").edit("kernel:length_scale", 0.37)
    link, steps = tab.link, len(tab.workspace.steps)
    page, (archive,) = saved(tab)
    first = archive.scenes[0][0]
    assert first["reply"]["link"] == link and list(archive.panels(first)) == tab.panels
    assert "0.37" in archive.track(first, "kernel:length_scale") and "<script src" not in page[:2000]
    assert archive.panels(first)["profile"]["caption"] == "How alike each input is to the dot, x₀."
    assert tab.send().link == link and len(tab.workspace.steps) == steps


def test_own_data_is_asked_about_before_anything_is_saved(own):
    own.command("html", "tune")
    assert own.last("own data")["names"] == "patients.csv"
    assert not [message for message in own.heard if message["type"] == "download"]


def test_without_it_no_trace_of_it_goes_in(own):
    text = everything(*saved(own, "without"))
    assert not [word for word in ("patients.csv", "dosage", "pulserate", "payroll", "wages") if word in text]


def test_with_it_only_the_data_on_show_goes_in(own):
    text = everything(*saved(own, "with"))
    assert "pulserate" in text and "payroll" not in text and "wages" not in text


def test_an_example_is_saved_without_the_names_of_held_data(own):
    assert "patients.csv" not in everything(*saved(own.edit("data", "loaves")))


def test_a_lesson_is_saved_whole_and_opens_at_its_step():
    page, archives = saved(FakeTab("lessons", **{"lesson": "mercer", "lesson.step": "2"}))
    assert [archive.places[0]["link"]["lesson.step"] for archive in archives][:3] == ["1", "2", "3"]
    assert '"start": {"lesson": "mercer", "lesson.step": "2"}' in page
