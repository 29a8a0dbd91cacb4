"""On a server's PYTHONPATH, this replaces Streamlit's ways to the outside with a line in the log."""

import sys

if "streamlit" in sys.orig_argv:
    from unittest.mock import patch

    patch("streamlit.net_util._make_blocking_http_get", lambda url, timeout: print("Looked up", url)).start()
    patch("streamlit.net_util.get_internal_ip", lambda: "127.0.0.1").start()
    sys.stdout.reconfigure(line_buffering=True)
    print("Lookups are mocked")
