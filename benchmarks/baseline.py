"""The first release, for a benchmark to run beside today's code."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.browser import ROOT, Server, serve

COMMIT = "77b097c"


@contextmanager
def old_tree() -> Iterator[Path]:
    """A folder with the files of that commit. It needs the git history."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


@contextmanager
def old_server() -> Iterator[Server]:
    """The app of that commit, on today's libraries."""
    with old_tree() as folder, serve(cwd=folder, PYTHONPATH=str(folder)) as server:
        yield server
