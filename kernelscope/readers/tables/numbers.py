"""Numbers as people write them: either decimal mark, grouped thousands, brackets, units and clocks."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from math import nan

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import is_missing

DECIMAL_MARKS = {".": "Point (1,234.5)", ",": "Comma (1.234,5)"}
DAY = 86_400.0

_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?(?:([ap])\.?m\.?)?", re.IGNORECASE)
_NUMBER = re.compile(
    r"([-+(]?) ?([$€£¥₹]?) ?(-?)([.,]?\d[\d.,' ]*?(?:[eE][-+]?\d+)?) ?([^\d\s.,)+:/-][^\d\s)]{0,7})?([-)]?)"
)
_DIGITS = {
    mark: re.compile(
        rf"(([1-9]\d?\d?([{group} ']\d{{3}})+|[1-9]\d?([{group}]\d\d)+[{group}]\d{{3}}|\d+)([{mark}]\d*)?"
        rf"|[{mark}]\d+)([eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_FOOTNOTE_MARK = re.compile(r"[*#†]+$| [bdefpu]{1,2}$")  # the letters are Eurostat's flags
_SCALES = {"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "bn": 1e9}
_NINES = re.compile(r"-9{2,}(\.9+)?|-9\.9+|9{3,}(\.9+)?")
# One slip such as 1,5 must not turn a whole column of 1.234 into thousands.
_OPEN_PER_WITNESS = 10


def plain_numbers(cells: Array, mark: str) -> Array | None:
    """The usual column, of bare numbers and blanks, at the speed of numpy; otherwise None."""
    text = "\0".join(cells)
    if "_" in text or {".": ",", ",": "."}[mark] in text:
        return None
    cells = np.array(text.replace(",", ".").split("\0"), dtype=object) if mark == "," else cells
    with suppress(ValueError):
        values = np.where((cells == "") | (cells == "NA"), "nan", cells).astype(float)
        return values if np.isfinite(values).any() else None
    return None


def _split(cell: str) -> tuple[float, float, str, str]:
    """The number under a decimal point and under a decimal comma, its currency and its suffix."""
    too_odd = len(cell) > 64 or re.search(r"\d[²³¹⁰-₉]", cell)  # NFKC would turn 10² into 102
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell)).replace("’", "'")
    if too_odd or not (found := _NUMBER.fullmatch(_FOOTNOTE_MARK.sub("", plain))):
        return nan, nan, "", ""
    before, currency, minus, digits, suffix, after = found.groups("")
    sign = -1 if before in ("-", "(") or minus or after == "-" else 1
    bare = digits.replace(" ", "").replace("'", "")
    point = float(bare.replace(",", "")) if _DIGITS["."].fullmatch(digits) else nan
    comma = float(bare.replace(".", "").replace(",", ".")) if _DIGITS[","].fullmatch(digits) else nan
    return sign * point, sign * comma, currency, suffix


def read_numbers(name: str, cells: list[str], reading: Reading, likely: str) -> Array:
    """`likely` is the decimal mark that the rest of the table shows, if any."""
    point, comma, currencies, suffixes = map(np.array, zip(*map(_split, cells), strict=True))
    only = {".": np.isnan(comma) & ~np.isnan(point), ",": np.isnan(point) & ~np.isnan(comma)}
    is_open = np.isfinite(point) & np.isfinite(comma) & (point != comma)
    shown = [mark for mark in only if only[mark].any()]
    guess = max(shown, key=lambda mark: only[mark].sum()) if shown else likely or "."
    as_thousands = is_open & [guess not in cell for cell in cells]
    outnumbered = bool(shown) and as_thousands.sum() > _OPEN_PER_WITNESS * only[guess].sum()
    guess = {".": ",", ",": "."}[guess] if outnumbered else guess
    mark = reading.choose("decimal", "Decimal mark", DECIMAL_MARKS, guess)
    values, other = (point, comma) if mark == "." else (comma, point)
    if is_open.any() and (outnumbered or len(shown) > 1 or not (shown or likely)):
        at = is_open.argmax()
        found = f"In column {brief(name)}, {brief(cells[at])} was read as {values[at]:g}"
        reading.doubt(f"{found}, but may mean {other[at]:g}.", "decimal")
    if "decimal" not in reading.told:
        values = np.where(np.isnan(values), other, values)
    if marked := next((cell for cell in cells if _FOOTNOTE_MARK.search(cell) and not is_missing(cell)), ""):
        reading.note(f"In column {brief(name)}, cells such as {brief(marked)} were read without their marks.")
    return values * _unit_factors(name, currencies, suffixes, reading)


def _unit_factors(name: str, currencies: Array, suffixes: Array, reading: Reading) -> Array:
    """1 for a cell in the column's unit or with none, 1000 for a k, and NaN for any other unit."""
    factors, used = np.ones(len(suffixes)), set(suffixes.tolist())
    if any(used) and used <= _SCALES.keys():
        guess = used == {"k"} or len(used) > 1 or any(currencies)
        if reading.confirm("multipliers", "k, M and B multiply", guess):
            reading.note(f"In column {brief(name)}, k, M and B were read as 1e3, 1e6 and 1e9.", "multipliers")
            factors, suffixes = np.array([_SCALES[each] for each in suffixes]), np.array("")
    units = np.char.add(currencies, suffixes)
    counts = Counter(units.tolist())
    unit = max(counts, key=lambda each: counts[each] * (2 if each else 1.001))  # "3 approx" alone is no unit
    if unit:
        reading.note(f"Column {brief(name)} was read without its unit, {brief(unit)}.")
    return np.where(np.isin(units, ["", unit]), factors, nan)


