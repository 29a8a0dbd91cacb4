"""Every page by keyboard alone."""

import pytest
from playwright.sync_api import expect

from kernelscope.views import PAGES

# Lists what Tab must reach: whatever takes focus, every control, and every panel that acts or scrolls.
# Returns the number of tab stops, with the focus on the first or the last.
START = """(board, backwards) => {
    for (const group of board.querySelectorAll(".ks-group")) group.open = true;
    const visible = (selector) => [...board.querySelectorAll(selector)].filter((n) => n.checkVisibility());
    const stops = visible(":is(a, button, input, select, textarea, summary, [tabindex]):not(:disabled)");
    const scrolling = visible(".ks-scrolls").filter(
        (node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1
    );
    const controls = visible(".ks-control:not(.ks-is-remark):has(:enabled)");
    const panels = visible(".ks-of-figure, .ks-of-code, .ks-of-cards");
    window.unreached = new Set([...stops, ...scrolling, ...controls, ...panels]);
    document.activeElement.blur();
    stops.at(backwards ? -1 : 0).focus();
    return stops.length + scrolling.length;
}"""
# Ticks off what holds the focus. Returns whether the focus is still on the board.
TICK_OFF = """(board) => {
    for (const node of unreached) if (node.contains(document.activeElement)) unreached.delete(node);
    return board.contains(document.activeElement);
}"""
FOCUSED = "document.activeElement.outerHTML.slice(0, 120)"


def tab_through(visitor):
    """Cross the board with Tab and with Shift+Tab, reaching everything and coming out at the other end."""
    page, board = visitor.page, visitor.page.locator(".ks-board").element_handle()
    for key in ("Tab", "Shift+Tab"):
        presses_left = board.evaluate(START, key == "Shift+Tab") + 5
        while board.evaluate(TICK_OFF):
            assert presses_left, f"{key} is trapped at {page.evaluate(FOCUSED)}"
            page.keyboard.press(key)
            presses_left -= 1
        # A last panel that only scrolls lies beyond the stop from which Shift+Tab starts.
        missed = page.evaluate("[...unreached].map((node) => node.outerHTML.slice(0, 120))")
        assert not [node for node in missed if key == "Tab" or "ks-scrolls" not in node], key


@pytest.mark.parametrize("page", PAGES)
def test_tab_reaches_every_control_and_panel_on_every_tab(visit, page):
    visitor = visit("" if page == "home" else page)
    tab_through(visitor)
    for tab in visitor.page.locator(".ks-tabs button").all()[1:]:
        tab.press("Enter")
        expect(tab).to_have_attribute("aria-pressed", "true")
        tab_through(visitor.settle())


def test_a_figures_menu_works_by_keyboard(visit):
    visitor = visit("explore")
    keyboard, menu = visitor.page.keyboard, visitor.panel("gram").locator(".ks-menu")
    opener, first = menu.locator("summary"), menu.get_by_text("Full screen")
    opener.press("Enter")
    keyboard.press("Tab")
    expect(first).to_be_focused()
    keyboard.press("Escape")
    expect(first).to_be_hidden()
    expect(opener).to_be_focused()

    with visitor.page.expect_download() as download:
        for key in ("Space", "Tab", "Tab", "Enter"):
            keyboard.press(key)
    assert download.value.suggested_filename == "gram.svg"
    expect(opener).to_be_focused()

    for key in ("Enter", *["Tab"] * 5):
        keyboard.press(key)
    expect(first).to_be_hidden()
    expect(visitor.panel("spectrum").locator("summary")).to_be_focused()


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_minor_is_picked_by_keyboard(visit, key):
    visitor = visit("theorem")
    cell = visitor.panel("CA").locator('[data-cell="3,1"]')
    cell.press(key)
    assert visitor.settle().fact("minor_a") == "2"
    expect(cell).to_be_focused()
