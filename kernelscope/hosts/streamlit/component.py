"""The two browser components: the runtime, which is constant and large, and the board, which is neither."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from kernelscope.paths import ASSETS

_BOARD = ASSETS / "board"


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
    spec = find_spec("plotly")
    assert spec and spec.origin
    plotly = (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_text("utf-8")
    modules = {path.name: path.read_text("utf-8") for path in sorted(_BOARD.glob("*.js"))}
    styles = "\n".join(path.read_text("utf-8") for path in sorted((ASSETS / "styles").glob("*.css")))
    loader = modules.pop("loader.js")
    del modules["mount.js"]
    source = f"{plotly}\n;{loader}\nload({json.dumps(modules)}, {json.dumps(styles)});"
    return component("kernelscope_runtime", js=source, isolate_styles=False)


@cache
def _board() -> Any:
    return component("kernelscope_board", js=(_BOARD / "mount.js").read_text("utf-8"), isolate_styles=False)
