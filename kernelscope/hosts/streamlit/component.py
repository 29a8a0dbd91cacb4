"""The browser component: a place for one part of the page, which the code from `delivery.py` fills."""

import json
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from kernelscope.board.slide import Slide
from kernelscope.hosts.bundle import module_source

# A slide shows no menu while its board is on its way.
_NO_MENU_YET = "<style>body:not(:has([data-replies])) [data-testid=stHeader] { display: none; }</style>"


def hide_menu_of_slide() -> None:
    if Slide.read(st.query_params.to_dict()):
        st.html(_NO_MENU_YET)


def mount_part(part: str, page: str, width: str = "stretch", link: dict[str, str] | None = None) -> None:
    """A place for the page's "title", its "actions" or its "board"."""
    # As bytes, for Streamlit would import pandas to look into anything else.
    data = json.dumps({"part": part, "page": page, "link": link or {}}).encode()
    _part()(key=f"{part}-{page}", data=data, width=width, on_formula_change=lambda: None)


def reported_formula(page: str) -> str:
    return str((st.session_state.get(f"title-{page}") or {}).get("formula") or "")


@cache
def _part() -> Any:
    source = module_source("hosts/streamlit-component.js")
    return component("kernelscope_part", js=source, isolate_styles=False)
