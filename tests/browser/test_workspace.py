"""A careless visitor loses nothing: reload, Back, a second file, a double click."""

import re

import pytest

from tests.support.browser import PHONE
from tests.support.tabs import table

LENGTH = "kernel:parts.0.length_scale"
RUSSIAN = "\n".join(["Съешь же ещё этих мягких французских булок да выпей чаю, друг мой милый, ну же!"] * 20)


@pytest.fixture
def inputs(test_data):
    return lambda name: test_data / "inputs" / f"table-{name}.csv"


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.csv").write_text(table())
    return path


def test_a_reload_keeps_every_pages_work_and_the_token_is_in_no_address(visit, mine, clip_files, tmp_path):
    (graph := tmp_path / "g.txt").write_text("a b\nb c\nc a\nc d\n")
    visitor = visit("video").upload("Add clips", clip_files)
    visitor.switch("Tune").upload("Upload a table", mine).choose("model", "smooth").type(LENGTH, 4)
    visitor.press("editing").click("posterior", 3.5, 9).reload()
    assert (visitor.fact("rows"), visitor.value(LENGTH), visitor.said) == ("13", "4", "")
    visitor.switch("Graphs").upload("Your graphs", graph).type("on:time", 3).reload()
    assert "4 vertices" in visitor.panel("spread").inner_text()
    assert (visitor.value("on:time"), visitor.said) == ("3", "")
    visitor.switch("Strings").type("texts", RUSSIAN).reload()
    assert len(RUSSIAN) >= 1599 and (visitor.value("texts"), visitor.said) == (RUSSIAN, "")
    assert visitor.switch("Explore").reload().said == ""
    assert visitor.switch("Video").thumbnails() == 6 and len(visitor.held()) == 4

    token = visitor.page.evaluate("JSON.parse(sessionStorage['kernelscope.token'])")
    assert len(token) >= 32 and not [url for url in [visitor.page.url, *visitor.requests] if token in url]


def test_files_on_tune_keep_to_themselves(visit, inputs):
    visitor = visit("tune").upload("Upload a table", inputs("sales")).choose("model", "smooth")
    sales, rows = visitor.value("data"), int(visitor.fact("rows"))
    visitor.page.get_by_text("Optimiser", exact=True).click()
    visitor.press("hold.parts.0.variance").type(LENGTH, 3)
    visitor.press("editing").panel("posterior").click()
    likelihood = visitor.settle().fact("log_likelihood")
    assert visitor.fact("rows") == str(rows + 1)

    assert "no column of numbers" in visitor.upload("Upload a table", inputs("no-numbers")).said
    assert (visitor.value("data"), visitor.fact("log_likelihood")) == (sales, likelihood)

    visitor.switch("Explore").switch("Tune").upload("Upload a table", inputs("daily")).choose(
        "model", "smooth"
    )
    daily = visitor.fact("rows"), visitor.fact("log_likelihood")
    assert not visitor.control("hold.parts.0.variance").locator("input").is_checked()
    visitor.back().back()
    assert (visitor.fact("rows"), visitor.fact("log_likelihood")) == daily and "edits" not in visitor.page.url
    assert visitor.choose("data", sales).fact("log_likelihood") == likelihood


def test_no_letter_is_lost_as_typed_texts_become_a_data_set(visit):
    visitor = visit("strings")
    box = visitor.control("texts").locator("textarea")
    box.press("Control+a")
    box.press_sequentially("the quick brown fox", delay=5)
    assert visitor.settle().reload().value("texts") == "the quick brown fox"
    assert visitor.held() == ["Your texts"]


def test_back_and_forward_between_two_links_show_each(visit):
    visitor = visit("explore?kernel=RBF(2)").open("explore?kernel=RBF(3)")
    assert visitor.back().value("kernel:length_scale") == "2"
    visitor.page.go_forward()
    assert visitor.settle().value("kernel:length_scale") == "3"


def test_a_duplicated_tab_gets_a_copy_and_goes_its_own_way(visit, mine):
    first = visit("tune").upload("Upload a table", mine)
    second = visit("explore")
    second.page.evaluate(
        "all => Object.assign(sessionStorage, all)", first.page.evaluate("({...sessionStorage})")
    )
    assert second.open("tune").held() == ["mine.csv"]
    tokens = {each.page.evaluate("sessionStorage['kernelscope.token']") for each in (first, second)}
    with first.my_work() as dialog:
        assert len(tokens) == 2 and "Added mine.csv" in dialog.inner_text()
    assert second.remove("mine.csv").held() == []
    assert first.reload().held() == ["mine.csv"] and first.fact("rows") == "12"


