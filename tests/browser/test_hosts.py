"""The board away from Streamlit, twice on one page; and what the Streamlit host adds to it."""

import numpy as np
from playwright.sync_api import expect

from kernelscope.views import view_of

SCALE = "kernel:length_scale"
WHITE, DARK_PAPER = (255, 255, 255), (22, 28, 39)
SHORT = "--ks-height: 24rem"
PAGE_STYLES = """() => [...document.querySelectorAll("html, body, article, article *")].map((node) => {
    const style = getComputedStyle(node);
    const names = [...style].filter((name) => !/height|block-size|origin/.test(name));
    return [node.getAttributeNames(), names.map((name) => `${name}: ${style.getPropertyValue(name)}`)];
})"""
# Keeps the set of observers, timers and animation frames that are still live.
TRACK_LIVE = """() => {
    window.live = new Set();
    window.ResizeObserver = class extends ResizeObserver {
        observe(...args) { live.add(this); super.observe(...args); }
        disconnect() { live.delete(this); super.disconnect(); }
    };
    const pairs = [["setTimeout", "clearTimeout"], ["requestAnimationFrame", "cancelAnimationFrame"]];
    for (const [start, stop] of pairs) {
        const [realStart, realStop] = [window[start], window[stop]];
        window[start] = (action, delay) => {
            const id = realStart((now) => (live.delete(start + id), action(now)), delay);
            live.add(start + id);
            return id;
        };
        window[stop] = (id) => (live.delete(start + id), realStop(id));
    }
}"""


def paper(board, panel="samples"):
    """The commonest colour of a figure."""
    return tuple(np.median(board.picture(panel), axis=(0, 1)))


def page_listeners(plain):
    """The types of the listeners on the window, the document and the body."""
    devtools = plain.context.new_cdp_session(plain.page)
    types = []
    for target in ("window", "document", "document.body"):
        handle = devtools.send("Runtime.evaluate", {"expression": target})["result"]["objectId"]
        found = devtools.send("DOMDebugger.getEventListeners", {"objectId": handle})["listeners"]
        types += [listener["type"] for listener in found]
    return sorted(types)


def test_two_boards_keep_their_own_settings_and_themes(plain):
    first = plain.mount(view_of("explore"), "first")
    second = plain.mount(view_of("explore"), "second", theme="dark")
    assert (paper(first), paper(second)) == (WHITE, DARK_PAPER)

    rank, samples = second.fact("effective_rank"), second.trace("samples")
    assert first.type(SCALE, 0.1).fact("effective_rank") != rank
    assert (second.fact("effective_rank"), second.trace("samples")) == (rank, samples)
    second.choose("family:pick", "Matern")
    assert plain.visits["first"].settings["kernel"] == "RBF(length_scale=0.1)"
    assert plain.visits["second"].settings["kernel"].startswith("Matern")
    assert (paper(first.catch_up("samples")), paper(second)) == (WHITE, DARK_PAPER)

    plain.page.evaluate("boards.first.setTheme('dark'), boards.second.setTheme('light')")
    assert (paper(first), paper(second)) == (DARK_PAPER, WHITE)


def test_a_theme_that_changes_while_the_page_is_hidden_for_a_moment_reaches_the_figures(plain):
    """As in JupyterLab, which shows the page again before any resize is observed."""
    board = plain.mount(view_of("explore"))
    plain.page.wait_for_timeout(600)  # no draw is still due
    plain.page.evaluate(
        "document.body.hidden = true, boards.board.setTheme('dark'), document.body.hidden = false"
    )
    assert paper(board.settle()) == DARK_PAPER


