"""Visitors share frames of built-in data, and nothing else."""

import pytest

from kernelscope.board.sweep import Sweeper
from kernelscope.hosts.server.session import Session
from kernelscope.workspace.commons import Commons
from tests.support.tabs import FakeTab, table

SCALE, VALUES = "kernel:length_scale", [0.2, 0.5, 2.0]


@pytest.fixture
def commons():
    return Commons()


@pytest.fixture
def join(commons):
    return lambda page, **link: FakeTab(page, session=Session(None, lambda *_: None, commons), **link)


@pytest.fixture
def drawn(monkeypatch):
    """The value of each frame that is computed."""
    values, draw = [], Sweeper._draw
    monkeypatch.setattr(Sweeper, "_draw", lambda self, key, at: values.append(at) or draw(self, key, at))
    return values


def test_the_same_view_is_computed_once_and_another_is_not_mistaken_for_it(join, drawn):
    frames = join("explore").frames(SCALE, VALUES)
    assert join("explore").frames(SCALE, VALUES) == frames and drawn == VALUES
    other = join("explore", kernel="Matern()").frames(SCALE, VALUES)
    assert other == FakeTab("explore", kernel="Matern()").frames(SCALE, VALUES) != frames


def test_a_built_in_collection_is_not_embedded_again_for_each_visitor(join, commons):
    first, _ = (join("graphs", view="collection") for _ in range(2))
    size = commons.size
    assert join("graphs", view="collection").reply["panels"] == first.reply["panels"]
    assert commons.size == size > 0


def test_nothing_enters_after_an_upload_even_from_a_copy_of_the_tab(join, commons):
    tab = join("tune").upload("table", {"mine.csv": table()})
    copy = join("explore")
    copy.workspace.copy_from(tab.workspace)
    for each in (tab, copy.open("tune")):
        slider = next(control for control in each.reply["controls"] if control["type"] == "slider")
        assert each.frames(slider["key"], [slider["high"]])
    assert commons.size == 0


def test_a_file_that_is_no_data_set_also_ends_the_sharing(join):
    tab = join("video").upload("query", {"mine.mp4": b"not a video"})
    assert not tab.held and tab.workspace.commons is None
