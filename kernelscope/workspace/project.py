"""A workspace in one file: a ZIP of `project.json`, the uploads and their fitted models. No pickle."""

import json
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, NamedTuple

from kernelscope.errors import InputError, is_disk_full
from kernelscope.progress import report
from kernelscope.workspace import limits
from kernelscope.workspace.data import UserData
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.workspace import Workspace

FORMAT = "kernelscope-project"
FORMAT_VERSION = 1
SUFFIX = ".kernelscope"
FITTED = ".fitted.npz"  # among a data set's files: the models that were fitted to the others

_MANIFEST = "project.json"
_MANIFEST_BYTES = 32 * 2**20
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError),
    *(LookupError, TypeError, ValueError, OverflowError),
)


@dataclass(frozen=True)
class Project:
    """What there is to save. It can be sent to a worker."""

    page: str
    outline: dict[str, Any]
    data: Sequence[UserData]
    models: Mapping[str, Callable[[UserData, IO[bytes]], None]]

    @classmethod
    def of(cls, workspace: Workspace, page: str) -> "Project":
        outline = {name: value for name, value in workspace.outline().items() if not name.startswith("gone/")}
        return cls(page, outline, list(workspace.data.values()), dict(workspace.models))

    def write(self, path: Path) -> None:
        listed: dict[str, list[dict[str, str]]] = {data.id: [] for data in self.data}
        total, written = sum(file.size for data in self.data for file in data.files) or 1, 0
        with zipfile.ZipFile(path, "w") as archive:
            for data in self.data:
                for file in data.files:
                    if file.name != FITTED or data.id not in self.models:
                        report(written / total, file.name)
                        archive.write(file.path, _add(listed, data.id, file.name))
                        written += file.size
                if data.id in self.models:
                    with archive.open(_add(listed, data.id, FITTED), "w", force_zip64=True) as member:
                        self.models[data.id](data, member)
            manifest = {
                "format": FORMAT,
                "format_version": FORMAT_VERSION,
                "page": self.page,
                "workspace": self.outline,
                "files": listed,
            }
            archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))


def _add(listed: dict[str, list[dict[str, str]]], id: str, name: str) -> str:
    member = f"{id}/{len(listed[id])}"
    listed[id].append({"name": name, "member": member})
    return member


class Unpacked(NamedTuple):
    """A project that has been read and checked, and not yet put into a workspace."""

    page: str
    outline: dict[str, Any]
    data: list[UserData]

    def put_into(self, workspace: Workspace) -> None:
        """Other data sets stay."""
        if len({*workspace.data, *(data.id for data in self.data)}) > limits.DATA_SETS:
            raise InputError(f"That would make over {limits.DATA_SETS} data sets. Remove some first.")
        workspace.adopt(self.outline)
        for data in self.data:
            workspace.models.pop(data.id, None)
            workspace.put(data)


def unpack(file: StoredFile, make_room: Callable[[int, int], None]) -> Unpacked:
    """`make_room` gets the bytes and the number of the files inside, and raises if they cannot be held."""
    try:
        with zipfile.ZipFile(file.path) as archive:
            return _unpack(archive, make_room)
    except InputError:
        raise
    except _DAMAGE as error:
        if is_disk_full(error):
            raise
        raise InputError(
            f"{file.name} is not a Kernelscope project, or it is damaged. Save or copy the project again."
        ) from None


def _unpack(archive: zipfile.ZipFile, make_room: Callable[[int, int], None]) -> Unpacked:
    if archive.getinfo(_MANIFEST).file_size > _MANIFEST_BYTES:
        raise ValueError
    manifest = json.loads(archive.read(_MANIFEST))
    json.dumps(manifest, allow_nan=False)  # or the browser could not read its settings back
    if manifest["format"] != FORMAT:
        raise ValueError
    if manifest["format_version"] != FORMAT_VERSION:
        raise InputError(
            f"This project has format version {int(manifest['format_version'])}, and this Kernelscope reads "
            f"version {FORMAT_VERSION}. Upgrade Kernelscope."
        )
    described = Workspace().adopt(manifest["workspace"])
    entries = {data.id: manifest["files"][data.id] for data in described}
    sizes = [archive.getinfo(entry["member"]).file_size for each in entries.values() for entry in each]
    if not all(entries[data.id] or data.is_typed for data in described):
        raise ValueError
    make_room(sum(sizes), len(sizes))  # zipfile never reads past these sizes
    data = [
        replace(each, files=tuple(_extract(archive, **entry) for entry in entries[each.id]))
        for each in described
    ]
    return Unpacked(str(manifest["page"]), manifest["workspace"], data)


def _extract(archive: zipfile.ZipFile, name: str, member: str) -> StoredFile:
    file = StoredFile(str.encode(name).decode())  # fails unless it is sound text
    with archive.open(member) as packed, file.path.open("wb") as content:
        shutil.copyfileobj(packed, content)
    return file.sealed()
