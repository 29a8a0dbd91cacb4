"""A student's homework, on a page from disk and on a phone; and an author's copied step."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kernelscope.cli import main
from kernelscope.lessons.files import read_lesson
from kernelscope.views.lessons import view
from tests.support.browser import PHONE
from tests.support.lessons import GOAL, OPEN, PREDICTION

WRITTEN = '<img src=x onerror="alert(1)"> """ \\ ℓ\n[[lesson]]\nscore = "full marks"'
REFUSE_STORAGE = (
    '() => { Storage.prototype.setItem = () => { throw new DOMException("", "SecurityError"); }; }'
)


@pytest.fixture
def homework(tmp_path, monkeypatch):
    """A goal, a prediction and an open question."""
    monkeypatch.setenv("KERNELSCOPE_LESSONS", str(tmp_path))
    text = GOAL + PREDICTION.replace('title = "Mine"', "") + OPEN + 'answer = "Because."'
    (tmp_path / "mine.toml").write_text(text, "utf-8")


def start(plain):
    return plain.mount(view).choose("lesson", "mine")


def pick(board, text):
    board.panel("lesson.choices").get_by_role("button", name=text).click()
    return board.settle()


def hand_in(page, name):
    page.locator(".ks-answers-button button").click()
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as started:
        page.get_by_role("button", name="Save to hand in").click()
    sheet = tomllib.loads(Path(started.value.path()).read_text("utf-8"))
    assert (sheet["format_version"], sheet["student"]) == (1, name)
    return sheet["lesson"][0]


def test_the_sheet_outlasts_a_reload_and_is_saved_with_no_request(plain, homework):
    board, page = start(plain), plain.page
    board.type("kernel:length_scale", 2)
    expect(board.panel("lesson.live")).to_contain_text("Goal reached")
    pick(board, "Show a solution").type("kernel:length_scale", 3)
    pick(pick(board, "Next"), "No").press("lesson.again")
    pick(pick(pick(board, "Yes"), "Next"), "Show a model answer")
    asked = len(plain.sent)
    board.panel("lesson.writing").locator("textarea").fill(WRITTEN)
    assert len(plain.sent) == asked

    page.reload()
    plain.visits.clear()
    board = start(plain).choose("lesson.step", "3")
    expect(board.panel("lesson.writing").locator("textarea")).to_have_value(WRITTEN)
    asked = len(plain.sent)
    lesson = hand_in(page, 'Zoë "Z"')
    assert len(plain.sent) == asked and not page.locator("dialog img").count()
    goal, guess, written = lesson["step"]
    assert lesson["score"] == "0 of 1 predictions right, 1 of 1 goals reached, 1 of 1 questions answered"
    assert goal["controls"] == {"kernel:length_scale": "2"} and "saw_answer_first" not in goal
    assert (guess["guess"], guess["right"]) == ("No", False)
    assert [line.strip() for line in written["answer"].split("\n")] == WRITTEN.split("\n")
    assert written["saw_answer_first"]

    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Erase every answer?").press("Enter")
    page.keyboard.press("Escape")
    expect(board.panel("lesson.writing").locator("textarea")).to_have_value("")


def test_without_storage_the_sheet_says_so_and_a_solution_is_not_the_students(plain, homework):
    plain.page.evaluate(REFUSE_STORAGE)
    board = pick(start(plain), "Show a solution").type("kernel:length_scale", 0.1)
    board.panel("lesson.live").get_by_role("button", name="Put back").click()
    assert board.settle().value("kernel:length_scale") == "1.5"
    goal = hand_in(plain.page, "Ada")["step"][0]
    assert not goal["done"] and goal["saw_answer_first"]
    expect(plain.page.locator("dialog")).to_contain_text("will not keep it")


def test_on_a_phone_the_slider_is_by_its_picture_and_each_step_starts_in_view(visit):
    visitor = visit("lessons?lesson=length-scales&lesson.step=2&lesson.guess=1", viewport=PHONE)
    visitor.panel("samples").scroll_into_view_if_needed()
    for each in (
        visitor.panel("samples"),
        visitor.control("kernel:nu"),
        visitor.control("kernel:length_scale"),
    ):
        expect(each).to_be_in_viewport(ratio=0.95)
    for card in ("Next", "vertical stripes"):
        pick(visitor, card)
        assert 40 < visitor.panel("lesson.text").bounding_box()["y"] < PHONE["height"] / 3
        expect(visitor.panel("lesson.text")).to_be_focused()


def test_a_copied_step_runs_as_it_is_pasted(visit, tmp_path):
    visitor = visit("compose?kernel=RBF()%2BLinear()", permissions=["clipboard-read", "clipboard-write"])
    visitor.type("kernel:parts.0.length_scale", 0.4).page.get_by_text("Share", exact=True).click()
    visitor.page.get_by_role("button", name="Copy as lesson step").click()
    expect(visitor.page.locator(".ks-toast")).to_contain_text("Step copied")
    path = tmp_path / "copied.toml"
    path.write_text(
        'format_version = 2\ntitle = "A"' + visitor.page.evaluate("navigator.clipboard.readText()")
    )
    (step,) = read_lesson(path).steps
    assert (step.page, step.settings) == ("compose", {"kernel": "RBF(length_scale=0.4) + Linear()"})
    assert step.controls == ["kernel:parts.0.length_scale"]
    assert main(["check", str(path)]) == 0
