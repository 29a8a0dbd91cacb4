"""Navigation, and the frame around every page."""

import threading
from functools import cache

import streamlit as st
from threadpoolctl import threadpool_limits

from kernelscope.board.visit import Visit
from kernelscope.hosts.streamlit.cleanup import visitor_memory
from kernelscope.hosts.streamlit.component import load_runtime
from kernelscope.hosts.streamlit.host import host
from kernelscope.paths import ASSETS, SITE
from kernelscope.views import PAGES, view_of

_router = threading.local()


def navigate() -> None:
    """Draw the menu and run the chosen page."""
    _limit_threads()
    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
    pages = [
        st.Page(SITE / "pages" / f"{name}.py", title=title, url_path=name, default=name == "home")
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    _router.running = True
    try:
        page.run()
    finally:
        _router.running = False


def show(page: str) -> None:
    """Show a page's view, with the settings that the visitor left it with or that the link gives."""
    if not getattr(_router, "running", False):
        # On a fresh server Streamlit answers a deep link from pages/ directly, without running app.py.
        navigate()
        st.stop()
    load_runtime()
    state = st.session_state
    visits = state.setdefault("visits", {})
    if page not in visits:
        visits[page] = Visit(view_of(page), visitor_memory())
    if state.get("page") != page and st.query_params:
        visits[page].follow(st.query_params.to_dict())
    state["page"] = page
    host(page, visits[page])


@cache
def _limit_threads() -> None:
    """One BLAS thread a visitor: on matrices this small, more only fight each other and the browser."""
    import scipy.linalg  # noqa: F401  (SciPy has a BLAS of its own, which must be loaded to be limited)

    threadpool_limits(1, user_api="blas")
