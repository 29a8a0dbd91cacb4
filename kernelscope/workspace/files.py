"""Files at rest on disk. Each is deleted when nothing refers to it any more."""

import atexit
import hashlib
import os
import shutil
import tempfile
import time
import weakref
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Self

_PREFIX = "kernelscope-work-"


class StoredFile:
    """An upload or a download. `name` is for display only: nothing is ever opened or written by it.

    It has a folder of its own, where what is derived from it may rest too. A copy in a worker process
    deletes nothing.
    """

    def __init__(self, name: str, size: int = 0) -> None:
        self.name = name
        self.size = size
        self.footprint = size  # with all that is derived from it
        self.digest = ""
        self.folder = Path(tempfile.mkdtemp(dir=root()))
        self.path = self.folder / "content"
        self.origin = self.folder.name  # the same for linked copies
        self.path.touch()
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        file = cls(name)
        file.path.write_bytes(content)
        return file.sealed()

    def sealed(self) -> Self:
        """Note the size and the digest of what has been written."""
        with self.path.open("rb") as content:
            self.digest = hashlib.file_digest(content, "sha256").hexdigest()
        self.size = self.footprint = self.path.stat().st_size
        return self

    def open(self) -> IO[bytes]:
        return self.path.open("rb")

    @property
    def content(self) -> bytes:
        return self.path.read_bytes()

    def measure(self) -> None:
        """Count what has been derived from it."""
        self.footprint = sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file())

    def linked(self) -> Self:
        """A copy for another owner, which takes no more of the disk."""
        copy = type(self)(self.name, self.size)
        copy.path.unlink()
        shutil.copytree(self.folder, copy.folder, copy_function=os.link, dirs_exist_ok=True)
        copy.digest, copy.footprint, copy.origin = self.digest, self.footprint, self.origin
        return copy


@cache
def root() -> Path:
    """This process's folder, which only its user can read. It goes when the process ends."""
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
    _lock(folder)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def remove_abandoned() -> None:
    """Delete the folders of servers that were killed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's
            locked_by_now = any(folder.iterdir()) or time.time() - folder.stat().st_mtime > 60
            if locked_by_now and (handle := _lock(folder)) is not None:
                shutil.rmtree(folder, ignore_errors=True)
                os.close(handle)


def _lock(folder: Path) -> int | None:
    """Hold a folder until the handle is closed or the process ends. Windows has no such lock."""
    if os.name != "posix":
        return None
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(handle)
        raise
    return handle
