import pytest

from tests.browser.plain_page import PlainPage, write_page
from tests.support import missing
from tests.support.browser import Visitor, chromium, chromium_path, serve
from tests.support.footage import scene, write


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        missing("no Chromium on PATH or in KERNELSCOPE_CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture(scope="session")
def clip_files(tmp_path_factory):
    """Six small videos."""
    folder, motions = tmp_path_factory.mktemp("clips"), ("bounce", "sway")
    return [
        write(folder / f"{each}{look}.mp4", scene(each, look, 1)) for each in motions for look in range(3)
    ]


@pytest.fixture
def visit(browser, server):
    """`visit("explore?seed=2")` opens a page as a new visitor, who must meet no error and no other host."""
    visitors = []
    logged = len(server.log())

    def visit(path, at=server, **context):
        visitors.append(Visitor(browser, at, **context))
        return visitors[-1].open(path)

    yield visit
    for visitor in visitors:
        visitor.context.close()
        assert not visitor.errors
        assert not [
            url for url in visitor.requests if not url.startswith((visitor.server.url, "blob:", "data:"))
        ]
    assert "Traceback" not in server.log()[logged:]


@pytest.fixture(scope="session")
def plain_page_file(tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("plain-page"))


@pytest.fixture
def plain(browser, plain_page_file):
    """A page opened from disk, with no Streamlit, to mount boards on. It must meet no error."""
    page = PlainPage(browser, plain_page_file)
    yield page
    page.context.close()
    assert not page.errors
    assert not [url for url in page.requests if not url.startswith(("file:", "blob:", "data:"))]
