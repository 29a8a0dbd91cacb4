"""The Time series page and the tab on Systems have their uploads in common."""

from pathlib import Path

import pytest

from kernelscope.board import render
from kernelscope.datasets.series import demo_csv
from kernelscope.views import MENU, view_of
from tests.support.tabs import FakeTab

FILES = {"mine.csv": demo_csv().replace(b"tremor", b"shiver")}
PROJECT = Path(__file__).parents[1] / "compatibility" / "project-v1" / "work.kernelscope"


def go(tab, page):
    tab.open(page)
    return tab.edit("view", "series") if page == "systems" else tab


def label_option(tab):
    reading = tab.workspace.memory[f"imported.{tab.link['data']}"][1].reading
    return next(option for option, guess in reading.guesses.items() if guess.value == "label")


@pytest.mark.parametrize(("here", "there"), [("series", "systems"), ("systems", "series")])
def test_an_upload_and_how_it_is_read_follow_the_visitor(here, there):
    tab = go(FakeTab("home"), here).upload("series", FILES)
    id, option = tab.link["data"], label_option(tab)
    tab.edit(option, "unused")
    assert (go(tab, there).link["data"], tab.link[option], tab.said) == (id, "unused", "")
    assert tab.upload("series", FILES).held == ["mine.csv"]
    tab.edit(option, "series")
    assert tab.open("bench", data=id).link[option] == "series"
    assert go(tab, here).link[option] == "series"
    tab.edit("data", "demo")
    assert "data" not in go(go(tab, there), here).link
    tab.command("remove", id)
    assert "data" not in go(tab, there).link and "embedding" in tab.panels


def test_a_link_to_the_example_is_not_turned_to_an_upload():
    tab = FakeTab("series").upload("series", FILES).open("systems", view="series", lags="4")
    assert "data" not in tab.link and tab.link["lags"] == "4"


def test_series_that_a_project_holds_on_systems_open_here():
    tab = FakeTab("home").upload("project", {"p.kernelscope": PROJECT.read_bytes()})
    id, held = tab.open("series").link["data"], tab.held
    (file,) = tab.workspace.data[id].files
    assert tab.upload("series", {"s.csv": file.content}).held == held  # by the id that links have


def test_the_page_leads_to_a_classifier():
    tab = FakeTab("series")
    assert "bench?data=series" in str(tab.reply["controls"])
    assert f"bench?data={tab.upload('series', FILES).link['data']}" in str(tab.reply["controls"])


def test_home_has_the_groups_of_the_menu():
    panels = [panel for panel in render(view_of("home")).panels.values() if panel.type == "cards"]
    assert {panel.title: [card.href for card in panel.items] for panel in panels} == {
        group: list(pages) for group, pages in MENU.items()
    }
