"""The two browser components: the runtime, which is constant and large, and the board, which is neither."""

from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from kernelscope.hosts.bundle import import_expression, module_source, plotly_script

# Leaves the host module where hosts/streamlit-component.js waits for it.
_ANNOUNCE = '(host) => { window.kernelscope = host; dispatchEvent(new Event("kernelscope")); }'


def load_runtime() -> None:
    """Send Plotly, the board's modules and the styles. The browser runs them once."""
    with st.container(key="runtime"):
        _runtime()(key="runtime-code")


def pending_request(key: str) -> dict[str, Any] | None:
    """The latest request from the board mounted under `key`."""
    return (st.session_state.get(key) or {}).get("request")


def mount_board(key: str, reply: bytes) -> None:
    """Hand a reply to the board. Under one key it stays mounted, so figures update in place."""
    _board()(key=key, data=reply, on_request_change=lambda: None)


@cache
def _runtime() -> Any:
    host = import_expression("hosts/streamlit.js", host_styles=["streamlit.css"])
    source = f"{plotly_script()}\n;{host}.then({_ANNOUNCE});\nexport default () => {{}};"
    return component("kernelscope_runtime", js=source, isolate_styles=False)


@cache
def _board() -> Any:
    source = module_source("hosts/streamlit-component.js")
    return component("kernelscope_board", js=source, isolate_styles=False)
