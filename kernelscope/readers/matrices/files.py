"""The files of a matrix: which holds the numbers, and which the labels."""

import io
from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import squareform

from kernels.core.arrays import Array
from kernelscope.errors import InputError
from kernelscope.formatting import counted, distinct_names
from kernelscope.readers.matrices.labels import read_labels
from kernelscope.readers.matrices.layout import Entries, find_entries
from kernelscope.readers.matrices.matrix import Pairwise, interpreted, rounding_error
from kernelscope.readers.matrices.square import symmetric, triangle_side
from kernelscope.readers.reader import Reader, content
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.sources import Source
from kernelscope.readers.tables import Grid, read_grid
from kernelscope.readers.tables.cells import is_value
from kernelscope.readers.tables.grid import SEPARATORS
from kernelscope.readers.tables.header import typed_columns

MOST_ITEMS = 2_000

_NPY = b"\x93NUMPY"
_LARGEST_LABELS = 1_000_000  # bytes
_TOO_LARGE = f"The limit is {MOST_ITEMS:,} items. Save the rows and columns of a part of them."


def read_matrix(sources: Sequence[Source], reading: Reading) -> Pairwise:
    if len(sources) > 2:
        raise WrongKind(f"There are {len(sources):,} files. Add one matrix, with at most one file of labels.")
    source, *others = sorted(sources, key=_numbers_in, reverse=True) if sources[1:] else sources
    values, names, labels = _entries(source, reading)
    if not 2 <= len(values) <= MOST_ITEMS:
        raise WrongKind(_TOO_LARGE if len(values) > 1 else "It has one row. A matrix needs at least two.")
    for other in others:
        try:
            with reading.of_file(other.name):
                names, given = read_labels(_label_cells(other, reading), names, len(values), reading)
            if given and labels:
                reading.note(f"The labels in {other.name} replace those beside the matrix.")
            labels = given or labels
        except InputError as problem:
            reading.skip(other.name, str(problem))
    if len(set(names)) < len(names):
        reading.note("Names that repeat were numbered.")
    names = distinct_names([name or f"item {i + 1}" for i, name in enumerate(names or [""] * len(values))])
    error = rounding_error(values, reading)
    error = np.maximum(error, error.T)
    values, kind = interpreted(symmetric(values, error, names, reading), error, reading)
    return Pairwise(values, kind, names, labels or [""] * len(values), error if error.any() else None)


def resembles(grid: Grid) -> bool:
    """Whether it is a symmetric square or a triangle of numbers, but for one that looks like a graph's."""
    rows, columns = grid.cells.shape
    if min(rows, columns) < 3 or abs(rows - columns) > 5:
        return False
    try:
        values = find_entries(grid, Reading()).values
    except InputError:
        return False
    off_diagonal = values[~np.eye(len(values), dtype=bool) & ~np.isnan(values)]
    if len(off_diagonal) < len(values) * (len(values) - 1) / 2 or len(values) < 3:
        return False
    if not np.nan_to_num(values.diagonal()).any() and (off_diagonal == 0).mean() > 0.2:
        return False
    return bool(triangle_side(values) or np.isclose(values, values.T, rtol=0.02, equal_nan=True).mean() > 0.9)


def _numbers_in(source: Source) -> int:
    """Roughly. A matrix has more of them than its labels have."""
    data = content(source)
    try:
        if data.startswith(_NPY):
            array = _array(data)
            return array.size if array.dtype.kind in "biuf" else 0
        if len(data) > _LARGEST_LABELS:
            return len(data)
        return sum(map(is_value, _grid(data, source.name, Reading()).cells.ravel()))
    except InputError:
        return source.size // 8


