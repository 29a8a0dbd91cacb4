"""Links and lesson files made for a release still show what they showed."""

import re
import shutil
from decimal import Decimal

import pytest

from kernelscope.views import PAGES
from tests.compatibility.cases import follow, settings_of
from tests.compatibility.recorded import entries, files

NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-?\d+)?")
ROUND_OFF = Decimal("1e-9")

# Facts that must still be there, but whose values may differ: patterns for a link and for a fact's name.
UNSTEADY = [
    (".", "_time$"),  # timings
    (".", "^(trustworthiness|clusters|adjusted_rand)$"),  # these turn on ties between neighbours
    ("^video|lesson=(own-)?video", "."),  # optical flow differs between versions of OpenCV
    ("lesson=(own-)?fitting.*guess", "^log_likelihood$"),  # where the optimiser ends
    ("SetKernel|view=sets", "^psd$"),  # 0.1.0 wrongly calls some of these "not PSD"
    # The first guess of a kernel in 0.1.0 saw the held-out rows.
    ("^tune.*holdout=random", "^(log_likelihood|loo_error|held_out_error)$"),
    ("^tune.*data=co2", r"^part\d_size$"),
]


def is_steady(link, fact):
    return not any(re.search(links, link) and re.search(facts, fact) for links, facts in UNSTEADY)


def split(fact):
    """The words of a fact, and its numbers."""
    text = fact.replace("−", "-").replace(",", "")
    return NUMBER.sub("#", text), [Decimal(number) for number in NUMBER.findall(text)]


def assert_same_fact(name, fact, old_fact):
    """Counts are equal. Other numbers may have more digits, or be rounded the other way."""
    (words, numbers), (old_words, old_numbers) = split(fact), split(old_fact)
    assert words == old_words, name
    for number, old in zip(numbers, old_numbers, strict=True):
        exponent = old.as_tuple().exponent
        allowed = Decimal("0.5") if exponent == 0 and "%" not in words else Decimal(10) ** exponent
        assert abs(number - old) <= max(allowed, ROUND_OFF), f"{name} was {old_fact}, and is {fact}"


def assert_shows(link, old):
    board = follow(link, {})
    assert not [notice["text"] for notice in board.notices]
    assert set(old["panels"]) <= set(board.panels)
    assert set(old["controls"]) <= {control["key"] for control in board.controls}
    assert old["facts"].keys() <= board.facts.keys()
    for name, fact in old["facts"].items():
        if is_steady(link, name):
            assert_same_fact(name, board.facts[name], fact)
    assert "not shown at these settings" not in str(board.panels.get("lesson.text"))
    return board


@pytest.mark.parametrize(("release", "link", "old"), entries("links.json") + entries("lessons.json"))
def test_a_link_to_a_page_or_a_lesson(release, link, old):
    assert link.partition("?")[0] in PAGES
    board = assert_shows(link, old)
    assert old["keeps"].items() <= board.link.items()  # a key that the page ignores is not in its link


@pytest.fixture
def own_lessons(tmp_path, monkeypatch):
    """A teacher's folder of lessons."""
    monkeypatch.setenv("KERNELSCOPE_LESSONS", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(("release", "link", "old"), entries("lessons.json"))
def test_a_step_of_a_released_lesson_file(release, link, old, own_lessons):
    name = settings_of(link)["lesson"]
    (path,) = release.glob(f"lessons/??-{name}.toml")
    shutil.copy(path, own_lessons / f"own-{name}.toml")
    board = assert_shows(link.replace("lesson=", "lesson=own-"), old)
    assert board.link["lesson"] == f"own-{name}"


@pytest.mark.parametrize("path", files("documented-lesson.toml"))
def test_the_documented_lesson_file(path, own_lessons):
    shutil.copy(path, own_lessons / "10-reach.toml")
    expected = {
        "panels": ["lesson.text", "gram", "samples"],
        "controls": ["kernel:length_scale"],
        "facts": {},
    }
    board = assert_shows("lessons?lesson=reach&lesson.guess=1", expected)
    for length_scale in (0.2, 2):
        page = follow(f"explore?kernel=RBF(length_scale={length_scale})", {})
        assert repr(page.facts["effective_rank"]) in str(board.panels["lesson.text"])
