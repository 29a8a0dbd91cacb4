import os
import signal
import subprocess
import sys
from pathlib import Path

from kernelscope.workspace.files import StoredFile, remove_abandoned

HOLDER = """
from kernelscope.workspace.files import StoredFile
file = StoredFile.of("a.csv", b"secret")
print(file.path, flush=True)
input()
"""


def test_a_file_goes_with_its_last_owner_and_its_name_is_never_a_path():
    file = StoredFile.of("../../a.csv", b"1,2")
    copy, folder = file.linked(), file.folder
    assert "a.csv" not in str(file.path) and os.stat(folder.parent).st_mode & 0o077 == 0
    del file
    assert not folder.exists() and copy.content == b"1,2"


def test_a_killed_servers_files_are_removed_and_a_running_ones_are_not(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=-1, stdout=-1, text=True) as server:
        path = Path(server.stdout.readline().strip())
        remove_abandoned()
        assert path.exists()
        server.send_signal(signal.SIGKILL)
    remove_abandoned()
    assert not list(tmp_path.iterdir())