def _entries(source: Source, reading: Reading) -> Entries:
    if not (data := content(source)).startswith(_NPY):
        grid = _grid(data, source.name, reading)
        if min(grid.cells.shape) > MOST_ITEMS + 30:
            raise WrongKind(_TOO_LARGE)
        if grid.cells.shape[1] == 1:
            raise WrongKind("It has one column, and a matrix is square. Add labels along with their matrix.")
        return find_entries(grid, reading)
    array = _array(data).squeeze()
    if array.dtype.kind not in "biuf":
        raise WrongKind(f"It holds {array.dtype.name} values. Save the matrix as real numbers.")
    size = (1 + np.sqrt(1 + 8 * array.size)) / 2
    if array.ndim == 1 and array.dtype.kind == "f" and size.is_integer() and array.size:
        array = squareform(array)
        reading.note(f"It was read as the distances between {counted(len(array), 'item')}, in pdist's order.")
    if array.ndim != 2 or array.shape[0] != array.shape[1] or not array.size:
        raise WrongKind(f"Its shape is {array.shape}. Save a square array, with a row and a column an item.")
    if len(array) > MOST_ITEMS:
        raise WrongKind(_TOO_LARGE)
    reading.show("First rows", {f"column {i + 1}": column for i, column in enumerate(array.T)})
    return Entries(array.astype(float), [], [])


def _array(data: bytes) -> Array:
    try:
        array: Array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception:  # numpy parses the header with several tools, each with errors of its own
        raise WrongKind(
            "It is damaged, or holds Python objects, which could run code. "
            "Save it again with numpy.save, after astype(float), or astype(str) for labels."
        ) from None
    return array


def _grid(data: bytes, name: str, reading: Reading) -> Grid:
    if name.lower().endswith((".pkl", ".pickle", ".npz")):
        raise WrongKind("Pickles and npz files are not read. Save the matrix with numpy.save, or as CSV.")
    grid = read_grid(data, name, reading)
    if grid.cells.shape[1] > 1 or not grid.separator or "separator" in reading.told:
        return grid
    # No two rows of a triangle are equally long, so it seems to have no separator.
    longest = max(grid.cells[:, 0], key=len)
    if not (mark := next((each for each in "\t; " if longest.count(each) > 1), "")):
        return grid
    del reading.guesses["separator"]
    reading.choose("separator", "Separator", SEPARATORS, mark)
    return read_grid(data, name, Reading(reading.told | {"separator": mark}, strict=False))


def _label_cells(source: Source, reading: Reading) -> Array:
    if (data := content(source)).startswith(_NPY):
        array = _array(data)
        if array.ndim not in (1, 2) or array.dtype.kind not in "biufU" or not array.size:
            raise InputError("Save the labels as a list of numbers or of str.")
        return array.astype(str).astype(object).reshape(len(array), -1)
    # The matrix's separator need not be this file's, and a label may have spaces in it.
    told = {option: text for option, text in reading.told.items() if option == "encoding"}
    grid = read_grid(data, source.name, own := Reading(told, strict=False))
    guess = "\x1f" if grid.separator == " " and not _has_columns(grid) else grid.separator
    if guess and (mark := reading.choose("labels_separator", "Labels' separator", SEPARATORS, guess)):
        grid = read_grid(data, source.name, Reading(told | {"separator": mark}, strict=False))
    for note in own.account:
        (reading.doubt if note.doubt else reading.note)(note.text)
    return grid.cells


def _has_columns(grid: Grid) -> bool:
    """Whether spaces divide cells: in a single row, between numbers, or between a name and one word."""
    is_keyed = set(grid.widths) == {2} and len(set(grid.cells[:, 0])) == len(grid.cells)
    return is_keyed or len(grid.cells) == 1 or len(typed_columns(grid)) > 1


MATRIX = Reader(
    read_matrix,
    (
        *("entries", "rounded", "triangle", "diagonal", "labels_header", "labels_separator"),
        *("encoding", "sheet", "separator", "comments", "header", "decimal", "multipliers"),
    ),
    ("csv", "tsv", "txt", "dat", "dist", "phy", "npy", "xlsx", "xls", "ods", "zip"),
    megabytes=100,
)
