"""The two browser components: the runtime, which is large, and a place for one part of the page."""

from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from kernelscope.board.slide import Slide
from kernelscope.hosts.bundle import import_expression, module_source, plotly_script

# Leaves the host module where hosts/streamlit-component.js waits for it.
_ANNOUNCE = '(host) => { window.kernelscope = host; dispatchEvent(new Event("kernelscope")); }'
# A slide shows no menu while the runtime, with its styles, is on its way.
_NO_MENU_YET = "<style>body:not(:has([data-replies])) [data-testid=stHeader] { display: none; }</style>"


def load_runtime() -> None:
    """Send Plotly, the board's modules and the styles. The browser runs them once."""
    with st.container(key="runtime"):
        _runtime()(key="runtime-code")
        if Slide.read(st.query_params.to_dict()):
            st.html(_NO_MENU_YET)


def mount_part(part: str, page: str, width: str = "stretch", link: dict[str, str] | None = None) -> None:
    """A place for the page's "title", its "actions" or its "board"."""
    data = {"part": part, "page": page, "link": link or {}}
    _part()(key=f"{part}-{page}", data=data, width=width, on_formula_change=lambda: None)


def reported_formula(page: str) -> str:
    return str((st.session_state.get(f"title-{page}") or {}).get("formula") or "")


@cache
def _runtime() -> Any:
    host = import_expression("hosts/streamlit.js", host_styles=["app.css", "streamlit.css"])
    source = f"{plotly_script()}\n;{host}.then({_ANNOUNCE});\nexport default () => {{}};"
    return component("kernelscope_runtime", js=source, isolate_styles=False)


@cache
def _part() -> Any:
    source = module_source("hosts/streamlit-component.js")
    return component("kernelscope_part", js=source, isolate_styles=False)
