"""The public address, and the promise to ask no other host."""

import http.client
import os
import socket
import sys
from contextlib import closing, suppress

import pytest

from kernelscope.cli import main
from tests.support.proxy import serve_offline

VARIABLE = "KERNELSCOPE_PUBLIC_URL"


@pytest.fixture
def start(monkeypatch):
    """Runs the command up to Streamlit; returns its status, and the flags that Streamlit would get."""

    def start(*arguments, variable=""):
        flags = []
        monkeypatch.setattr(os, "environ", {VARIABLE: variable})
        monkeypatch.setattr(os, "execv", lambda _, command: flags.extend(command) or sys.exit())
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: socket.socket())
        with suppress(SystemExit):
            return main(arguments), flags
        return 0, flags

    return start


@pytest.mark.parametrize(
    ("url", "origin", "path"),
    [
        ("https://example.edu", "https://example.edu", None),
        (" HTTPS://Example.edu/ ", "https://example.edu", None),
        ("http://example.edu:8080/~ada/ML-2.0/", "http://example.edu:8080", "~ada/ML-2.0"),
        ("http://[::1]:8080/k", "http://[::1]:8080", "k"),
    ],
)
def test_the_flag_or_else_the_variable_gives_an_origin_and_a_path(start, url, origin, path):
    status, flags = start("--public-url", url, variable="https://other.example/other")
    assert (status, flags) == start(variable=url)
    options = dict(flag.split("=") for flag in flags if "=" in flag)
    assert (options["--server.corsAllowedOrigins"], options.get("--server.baseUrlPath")) == (origin, path)


@pytest.mark.parametrize(
    "url",
    [
        *("example.edu", "ftp://example.edu", "https://", "https://ada:secret@example.edu", "http://[:::]"),
        *(
            "http://example.edu:99999",
            "http://example.edu:0",
            "http://example.edu/?a=1",
            "http://bücher.example",
        ),
        *("http://example.edu/a b", "http://example.edu/../a", "http://example.edu/{a}", "http://[::1"),
    ],
)
def test_a_bad_address_is_named_with_its_setting(start, capsys, url):
    assert start("--public-url", url) == (2, [])
    said = capsys.readouterr().err
    assert "--public-url must be an address such as https://" in said and url in said
    assert start(variable=url) == (2, [])
    assert f"{VARIABLE} must be" in capsys.readouterr().err


def handshake(server, path, origin):
    """The status of a websocket from a page at `origin`, through a proxy that rewrites Host."""
    headers = {"Origin": origin, "Connection": "Upgrade", "Upgrade": "websocket"}
    headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "A" * 22 + "=="}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=90)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def test_only_the_public_address_is_accepted_and_nothing_is_looked_up():
    with serve_offline("kernelscope", "--port", "{port}", **{VARIABLE: "https://class.example/k"}) as server:
        assert handshake(server, "/k/_stcore/stream", "https://class.example") == 101
        assert handshake(server, "/k/api/socket", "https://class.example") == 101
        assert handshake(server, "/k/_stcore/stream", "https://other.example") == 403
        assert "Looked up" not in server.log()


def test_nothing_is_looked_up_without_a_public_address():
    command = ["streamlit", "run", "app.py", "--server.port={port}", "--server.headless=true"]
    with serve_offline(*command) as server:
        assert handshake(server, "/_stcore/stream", "https://class.example") == 403
        assert "Rejecting WebSocket connection" in server.log() and "Looked up" not in server.log()