def without_marks(name: str, values: Array, reading: Reading) -> Array:
    """A mark such as -99.99 stands for no value, if it lies far outside the rest of its column."""
    known = np.unique(values[np.isfinite(values)])
    found = []
    for end, rest in ((known[0], known[1:]), (known[-1], known[:-1])) if len(known) > 3 else ():
        gap = np.abs(rest - end).min()
        far = gap > np.ptp(rest) / 2 or rest[0] >= 0 if end < 0 else gap > 5 * np.ptp(rest)
        repeats = (values == end).sum() > 1
        nines = _NINES.fullmatch(f"{end:.10g}") and (repeats or end != 999)  # one 999 is more likely a price
        hundreds = repeats and end < 0 and end % 100 == 0 and (rest[0] >= 0 or gap > 3 * np.ptp(rest))
        found += [f"{end:.10g}"] if (far and nines) or hundreds else []
    ends = (f"{end:.10g}" for end in (*known[:1], *known[-1:]))
    offered = {end: end for end in ends if re.fullmatch(r"0|-1|-?[09]9*(\.9+)?", end)}
    marks = reading.choose(
        "missing", "Mark for no value", {"none": "None"} | offered, " ".join(found) or "none", other=True
    )
    marked = np.isin(values, pd.to_numeric(marks.replace(",", " ").split(), errors="coerce"))
    if marked.any():
        count = f"{marked.sum():,} of {len(values):,} cells"
        say = reading.note if "missing" in reading.told else reading.doubt
        say(
            f"In column {brief(name)}, {values[marked][0]:.10g} was taken to mean no value ({count}).",
            "missing",
        )
    return np.where(marked, np.nan, values)


def clock_seconds(cell: str) -> float:
    """A time of day or a duration, or NaN. 12:34 is hours and minutes."""
    if "day" in cell and (long := re.fullmatch(r"(\d{1,6}) days?,? ([\d:.]+)", cell)):
        return DAY * int(long[1]) + clock_seconds(long[2])
    if not (found := _CLOCK.fullmatch(cell)):
        return nan
    hours, minutes, seconds, fraction, half = found.groups("0")
    hour = int(hours) if half == "0" else int(hours) % 12 + 12 * (half in "pP")
    part = float(fraction.replace(",", ".")) * (1 if found[3] else 60)
    return 3600 * hour + 60 * int(minutes) + int(seconds) + part


def read_clocks(name: str, cells: list[str], reading: Reading) -> Array:
    """Times of day and durations, in seconds."""
    if re.fullmatch("(?i)time|(uhr)?zeit|h?ora|klo|tid", name):  # or else 18.10.05 is a date
        cells = [re.sub(r"^(\d\d?)\.(\d\d)\.(\d\d)$", r"\1:\2:\3", cell) for cell in cells]
    seconds = np.array([clock_seconds(cell) for cell in cells])
    short = np.isfinite(seconds) & [cell.count(":") == 1 for cell in cells]
    if short.any():
        guess = "ms" if (seconds[short] >= DAY + 3600).any() or (seconds[short] % 60).any() else "hm"
        styles = {"hm": "Hours and minutes", "ms": "Minutes and seconds"}
        style = reading.choose("clock", "12:34 means", styles, guess)
        example = brief(cells[short.argmax()])
        reading.note(f"{example} in {brief(name)} was read as {styles[style].lower()}.", "clock")
        return np.where(short & (style == "ms"), seconds / 60, seconds)
    return seconds


def past_midnight(name: str, seconds: Array, reading: Reading) -> Array:
    """A clock that only ever falls by going from evening to morning has passed into the next day."""
    known = np.flatnonzero(np.isfinite(seconds))
    steps = np.diff(seconds[known], prepend=0)
    falls = steps < 0
    if not falls.any() or seconds[known].max() > DAY or (steps[falls] > -DAY / 2).any():
        return seconds
    if not reading.confirm("midnight", "The clock passes midnight", True):
        return seconds
    reading.note(f"Column {brief(name)} passes midnight, and its seconds count on.", "midnight")
    seconds[known] += DAY * falls.cumsum()
    return seconds
