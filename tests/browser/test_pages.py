import sys

import pytest

from kernelscope.views import PAGES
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
        assert visitor.page.get_by_test_id("stHeader").get_by_role("link").count() == len(PAGES)
        assert not visitor.page.locator(
            "[data-testid=stSidebar], [data-testid=stException], .ks-notice.ks-bad"
        ).count()
        assert "Traceback" not in fresh.log()


def test_no_page_is_wider_than_a_phone(visit):
    for page in list(PAGES)[1:]:
        visitor = visit(page, viewport=PHONE, has_touch=True)
        assert visitor.page.get_by_test_id("stMain").evaluate(
            "main => main.scrollWidth <= main.clientWidth"
        ), page
        visitor.page.close()
