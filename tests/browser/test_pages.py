import sys

import pytest
from playwright.sync_api import expect

from kernelscope.views import MENU, PAGES
from tests.support.browser import PHONE, serve

STREAMLIT_RUN = [
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "app.py",
    "--server.port={port}",
    "--server.headless=true",
]


@pytest.mark.parametrize("page", PAGES)
def test_deep_link_on_a_fresh_server(visit, page):
    with serve(STREAMLIT_RUN) as fresh:
        visitor = visit("" if page == "home" else page, at=fresh)
        assert visitor.page.locator(".ks-plot .main-svg").count()
        assert visitor.page.get_by_test_id("stTopNavSection").all_inner_texts() == list(MENU)
        assert not visitor.page.locator(
            "[data-testid=stSidebar], [data-testid=stException], .ks-notice.ks-bad"
        ).count()
        assert "Traceback" not in fresh.log()


def test_the_menu_works_by_keyboard(visit):
    page = visit("").page
    for group, titles in MENU.items():
        page.get_by_role("button", name=group, exact=True).press("Enter")
        expect(page.get_by_role("menuitem")).to_have_text(list(titles.values()))
        expect(page.get_by_role("menuitem").first).to_be_focused()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        page.wait_for_url(f"**/{list(titles)[1]}*")


def test_the_menu_gets_out_of_the_way_on_a_phone(visit):
    android = "Mozilla/5.0 (Linux; Android 14; Pixel 8) Chrome/126.0 Mobile Safari/537.36"  # Streamlit asks
    page = visit("", viewport=PHONE, has_touch=True, user_agent=android).page
    page.get_by_test_id("stExpandSidebarButton").tap()
    expect(page.get_by_test_id("stSidebarNavLink")).to_have_text(list(PAGES.values()))
    page.get_by_test_id("stSidebarNavLink").last.tap()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_no_page_is_wider_than_a_phone(visit):
    for page in list(PAGES)[1:]:
        visitor = visit(page, viewport=PHONE, has_touch=True)
        assert visitor.page.get_by_test_id("stMain").evaluate(
            "main => main.scrollWidth <= main.clientWidth"
        ), page
        visitor.page.close()
