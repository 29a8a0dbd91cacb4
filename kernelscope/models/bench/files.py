"""Which reader the bench gives some files to."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from kernels.series.trace import standardized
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
_MOST_PARTS, _LEAST_MEMORY = 3, 0.3


def training_apart(files: Sequence[StoredFile]) -> tuple[list[StoredFile], list[StoredFile]]:
    """Of a few files such as train.csv, valid.csv and test.csv: the one to train on, and the others."""
    others = [file for file in files if {"test", "val", "valid", "validation", "dev"} & _words(file.name)]
    rest = [file for file in files if file not in others]
    return (rest, others) if len(rest) == 1 and len(files) <= _MOST_PARTS else (list(files), [])


def likely_kind(files: Sequence[StoredFile]) -> str:
    """As on the Home page, if that gives something to learn. Else one file is a table, and many are texts."""
    sources = [source for file in files for source in from_stored(file)]
    other = "texts" if sources[1:] else "table"
    if (kind := kind_of(sources)) not in NOUNS:
        return "table"
    if kind in (other, "clips") or not could_be(other, [source.name for source in sources]):
        return kind
    if kind == "table" or _is_learnable(kind, files):
        return kind
    return other if other == "table" or _is_learnable(other, files) else kind


def could_be(kind: str, names: Sequence[str]) -> bool:
    """Going by the files' extensions."""
    return all(kind in kinds_named(name) for name in names)


def _is_learnable(kind: str, files: Sequence[StoredFile]) -> bool:
    """Labelled items that are no mere rows: texts that differ, or series whose steps follow on."""
    if (read := reader_for(kind).read_stored(files, {}).data) is None:
        return False
    pool = Pool.of(kind, read)
    if len(pool) < _FEWEST_ITEMS or pool.levels[LABEL] < 2:
        return False
    if kind == "series":
        long = [standardized(rows, axis=0) for rows in pool.items if len(rows) >= _FEWEST_STEPS]
        memories = [(rows[1:] * rows[:-1]).mean(axis=0) for rows in long]
        return (
            2 * len(long) > len(pool)
            and np.quantile(np.abs(np.median(memories, axis=0)), 0.5, method="lower") > _LEAST_MEMORY
        )
    return kind != "texts" or 2 * len(set(pool.items)) > len(pool)


def _words(name: str) -> set[str]:
    return set(re.split(r"[\W_]+", name.lower()))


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
