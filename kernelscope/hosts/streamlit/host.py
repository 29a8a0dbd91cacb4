"""Runs a visit inside a fragment: its heading, uploads and progress are Streamlit's, the rest the board's."""

import html
import time
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from kernelscope.board import Board, Upload
from kernelscope.board.visit import Visit
from kernelscope.hosts.streamlit.component import mount_board, pending_request

_QUIET_SECONDS = 0.3  # work that ends sooner shows no progress bar
_ACCEPT: dict[str, Any] = {"one": False, "many": True, "folder": "directory"}


@st.fragment
def host(page: str, visit: Visit) -> None:
    """Answer the board's latest request."""
    key = f"board-{page}"
    progress = _ProgressBar()
    board, reply = visit.answer(pending_request(key), st.session_state.pop("arrivals", None), progress)
    progress.close()
    _heading(page, board)
    mount_board(key, reply)


class _ProgressBar:
    """A bar over the page, for work that lasts."""

    def __init__(self) -> None:
        self._place = st.empty()
        self._due = time.monotonic() + _QUIET_SECONDS
        self._shown = False

    def __call__(self, fraction: float, text: str) -> None:
        if time.monotonic() >= self._due and get_script_run_ctx(suppress_warning=True):
            self._due, self._shown = time.monotonic() + 0.15, True
            bar = f'<progress max="1" value="{min(max(fraction, 0), 1):.3f}"></progress>'
            self._place.html(f'<div class="ks-progress" role="status">{html.escape(text)}{bar}</div>')

    def close(self) -> None:
        if self._shown:
            self._place.empty()


def _heading(page: str, board: Board) -> None:
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        st.html(f"<h1>{html.escape(board.title)}</h1><p>{html.escape(board.summary)}</p>")
        if board.formula:
            st.latex(board.formula, width="content")
        for uploader in board.uploaders:
            # A new widget key after each upload empties the widget.
            widget = f"upload-{page}-{uploader.key}-{st.session_state.get('uploads', 0)}"
            st.file_uploader(
                uploader.label,
                uploader.types,
                accept_multiple_files=_ACCEPT[uploader.accept],
                max_upload_size=uploader.megabytes,
                key=widget,
                on_change=_receive,
                args=(widget, uploader.key),
                width=max(130, 8 * len(uploader.label) + 36),
            )


def _receive(widget: str, key: str) -> None:
    """Take the files over from Streamlit, which would otherwise hold them until the visitor leaves."""
    held = st.session_state[widget]
    files = held if isinstance(held, list) else [held] if held else []
    if not files:
        return
    st.session_state["arrivals"] = {key: [Upload(file.name, file.getvalue()) for file in files]}
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    context: Any = get_script_run_ctx()
    for file in files:
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
