"""From files to recordings: which reader takes them, and in which layout."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import PurePosixPath
from typing import TypeVar

from kernelscope.errors import InputError
from kernelscope.progress import report
from kernelscope.readers import tables
from kernelscope.readers.reader import Reader, content
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.series.layout import table_tracks
from kernelscope.readers.series.recordings import MAX_SERIES, Recordings
from kernelscope.readers.series.stack import read_cells, stacked
from kernelscope.readers.series.steps import evenly_spaced
from kernelscope.readers.series.uea import is_uea, read_uea, uea_tracks
from kernelscope.readers.sources import Source
from kernelscope.readers.tables.limits import MEGABYTES

Part = TypeVar("Part")
_SPARE_FILES = 100  # such as a read-me, which hold no series


def read_series(sources: Sequence[Source], reading: Reading) -> Recordings:
    uea = [source for source in sources if _extension(source) == "ts"]
    if uea or (not sources[1:] and is_uea(content(sources[0]))):
        files = _only(uea or sources, sources, "Beside .ts files, no others are read.", reading)
        tracks, channels = uea_tracks(_each(files, read_uea, reading), reading)
    else:
        known = [source for source in sources if _extension(source) in ("", *tables.EXTENSIONS)]
        files = _only(known or sources, sources, "It is not a table.", reading)
        tracks, channels = table_tracks(stacked(_each(files, read_cells, reading), reading), reading)
    return evenly_spaced(tracks, channels, reading)


def _extension(source: Source) -> str:
    return PurePosixPath(source.name).suffix[1:].lower()


def _only(wanted: Sequence[Source], sources: Sequence[Source], reason: str, reading: Reading) -> list[Source]:
    """The wanted files, each once."""
    kept = {source.identity: source for source in wanted}
    for source in sources:
        if source.identity not in kept:
            reading.skip(source.path, reason)
    return list(kept.values())


def _each(
    sources: Sequence[Source], read: Callable[[bytes, str, Reading], Part], reading: Reading
) -> dict[Source, Part]:
    """What each file holds. One of several that cannot be read is skipped."""
    if len(sources) > MAX_SERIES + _SPARE_FILES:
        raise WrongKind(
            f"There are {len(sources):,} files, and the limit is {MAX_SERIES:,} series. Use fewer."
        )
    parts, several = {}, len(sources) > 1
    for done, source in enumerate(sources):
        try:
            with reading.of_file(source.name) if several else nullcontext():
                parts[source] = read(content(source), source.name, reading)
        except InputError as problem:
            if not several:
                raise
            reading.skip(source.path, str(problem))
        if done % 20 == 19:
            report(done / len(sources), "Reading the files")
    if not parts:
        raise WrongKind("None of the files can be read. The first, {}: {}".format(*reading.skipped[0]))
    reading.previews.clear()  # of files that were skipped
    return parts


_OPTIONS = ("layout", "labels", "row_channels", "summaries", "weekends", "bouts", "repeats", "gaps", "rate")
SERIES = Reader(read_series, (*tables.OPTIONS, *_OPTIONS), (*tables.EXTENSIONS, "ts", "zip"), MEGABYTES)