def test_a_double_click_removes_one_clip_which_undo_brings_back(visit, clip_files):
    visitor = visit("video").upload("Add clips", clip_files).choose("view", "clips")
    shelf = visitor.panel("shelf").locator("figure")
    assert visitor.control("remove:clip").locator("button").is_disabled()
    shelf.nth(3).click()
    visitor.settle().control("remove:clip").locator("button").dblclick(delay=120)
    visitor.settle()
    assert shelf.all_inner_texts() == [file.name for file in clip_files if file != clip_files[3]]
    assert visitor.undo() and shelf.count() == 6
    assert "Undone" in visitor.task("undo").inner_text() and visitor.undo() and shelf.count() == 5


@pytest.mark.parametrize("delay", [0, 150])
def test_a_double_click_on_next_goes_one_step(visit, delay):
    visitor = visit("lessons")
    visitor.control("lesson.next").locator("button").dblclick(delay=delay)
    visitor.settle().panel("lesson.choices").locator("button").first.dblclick(delay=delay)
    assert re.search(r"lesson\.step=2&.*guess=1", visitor.settle().page.url)


def test_the_second_click_on_a_button_moves_no_slider_that_has_taken_its_place(visit):
    visitor = visit("compose?part=A")
    applied = visitor.press("apply").value("kernel")
    slider = visitor.page.locator(".ks-is-slider input[type=range]").first
    slider.hover(position={"x": 10, "y": 5})
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    assert visitor.settle().value("kernel") == applied
    slider.click(position={"x": 10, "y": 5})
    assert visitor.settle().value("kernel") != applied


def test_composes_undo_takes_back_the_slider_and_then_the_rule(visit):
    visitor = visit("compose?part=A")
    start, applied = visitor.value("kernel"), visitor.press("apply").value("kernel")
    visitor.type(visitor.page.locator(".ks-is-slider").first.get_attribute("data-key"), 0.77)
    visitor.control("undo").locator("button").dblclick(delay=150)
    assert visitor.settle().value("kernel") == applied
    visitor.control("undo").evaluate("control => control.closest('details').open = true")
    assert visitor.press("undo").value("kernel") == start


def test_reset_clears_refused_text_and_old_weights_and_can_be_undone(visit):
    visitor = visit("compose")
    start = visitor.value("kernel")
    visitor.type("kernel", "RBF(").reset()
    assert visitor.value("kernel") == start and not visitor.page.locator(".ks-error:not(:empty)").count()

    visitor.switch("Explore").choose("family:pick", "TraceKernel")
    form = visitor.value("kernel:S:form")
    visitor.choose("kernel:S:form", "diagonal").reset().undo()
    assert visitor.value("kernel:S:form") == "diagonal"
    visitor.choose("family:pick", "Linear").reset().choose("family:pick", "TraceKernel")
    assert visitor.value("kernel:S:form") == form


def test_a_project_takes_the_work_to_another_tab_and_forgetting_leaves_nothing(
    visit, mine, clip_files, tmp_path
):
    owner = visit("video").upload("Add clips", clip_files).type("kernel:decay", 1.5)
    picture = owner.trace("embedding")
    owner.switch("Tune").upload("Upload a table", mine).press("editing").click("posterior", 3.5, 9)
    project = owner.save_project().replace(tmp_path / "work.kernelscope")

    later = visit("", viewport=PHONE)
    later.page.get_by_role("button", name="My work").click()
    later.send("Open a project", project).page.wait_for_url("**/tune?*")
    assert later.settle().fact("log_likelihood") == owner.fact("log_likelihood")
    later.page.set_viewport_size(owner.page.viewport_size)
    assert later.open("video").trace("embedding") == picture

    with owner.my_work() as dialog, owner.next_reply():
        dialog.get_by_role("button", name="Forget everything").dblclick(delay=150)
        assert dialog.locator("li").count() == 2
        dialog.get_by_role("button", name="Delete it all").click()
    assert (owner.held(), owner.value("data")) == ([], "points")
    assert "mine.csv" not in owner.page.evaluate("JSON.stringify(sessionStorage)")


def test_names_stay_text_and_a_refusal_says_why(visit):
    visitor = visit("tune")
    name = "<img src=x onerror=alert(1)>"
    visitor.upload(
        "Upload a table", {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": table().encode()}
    )
    assert visitor.held() == [f"{name}.csv"]
    visitor.send("Upload a table", {"name": f"{name}.pdf", "mimeType": "text/csv", "buffer": b"1"})
    assert f"{name}.pdf was not added" in visitor.task("alert").inner_text()
    assert not visitor.page.locator("img[src=x]").count()


def test_my_work_by_keyboard_alone(visit, mine):
    visitor = visit("tune").upload("Upload a table", mine)
    visitor.page.get_by_role("button", name="My work").focus()
    with visitor.next_reply():
        for key in ("Enter", "Tab", "Enter"):
            visitor.page.keyboard.press(key)
    assert visitor.value("data") == "points"
    with visitor.next_reply():
        for key in ("Tab", "Enter", "Escape"):
            visitor.page.keyboard.press(key)
    assert visitor.fact("rows") == "12"
    assert visitor.page.evaluate("document.activeElement.textContent") == "My work (1)"
