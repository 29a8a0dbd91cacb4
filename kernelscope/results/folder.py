"""Write a set of files into a folder: all of them, or none, with the earlier ones left as they were."""

import errno
import os
import secrets
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import IO

from kernelscope.errors import InputError

Writer = Callable[[IO[bytes]], object]

_CURES = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], "Free some space, or choose another folder."),
    **dict.fromkeys([errno.EACCES, errno.EPERM, errno.EROFS], "Make it writable, or choose another folder."),
}


def check_writable(folder: Path, names: Iterable[str]) -> None:
    """Raise an `InputError` if these files plainly cannot be written. Nothing is made or changed."""
    try:
        nearest = missing[-1].parent if (missing := _missing_folders(folder)) else folder
        if not nearest.is_dir():
            raise InputError(f"Cannot write to {folder}: {nearest} is not a folder. Choose another folder.")
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"0")
        for place in (folder / name for name in names):
            if place.is_dir():
                raise InputError(
                    f"Cannot write to {folder}: {place.name} is a folder. "
                    "Move it away, or choose another folder."
                )
            if place.exists() and not os.access(place, os.W_OK):  # a rename would pass over its protection
                raise InputError(
                    f"Cannot write to {folder}: {place.name} is read-only. {_CURES[errno.EACCES]}"
                )
    except OSError as error:
        raise _refusal(folder, error) from None


def write_together(folder: Path, writers: Mapping[str, Writer]) -> None:
    """Write each file whole beside its place, and only then move them all in. `folder` is made if need be."""
    check_writable(folder, writers)
    missing, mark = _missing_folders(folder), secrets.token_hex(4)
    drafts = {folder / name: folder / f".{name}.{mark}.new" for name in writers}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for place, draft in drafts.items():
            with draft.open("xb") as file:
                if place.is_file():
                    with suppress(OSError):  # not every file system has permissions
                        shutil.copymode(place, draft)
                writers[place.name](file)
                file.flush()
                os.fsync(file.fileno())
        with _uninterrupted():
            _move_in(drafts)
    except BaseException as error:
        with _uninterrupted():
            _remove(drafts.values())
            for made in missing:
                with suppress(OSError):
                    made.rmdir()
        if isinstance(error, OSError):
            raise _refusal(folder, error) from None
        raise


def _move_in(drafts: Mapping[Path, Path]) -> None:
    """The earlier files step aside first, so that they can come back if a later move fails."""
    earlier, moved = {}, []
    try:
        for place, draft in drafts.items():
            if os.path.lexists(place):
                os.replace(place, aside := draft.with_suffix(".old"))
                earlier[place] = aside
        for place, draft in drafts.items():
            os.replace(draft, place)
            moved.append(place)
    except BaseException:
        _remove(moved)
        for place, aside in earlier.items():
            with suppress(OSError):  # it is then kept under its other name
                os.replace(aside, place)
        raise
    _remove(earlier.values())


def _missing_folders(folder: Path) -> list[Path]:
    """The folder and those above it that are still to be made, the deepest first."""
    return list(takewhile(lambda path: not (path.is_symlink() or path.exists()), [folder, *folder.parents]))


def _remove(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ignore Ctrl-C, which only ever reaches the main thread."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _refusal(folder: Path, error: OSError) -> InputError:
    cure = _CURES.get(error.errno or 0, "Choose another folder.")
    return InputError(f"Cannot write to {folder}: {error.strerror or error}. {cure}")
