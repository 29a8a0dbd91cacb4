"""The published course and a saved view, opened from disk with the network off."""

import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from kernelscope.cli import main
from kernelscope.lessons import read_lessons
from tests.support.browser import PHONE, BoardDriver, Tab
from tests.support.published import read_archive
from tests.support.tabs import table

LESSONS, _ = read_lessons()
STEPS = [(name, i, step) for name, each in LESSONS.items() for i, step in enumerate(each.steps, 1)]
THIRDS = np.array_split(list(LESSONS), 3)
FIRST = "lessons.html?lesson=what-is-a-kernel&lesson.step=1"
NEXT = '[data-panel="lesson.choices"] button:has-text("Next")'
WRITING = '[data-panel="lesson.writing"] textarea'
WAYS = {
    "mouse": {},
    "keyboard": {},
    "phone": {"viewport": PHONE, "has_touch": True, "is_mobile": True, "color_scheme": "dark"},
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a course")
    assert main(["publish", "--out", str(folder), "--draft", "--quiet"]) == 0
    return folder


class Reader(Tab, BoardDriver):
    def __init__(self, browser, **context):
        Tab.__init__(self, browser, offline=True, **context)
        BoardDriver.__init__(self, self.page, self.page)

    def is_at(self, name, number):
        wanted = {f"lesson={name}", f"lesson.step={number}"}
        self.page.wait_for_url(lambda url: wanted <= set(url.partition("?")[2].split("&")))

    def answered(self, action):
        replies = self.page.locator(".ks-board").get_attribute("data-replies")
        action()
        self.page.wait_for_selector(f'.ks-board[aria-busy=false]:not([data-replies="{replies}"])')

    def tab_to(self, selector):
        target = self.page.locator(selector).first
        for _ in range(60):
            if target.evaluate("node => node === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")


@pytest.fixture
def read(browser):
    readers = []

    def read(folder, address, **context):
        readers.append(reader := Reader(browser, **context))
        reader.page.goto(f"{folder.as_uri()}/{address}")
        return reader.settle()

    yield read
    for reader in readers:
        reader.context.close()
        assert not reader.errors
        assert not [url for url in reader.requests if not url.startswith(("file:", "blob:", "data:"))]


def test_every_control_of_every_step_has_other_pictures(course):
    for name, number, step in STEPS:
        archive = read_archive((course / f"lesson-{name}-{number}.js").read_text())
        assert len(archive.places) == 1 + len(step.guesses)
        offered = set()
        for frames in archive.scenes:
            for key in {control["key"] for control in archive.controls(frames[0])} & set(step.controls):
                offered.add(key)
                assert all(archive.track(frame, key) for frame in frames if archive.has(frame, key)), (
                    name,
                    key,
                )
                pictures = {
                    str(frames[each]["reply"]["panels"]) for each in archive.track(frames[0], key).values()
                }
                assert len(pictures) > 1 or "" in archive.track(frames[0], key), (name, number, key)
        assert offered == set(step.controls)


def test_every_goal_is_reached_in_some_frame_but_not_the_first(course):
    for name, number, step in STEPS:
        if step.goal:
            archive = read_archive((course / f"lesson-{name}-{number}.js").read_text())
            reached = [archive.panels(frame)["lesson.live"]["reached"] for frame in archive.scenes[0]]
            assert any(reached) and not reached[0], (name, number)


@pytest.mark.parametrize(("way", "names"), list(zip(WAYS, THIRDS, strict=True)))
def test_a_third_of_the_course_can_be_finished_and_handed_in(read, course, way, names):
    reader = read(course, "index.html", **WAYS[way])
    page, steps = reader.page, [each for each in STEPS if each[0] in names]

    def use(selector):
        if way == "keyboard":
            reader.tab_to(selector)
            page.keyboard.press("Enter")
        elif way == "phone":
            page.wait_for_timeout(500)  # the board ignores the second of a double tap
            page.locator(selector).first.tap()
        else:
            page.locator(selector).first.click()

    use(f'[data-panel="ways"] a[href$="={names[0]}"]')
    for name, number, step in steps:
        reader.is_at(name, number)
        if step.kind == "prediction":
            reader.answered(lambda: use('[data-panel="lesson.choices"] button'))
            assert ("Right" if step.correct == 1 else "Not quite") in reader.panel("lesson.text").inner_text()
        elif step.kind == "open":
            use(WRITING)
            expect(page.locator(WRITING)).to_be_focused()
            page.keyboard.type("So.")
        assert not page.locator(".ks-locked").count()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (name, number)
        assert all(each.is_visible() for each in page.locator(".ks-slider").all())
        if step is not STEPS[-1][2]:
            reader.answered(lambda: use(NEXT))
        else:
            use('[data-panel="lesson.choices"] a')
            assert "/tune" in page.get_by_role("dialog").inner_text()
            use(".ks-about button")

    if way == "phone":
        use(".ks-handle")
    use(".ks-answers-button button")
    with page.expect_download() as started:
        use('.ks-answers button:has-text("Save")')
    sheet = tomllib.loads(Path(started.value.path()).read_text("utf-8"))
    done = [step["kind"] for lesson in sheet["lesson"] for step in lesson["step"] if step["done"]]
    assert done == [step.kind for *_, step in steps if step.kind != "goal"]


def test_a_slider_goes_by_its_stops_and_shows_what_the_app_would(read, course, visit):
    reader, key = read(course, FIRST), "kernel:length_scale"
    slider, start = reader.control(key).get_by_role("slider"), reader.value(key)
    before = reader.picture("gram")
    reader.answered(lambda: slider.press("ArrowRight"))
    value = reader.settle().value(key)
    assert float(value) > float(start) and abs(reader.picture("gram") - before).mean() > 1
    live = visit(FIRST.replace(".html", "")).type(key, value)
    assert reader.trace("profile")["y"] == pytest.approx(live.trace("profile")["y"], rel=2e-4)
    reader.page.wait_for_url("**page.kernel**")
    reader.page.reload()
    assert reader.settle().value(key) == value
    assert reader.type(key, float(start) * 1.01).value(key) == start
    assert reader.type(key, "many").value(key) == start
    assert "not a number" in reader.page.locator(".ks-notice").inner_text()
    box = slider.bounding_box()
    reader.page.mouse.click(box["x"] + box["width"] * 0.7, box["y"] + box["height"] / 2)
    assert float(reader.settle().value(key)) > float(start)
    reader.control(key).locator(".ks-play").click()
    reader.page.wait_for_function("() => document.querySelector('.ks-slider [type=range]').value === '0'")


def test_back_goes_back_a_step_and_a_wrong_address_still_opens(read, course):
    reader = read(course, "lessons.html?lesson=mercer&lesson.step=99&lesson.guess=x")
    reader.is_at("mercer", 1)
    reader.press("lesson.next").is_at("mercer", 2)
    reader.page.go_back()
    reader.control("lesson.step").locator('[value="1"][aria-pressed=true]').wait_for()


def test_a_text_box_takes_the_lessons_own_texts(read, course):
    reader = read(course, "lessons.html?lesson=composing&lesson.step=2&lesson.guess=1")
    box, before = reader.page.locator(".ks-is-text textarea, .ks-is-text input"), reader.trace("samples")
    box.fill("(Linear()+1)**5")
    reader.answered(box.blur)
    assert reader.settle().trace("samples") != before
    box.fill("Linear() - 1")
    reader.answered(box.blur)
    assert "not PSD" in reader.page.locator(".ks-is-text").inner_text()
    reader.answered(lambda: reader.page.get_by_label("Those that this page holds").select_option(index=0))
    assert reader.settle().trace("samples") == before
    box.fill("RBF(0.123)")
    reader.answered(box.blur)
    assert "full app" in reader.page.locator(".ks-notice").inner_text()


def test_a_slide_has_no_header_and_fits_its_frame(read, tmp_path):
    link = "explore?panels=gram,samples&controls=kernel:length_scale"
    assert main(["publish", link, "--out", str(tmp_path), "--draft", "--quiet"]) == 0
    reader = read(tmp_path, "index.html", viewport={"width": 960, "height": 540})
    assert reader.page.locator(".ks-header").is_hidden() and reader.page.locator(".ks-panel").count() == 2
    before = reader.trace("samples")
    assert reader.type("kernel:length_scale", 0.05).trace("samples") != before
    for each in (reader.panel("gram"), reader.panel("samples"), reader.control("kernel:length_scale")):
        expect(each).to_be_in_viewport(ratio=1)


def test_a_missing_file_is_named_and_the_step_stays(read, course, tmp_path):
    shutil.copytree(course, tmp_path, dirs_exist_ok=True)
    (tmp_path / "lesson-what-is-a-kernel-2.js").unlink()
    reader = read(tmp_path, FIRST).press("lesson.next")
    assert "folder is whole" in reader.page.locator(".ks-notice").inner_text()
    assert reader.choose("lesson.step", "3").panel("samples").is_visible()


def test_save_as_html_asks_about_own_data_and_the_file_plays_alone(visit, read, tmp_path):
    (tmp_path / "own.csv").write_text(table(header="dose,</script><i>pulse"))
    key = "kernel:parts.0.length_scale"
    visitor = visit("tune").upload("", tmp_path / "own.csv")
    visitor.page.get_by_text("Share", exact=True).click()
    visitor.page.get_by_role("button", name="Save as HTML").click()
    saved = visitor.download(visitor.page.get_by_role("button", name="Include my data").click)
    shutil.copy(saved, tmp_path / "saved.html")
    reader = read(tmp_path, "saved.html")
    assert reader.value(key) == visitor.value(key)
    assert "</script><i>pulse" in reader.catch_up("posterior").panel("posterior").text_content()
    before = reader.picture("posterior")
    assert abs(reader.type(key, "1e9").picture("posterior") - before).mean() > 0.1
    assert reader.control("optimise").locator(".ks-locked").count()
    assert [url for url in reader.requests if url.startswith("file:")] == [(tmp_path / "saved.html").as_uri()]
