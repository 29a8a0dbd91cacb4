"""`kernelscope [--port N] [--host ADDRESS]`: start the app."""

import argparse
import os
import socket
import sys

from kernelscope.errors import InputError
from kernelscope.paths import SITE
from kernelscope.workspace.limits import Quotas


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


def run(args: argparse.Namespace) -> int:
    """Hand this process over to Streamlit."""
    _check_free(args.host, args.port)
    Quotas.from_environment()  # a bad one gets its message here, not a traceback from the server
    options = {"server.address": args.host, "server.port": args.port}
    # Unless told its address, Streamlit asks a service on the internet for it.
    options["browser.serverAddress"] = socket.gethostname() if args.host in ("0.0.0.0", "::") else args.host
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


def _check_free(host: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise InputError(f"--port must be from 1 to 65535, got {port}.")
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port or --host."
        ) from None
