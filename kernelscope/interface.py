"""The public functions of `import kernelscope as ks`. Each imports its reader when it is first called."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from kernelscope.formatting import counted
from kernelscope.readers.options import check_columns, check_options, sources_at
from kernelscope.readers.reader import Data, Reader
from kernelscope.readers.reading import Reading, column_option

if TYPE_CHECKING:
    import pandas as pd

PathLike: TypeAlias = str | os.PathLike[str]

_OF_COLUMNS = {"types": "type", "roles": "role"}
_TYPES = {str: "text", int: "number", float: "number"}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Dataset:
    """A collection that was read from files. The first three lists are in step.

    Attributes
    ----------
    items : list
        Series, graphs, texts or clips.
    names : list of str
        What each item is called.
    labels : list of str
        Each item's class, or "" if it has none.
    notes : list of str
        A sentence for all that was assumed, dropped, joined or left unused.
    skipped : list of (str, str)
        The name and the reason, for each file or item that could not be used.
    channels : list of str
        For series, the name of each column of an item.
    vertices : list of list of str
        For graphs, each one's vertex names, in the order of its adjacency matrix.

    Examples
    --------
    >>> from kernelscope import Dataset
    >>> Dataset(items=["tea", "thé"], names=["a", "b"], labels=["en", "fr"])
    <Dataset: 2 items, 2 labels, 0 notes, 0 skipped>
    """

    items: list[Any]
    names: list[str]
    labels: list[str]
    notes: list[str] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    channels: list[str] = field(default_factory=list)
    vertices: list[list[str]] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        labels, notes = counted(len(set(self.labels) - {""}), "label"), counted(len(self.notes), "note")
        return f"<Dataset: {counted(len(self), 'item')}, {labels}, {notes}, {len(self.skipped):,} skipped>"


def read_table(path: PathLike, **options: Any) -> "pd.DataFrame":
    """Delimited text or a workbook, as typed columns with its time in one. Notes are in `.attrs["notes"]`.

    Parameters
    ----------
    path : str or path
        One file.
    **options
        Each overrules a guess, as its menu in the import sheet does. `header` is the number of a line, from
        1, or None. `types` has "number", "date", "clock" or "text" by column. docs/import.md lists the rest.

    Examples
    --------
    >>> import kernelscope as ks
    >>> table = ks.read_table("levels.csv", missing=-99.99, types={"zip": str})
    >>> table["zip"].tolist(), table["level"].tolist()
    (['01234', '01234', '98765'], [3.5, nan, 4.25])
    """
    from kernelscope.readers import tables
    from kernelscope.readers.tables.files import read_only_table
    from kernelscope.readers.tables.limits import MEGABYTES

    reader = Reader(read_only_table, tables.OPTIONS, tables.EXTENSIONS, MEGABYTES)
    table, reading = _read(reader, [path], options)
    frame = table.to_pandas()
    frame.attrs["notes"] = reading.notes
    return frame


def read_series(*paths: PathLike, **options: Any) -> Dataset:
    """Time series from tables or UEA `.ts` files. Each item is an array of shape (steps, channels).

    Parameters
    ----------
    *paths : str or path
        Files, folders or ZIPs.
    **options
        Those of `read_table`, `layout`, `roles` by column, and the rest in docs/series.md.

    Examples
    --------
    >>> import kernelscope as ks
    >>> series = ks.read_series("runs.csv", roles={"trial": "series"})
    >>> len(series), series.items[0].shape, series.channels
    (2, (12, 2), ['x', 'y'])
    """
    from kernelscope.readers.series import SERIES

    found, reading = _read(SERIES, paths, options)
    return _dataset(found.values, found.names, found.labels, reading, channels=list(found.channels))


def read_graphs(*paths: PathLike, **options: Any) -> Dataset:
    """Graphs from tables or graph formats. Each item is a `kernels.Graph`, whose names are in `vertices`.

    Parameters
    ----------
    *paths : str or path
        Files, folders or ZIPs.
    **options
        `directed`, `roles` by column, and the rest in docs/graphs.md.

    Examples
    --------
    >>> import kernelscope as ks
    >>> graphs = ks.read_graphs("trees.csv", directed=True)
    >>> graphs.vertices[0], graphs.items[0].adjacency.sum(axis=1).tolist()
    (['oak', 'elm', 'ash'], [1.0, 1.0, 0.0])
    """
    from kernelscope.readers.graphs.files import GRAPHS

    found, reading = _read(GRAPHS, paths, options)
    graphs, names, labels = zip(*((each.graph, each.name, each.group) for each in found), strict=True)
    return _dataset(graphs, names, labels, reading, vertices=[list(each.vertex_names) for each in found])


def read_texts(*paths: PathLike, **options: Any) -> Dataset:
    """Texts from text files, FASTA or a table's column. Each item is a `str`.

    Parameters
    ----------
    *paths : str or path
        Files, folders or ZIPs.
    **options
        `layout`, `encoding`, `roles` by column, and the rest in docs/strings.md.

    Examples
    --------
    >>> import kernelscope as ks
    >>> texts = ks.read_texts("genes.fasta")
    >>> texts.names, texts.items
    (['a', 'b'], ['ACGTACGT', 'TTTT'])
    """
    from kernelscope.readers.texts import TEXTS

    found, reading = _read(TEXTS, paths, options)
    return _dataset(found.texts, found.names, found.labels, reading)


def read_clips(*paths: PathLike, **options: Any) -> Dataset:
    """Clips from videos, animations, stacks or numbered images. A clip's label is its folder.

    Each item is the frames that are modelled: a grey uint8 array of shape (frames, height, width), with about
    96×72 pixels and 25 frames a second.

    Parameters
    ----------
    *paths : str or path
        Files, folders or ZIPs.
    **options
        `cut` ("shots", "windows" or "random") with `seconds`, `count` and `seed`; `frame_rate`, for images;
        `trim_start` and `skip_photos`. docs/python.md describes them.

    Examples
    --------
    >>> import kernelscope as ks
    >>> ks.read_clips("dot", frame_rate=5).items[0].shape
    (50, 72, 96)
    """
    from kernelscope.video.reader import CLIPS

    found, reading = _read(CLIPS, paths, options, of_columns=False)
    frames, names, labels = zip(*((clip.footage, clip.name, clip.label) for clip in found.clips), strict=True)
    return _dataset(frames, names, labels, reading)


def _read(
    reader: Reader[Data], paths: Sequence[Any], options: Mapping[str, Any], of_columns: bool = True
) -> tuple[Data, Reading]:
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise TypeError("Give the paths of one or more files or folders. Unpack a list of them with *.")
    told = {name: _as_text(value) for name, value in options.items() if value is not None}
    if options.get("header", "") is None:  # as in pandas
        told["header"] = "0"
    for keyword, what in _OF_COLUMNS.items():
        if of_columns and told.pop(keyword, None) is not None:
            if not isinstance(given := options[keyword], Mapping):
                raise TypeError(f"{keyword} takes a dict with a {what} for a column's name.")
            told |= {column_option(what, str(column)): _as_text(value) for column, value in given.items()}
    check_options(reader, told, _OF_COLUMNS if of_columns else ())
    data = reader(sources_at(paths), reading := Reading(told))
    check_columns(reading)
    doubts = [note.text + _how_to_settle(note.option) for note in reading.account if note.doubt]
    if reading.skipped:
        name, reason = reading.skipped[0]
        more = f" {len(reading.skipped) - 1:,} more are listed in .skipped." if reading.skipped[1:] else ""
        doubts.append(f"{name} was skipped. {reason}{more}")
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=3)
    return data, reading


def _as_text(value: object) -> str:
    """An option as the import sheet would hold it."""
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    if isinstance(value, type) and value in _TYPES:
        return _TYPES[value]
    if isinstance(value, list | tuple | set):
        return " ".join(map(_as_text, value)) or "none"
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _how_to_settle(option: str) -> str:
    what, _, column = option.partition(".")
    return f" (Option: {f'{what}s={{{column!r}: ...}}' if column else option})" if option else ""


def _dataset(
    items: Iterable[Any], names: Iterable[str], labels: Iterable[str], reading: Reading, **more: Any
) -> Dataset:
    return Dataset(
        items=list(items),
        names=list(names),
        labels=list(labels),
        notes=reading.notes,
        skipped=list(reading.skipped),
        **more,
    )
