"""Find the files to read: on disk, in folders, among uploads and inside ZIPs."""

import hashlib
import io
import lzma
import os
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from kernelscope.errors import InputError
from kernelscope.formatting import byte_size
from kernelscope.workspace.files import StoredFile

MOST_FILES = 6000  # in one ZIP
UNPACKED_BYTES = 16 * 2**30  # of one ZIP

_PASSWORD, _UTF8_NAME = 0x1, 0x800  # flags of a member of a ZIP
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)


@dataclass(frozen=True)
class Source:
    """One file, not yet opened. `path` is for display only: nothing is ever opened or written by it."""

    path: str
    label: str
    size: int
    identity: str  # equal for the same file met twice
    open: Callable[[], IO[bytes]]  # raises InputError or OSError
    folder: str  # equal for files that lie side by side
    parts: tuple["Source", ...] = ()  # the files that it stands for, if it is several

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def from_paths(paths: Iterable[str | Path]) -> list[Source]:
    """The given files and all that lie under the given folders, each labelled by its folder."""
    sources = []
    for given in (Path(os.path.abspath(path)) for path in paths):
        for file in _walk(given, set()):
            shown = file.relative_to(given.parent) if file != given else Path(file.parent.name, file.name)
            sources += _expand(_on_disk(file, _readable(shown.as_posix())))
    return sources


def from_uploads(files: Iterable[tuple[str, bytes]]) -> list[Source]:
    """Uploaded files as (name, content); a name may carry the folders that it came from."""
    return [
        source
        for name, data in files
        for source in _uploaded(name, len(data), hashlib.sha256(data).hexdigest(), partial(io.BytesIO, data))
    ]


def from_stored(file: StoredFile) -> list[Source]:
    """An upload that rests on disk, or the members of one that is a ZIP."""
    return _uploaded(file.name, file.size, file.digest, file.open)


def folder_order(name: str) -> list[str]:
    """A key that sorts uploads as `from_paths` walks their folder."""
    return _readable(name).split("/")


def _uploaded(name: str, size: int, digest: str, opener: Callable[[], IO[bytes]]) -> list[Source]:
    path = _readable(name)
    if _is_system_file(path):
        return []
    return _expand(Source(path, _folder(path), size, f"{path}:{digest}", opener, path.rpartition("/")[0]))


def _walk(path: Path, seen: set[str]) -> Iterator[Path]:
    if not os.path.isdir(path):
        yield path
    elif (real := os.path.realpath(path)) not in seen:  # links may form a loop
        try:
            entries = sorted(path.iterdir(), key=lambda entry: folder_order(entry.name))
        except OSError:
            yield path
            return
        for entry in entries:
            if not _is_system_file(entry.name):
                yield from _walk(entry, seen | {real})


def _on_disk(file: Path, path: str) -> Source:
    source = Source(path, _folder(path), 0, str(file), lambda: file.open("rb"), str(file.parent))
    if not os.path.exists(file):
        return refused(source, "There is no such file or folder. Check the path.")
    if not os.path.isfile(file):
        return refused(source, "It is not an ordinary file, or not a folder that you may read.")
    status = file.stat()
    return replace(source, size=status.st_size, identity=f"{file}:{status.st_size}:{status.st_mtime_ns}")


def _expand(source: Source) -> list[Source]:
    """The members of a ZIP, or any other file as it is."""
    if not source.name.lower().endswith(".zip") or not source.size:
        return [source]
    try:
        archive = zipfile.ZipFile(source.open())
    except _ZIP_ERRORS:
        return [refused(source, "It is not a ZIP, or it is truncated. Pack or copy it again.")]
    paths = {member: _member_path(member) for member in archive.infolist() if not member.is_dir()}
    members = [member for member, path in paths.items() if not _is_system_file(path)]
    unpacked = sum(member.file_size for member in members)  # zipfile never reads past these sizes
    if not members:
        return [refused(source, "The ZIP holds no files.")]
    if len(members) > MOST_FILES:
        return [refused(source, f"It holds {len(members):,} files; the limit is {MOST_FILES:,}. Split it.")]
    if unpacked > UNPACKED_BYTES:
        sizes = f"{byte_size(unpacked)}; the limit is {byte_size(UNPACKED_BYTES)}"
        return [refused(source, f"It unpacks to {sizes}. Split it.")]
    found = []
    for member in sorted(members, key=lambda member: member.filename):
        inner = paths[member]
        label = _folder(inner) or PurePosixPath(source.name).stem
        identity = f"{source.identity}:{member.header_offset}"
        opener = partial(_unpack, archive, member)
        folder = f"{source.identity}:{inner.rpartition('/')[0]}"
        found.append(Source(f"{source.path}/{inner}", label, member.file_size, identity, opener, folder))
    return found


def _member_path(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then takes them for code page 437."""
    name = member.filename
    if not (name.isascii() or member.flag_bits & _UTF8_NAME) and name == member.orig_filename:
        from bs4.dammit import UnicodeDammit  # slow to import, and seldom needed

        name = UnicodeDammit(name.encode("cp437"), ["utf-8", "cp437"]).unicode_markup or name
    return _readable(name)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """A copy without a name, since decoders seek and a compressed member cannot do that quickly."""
    if member.flag_bits & _PASSWORD:
        raise InputError("The ZIP has a password. Unpack it first.")
    copy = tempfile.SpooledTemporaryFile(32 * 2**20)  # noqa: SIM115 (the caller closes it)
    try:
        with archive.open(member) as packed:
            shutil.copyfileobj(packed, copy)
    except _ZIP_ERRORS as error:
        copy.close()
        if isinstance(error, NotImplementedError):  # such as Deflate64, which Windows picks for large ZIPs
            reason = "The ZIP is compressed by a method that is not read here. Unpack it, and add the folder."
        else:
            reason = f"It cannot be unpacked ({error}). Pack the ZIP again."
        raise InputError(reason) from None
    copy.seek(0)
    return copy


def refused(source: Source, reason: str) -> Source:
    """The source, giving the reason when it is opened."""

    def refuse() -> IO[bytes]:
        raise InputError(reason)

    return replace(source, open=refuse)


def _readable(name: str) -> str:
    """A relative path with forward slashes that can be printed and saved as UTF-8."""
    text = unicodedata.normalize("NFC", name.encode(errors="replace").decode()).replace("\\", "/")
    text = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    return "/".join(part for part in text.split("/") if part not in ("", ".", "..")) or "unnamed"


def _folder(path: str) -> str:
    return PurePosixPath(path).parent.name


def _is_system_file(path: str) -> bool:
    """Hidden files, and those that file managers leave behind."""
    return any(part.startswith(".") or part.lower() in _LITTER for part in path.split("/"))