def test_lights_toasts_and_full_screen_stay_on_their_own_board(plain):
    first, second = (plain.mount(view_of("theorem"), name) for name in ("first", "second"))
    second.panel("CA").locator('[data-cell="3,1"]').hover()
    expect(second.panel("A").locator(".ks-lit")).to_have_count(4)
    expect(first.root.locator(".ks-lit, .ks-lighting")).to_have_count(0)

    third, fourth = (plain.mount(view_of("explore"), name) for name in ("third", "fourth"))
    plain.page.clock.install()
    plain.page.clock.pause_at("2100-01-01")  # toasts never time out
    for board in (third, fourth):
        board.panel("profile").locator(".ks-figure").press("ArrowLeft")
    for board in (third, fourth):
        expect(board.root.locator(".ks-toast")).to_have_count(1)

    fourth.panel("gram").locator("summary").press("Enter")
    fourth.panel("gram").get_by_text("Full screen").press("Enter")
    expect(plain.page.locator("#fourth :fullscreen [data-panel=gram]")).to_be_visible()
    expect(third.root.locator(".ks-full")).to_have_count(0)


def test_a_board_leaves_the_page_around_it_alone(plain):
    before, address = plain.page.evaluate(PAGE_STYLES), plain.page.url
    board = plain.mount(view_of("explore"), theme="dark", style=SHORT).type(SCALE, 0.2)
    assert plain.page.evaluate(PAGE_STYLES) == before
    assert plain.page.url == address
    expect(board.root.get_by_text("Copy link")).to_be_hidden()
    assert board.root.locator(".ks-board").bounding_box()["height"] == 24 * 16
    assert board.root.locator(".ks-controls").evaluate("node => node.scrollWidth <= node.clientWidth")


def test_a_narrow_board_stacks_its_panels_on_a_wide_screen(plain):
    board = plain.mount(view_of("explore"), style="width: 500px")
    profile, gram = (board.panel(panel).bounding_box() for panel in ("profile", "gram"))
    assert gram["x"] == profile["x"] and gram["y"] > profile["y"]


def test_disposing_of_a_busy_board_leaves_nothing_behind_and_the_other_working(plain):
    staying = plain.mount(view_of("explore"), "staying", style=SHORT)
    staying.panel("profile").hover()  # Playwright adds listeners of its own on first use
    listeners = page_listeners(plain)
    plain.page.evaluate(TRACK_LIVE)
    going = plain.mount(view_of("explore"), "going", style=SHORT)
    going.control(SCALE).locator(".ks-play").click()
    figure = going.settle().panel("profile").locator(".ks-figure")
    figure.press("ArrowLeft")
    figure.locator(".ks-plot").dispatch_event("pointerdown")
    assert page_listeners(plain) != listeners
    assert plain.page.evaluate("live.size")

    requests = plain.sent.count("going")
    assert plain.page.evaluate("boards.going.dispose(), [...live].map(String)") == []
    assert page_listeners(plain) == listeners
    assert going.root.inner_html() == ""
    rank = staying.fact("effective_rank")
    assert staying.type(SCALE, 0.1).fact("effective_rank") != rank
    assert plain.sent.count("going") == requests


def test_the_app_follows_a_change_of_theme_and_fills_the_screen(visit):
    visitor = visit("explore").type(SCALE, 0.3)
    assert paper(visitor) == WHITE
    visitor.page.emulate_media(color_scheme="dark")
    expect(visitor.page.locator(".ks-frame")).to_have_attribute("data-ks-theme", "dark")
    assert paper(visitor.settle()) == DARK_PAPER
    board = visitor.page.locator(".ks-board").bounding_box()
    assert 750 < board["y"] + board["height"] <= 768


def test_a_card_opens_its_page_without_a_reload_and_back_returns(visit):
    visitor = visit("")
    visitor.page.evaluate("window.sameDocument = true")
    visitor.page.locator('a.ks-card[href="tune"]').click()
    visitor.panel("posterior").wait_for()
    visitor.page.go_back()
    visitor.page.locator('a.ks-card[href="tune"]').wait_for()
    assert visitor.page.evaluate("window.sameDocument")
    expect(visitor.page.locator(".ks-board")).to_have_count(1)


def test_copy_link_waits_for_the_change_that_was_just_typed(visit):
    visitor = visit("explore", permissions=["clipboard-read", "clipboard-write"])
    visitor.control(SCALE).locator(".ks-value").fill("0.25")
    visitor.page.get_by_text("Copy link").click()
    visitor.page.locator(".ks-toast").wait_for()
    link = visitor.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{visitor.server.url}/explore?kernel=RBF%28length_scale%3D0.25%29"
