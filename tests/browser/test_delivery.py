"""The code comes compressed and only once, and a page works before Streamlit has started."""

import re

import numpy as np
import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, PHONE, SCREEN, BoardDriver

SCALE = "kernel:length_scale"


def fetch(url, **headers):
    with requests.Session() as http:
        http.trust_env = False
        return http.get(url, headers=headers, timeout=60)


def test_scripts_are_compressed_and_kept_but_the_page_that_names_them_is_not(server):
    page = fetch(f"{server.url}/explore", Accept="text/html")
    assert page.headers["Cache-Control"] == "no-cache" and "ETag" not in page.headers
    scripts = re.findall(r'<(?:script|link id="streamlit") [^>]*="\./(.+?)"', page.text)
    assert [name.split("/")[0] for name in scripts] == ["static", "api"]
    for name in scripts:
        small, plain = (
            fetch(f"{server.url}/{name}", **{"Accept-Encoding": each}) for each in ("gzip", "identity")
        )
        assert small.content == plain.content and "immutable" in small.headers["Cache-Control"]
        assert int(small.headers["Content-Length"]) < len(plain.content) / 2
    assert fetch(f"{server.url}/api/code/0ld.js").headers["Cache-Control"] == "no-store"


def test_a_reload_fetches_no_script(visit):
    visitor = visit("explore").reload()
    sent = visitor.page.evaluate("""performance.getEntriesByType("resource")
        .filter((each) => each.name.includes("/api/code/")).map((each) => each.transferSize)""")
    assert sent == [0]


def open_without_streamlit(visitor, path):
    """The page's board, and a function that lets Streamlit start."""
    held = []
    visitor.page.route("**/static/js/index.*.js", lambda route: held.append(route))
    visitor.page.goto(f"{visitor.server.url}/{path}", wait_until="commit")

    def let_start():
        visitor.page.unroute("**/static/js/index.*.js")  # which lets the request through
        assert held
        visitor.page.locator(".st-key-heading").wait_for(state="attached")
        visitor.page.wait_for_timeout(1000)

    return BoardDriver(visitor.page, visitor.page.locator(".ks-opening")).settle(), let_start


def test_a_drag_that_begins_before_streamlit_has_started_goes_on(visit):
    visitor = visit("")
    board, let_start = open_without_streamlit(visitor, "explore")
    rank, track = board.fact("effective_rank"), board.control(SCALE).locator("[type=range]").bounding_box()
    mouse, y = visitor.page.mouse, track["y"] + track["height"] / 2
    mouse.move(track["x"] + track["width"] / 2, y)
    mouse.down()
    mouse.move(track["x"] + track["width"] / 4, y, steps=3)
    expect(board.root.locator("[data-fact=effective_rank] b")).not_to_have_text(rank, timeout=PATIENCE_MS)
    early = float(board.value(SCALE))
    let_start()
    mouse.move(track["x"] + track["width"] * 0.8, y, steps=3)
    mouse.up()
    assert float(visitor.settle().value(SCALE)) > 3 * early
    expect(visitor.control(SCALE).locator("[type=range]")).to_be_focused()
    assert visitor.value(SCALE) == visitor.reload().value(SCALE)


@pytest.mark.parametrize(
    ("query", "viewport", "theme"),
    [("", SCREEN, "dark"), ("", PHONE, "light"), ("?panels=gram", SCREEN, "light")],
)
def test_streamlit_leaves_the_board_where_and_as_it_was(visit, query, viewport, theme):
    visitor = visit("", viewport=viewport, color_scheme=theme)
    board, let_start = open_without_streamlit(visitor, f"explore{query}")
    expect(board.root.locator(".ks-frame")).to_have_attribute("data-ks-theme", theme)
    before = board.panel("gram").bounding_box()
    let_start()
    visitor.settle()
    np.testing.assert_allclose([*visitor.panel("gram").bounding_box().values()], [*before.values()], atol=2)


def test_a_card_clicked_before_streamlit_has_started_leads_to_its_page(visit):
    visitor = visit("explore")
    board, let_start = open_without_streamlit(visitor, "")
    board.root.locator(".ks-card", has_text="Mercer").click()
    let_start()
    expect(visitor.settle().page.locator("h1")).to_contain_text("Mercer", timeout=PATIENCE_MS)
    assert "/mercer" in visitor.page.url


def test_an_open_list_stays_open(visit):
    visitor = visit("")
    board, let_start = open_without_streamlit(visitor, "explore")
    board.control("family:pick").locator("select").click()
    let_start()
    assert visitor.page.locator("select:open").count() == 1
    visitor.page.keyboard.press("Escape")
    expect(visitor.settle().page.locator(".katex")).to_be_visible(timeout=PATIENCE_MS)


def test_typing_goes_on_in_a_browser_whose_moves_drop_the_focus(visit):
    visitor = visit("")
    visitor.page.add_init_script("delete Element.prototype.moveBefore")
    board, let_start = open_without_streamlit(visitor, "explore")
    board.control(SCALE).locator(".ks-value").fill("1.")
    let_start()
    visitor.page.keyboard.type("37")
    visitor.page.keyboard.press("Tab")
    assert visitor.settle().value(SCALE) == "1.37"


def test_a_swipe_goes_on_and_the_page_stays_where_it_ends(visit):
    visitor = visit("", viewport=PHONE, has_touch=True, is_mobile=True)
    board, let_start = open_without_streamlit(visitor, "explore")
    devtools = visitor.context.new_cdp_session(visitor.page)

    def touch(type, *heights):
        for y in heights:
            devtools.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": [{"x": 6, "y": y}]})
        visitor.page.wait_for_timeout(500)  # so that nothing is flung
        return visitor.panel("gram").bounding_box()["y"]

    start = touch("touchStart", 600)
    touch("touchMove", *range(590, 490, -10))
    let_start()
    end = touch("touchMove", *range(490, 290, -10))
    assert start - end > 250 and board.root.count()
    touch("touchEnd", 300)
    assert visitor.settle().panel("gram").bounding_box()["y"] == pytest.approx(end, abs=2)


def test_an_embedded_page_has_the_theme_that_its_address_asks_for(visit):
    visitor = visit("explore?embed=true&embed_options=dark_theme").type(SCALE, 0.2)
    expect(visitor.page.locator(".ks-frame")).to_have_attribute("data-ks-theme", "dark")


def test_a_theme_picked_in_the_menu_is_there_from_the_first_picture(visit):
    visitor = visit("explore")
    visitor.page.get_by_test_id("stMainMenu").locator("button").click()
    visitor.page.get_by_role("menuitemradio", name="Dark").click()
    visitor.page.locator(".ks-frame[data-ks-theme=dark]").wait_for()
    board, _ = open_without_streamlit(visitor, "explore")
    expect(board.root.locator(".ks-frame")).to_have_attribute("data-ks-theme", "dark")


def test_plotly_starts_no_maps_or_webgl_for_a_flat_page(visit):
    assert visit("explore").page.evaluate("Plotly.unstarted.length") > 30
