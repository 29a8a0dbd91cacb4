"""The one table among some files."""

from collections.abc import Sequence

from kernelscope.formatting import first_few
from kernelscope.readers.formats import is_paperwork
from kernelscope.readers.reader import content
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.sources import Source
from kernelscope.readers.tables.table import Table, read_table


def read_only_table(sources: Sequence[Source], reading: Reading) -> Table:
    """A download often has a README or a PDF beside its table."""
    table, *more = [file for file in sources if not is_paperwork(file.name)] or sources
    if more:
        raise WrongKind(f"It holds {len(sources):,} files, and a table is one. Unpack it, and use that file.")
    if sources[1:]:
        reading.note(f"Not used: {first_few([file.name for file in sources if file is not table])}.")
    return read_table(content(table), "The file", reading)
