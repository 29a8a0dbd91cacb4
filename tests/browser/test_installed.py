"""The product as people install it: its list of dependencies, the wheel, a git URL and `./run`."""

import ast
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import kernels
import kernelscope
from kernelscope.views import PAGES
from tests.support.browser import ROOT, serve

LISTS = [
    "requirements.txt",
    "requirements-dev.txt",
    "requirements-notebook.txt",
    "benchmarks/requirements.txt",
]
PLATFORMS = {"linux": "Linux", "darwin": "Darwin", "win32": "Windows"}

slow = pytest.mark.skipif(
    not os.environ.get("KERNELSCOPE_REQUIRE_ALL"),
    reason="installs every dependency: set KERNELSCOPE_REQUIRE_ALL=1, as .ci/run does",
)


def requirements(name):
    lines = (line.partition("#")[0].strip() for line in (ROOT / name).read_text("utf-8").splitlines())
    return [Requirement(line) for line in lines if line]


def pins(**environment):
    """The pinned version of each package, on this machine or on the one that is described."""
    found = {}
    for pin in requirements("constraints.txt"):
        if pin.marker is None or pin.marker.evaluate(environment):
            (exact,) = pin.specifier
            assert exact.operator == "==" and pin.name not in found, pin
            found[pin.name] = exact.version
    return found


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
def test_the_pins_satisfy_every_range(python, platform):
    pinned = pins(
        python_version=python,
        python_full_version=f"{python}.0",
        sys_platform=platform,
        platform_system=PLATFORMS[platform],
    )
    for wanted in (wanted for name in LISTS for wanted in requirements(name)):
        version = pinned.get(canonicalize_name(wanted.name))
        assert version and version in wanted.specifier, f"{wanted} is pinned at {version}. Run ./run pin."


def test_the_dependencies_are_exactly_what_the_source_imports():
    modules = set()
    for path in (path for folder in ("kernels", "kernelscope") for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                modules |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.split(".")[0])
    modules -= {"kernels", "kernelscope", *sys.stdlib_module_names}
    providers = packages_distributions()
    imported = {canonicalize_name(providers.get(module, [module])[0]) for module in modules}
    listed = [*requirements("requirements.txt"), *requirements("requirements-notebook.txt")]
    assert imported == {canonicalize_name(wanted.name) for wanted in listed}


def test_the_tests_and_their_servers_import_the_intended_copy():
    home = Path(sysconfig.get_path("purelib") if os.environ.get("KERNELSCOPE_TEST_INSTALLED") else ROOT)
    in_a_server = output(sys.executable, "-c", "import kernelscope; print(kernelscope.__file__)", cwd=ROOT)
    for file in (kernels.__file__, kernelscope.__file__, in_a_server.strip()):
        assert Path(file).resolve().parents[1] == home.resolve()


@pytest.fixture
def away(tmp_path, monkeypatch):
    """A working folder from which the checkout cannot be imported."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def install(source, home):
    """Install into an empty environment, without the tests' own packages; returns the command."""
    venv.create(home, symlinks=True, with_pip=True)
    output(home / "bin" / "pip", "install", "--quiet", "--no-compile", source)
    return home / "bin" / "kernelscope"


def embedded(clip_files, *command):
    """The names of the clips that a command embeds."""
    output(*command, "embed", *clip_files, "--out", "out")
    return [line.split(",")[0] for line in Path("out/embedding.csv").read_text("utf-8").splitlines()[1:]]


@slow
def test_the_wheel_serves_every_page_with_its_theme_and_reads_uploads(away, clip_files, visit):
    output(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", away, ROOT)
    (wheel,) = away.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"kernels", "kernelscope"}
    with serve([install(wheel, away / "environment"), "--port", "{port}"], cwd=away) as server:
        visitor = visit("", at=server)
        background = visitor.page.get_by_test_id("stApp").evaluate(
            "app => getComputedStyle(app).backgroundColor"
        )
        assert background == "rgb(244, 246, 249)"
        for title in list(PAGES.values())[1:]:
            assert visitor.switch(title).page.locator(".ks-plot .main-svg").count(), title
            assert not visitor.page.locator(".ks-notice.ks-bad").count(), title
        visitor.open("video").upload("Add clips", clip_files)
        assert visitor.panel("embedding").locator(".imagelayer image").count() == len(clip_files)
        assert "Traceback" not in server.log()


@slow
def test_a_git_url_gives_a_working_embed_command(away, clip_files):
    command = install(f"git+{ROOT.as_uri()}", away / "environment")
    assert embedded(clip_files, command) == [clip.name for clip in clip_files]


@pytest.fixture
def launcher(away):
    """The command line of a copy of `./run` that has no .venv yet."""
    checkout = away / "checkout"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules"))
    return [sys.executable, checkout / "run"]


@slow
def test_run_installs_the_pinned_versions_and_nothing_else(launcher, clip_files):
    assert embedded(clip_files, *launcher) == [clip.name for clip in clip_files]
    frozen = output("checkout/.venv/bin/python", "-m", "pip", "freeze").split()
    installed = {(canonicalize_name(name), version) for name, version in (f.split("==") for f in frozen)}
    assert installed and installed <= set(pins().items())


def lose_pip(environment):
    shutil.rmtree(next(environment.glob("lib/*/site-packages/pip")))


def lose_python(environment):
    (environment / "bin" / "python").unlink()
    (environment / "bin" / "python").symlink_to("uninstalled")


def change_python(environment):
    (environment / "bin" / "python").unlink()
    (environment / "bin" / "python").write_text("#!/bin/sh\necho 3.9.2\n")
    (environment / "bin" / "python").chmod(0o755)


@pytest.mark.parametrize("mishap", [lose_pip, lose_python, change_python])
def test_run_keeps_a_sound_environment_and_remakes_any_other(launcher, away, mishap):
    (away / "checkout" / "requirements.txt").write_text("")
    (away / "checkout" / "kernelscope" / "__main__.py").write_text("import pip; print('started')")
    environment = away / "checkout" / ".venv"
    venv.create(environment, symlinks=True, with_pip=True)
    (environment / "keepsake").touch()
    assert output(*launcher).endswith("started\n")
    assert (environment / "keepsake").exists()

    mishap(environment)
    assert output(*launcher).endswith("started\n")
    assert not (environment / "keepsake").exists()
