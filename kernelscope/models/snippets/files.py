"""The calls that read a visitor's files as the page has read them."""

from collections.abc import Iterable, Mapping, Sequence

from kernelscope.readers.reading import COLUMN_OPTIONS, Reading
from kernelscope.readers.sources import folder_order
from kernelscope.workspace.files import StoredFile

_OF_COLUMNS = {"type": "types", "role": "roles"}


def read_call(kind: str, paths: Sequence[str], told: Mapping[str, object]) -> str:
    """The call of `ks.read_table`, or of its like, that reads the files with the import sheet's options."""
    options: dict[str, object] = {}
    by_column: dict[str, dict[str, object]] = {}
    for option, text in sorted(told.items()):
        what, dot, column = option.partition(".")
        if dot:
            by_column.setdefault(_OF_COLUMNS[what], {})[column] = text
        else:
            options[option] = text
    arguments = [*map(repr, paths), *(f"{name}={value!r}" for name, value in (options | by_column).items())]
    return f"ks.read_{kind}({', '.join(arguments)})"


def paths_of(names: Iterable[str]) -> list[str]:
    """What was uploaded, in a page's order: the files by themselves, and each folder as a whole."""
    return list(dict.fromkeys(name.partition("/")[0] for name in sorted(names, key=folder_order)))


def upload_call(kind: str, files: Iterable[StoredFile], reading: Reading) -> str:
    """`read_call` for files that a page has read."""
    return read_call(kind, paths_of(file.name for file in files), options_used(reading))


def options_used(reading: Reading) -> dict[str, str]:
    """What was told, without the choices that the page passed over, which Python would refuse."""
    return {option: text for option, text in reading.told.items() if _applies(option, text, reading)}


def _applies(option: str, text: str, reading: Reading) -> bool:
    if guess := reading.guesses.get(option):
        return text in guess.choices or guess.value != guess.guessed  # a link may name a choice by its label
    return not option.startswith(COLUMN_OPTIONS)
