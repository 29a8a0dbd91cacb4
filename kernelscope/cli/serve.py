"""`kernelscope [--port N] [--host ADDRESS] [--public-url URL]`: start the app."""

import argparse
import os
import re
import socket
import sys
from urllib.parse import urlsplit

from kernelscope.errors import InputError
from kernelscope.paths import SITE
from kernelscope.workspace.limits import Quotas

_URL_VARIABLE = "KERNELSCOPE_PUBLIC_URL"
_URL = re.compile(r"https?://([\w.-]+|\[[\da-f:.]+\])(:\d+)?(/[\w~-][\w.~-]*)*/?", re.ASCII | re.IGNORECASE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags of the plain command."""
    parser.add_argument(
        "--port", type=int, default=8501, metavar="N", help="the port to listen on (default: 8501)"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="the address to listen on; 0.0.0.0 serves a class (default: 127.0.0.1, this machine only)",
    )
    parser.add_argument(
        "--public-url",
        metavar="URL",
        help=f"behind a proxy, the address that visitors open, with any path (default: {_URL_VARIABLE})",
    )


def run(args: argparse.Namespace) -> int:
    """Hand this process over to Streamlit."""
    _check_free(args.host, args.port)
    Quotas.from_environment()  # a bad one gets its message here, not a traceback from the server
    options = {"server.address": args.host, "server.port": args.port}
    options["browser.serverAddress"] = socket.gethostname() if args.host in ("0.0.0.0", "::") else args.host
    if url := (args.public_url or os.environ.get(_URL_VARIABLE, "")).strip():
        options |= _proxy_options(url, "--public-url" if args.public_url else _URL_VARIABLE)
        print(f"Visitors open {url}", flush=True)
    if not sys.stdout.isatty():
        options["server.headless"] = "true"
    flags = [f"--{name}={value}" for name, value in options.items()]
    # glibc would give each visitor's thread a heap of its own, and hold on to freed uploads.
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")
    command = [sys.executable, "-m", "streamlit", "run", str(SITE / "app.py"), *flags]
    if os.name == "nt":  # Windows has no true exec
        import subprocess

        return subprocess.call(command)
    os.execv(sys.executable, command)


def _proxy_options(url: str, setting: str) -> dict[str, str]:
    """Have Streamlit accept websockets from pages at `url`, whatever the Host, and serve under its path."""
    try:
        parts = urlsplit(url)
        usable = _URL.fullmatch(url) and parts.port != 0
    except ValueError:  # of the port, or an IPv6 address
        usable = False
    if not usable:
        raise InputError(
            f"{setting} must be an address such as https://example.edu or http://example.edu:8080/kernels, "
            f"in ASCII and with no login, query or spaces, got {url!r}."
        )
    options = {"server.corsAllowedOrigins": f"{parts.scheme}://{parts.netloc.lower()}"}
    if path := parts.path.strip("/"):
        options["server.baseUrlPath"] = path
    return options


def _check_free(host: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise InputError(f"--port must be from 1 to 65535, got {port}.")
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port or --host."
        ) from None
