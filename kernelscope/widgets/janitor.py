"""Frees what a visitor uploaded once they have gone.

Streamlit keeps a closed tab's session for a while, in case it reconnects. It then drops the session only
when another one happens to need the room, and the memory only at some later garbage collection.
"""

import ctypes
import gc
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import streamlit as st
from streamlit.logger import get_logger
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

_ROUND_SECONDS = 10


class Janitor:
    """Holds each visitor's memory, and empties it after `grace` seconds of absence."""

    def __init__(self, grace: float) -> None:
        self._grace = grace
        self._memories: dict[str, dict[str, Any]] = {}
        self._missed: dict[str, float] = {}

    def memory(self, visitor: str) -> dict[str, Any]:
        """The visitor's own store."""
        return self._memories.setdefault(visitor, {})

    def sweep(self, present: Callable[[str], bool], now: float) -> list[str]:
        """Free the memory of those who have been away too long, and name them."""
        away = [visitor for visitor in list(self._memories) if not present(visitor)]
        self._missed = {visitor: self._missed.get(visitor, now) for visitor in away}
        gone = [visitor for visitor, since in self._missed.items() if now - since >= self._grace]
        for visitor in gone:
            self._memories.pop(visitor).clear()
        return gone


def visitor_memory() -> dict[str, Any]:
    """The store of the visitor whose script is running."""
    context: Any = get_script_run_ctx()
    return _janitor().memory(context.session_id)


@cache
def _janitor() -> Janitor:
    janitor = Janitor(st.get_option("server.disconnectedSessionTTL"))
    threading.Thread(target=_patrol, args=(janitor, Runtime.instance()), daemon=True, name="janitor").start()
    return janitor


def _patrol(janitor: Janitor, runtime: Runtime) -> None:
    while True:
        time.sleep(_ROUND_SECONDS)
        gone = janitor.sweep(runtime.is_active_session, time.monotonic())
        for visitor in gone:
            runtime.uploaded_file_mgr.remove_session_files(visitor)
            get_logger(__name__).info("A visitor has left, and their uploads are freed.")
        if gone:
            gc.collect()
            with suppress(OSError, AttributeError):  # glibc alone has this, and alone needs it
                ctypes.CDLL("libc.so.6").malloc_trim(0)
