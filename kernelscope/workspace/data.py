"""A visitor's data sets."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from kernelscope.formatting import counted
from kernelscope.workspace.files import StoredFile

_ID = re.compile(r"upload-[0-9a-f]{12}")
_MOST_MARKS = 50

# A page that shows another's data sets as its own, and that other. In older projects it holds some itself.
_HOME_OF = {"systems": "series"}


@dataclass(frozen=True, eq=False)
class UserData:
    """Files that a page takes as one data set. A change makes a new record, so the old one can be put back.

    `options` are JSON values that say what the files make, such as how videos are cut. A data set that is
    gone has no `files`, only the `marks` by which they are known if they return.
    """

    id: str
    page: str
    name: str
    files: tuple[StoredFile, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    marks: tuple[str, ...] = ()

    @property
    def is_typed(self) -> bool:
        """Whether it has no files, and is all in its settings."""
        return self.options.get("typed") is True

    def describe(self) -> dict[str, Any]:
        """All but the files, as JSON values."""
        marks = marks_of(self.files)[:_MOST_MARKS] or self.marks
        return {"page": self.page, "name": self.name, "options": self.options, "marks": list(marks)}

    @classmethod
    def read(cls, id: str, described: Any) -> Self:
        """From `describe`, which may have been tampered with. Raises `ValueError` if it is unsound."""
        match described:
            case {"page": str(page), "name": str(name), "options": dict(options), "marks": list(marks)}:
                if is_data_id(id) and all(isinstance(mark, str) for mark in marks):
                    return cls(id, page, name.encode().decode(), (), options, tuple(marks[:_MOST_MARKS]))
        raise ValueError("Not a data set.")


def pages_with(page: str) -> list[str]:
    """The pages that have their data sets in common with this one, itself included."""
    home = _HOME_OF.get(page, page)
    return [home, *(guest for guest, host in _HOME_OF.items() if host == home)]


def id_of(page: str, files: Sequence[StoredFile]) -> str:
    """The same for the same contents, whatever their names."""
    return id_of_text(page, " ".join(sorted(file.digest for file in files)))


def id_of_text(page: str, text: str) -> str:
    digest = hashlib.sha256(f"{page} {text}".encode(errors="replace")).hexdigest()
    return f"upload-{digest[:12]}"


def is_data_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def marks_of(files: Sequence[StoredFile]) -> tuple[str, ...]:
    return tuple(file.digest[:12] for file in files)


def name_of(files: Sequence[StoredFile]) -> str:
    """The file's name, the folder's, a TU graph set's, or the first name and a count."""
    first = files[0].name
    if len(files) == 1:
        return first
    folder, slash, _ = first.partition("/")
    if slash and all(file.name.startswith(folder + slash) for file in files):
        return folder
    if len(sets := [file.name for file in files if file.name.endswith("_A.txt")]) == 1:
        return sets[0].removesuffix("_A.txt")
    return f"{first} (+ {counted(len(files) - 1, 'file')})"
