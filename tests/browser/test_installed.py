"""The product as pip installs it, away from the checkout. It borrows this environment's dependencies."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from kernelscope.views import PAGES
from tests.support.browser import ROOT, serve

pytestmark = pytest.mark.skipif(
    not os.environ.get("KERNELSCOPE_REQUIRE_ALL"),
    reason="slow: set KERNELSCOPE_REQUIRE_ALL=1, as .ci/run does",
)


def pip(python, *arguments):
    subprocess.run(
        [python, "-m", "pip", *arguments, "--quiet", "--no-deps", "--no-build-isolation"], check=True
    )


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install from a source into a new environment; returns its `kernelscope` command."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def install(source):
        pip(home / "bin" / "python", "install", source)
        return home / "bin" / "kernelscope"

    return install


def test_the_wheel_serves_every_page_with_its_theme(install, tmp_path, visit):
    pip(sys.executable, "wheel", ROOT, "--wheel-dir", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"kernels", "kernelscope"}
        metadata = archive.read(
            next(name for name in archive.namelist() if name.endswith("METADATA"))
        ).decode()
    assert "Requires-Dist: streamlit" in metadata
    with serve([install(wheel), "--port", "{port}"], cwd=tmp_path) as server:
        visitor = visit("", at=server)
        background = visitor.page.get_by_test_id("stApp").evaluate(
            "app => getComputedStyle(app).backgroundColor"
        )
        assert background == "rgb(244, 246, 249)"
        for title in list(PAGES.values())[1:]:
            assert visitor.switch(title).page.locator(".ks-plot .main-svg").count(), title
            assert not visitor.page.locator(".ks-notice.ks-bad").count(), title
        assert "Traceback" not in server.log()


def test_a_git_url_gives_a_working_embed_command(install, tmp_path, test_data):
    clips = sorted((test_data / "video" / "textures").glob("f*/*_[01].mp4"))
    subprocess.run([install(f"git+{ROOT.as_uri()}"), "embed", *clips, "--out", tmp_path / "out"], check=True)
    assert len((tmp_path / "out" / "embedding.csv").read_text().splitlines()) == len(clips) + 1
