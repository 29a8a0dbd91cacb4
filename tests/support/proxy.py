"""Servers that can look nothing up, and nginx in front of them as the manual sets it up. All on loopback."""

import os
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support import missing
from tests.support.browser import ROOT, serve

_MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    log_format routes "$cookie_kernelscope $upstream_addr $uri";
    access_log routes.log routes;
    include kernelscope.conf;
}
"""


@contextmanager
def serve_offline(*arguments, **environment):
    """`python -m` with these arguments. A lookup of the external address is logged as "Looked up"."""
    folders = [str(Path(__file__).with_name("offline")), os.environ.get("PYTHONPATH")]
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    with serve([sys.executable, "-m", *arguments], **environment) as server:
        assert "Lookups are mocked" in server.log()
        yield server


def nginx_path():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or missing("no nginx on PATH")


@contextmanager
def nginx(folder, port, servers):
    """The configuration in docs/serving.md, with nothing changed but the ports."""
    (text,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "serving.md").read_text("utf-8"), re.DOTALL)
    ports = {"listen 80;": f"listen 127.0.0.1:{port};"}
    ports |= {f":{usual} ": f":{server.port} " for usual, server in enumerate(servers, 8501)}
    for usual, ours in ports.items():
        assert text.count(usual) == 1
        text = text.replace(usual, ours)
    (folder / "kernelscope.conf").write_text(text)
    (folder / "nginx.conf").write_text(_MAIN)
    with serve([nginx_path(), "-p", folder, "-c", folder / "nginx.conf"], port=port) as proxy:
        yield proxy
