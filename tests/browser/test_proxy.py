"""Two servers behind nginx, set up as docs/serving.md says, under a name and a path of their own."""

import http.client
import socket
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from tests.support.proxy import nginx, nginx_path, serve_offline
from tests.support.tabs import table
from tests.support.work import eventually


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    nginx_path()
    folder = tmp_path_factory.mktemp("nginx")
    with ExitStack() as stack:
        with socket.create_server(("127.0.0.1", 0)) as reserved:
            port = reserved.getsockname()[1]
            url = f"http://class.localhost:{port}/kernels"  # Chromium takes any such name for loopback
            command = ["kernelscope", "--port", "{port}", "--public-url", url]
            servers = [stack.enter_context(serve_offline(*command)) for _ in range(2)]
        stack.enter_context(nginx(folder, port, servers))
        yield SimpleNamespace(url=url, port=port, servers=servers, routes=folder / "routes.log")
        for server in servers:
            assert "Looked up" not in server.log() and "Traceback" not in server.log()


def routes(site, cookie):
    """The server and the path of each request with this cookie. A websocket is listed once it has closed."""
    lines = map(str.split, site.routes.read_text().splitlines())
    return [(server, path) for whose, server, *_, path in lines if whose == cookie]


def new_cookie(site, cookie=""):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=90)) as connection:
        connection.request("GET", "/kernels/", headers={"Cookie": f"kernelscope={cookie}"} if cookie else {})
        return connection.getresponse().getheader("Set-Cookie", "").split(";")[0].partition("=")[2]


def test_a_class_at_one_address_is_spread_over_the_servers(site):
    cookies = [new_cookie(site) for _ in range(40)]
    assert not any(new_cookie(site, cookie) for cookie in cookies)
    eventually(lambda: all(routes(site, cookie) for cookie in cookies))
    used = {server for cookie in cookies for server, _ in routes(site, cookie)}
    assert used == {f"127.0.0.1:{server.port}" for server in site.servers}


def test_a_visitor_stays_with_their_work_through_an_upload_a_reload_and_a_download(visit, site, tmp_path):
    padding = " " * 100_000  # so that the upload has several pieces
    (mine := tmp_path / "mine.csv").write_text(table().replace("\n", f"{padding}\n"))
    visitor = visit("", at=site).switch("Tune").upload("Upload a table", mine).reload()
    assert visitor.held() == ["mine.csv"] and visitor.fact("rows") == "12"
    visitor.page.get_by_test_id("stHeader").get_by_role("link", name="Kernelscope").click()
    visitor.page.wait_for_url(lambda url: "tune" not in url)
    assert visitor.settle().save_project().read_bytes().startswith(b"PK")
    visitor.page.locator('.ks-board a[href^="explore"]').first.click()
    visitor.panel("gram").wait_for()
    assert visitor.page.url.startswith(f"{site.url}/explore")

    (cookie,) = [each["value"] for each in visitor.context.cookies() if each["name"] == "kernelscope"]
    visitor.page.close()
    for part in ("_stcore/stream", "api/socket", "api/upload", "api/download"):
        eventually(lambda part=part: any(part in path for _, path in routes(site, cookie)))
    assert len({server for server, _ in routes(site, cookie)}) == 1
