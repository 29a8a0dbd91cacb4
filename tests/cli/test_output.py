"""What `embed` does to the folder that it is given, above all when something goes wrong."""

import errno
import os
import shutil
import signal
import stat
import subprocess
import sys

import pytest

from kernelscope.cli import main
from kernelscope.results import RESULT_NAMES
from kernelscope.video.clip_set import ClipSet
from tests.support.footage import scene, write

ALL_NAMES = (*RESULT_NAMES, "models.npz")
EARLIER = dict.fromkeys(ALL_NAMES, b"earlier")

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@pytest.fixture(scope="module")
def videos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    for motion in ("bounce", "sway"):
        write(folder / f"{motion}.mp4", scene(motion, seconds=0.8))
    return folder


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    for name, content in EARLIER.items():
        (tmp_path / "out" / name).write_bytes(content)
    return tmp_path / "out"


@pytest.fixture
def no_decoding(monkeypatch):
    monkeypatch.setattr(ClipSet, "add", lambda *_: pytest.fail("The videos were read."))


def contents(folder):
    return {path.name: path.is_dir() or path.read_bytes() for path in folder.iterdir()}


def embed(path, out, *flags):
    return main(["embed", str(path), "--out", str(out), *flags])


def embed_apart(path, out, *flags, first="", under=()):
    code = f"import sys; from kernelscope.cli import main; {first}\nsys.exit(main(sys.argv[1:]))"
    command = [*under, sys.executable, "-B", "-c", code, "embed", path, "--out", out, *flags]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def fail_at(monkeypatch, function, call, error):
    """Make one call of a function in `os` raise."""
    real, calls = getattr(os, function), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise error
        return real(*arguments)

    monkeypatch.setattr(os, function, failing)


@posix
@pytest.mark.parametrize("room", [0, 1000, 30_000], ids=["at once", "part way", "at the models"])
def test_a_full_disk_leaves_the_earlier_results(videos, out, room):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    done = embed_apart(videos, out, "--save-models", first=limit)
    assert contents(out) == EARLIER
    assert done.returncode == 2
    assert "Free some space" in done.stderr and "Traceback" not in done.stderr
    assert ("Reading" in done.stderr) == (room > 0)


@pytest.mark.parametrize(
    ("function", "call"), [("fsync", 3), *(("replace", call) for call in (1, 4, 5, 6, 9))]
)
@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt(), 130), (OSError(errno.EIO, "Broken"), 2)])
def test_stopping_at_any_step_leaves_the_earlier_results(
    videos, out, monkeypatch, function, call, error, status
):
    (out / "gram.npy").unlink()
    before = contents(out)
    fail_at(monkeypatch, function, call, error)
    assert embed(videos, out, "--save-models") == status
    assert contents(out) == before


def test_ctrl_c_does_not_stop_the_files_half_way_in(videos, out, monkeypatch):
    real, handler = os.replace, signal.getsignal(signal.SIGINT)
    monkeypatch.setattr(os, "replace", lambda *paths: (real(*paths), signal.raise_signal(signal.SIGINT)))
    assert embed(videos, out, "--save-models") == 0
    assert contents(out).keys() == EARLIER.keys() and b"earlier" not in contents(out).values()
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_run_that_fails_leaves_no_new_folder(videos, tmp_path, monkeypatch):
    assert embed(tmp_path / "gone.mp4", tmp_path / "new" / "out") == 2
    fail_at(monkeypatch, "fsync", 2, KeyboardInterrupt())
    assert embed(videos, tmp_path / "new" / "out") == 130
    assert not contents(tmp_path)


@posix
def test_new_files_get_normal_permissions_and_replaced_ones_keep_theirs(videos, out):
    for name in ALL_NAMES[1:]:
        (out / name).unlink()
    (out / ALL_NAMES[0]).chmod(0o600)
    mask = os.umask(0o027)
    try:
        assert embed(videos, out, "--save-models") == 0
    finally:
        os.umask(mask)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in out.iterdir()}
    assert modes == dict.fromkeys(ALL_NAMES, 0o640) | {ALL_NAMES[0]: 0o600}
    assert b"earlier" not in contents(out).values()


@pytest.mark.parametrize("name", ALL_NAMES)
def test_a_folder_in_a_result_s_place_is_refused_at_once(videos, out, name, no_decoding, capsys):
    (out / name).unlink()
    (out / name).mkdir()
    assert embed(videos, out, "--save-models") == 2
    assert f"{name} is a folder. Move it away" in capsys.readouterr().err
    assert contents(out) == EARLIER | {name: True}


@pytest.mark.parametrize("place", ["gram.npy", "gram.npy/below"])
def test_a_file_in_the_folder_s_place_is_refused_at_once(videos, out, place, no_decoding, capsys):
    assert embed(videos, out / place) == 2
    assert "gram.npy is not a folder. Choose another" in capsys.readouterr().err


@posix
@pytest.mark.parametrize("locked", [".", "report.json"])
def test_what_is_read_only_is_refused_at_once(videos, out, locked):
    under = []
    if os.geteuid() == 0:  # root ignores permissions, unless it gives that power up
        under = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        if not shutil.which("setpriv") or subprocess.run([*under, "true"], check=False).returncode:
            pytest.skip("root cannot be held to permissions here")
    (out / locked).chmod(0o555)
    done = embed_apart(videos, out, under=under)
    (out / locked).chmod(0o755)
    assert (done.returncode, contents(out)) == (2, EARLIER)
    assert "Make it writable" in done.stderr and "Reading" not in done.stderr


def test_another_run_s_models_are_named_and_left_alone(videos, out, tmp_path, capsys):
    assert embed(videos, out, "--quiet") == 0
    assert f"{out / 'models.npz'} is from another run" in capsys.readouterr().err
    assert contents(out)["models.npz"] == b"earlier"

    assert embed(videos, out, "--quiet", "--save-models") == 0
    assert embed(out / ".." / "out" / "models.npz", out, "--quiet") == 0
    assert not capsys.readouterr().err

    assert embed(shutil.copy(out / "models.npz", tmp_path), out, "--quiet") == 0
    assert "another run" in capsys.readouterr().err
