"""A project of format version 1, with work on every kind of data, opens as it stood."""

import json
from pathlib import Path

import pytest

from tests.support.tabs import FakeTab

SAMPLE = Path(__file__).parent / "project-v1"
EXPECTED = json.loads((SAMPLE / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def opened():
    return FakeTab("home").upload("project", {"p.kernelscope": (SAMPLE / "work.kernelscope").read_bytes()})


def test_its_data_sets_are_held(opened):
    assert opened.held == EXPECTED["held"]


@pytest.mark.parametrize("page", EXPECTED["pages"])
def test_each_page_has_its_settings_and_shows_what_it_showed(opened, page):
    expected = EXPECTED["pages"][page]
    assert (opened.open(page).said, opened.link) == ("", expected["link"])
    assert expected["facts"].items() <= opened.facts.items()
