"""The cells of many files as one table, so that each column is typed once."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.formatting import first_few
from kernelscope.readers.reading import Reading, WrongKind
from kernelscope.readers.sources import Source
from kernelscope.readers.tables import Grid, named_columns, read_grid
from kernelscope.readers.tables.cells import is_value
from kernelscope.readers.tables.limits import CELLS
from kernelscope.readers.tables.table import comparable_name

UNNAMED = re.compile(r"column \d+")

_LABELS = {"folder": "Its folder", "name": "The start of its name", "none": "None"}


class Cells(NamedTuple):
    """One file's columns, as text."""

    columns: dict[str, Array]
    lines: Array
    separator: str


class Stacked(NamedTuple):
    cells: Cells
    file: Array  # of each row, as an index into `sources`
    sources: list[Source]

    @property
    def title(self) -> str:
        return f"First rows of {len(self.sources):,} files" if self.sources[1:] else "First rows"


def read_cells(data: bytes, name: str, reading: Reading) -> Cells:
    return cells_of(read_grid(data, name, reading), reading)


def cells_of(grid: Grid, reading: Reading) -> Cells:
    """A first row that rises evenly, as 0, 1, 2 … or 0.0, 0.1, 0.2 …, is a header although it is numbers.

    So is one such as 0h, 2h, 4h or 00:00, 01:00 above plain numbers.
    """
    header = None
    if grid.cells.shape[1] > 3 and len(grid.cells) > 2:
        cells = grid.cells[:2, 2 * (grid.cells.shape[1] > 7) :][:, :-1]
        top = rough_numbers(cells)
        even = [steps[0] > 0 and np.allclose(steps, steps[0], rtol=0.05) for steps in np.diff(top)]
        counts = even == [True, False] and (top.shape[1] > 5 or top[0, :2].tolist() == [0, 1])
        if counts or (
            np.isnan(top[0, 1:]).all() and all(map(is_value, cells[0, 1:])) and np.isfinite(top[1, 1:]).all()
        ):
            header = int(grid.lines[0])
    return Cells(*named_columns(grid, reading, header), grid.separator)


def rough_numbers(cells: Array) -> Array:
    """Good enough to guess a layout by, with NaN for what is no plain number."""
    text = pd.Series(cells.ravel(), dtype="str").str.replace(",", ".")
    numbers = pd.to_numeric(text, errors="coerce").to_numpy(float).reshape(cells.shape)
    return np.where(np.abs(numbers) < 1e150, numbers, np.nan)


def stacked(files: Mapping[Source, Cells], reading: Reading) -> Stacked:
    """Under the commonest header. A file that shares under half of its names is skipped."""
    headers = Counter(frozenset(map(comparable_name, each.columns)) for each in files.values())
    usual = max(
        files.values(),
        key=lambda each: (headers[frozenset(map(comparable_name, each.columns))], len(each.lines)),
    )
    names = {comparable_name(name): name for name in usual.columns}
    kept: dict[Source, dict[str, Array]] = {}
    for source, each in files.items():
        own = {names.get(comparable_name(name), name): cells for name, cells in each.columns.items()}
        with reading.of_file(source.name):
            if len(own) == len(usual.columns) and own.keys() != usual.columns.keys():
                in_place = zip(own, usual.columns, strict=True)
                if all(ours == theirs or ours not in usual.columns for ours, theirs in in_place):
                    reading.doubt(
                        f"Its columns were taken, by position, as {first_few([*usual.columns], 6)}."
                    )
                    own = dict(zip(usual.columns, own.values(), strict=True))
            if 2 * len(own.keys() & usual.columns.keys()) < len(usual.columns):
                reading.skip(source.path, f"It lacks the others' columns: {first_few([*usual.columns], 6)}.")
                continue
            for name in [name for name in own if name not in usual.columns and not UNNAMED.fullmatch(name)]:
                reading.note(f"Column {brief(name)} was left out, as most files lack it.")
                del own[name]
        kept[source] = own
    lines = [files[source].lines for source in kept]
    every = dict.fromkeys([*usual.columns, *(name for own in kept.values() for name in own)])
    if len(every) * sum(map(len, lines)) > CELLS:
        raise WrongKind(f"The files are past the limit of {CELLS:,} cells in all. Use fewer of them.")
    blanks = [np.full(len(each), "", dtype=object) for each in lines]
    columns = {
        name: np.concatenate([own.get(name, blank) for own, blank in zip(kept.values(), blanks, strict=True)])
        for name in every
    }
    file = np.arange(len(kept)).repeat([len(each) for each in lines])
    return Stacked(Cells(columns, np.concatenate(lines), usual.separator), file, list(kept))


def file_names(sources: list[Source]) -> list[str]:
    """Without the extension, and with as many of their folders as it takes to tell them apart."""
    paths = [[*PurePosixPath(each.path).parent.parts, PurePosixPath(each.path).stem] for each in sources]
    depth = 1
    while len({tuple(path[-depth:]) for path in paths}) < len(set(map(tuple, paths))):
        depth += 1
    return ["/".join(path[-depth:]) for path in paths]


def file_labels(sources: list[Source], reading: Reading) -> list[str]:
    """For files that have no column of labels."""
    if not sources[1:]:
        return [""]
    guess = "folder" if len({source.label for source in sources}) > 1 else "none"
    match reading.choose("labels", "A file's label", _LABELS, guess):
        case "folder":
            reading.note("Each file is labelled by its folder.", "labels")
            return [source.label for source in sources]
        case "name":
            return [re.split(r"(?<=.)[-_ .]|(?<=\D)\d", source.name)[0] for source in sources]
    return [""] * len(sources)
