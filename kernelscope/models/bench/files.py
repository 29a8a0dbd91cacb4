"""Which reader the bench gives some files to."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from kernelscope.models.bench.pool import LABEL, NOUNS, Pool
from kernelscope.readers import tables
from kernelscope.readers.kinds import kind_of, kinds_named, reader_of
from kernelscope.readers.reader import Reader
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import Source, from_stored
from kernelscope.readers.tables.files import read_only_table
from kernelscope.readers.tables.limits import MEGABYTES
from kernelscope.workspace.files import StoredFile

_FEWEST_ITEMS, _FEWEST_STEPS = 4, 6


def likely_kind(files: Sequence[StoredFile]) -> str:
    """As on the Home page; but a file that could be a table is one, unless it gives a labelled collection."""
    sources = [source for file in files for source in from_stored(file)]
    if (kind := kind_of(sources)) not in NOUNS:
        return "table"
    if kind in ("table", "clips") or len(sources) > 1 or "table" not in kinds_named(sources[0].name):
        return kind
    if (read := reader_for(kind).read_stored(files, {}).data) is None:
        return "table"
    pool = Pool.of(kind, read)
    is_short = kind == "series" and np.median([len(rows) for rows in pool.items]) < _FEWEST_STEPS
    return "table" if len(pool) < _FEWEST_ITEMS or pool.levels[LABEL] < 2 or is_short else kind


def is_test_file(name: str) -> bool:
    return "test" in re.split(r"[\W_]+", name.lower())


@cache
def reader_for(kind: str) -> Reader[Any]:
    if kind == "table":
        return Reader(read_only_table, tables.OPTIONS, tables.EXTENSIONS, MEGABYTES)
    if kind != "clips":
        return reader_of(kind)
    from kernelscope.video.reader import CLIPS

    return Reader(_observed_clips, CLIPS.options, CLIPS.extensions, CLIPS.megabytes)


def _observed_clips(sources: Sequence[Source], reading: Reading) -> Any:
    """Their motion is found once, and then travels with them to each job."""
    from kernelscope.video.reader import CLIPS
    from kernelscope.video.workers import in_order

    found = CLIPS(sources, reading)
    list(in_order(lambda clip: clip.observe("flow").shape, found.clips))
    return found
