"""A table's file that rests on disk, so that it can be read again in another way."""

from typing import Any

from kernelscope.errors import InputError
from kernelscope.readers.tables.table import Table, read_table
from kernelscope.workspace.files import StoredFile


def read_stored(file: StoredFile, **options: Any) -> Table | InputError:
    """The table, or why it cannot be read: an answer that is as well worth keeping."""
    try:
        return read_table(file.content, file.name, **options)
    except InputError as problem:
        return problem.with_traceback(None)
