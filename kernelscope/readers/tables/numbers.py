"""Numbers as people write them: either decimal mark, grouped thousands, brackets, units and clocks."""

import re

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.readers.reading import Reading

DECIMAL_MARKS = {".": "Point (1,234.5)", ",": "Comma (1.234,5)"}
CLOCK = r"^(\d{1,4}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?([AaPp][Mm])?$"
DAY = 86_400.0

_NUMBER = (
    r"^(?P<before>[-+(]?) ?(?P<sign>[$€£¥₹]?) ?(?P<minus>-?)(?P<digits>[.,]?\d[\d.,' ]*?(?:[eE][-+]?\d+)?)"
    r" ?(?P<unit>[^\d\s.,)+:/-][^\d\s)]{0,7})?(?P<after>[-)]?)$"
)
_SCALES = {"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "bn": 1e9}
_NINES = re.compile(r"-9{2,}(\.9+)?|-9\.9+|9{3,}(\.9+)?")
# One slip such as 1,5 must not turn a whole column of 1.234 into thousands.
_OPEN_PER_WITNESS = 10


def split_numbers(cells: pd.Series) -> pd.DataFrame:
    """Each cell's digits, sign and unit; blanks where it is no number."""
    text = cells.str.replace("[−–]", "-", regex=True).str.replace("’", "'")
    # NFKC would turn 10² into 102.
    text = text.mask(text.str.contains(r"\d[²³¹⁰-₉]") | (text.str.len() > 64), "").str.normalize("NFKC")
    return text.str.extract(_NUMBER).fillna("")


def under_mark(digits: pd.Series, mark: str) -> Array:
    """The numbers under one decimal mark, with NaN for those that it cannot read."""
    group = "," if mark == "." else "."
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    fits = digits.str.fullmatch(rf"(?:(?:{grouped}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")
    plain = digits.str.replace(f"[{group} ']", "", regex=True).str.replace(",", ".")
    return plain.where(fits, "nan").to_numpy(object).astype(float)


def read_numbers(name: str, cells: pd.Series, reading: Reading, likely: str) -> Array:
    """`likely` is the decimal mark that the rest of the table shows, if any."""
    parts = split_numbers(cells)
    point, comma = under_mark(parts.digits, "."), under_mark(parts.digits, ",")
    only = {".": np.isnan(comma) & ~np.isnan(point), ",": np.isnan(point) & ~np.isnan(comma)}
    is_open = np.isfinite(point) & np.isfinite(comma) & (point != comma)
    shown = [mark for mark in only if only[mark].any()]
    guess = max(shown, key=lambda mark: only[mark].sum()) if shown else likely or "."
    as_thousands = is_open & ~parts.digits.str.contains(guess, regex=False).to_numpy()
    outnumbered = bool(shown) and as_thousands.sum() > _OPEN_PER_WITNESS * only[guess].sum()
    guess = {".": ",", ",": "."}[guess] if outnumbered else guess
    mark = reading.choose("decimal", "Decimal mark", DECIMAL_MARKS, guess)
    values, other = (point, comma) if mark == "." else (comma, point)
    if is_open.any() and (outnumbered or len(shown) > 1 or not (shown or likely)):
        at = is_open.argmax()
        found = f"In column {brief(name)}, {brief(cells.iloc[at])} was read as {values[at]:g}"
        reading.doubt(f"{found}, but may mean {other[at]:g}.", "decimal")
    if "decimal" not in reading.told:
        values = np.where(np.isnan(values), other, values)
    negative = parts.before.isin(["-", "("]) | (parts.minus == "-") | (parts.after == "-")
    return np.where(negative, -values, values) * _unit_factors(name, parts.sign, parts.unit, reading)


def _unit_factors(name: str, signs: pd.Series, suffixes: pd.Series, reading: Reading) -> Array:
    """1 for a cell in the column's unit or with none, 1000 for a k, and NaN for any other unit."""
    used = set(suffixes) - {""}
    factors = np.ones(len(suffixes))
    if used and used <= _SCALES.keys():
        guess = used == {"k"} or suffixes.nunique() > 1 or bool((signs != "").any())
        if reading.confirm("multipliers", "k, M and B multiply", guess):
            reading.note(f"In column {brief(name)}, k, M and B were read as 1e3, 1e6 and 1e9.", "multipliers")
            factors, suffixes = suffixes.map(_SCALES).to_numpy(float), suffixes.str[:0]
    units = signs + suffixes
    if not (units != "").any():
        return factors
    unit = units[units != ""].mode().iloc[0]
    if 2 * (units == unit).sum() <= (units == "").sum():  # a few cells such as "3 approx" are no numbers
        return np.where(units == "", factors, np.nan)
    reading.note(f"Column {brief(name)} was read without its unit, {brief(unit)}.")
    return np.where(units.isin(["", unit]), factors, np.nan)


def without_marks(name: str, values: Array, reading: Reading) -> Array:
    """A mark such as -99.99 stands for no value, if it lies far outside the rest of its column."""
    known = np.unique(values[np.isfinite(values)])
    found = []
    for end, rest in ((known[0], known[1:]), (known[-1], known[:-1])) if len(known) > 3 else ():
        gap = np.abs(rest - end).min()
        far = gap > np.ptp(rest) / 2 or rest[0] >= 0 if end < 0 else gap > 5 * np.ptp(rest)
        found += [f"{end:.10g}"] if far and _NINES.fullmatch(f"{end:.10g}") else []
    offered = {f"{end:.0f}": f"{end:.0f}" for end in known[:1] if end in (0, -1, -9, -99, -999, -9999)}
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


def read_clocks(name: str, cells: pd.Series, reading: Reading) -> Array:
    """Times of day and durations, in seconds."""
    parts = cells.str.extract(CLOCK)
    first, second, third = (parts[i].to_numpy(float) for i in range(3))
    fraction = parts[3].str.replace(",", ".").fillna("0").to_numpy(float)
    half = parts[4].str.lower()
    first = np.where(half.isna(), first, first % 12 + 12 * (half == "pm"))
    short = np.isnan(third) & ~np.isnan(first)
    seconds = 3600 * first + 60 * second + np.nan_to_num(third)
    if short.any():
        guess = "ms" if (first[short] > 24).any() or fraction[short].any() else "hm"
        styles = {"hm": "Hours and minutes", "ms": "Minutes and seconds"}
        style = reading.choose("clock", "12:34 means", styles, guess)
        seconds = np.where(short & (style == "ms"), seconds / 60, seconds)
        reading.note(
            f"{brief(cells[short].iloc[0])} in {brief(name)} was read as {styles[style].lower()}.", "clock"
        )
    return seconds + fraction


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
