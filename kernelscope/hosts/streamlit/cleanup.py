"""Frees what a visitor uploaded once they have gone.

Streamlit keeps a closed tab's session for a while, in case it reconnects. It then drops the session only
when another one happens to need the room, and the memory only at some later garbage collection.
"""

import ctypes
import gc
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any

import streamlit as st
from streamlit.logger import get_logger
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from kernelscope.workspace.store import VisitorStore

_ROUND_SECONDS = 10


def visitor_memory() -> dict[str, Any]:
    """The store of the visitor whose script is running."""
    context: Any = get_script_run_ctx()
    return _store().memory(context.session_id)


@cache
def _store() -> VisitorStore:
    store = VisitorStore(st.get_option("server.disconnectedSessionTTL"))
    threading.Thread(
        target=_expire_for_ever, args=(store, Runtime.instance()), daemon=True, name="cleanup"
    ).start()
    return store


def _expire_for_ever(store: VisitorStore, runtime: Runtime) -> None:
    while True:
        time.sleep(_ROUND_SECONDS)
        gone = store.expire(runtime.is_active_session, time.monotonic())
        for visitor in gone:
            runtime.uploaded_file_mgr.remove_session_files(visitor)
            get_logger(__name__).info("A visitor has left, and their uploads are freed.")
        if gone:
            gc.collect()
            with suppress(OSError, AttributeError):  # glibc alone has this, and alone needs it
                ctypes.CDLL("libc.so.6").malloc_trim(0)
