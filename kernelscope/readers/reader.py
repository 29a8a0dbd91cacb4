"""One kind of data and its reader, as the pages, the command and the Python interface all use it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.readers.reading import COLUMN_OPTIONS, Reading, WrongKind
from kernelscope.readers.sources import Source, folder_order, from_stored
from kernelscope.workspace.files import StoredFile

Data = TypeVar("Data")


@dataclass(frozen=True, eq=False)
class Imported(Generic[Data]):
    """The data, or the reason that there is none; and how the files were read up to there."""

    data: Data | None
    problem: str
    reading: Reading
    mendable: bool = True  # whether another option might help


@dataclass(frozen=True)
class Reader(Generic[Data]):
    """`read` raises `InputError` if nothing can be used. `options` are all that it may `choose`, but for
    columns' types and roles. `megabytes` limits all the files together, unpacked.
    """

    read: Callable[[Sequence[Source], Reading], Data]
    options: tuple[str, ...]
    extensions: tuple[str, ...]
    megabytes: int

    def takes(self, option: str) -> bool:
        return option in self.options or option.startswith(COLUMN_OPTIONS)

    def __call__(self, sources: Sequence[Source], reading: Reading) -> Data:
        if not sources:
            raise WrongKind("There is no file to read. Check that the folder is not empty.")
        if (size := sum(source.size for source in sources) / 2**20) > self.megabytes:
            limit = f"the limit is {self.megabytes} MB"
            raise WrongKind(f"It comes to {size:,.1f} MB unpacked, and {limit}. Use a part of it.")
        return self.read(sources, reading)

    def read_stored(self, files: Iterable[StoredFile], told: Mapping[str, str]) -> Imported[Data]:
        """Uploads, in the order of their names. A refusal is an answer too, and as well worth keeping."""
        reading = Reading(told, strict=False)
        in_order = sorted(files, key=lambda file: folder_order(file.name))
        try:
            data = self([source for file in in_order for source in from_stored(file)], reading)
        except USER_ERRORS as problem:
            mendable = bool(told or (reading.previews and not isinstance(problem, WrongKind)))
            return Imported(None, str(problem), reading, mendable)
        return Imported(data, "", reading)


def content(source: Source) -> bytes:
    """All of a file."""
    try:
        with source.open() as file:
            return file.read()
    except OSError as error:
        raise InputError(f"It cannot be opened ({error.strerror}). Check that you may read it.") from None
