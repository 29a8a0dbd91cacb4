"""Navigation, and the frame around every page. The board itself talks to `hosts.server`, not to Streamlit."""

from functools import cache
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from streamlit import net_util

from kernelscope.hosts.server.routes import Server
from kernelscope.hosts.streamlit.component import hide_menu_of_slide, mount_part, reported_formula
from kernelscope.hosts.streamlit.delivery import Delivery
from kernelscope.paths import ASSETS, SITE
from kernelscope.views import MENU, PAGES
from kernelscope.workspace.limits import Quotas


def server_options() -> dict[str, Any]:
    """What `st.App` needs besides the script."""
    # Before it refuses a websocket's origin, Streamlit asks a service on the internet whether that is this
    # machine. Its only option against that would accept every origin.
    net_util.get_external_ip = cache(lambda: None)
    server, base = Server(Quotas.from_environment()), st.get_option("server.baseUrlPath").strip("/")
    routes = server.routes(f"/{base}" if base else "")
    return {"routes": routes, "middleware": [Middleware(Delivery)], "lifespan": server.lifespan}


def navigate() -> None:
    """Draw the menu and run the chosen page."""
    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
    pages = {
        name: st.Page(SITE / "pages" / f"{name}.py", title=title, url_path=name, default=name == "home")
        for name, title in PAGES.items()
    }
    groups = {group: [pages[name] for name in names] for group, names in MENU.items()}
    st.navigation({"": [pages["home"]], **groups}, position="top", expanded=True).run()


def show(page: str) -> None:
    """Make the places that the browser fills with a page's heading and board."""
    hide_menu_of_slide()
    _mark_group(page)
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        _title(page)
        mount_part("actions", page, width="content")
    mount_part("board", page, link=st.query_params.to_dict())


def _mark_group(page: str) -> None:
    """Streamlit marks the open page, which a closed group hides."""
    for place, pages in enumerate(MENU.values(), 2):  # Home is the first
        if page in pages:
            button = f"[data-testid=stTopNav] > :nth-child({place}) button"
            st.html(f"<style>{button} {{ background: var(--ks-grid); font-weight: 600; }}</style>")


@st.fragment
def _title(page: str) -> None:
    """The browser sends the view's formula here, as Streamlit has the typesetter."""
    with st.container(key="title", horizontal=True, vertical_alignment="center"):
        mount_part("title", page)
        if formula := reported_formula(page):
            st.latex(formula, width="content")
