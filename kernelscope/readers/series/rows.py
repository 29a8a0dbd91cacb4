"""One series a row, as in the UCR archive or a table whose years run across."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

import numpy as np

from kernels.core.arrays import Array
from kernelscope.formatting import first_few
from kernelscope.readers.decoding import one_spelling
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import names
from kernelscope.readers.series.names import rank
from kernelscope.readers.series.recordings import Track, check_counts
from kernelscope.readers.series.roles import choose_roles, told_roles
from kernelscope.readers.series.stack import UNNAMED, Stacked, file_labels, file_names, rough_numbers
from kernelscope.readers.tables import read_column
from kernelscope.readers.tables.cells import MONTHS, is_date_like, is_missing, is_value
from kernelscope.readers.tables.table import likely_decimal

_ROLES = {"series": "Series name", "label": "Label", "channel": "Step", "unused": "Unused"}
_FEWEST_STEPS = 6
_PERIOD = re.compile(r"(?:[XYF]|YR)?((?:1[7-9]|2[01])\d\d)(?: \[YR\d{4}\])?")


def row_evidence(columns: Mapping[str, Array]) -> str:
    """Whether each row is a series: "" if not, or "weak", "strong", or "periods" if time runs across."""
    steps = _numbered(columns)
    if len(steps) > 2 and all(_is_period(name) for name in steps):
        return "periods"
    if len(steps) < _FEWEST_STEPS or rank(steps[-1].rstrip("0123456789"), [*names.CHANNEL, "ch|chan"]):
        return ""
    roles = _guess_roles(columns)
    steps = [name for name in steps if roles[name] == "channel"]
    if len(steps) < _FEWEST_STEPS or any(_is_clock(name, columns[name]) for name in list(columns)[:4]):
        return ""
    values = rough_numbers(np.column_stack([columns[name][:200] for name in steps[:200]]))
    across, down = (_mean_size(np.diff(values, axis=axis)) for axis in (1, 0))
    keys = {name: columns[name][:200] for name in columns if roles[name] in ("series", "label")}
    # In a long table a name or a label stays for many rows, and each row follows from the last.
    changes = any(5 * (key[1:] != key[:-1]).sum() > len(key) for key in keys.values())
    follows = down < 0.7 * _mean_size(values - np.roll(values, len(values) // 3, axis=0))
    if not changes and len(values) > 2 and any(roles[name] == "series" for name in keys):
        return ""
    if follows and down < across and not any(roles[key] == "label" or _is_text(keys[key]) for key in keys):
        return ""  # its only key is a count of the rows
    if keys and (changes or len(steps) > 40 or (across < down and not follows)):
        return "strong" if across < 0.9 * _mean_size(values - np.roll(values, 3, axis=1)) else "weak"
    return "weak" if across < 0.9 * down or (not follows and len(steps) > len(values)) else ""


def row_tracks(stack: Stacked, reading: Reading) -> tuple[list[Track], list[str]]:
    columns, lines, separator = stack.cells
    reading.show(stack.title, {name: cells.tolist() for name, cells in list(columns.items())[:100]})
    reading.previews[-1] = reading.previews[-1]._replace(width=len(columns))
    guesses, told = _guess_roles(columns), told_roles(columns, reading)
    if "label" in told.values():
        guesses |= {name: "unused" for name in guesses if guesses[name] == "label" and name not in told}
    having = choose_roles(guesses, reading, _ROLES)
    check_counts(len(lines))
    channels = _channels(having["channel"], reading)
    steps = list(zip(*channels.values(), strict=True))
    cells = np.column_stack([columns[name] for name in chain(*steps)])
    decimal = likely_decimal(columns, separator)
    values = read_column("values", cells.ravel(), lines.repeat(cells.shape[1]), reading, decimal).values
    if having["label"]:
        labels = one_spelling(_plain_labels(columns[having["label"][0]]), reading)
    else:
        labels = np.array(file_labels(stack.sources, reading), dtype=object)[stack.file]
    times, files = _times([step[0] for step in steps], reading), file_names(stack.sources)
    order = np.argsort(times) if len(set(times)) == len(times) else np.arange(len(times))
    if (np.diff(order) < 0).any():
        reading.note("The columns were put in order of time.")
    tracks = []
    for row, own in enumerate(values.reshape(len(lines), len(steps), -1)):
        name = " ".join(columns[key][row] for key in having["series"]).strip()
        numbered = f"{files[stack.file[row]]} " * (len(files) > 1) + f"line {lines[row]}"
        tracks.append(Track(name or numbered, labels[row], times, own).take(order))
    return _without_summaries(tracks, reading), [text.strip("_-. ") or "value" for text in channels]


def _channels(steps: list[str], reading: Reading) -> dict[str, list[str]]:
    """The columns of each. There are several if the names go x1, x2, … y1, y2, …"""
    families = _families(name for name in steps if not _is_period(name))
    several = len(families) > 1 and sum(map(len, families.values())) == len(steps)
    if not (several and reading.confirm("row_channels", "A row has several channels", True)):
        return {"value": steps}
    reading.note(f"The columns' names give the channels {first_few([*families], 6)}.", "row_channels")
    return families


def _without_summaries(tracks: list[Track], reading: Reading) -> list[Track]:
    aside = [track.name for track in tracks if rank(track.name, names.TIME + names.SUMMARY)]
    if 0 < 4 * len(aside) < len(tracks) and reading.confirm("summaries", "Leave out clocks and means", True):
        reading.note(f"Not used, as a clock or a summary of the other rows: {first_few(aside)}.", "summaries")
        return [track for track in tracks if track.name not in aside]
    return tracks


def _is_period(name: str) -> bool:
    return bool(_PERIOD.fullmatch(name) or is_date_like(name) or re.fullmatch(r"\d\d?:\d\d", name))


def _families(columns: Iterable[str]) -> dict[str, list[str]]:
    """The largest family of names such as t1, t2, t3, and any of the same size, by their common text."""
    families = defaultdict(list)
    for name in columns:
        if re.search(r"\d", name):
            families[re.sub(r"-?\d[\d.,]*", "", name)].append(name)
    largest = max(map(len, families.values()), default=0)
    return {text: family for text, family in families.items() if len(family) == largest > 1}


def _numbered(columns: Mapping[str, Array]) -> list[str]:
    """The columns that are years, months or dates, or else those that are numbered."""
    families = list(_families(columns).values())
    periods = [name for name in columns if _is_period(name)]
    periods = periods or [name for name in columns if name.lower() in MONTHS]
    if not families or len(periods) >= len(families[0]):
        return periods
    return list(chain(*families)) if len(families[0]) >= _FEWEST_STEPS else families[0]


def _is_clock(name: str, cells: Array) -> bool:
    """Whether a column is a time that runs down, rather than the first step or a number for each row."""
    steps = np.diff(rough_numbers(cells[:12]))
    if is_date_like(cells[-1]):
        return True
    if UNNAMED.fullmatch(name):
        counts = rough_numbers(cells[-1:])[0] in (len(cells) - 1, len(cells))
        return len(steps) > 4 and not counts and steps[0] > 0 and np.allclose(steps, steps[0], rtol=0.1)
    return bool(rank(name, names.TIME)) and is_value(cells[-1])


def _guess_roles(columns: Mapping[str, Array]) -> dict[str, str]:
    """The steps are the numbered columns, or else all of numbers. One at either end may be a class."""
    texts = [name for name, cells in columns.items() if _is_text(cells)]
    numbered = _numbered(columns)
    keys = names.SERIES + names.LABEL + names.TIME
    steps = numbered if len(numbered) > 2 else [name for name in columns if not rank(name, keys)]
    steps = [name for name in steps if name not in texts]
    rows = len(next(iter(columns.values())))
    if steps and np.array_equal(np.diff(rough_numbers(columns[steps[0]])), np.ones(rows - 1)) and rows > 3:
        steps = steps[1:]  # a number for each row
    roles = dict.fromkeys(columns, "unused") | dict.fromkeys(steps, "channel")
    rest = {name: len(set(cells)) for name, cells in columns.items() if roles[name] == "unused"}
    classes = [name for name in rest if rank(name, [*names.LABEL, "y"])]
    names_rows = [
        name for name in rest if rest[name] == rows and not np.nansum(rough_numbers(columns[name]) % 1)
    ]
    groups = [name for name in texts if rest[name] > 1 and not rank(name, names.REMARK)]
    if names_rows or len(groups) == 1:  # or else they name the rows together, as a country and a measure do
        classes += [name for name in groups if rest[name] <= rows / 2]
    if len(steps) > 3 and not _is_period(steps[0]):
        ends = ((steps[0], steps[1:]), (steps[-1], steps[:-1]))
        classes += [end for end, others in ends if _is_class(end, others, columns)]
    roles |= dict.fromkeys(classes[:1], "label")
    free = [name for name in rest if roles[name] == "unused" and rest[name] > 1]
    unique = sorted((name for name in names_rows if name in free), key=lambda name: name not in texts)
    return roles | dict.fromkeys(unique[:1] or [n for n in free if n in texts or rank(n, keys)], "series")


def _is_text(cells: Array) -> bool:
    filled = [cell for cell in cells[:: len(cells) // 10 + 1] if not is_missing(cell)]
    return 2 * sum(not is_value(cell) or is_date_like(cell) for cell in filled) > len(filled)


def _is_class(name: str, others: list[str], columns: Mapping[str, Array]) -> bool:
    """Whole numbers that repeat, beside columns that hold fractions or far more values."""
    values = rough_numbers(columns[name])
    beside = rough_numbers(np.column_stack([columns[other] for other in others[:: len(others) // 5 + 1]]))
    if np.isnan(values).any() or (values % 1).any() or (count := len(set(values))) == len(values):
        return False
    fractions = bool(np.nansum(beside % 1))
    return (fractions or all(len(set(column)) > 2 * count for column in beside.T)) and count > (
        values[0] == 0
    )


def _mean_size(differences: Array) -> float:
    known = np.abs(differences[np.isfinite(differences)])
    return float(known.mean()) if known.size else np.inf


def _plain_labels(cells: Array) -> Array:
    """The older UCR files write class 1 as 1.0000000e+00."""
    numbers = rough_numbers(cells)
    return np.array([f"{each:.0f}" for each in numbers], dtype=object) if (numbers % 1 == 0).all() else cells


def _times(steps: list[str], reading: Reading) -> Array:
    """The steps' names, if they are all numbers or dates, and otherwise their places.

    A pivot table may have put its months, or t1, t10, t2, in the order of the alphabet.
    """
    months = np.array([MONTHS.get(name.lower(), np.nan) for name in steps])
    if len(set(months)) == len(steps) and np.isfinite(months).all() and (np.diff(months) % 12 != 1).any():
        return months
    cells = np.array(
        [found[1] if (found := _PERIOD.fullmatch(name)) else name for name in steps], dtype=object
    )
    if all(map(is_value, cells)):
        times = read_column("header", cells, np.ones(len(cells), dtype=int), reading).values
        if np.isfinite(times).all():
            return times
    if steps == sorted(steps) and len({name.rstrip("0123456789") for name in steps}) == 1:
        return np.argsort(np.argsort([len(name) for name in steps], kind="stable")).astype(float)
    return np.arange(len(steps), dtype=float)
