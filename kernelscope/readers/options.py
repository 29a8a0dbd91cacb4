"""Read files on disk with options that were typed, where no menu keeps a misspelt one out."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.readers.reader import Data, Reader
from kernelscope.readers.reading import COLUMN_OPTIONS, Reading
from kernelscope.readers.sources import Source, from_paths


def sources_at(paths: Iterable[str | os.PathLike[str]]) -> list[Source]:
    """The paths must all be there. Loose files that share a folder do not take its name or its label."""
    found = [Path(os.path.expanduser(path)) for path in paths]
    for path in found:
        if not os.path.exists(path):
            raise InputError(f"There is no file or folder {path}. Check the path.")
    folder, *others = {Path(os.path.abspath(path)).parent for path in found}
    if others or not folder.name or any(map(os.path.isdir, found)):
        return from_paths(found)
    sources = [replace(source, path=source.path.partition("/")[2]) for source in from_paths(found)]
    return [source if "/" in source.path else replace(source, label="") for source in sources]


def check_options(reader: Reader[Data], told: Mapping[str, str], also: Iterable[str] = ()) -> None:
    """Refuse an option that the reader lacks. `also` is how the caller spells the options of columns."""
    for option in told:
        if not reader.takes(option):
            known = sorted({*reader.options, *also})
            near = [each for each in known if each.startswith(option)] or get_close_matches(option, known)
            hint = f" Did you mean {near[0]!r}?" if near else ""
            raise InputError(
                f"There is no option {brief(option)} for these files.{hint} "
                f"The options are: {', '.join(known)}."
            )


def check_columns(reading: Reading) -> None:
    """After reading, refuse a type or a role that was given to no column."""
    for prefix in COLUMN_OPTIONS:
        known = [option.removeprefix(prefix) for option in reading.guesses if option.startswith(prefix)]
        for option in reading.told:
            if option.startswith(prefix) and option not in reading.guesses:
                what, name = prefix.rstrip("."), brief(option.removeprefix(prefix))
                if not known:
                    raise InputError(f"No column of these files takes a {what}, so {name} cannot have one.")
                columns = first_few([repr(column) for column in known], 50)
                raise InputError(f"There is no column {name} to give a {what}. The columns are: {columns}.")
