"""Tell what kind of data some files hold. The readers are imported on use, as pandas is slow to import."""

import re
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.readers.formats import IMAGES, VIDEOS, extension, is_media, is_paperwork, why_not_read
from kernelscope.readers.reader import Reader
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.sources import Source

if TYPE_CHECKING:
    from kernelscope.readers.tables import Grid

# Each as a sentence names it. Among several files, a tie goes to the first.
KINDS = {
    "clips": "video",
    "graphs": "graphs",
    "series": "time series",
    "matrix": "a Gram or distance matrix",
    "texts": "texts",
    "table": "a table",
}
_READERS = {
    "series": ("series", "SERIES"),
    "graphs": ("graphs.files", "GRAPHS"),
    "texts": ("texts", "TEXTS"),
    "matrix": ("matrices", "MATRIX"),
}

_GRAPH_FORMAT = re.compile(
    r"\A\s*<[^\0]*?\b(graphml|gexf)\b|\A%%MatrixMarket|^\*vertices\s|^[ \t]*graph\s*\[", re.I | re.MULTILINE
)
_TU_PART = re.compile(r"(?:^|_)(a|graph_indicator)\.txt$")
_TEXT_BYTES = 300_000  # from which a text is judged
_WORKBOOK_BYTES = 1_000_000  # a larger one is not opened only to be judged
_ROWS_JUDGED = 200
_SAMPLE = 7  # of many files


def reader_of(kind: str) -> Reader[Any]:
    """The reader of series, graphs, texts or a matrix."""
    module, name = _READERS[kind]
    reader: Reader[Any] = getattr(import_module(f"kernelscope.readers.{module}"), name)
    return reader


def kinds_named(name: str) -> list[str]:
    """The kinds that a file may hold, going by its extension alone."""
    from kernelscope.readers import tables

    listed = {kind: reader_of(kind).extensions for kind in _READERS}
    listed |= {"table": tables.EXTENSIONS, "clips": (*VIDEOS, *IMAGES, "ts", "npz", "zip")}
    return [kind for kind in KINDS if extension(name) in listed[kind]]


def megabytes_for(name: str) -> int | None:
    """The largest file of this name that a reader takes, or None if it may be a video."""
    from kernelscope.readers.tables.limits import MEGABYTES

    kinds = kinds_named(name)
    if not kinds or "clips" in kinds:
        return None
    return max(MEGABYTES if kind == "table" else reader_of(kind).megabytes for kind in kinds)


def kind_of(sources: Sequence[Source]) -> str:
    """One of `KINDS`: what most of the files hold. Raises `WrongKind` if none can be read as any."""
    files = [file for file in sources if not is_paperwork(file.name)] or sources
    if not files:
        raise WrongKind("There is no file to read. Check that the folder is not empty.")
    if len({match[1] for file in files if (match := _TU_PART.search(file.name.lower()))}) == 2:
        return "graphs"
    # Videos often lie among their annotations. They are not opened, as one in a ZIP would be unpacked.
    counts = Counter(extension(file.name) for file in files)
    if counts.keys() & {*VIDEOS, "npz"} or 3 * sum(counts[each] for each in IMAGES) >= len(files):
        return "clips"
    if counts["ts"]:
        files = [file for file in files if extension(file.name) == "ts"]
    votes: Counter[str] = Counter()
    problems = []
    for file in files[:: -(-len(files) // _SAMPLE)]:
        try:
            votes[_kind_of_file(file)] += 1
        except (InputError, OSError) as problem:
            problems.append(f"{file.name} cannot be used. {getattr(problem, 'strerror', problem)}")
    if not votes:
        raise WrongKind(problems[0])
    kind = max(KINDS, key=votes.__getitem__)
    if "matrix" in votes and len(files) == 2:  # with its labels
        return "matrix"
    if votes[kind] > 1:  # one recording, or one graph, in each file
        return {"table": "series", "matrix": "graphs"}.get(kind, kind)
    return kind


def _kind_of_file(file: Source) -> str:
    if extension(file.name) in IMAGES:
        return "clips"
    with file.open() as content:
        head = content.read(_WORKBOOK_BYTES)
    if not head.strip():
        raise WrongKind("It is empty. Save or copy it again.")
    if is_media(head):
        return "clips"
    if reason := why_not_read(file.name, head):
        raise WrongKind(reason)
    named = kinds_named(file.name)
    if len(named) == 1:
        return named[0]
    if head.startswith(b"\x93NUMPY"):
        return "matrix"
    try:
        return _kind_of_content(file, head)
    except WrongKind:
        if extension(file.name) == "ts":  # the video reader says what is wrong with it
            return "clips"
        kinds = "tables, time series, graphs, texts, matrices and videos"
        raise WrongKind(f"It is in no format that is read. Kernelscope takes {kinds}.") from None


def _kind_of_content(file: Source, head: bytes) -> str:
    """Raises `WrongKind` if it is neither text nor a workbook."""
    from kernelscope.readers.decoding import decode_text
    from kernelscope.readers.series import is_uea
    from kernelscope.readers.tables.grid import read_grid, split_text
    from kernelscope.readers.tables.workbook import is_workbook

    if is_workbook(head):
        try:
            return _kind_of_cells(read_grid(head, file.name, Reading()))
        except USER_ERRORS:  # it is large, or the table's page will say what is wrong
            return "table"
    if is_uea(head):
        return "series"
    is_cut = len(head) > _TEXT_BYTES
    text = decode_text(head[:_TEXT_BYTES], file.name)
    if _GRAPH_FORMAT.search(text[:20_000]):
        return "graphs"
    try:
        grid = split_text(text.rpartition("\n")[0] or text if is_cut else text, Reading())
    except USER_ERRORS:  # such as a quote that is never closed
        return "table" if extension(file.name) in ("csv", "tsv") else "texts"
    if is_cut and (side := len(grid.cells)) < grid.cells.shape[1]:  # it may be the top of a square
        corner = grid._replace(cells=grid.cells[:, :side])
        if (kind := _kind_of_cells(corner)) in ("graphs", "matrix"):
            return kind
    return _kind_of_cells(grid)


def _kind_of_cells(grid: "Grid") -> str:
    from kernelscope.readers import graphs, matrices, series, texts
    from kernelscope.readers.tables.cells import is_value

    if not grid.cells.size:
        return "table"
    for kind, reader in {"graphs": graphs, "matrix": matrices, "series": series, "texts": texts}.items():
        if reader.resembles(grid):
            return kind
    last_rows = grid.cells[-_ROWS_JUDGED:, :100]  # clear of any title and header
    has_numbers = 4 * sum(any(map(is_value, row)) for row in last_rows) > len(last_rows)
    return "table" if has_numbers else "texts"
