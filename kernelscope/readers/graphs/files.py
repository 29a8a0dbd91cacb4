"""From files to graphs. One that cannot be read is named with its reason, and the rest go on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from kernels.core.progress import each
from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.readers import tables
from kernelscope.readers.graphs import limits
from kernelscope.readers.graphs.assembly import assemble
from kernelscope.readers.graphs.formats import EXTENSIONS, parse_file
from kernelscope.readers.graphs.listing import Listing
from kernelscope.readers.graphs.network import Network
from kernelscope.readers.graphs.tu import read_tu, tu_sets
from kernelscope.readers.graphs.vertex_table import pair_up, read_tables, sheets_of
from kernelscope.readers.reader import Reader, content
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import Source
from kernelscope.readers.tables.workbook import is_workbook

OPTIONS = (*tables.OPTIONS, "layout", "column_names", "vertex_table", "two_sides", "directed", "add_repeats")


def read_graphs(sources: Sequence[Source], reading: Reading) -> list[Network]:
    """A graph with no class takes its folder's."""
    networks: list[Network] = []
    budget, parts = limits.Budget(), list(_parts(sources, reading))
    for source, read in each(parts):
        spent = replace(budget)
        try:
            with reading.of_file(source.name) if len(parts) > 1 else nullcontext():
                found = [network for listing in read() for network in assemble(listing, spent, reading)]
        except USER_ERRORS as error:
            if len(parts) == 1:
                raise
            reading.skip(source.path, str(error))
            continue
        budget = spent
        networks += [replace(network, group=network.group or source.label) for network in found]
    if not networks:
        reasons = " ".join(f"{name}: {reason}" for name, reason in reading.skipped[:3])
        raise InputError(reasons or "It holds no graph. Add an edge list, a matrix or a graph tool's file.")
    return networks


GRAPHS = Reader(read_graphs, OPTIONS, EXTENSIONS, limits.MEGABYTES)


def _parts(
    sources: Sequence[Source], reading: Reading
) -> Iterator[tuple[Source, Callable[[], list[Listing]]]]:
    """The files that are read together: a TU set, edges with their vertices, or one on its own."""
    rest = [source for source in sources if not source.name.lower().startswith(("readme", "licen"))]
    for stem, parts in tu_sets(rest).items():
        whole = replace(next(iter(parts.values())), path=stem, label="")
        rest = [source for source in rest if source not in parts.values()]
        yield whole, partial(read_tu, parts, whole.name, reading)
    for source, vertices in pair_up(rest, reading):
        yield source, partial(_read_file, source, vertices, reading)


def _read_file(source: Source, vertices: Source | None, reading: Reading) -> list[Listing]:
    data, path = content(source), PurePosixPath(source.name)
    found, sheet = sheets_of(data, reading) if is_workbook(data) else (parse_file(data, path, reading), None)
    return found if isinstance(found, list) else [read_tables(found, vertices or sheet, path.stem, reading)]
