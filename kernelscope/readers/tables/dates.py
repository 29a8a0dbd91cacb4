"""Dates as seconds since 1970. pandas reads them, once their order and century are settled for the column."""

import datetime as dt
import re
import warnings

import numpy as np
import pandas as pd

from kernels.core.arrays import Array
from kernels.core.errors import brief
from kernelscope.readers.reading import Reading
from kernelscope.readers.tables.cells import MONTHS
from kernelscope.readers.tables.numbers import DAY

ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}

_YEARS_AHEAD = 10  # how late a two-digit year may be
_ENGLISH = ("", "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_THREE_NUMBERS = r"^(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)\b\.?"
_TO_ISO = {"dmy": r"\3-\2-\1", "mdy": r"\3-\1-\2", "ymd": r"\1-\2-\3"}
_SHORT_YEAR = r"^(\d\d)[-/ ]"  # after the rewriting, which puts such a year first
_REWRITES = (
    (r"^(\d{4})[M年](\d\d?)(?:月(\d\d?)日|月)?$", lambda m: f"{m[1]}-{m[2]}-{m[3] or 1}"),
    (r"^(\d{4})[- ]?Q([1-4])$|^Q([1-4])[- /]?(\d{4})$", lambda m: f"{m[1] or m[4]}Q{m[2] or m[3]}"),
    (r"^(\d\d?)[-/](\d{4})$", r"\2-\1-1"),
    (r"^(\d\d?)\.?[- /]?([A-Z][a-z]{2})\.?[- /]?(\d\d)\b(?!:)", r"\3 \2 \1"),
    (r"^([A-Z][a-z]{2}) (\d\d?),? (\d\d)\b(?!:)", r"\3 \1 \2"),
    (r"^([A-Z][a-z]{2})[-'](\d\d)$", r"\2 \1 1"),  # a month, whereas Jan 24 is a day with no year
)
_HAS_DATE = r"^\d{4}(?:[-/. ] ?\d\d?(?:\D|$)|Q\d|\d{4}[T ]\d)|^(?=.*\d{4}).*[A-Z][a-z]{2}"
_ZONE = r"(?<=:\d\d)(\.\d+)? ?(?:(?:UTC|GMT)?([-+]\d\d):?(\d\d)?|Z|UTC|GMT)$"
_NAMED_AS_DATE = re.compile(
    r"(?<![a-z])(date|datum|fecha|day|time|timestamp|datetime|epoch|unix|ts)(?![a-z])"
)


def read_dates(name: str, cells: pd.Series, reading: Reading) -> tuple[Array, str]:
    """The seconds of different cells, in the file's order, and their zone: "", "Z" or such as "+01:00"."""
    text = cells.str.replace(r"[^\W\d]{3,}\.?|\bde\b", _in_english, regex=True)
    for pattern, plain in _REWRITES:
        text = text.str.replace(pattern, plain, regex=True)
    if not text.str.match(_THREE_NUMBERS).any():
        return _in_own_zone(name, text, _seconds(_with_century(name, text, reading)), reading)
    forms = {order: text.str.replace(_THREE_NUMBERS, iso, regex=True) for order, iso in _TO_ISO.items()}
    tried = {order: _seconds(_with_century(name, form, Reading())) for order, form in forms.items()}
    first = cells[text.str.match(_THREE_NUMBERS)].iloc[0]
    fitting = _likeliest(tried, first)
    order = reading.choose("date_order", "Dates are written", ORDERS, fitting[0])
    seconds = _seconds(_with_century(name, forms[order], reading))
    differ = np.flatnonzero(np.abs(tried[fitting[0]] - tried[fitting[-1]]) > 0)
    if differ.size:
        ours, other = format_dates(np.array([tried[each][differ[0]] for each in (fitting[0], fitting[-1])]))
        found = f"In column {brief(name)}, {brief(cells.iloc[differ[0]])}"
        reading.doubt(f"{found} was read as {ours}, but may mean {other}.", "date_order")
    else:
        reading.note(f"The dates in {brief(name)} were read {ORDERS[order].lower()}.", "date_order")
    return _in_own_zone(name, text, seconds, reading)


def _in_english(word: re.Match[str]) -> str:
    month = MONTHS.get(word[0].lower().rstrip("."))
    return _ENGLISH[month] if month else "" if word[0] == "de" else word[0].upper()


def _seconds(text: pd.Series) -> Array:
    """In UTC. No part that a cell lacks is made up but the day, and no day changes places with a month."""
    weeks = text.str.fullmatch(r"\d{4}-?W\d\d(-\d)?")
    text = text.where(weeks | text.str.contains(_HAS_DATE), "")
    moments = pd.to_datetime(text, format="ISO8601", utc=True, errors="coerce")
    seconds = _since_1970(moments)
    if weeks.any():
        days = (text[weeks].str.replace("-", "") + "1").str[:8]
        seconds[weeks] = _since_1970(pd.to_datetime(days, format="%GW%V%u", utc=True, errors="coerce"))
    rest = np.isnan(seconds) & (text != "") & ~text.str.match(r"\d{4}\D(1[3-9]|[2-9]\d|00)|\d{4}-\d+-\d{3}")
    if rest.any():
        with warnings.catch_warnings(action="ignore"):  # about names of zones, which are left out
            seconds[rest] = _since_1970(pd.to_datetime(text[rest], format="mixed", utc=True, errors="coerce"))
    return seconds


def _since_1970(moments: pd.Series) -> Array:
    return np.array((moments.dt.as_unit("us") - pd.Timestamp(0, tz="UTC").as_unit("us")).dt.total_seconds())


def _likeliest(tried: dict[str, Array], example: str) -> list[str]:
    """The orders that read most cells; of those, the ones whose steps are nearly as even as any."""
    counts = {order: np.isfinite(seconds).sum() for order, seconds in tried.items()}
    steps = {order: np.abs(np.diff(tried[order][np.isfinite(tried[order])] // DAY)) for order in tried}
    jumps = {
        order: each.max() / np.median(each[each > 0]) if each.any() else 1
        for order, each in steps.items()
        if counts[order] == max(counts.values())
    }
    orders = [order for order, jump in jumps.items() if jump <= 5 * min(jumps.values())]
    # Where the day could come first, nobody puts the month first with dots, and few the year with no dashes.
    rare = {"mdy": "." in example[:3], "ymd": "-" not in example[:3]}
    orders = [order for order in orders if not rare.get(order)] or orders
    return sorted(orders, key=lambda order: order != ("mdy" if example.upper().endswith("M") else "dmy"))


def _with_century(name: str, text: pd.Series, reading: Reading) -> pd.Series:
    """Two-digit years run on from the widest gap among them, so 99 comes before 00, and 49 before 50."""
    short = text.str.extract(_SHORT_YEAR + r"(?:\d\d?-\d\d?\b|[A-Z][a-z]{2} \d\d?\b)")[0].astype(float)
    if not (years := np.unique(short.dropna()).astype(int)).size:
        return text
    last = years[np.diff(years, append=years[0] + 100).argmax()]
    choices = {str(century + last): str(century + last) for century in (1800, 1900, 2000)}
    guess = last + (2000 if 2000 + last <= dt.date.today().year + _YEARS_AHEAD else 1900)
    end = int(reading.choose("last_year", "The latest year is", choices, str(guess)))
    full = end - (end - short) % 100
    reading.note(f"The two-digit years in {brief(name)} run from {full.min():.0f} to {end}.", "last_year")
    return text.where(short.isna(), full.astype(str).str[:2] + text)


def _in_own_zone(name: str, text: pd.Series, seconds: Array, reading: Reading) -> tuple[Array, str]:
    zoned = text[text.str.contains(r":\d\d.*(?:[-+]\d\d|Z|UTC|GMT)")]
    offsets = zoned.str.extract(_ZONE).fillna({1: "+00", 2: "00"})
    zones = set(offsets[1] + ":" + offsets[2])
    if not zones:
        return seconds, ""
    if len(zones) > 1 or zones == {"+00:00"}:
        reading.note(f"The times in {brief(name)} are given in UTC.")
        return seconds, "Z"
    (zone,) = zones
    return seconds + int(f"{zone[0]}1") * (3600 * int(zone[1:3]) + 60 * int(zone[4:])), zone


def dates_from_numbers(name: str, numbers: Array, told: bool) -> tuple[Array, str] | None:
    """Numbers that stand for dates, judged by their column's name and their size, and how they are coded."""
    known = numbers[np.isfinite(numbers)]
    named = _NAMED_AS_DATE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    if not (named or told) or not known.size:
        return None
    low, high = known.min(), known.max()
    for code, form, scale in (("YYYYMMDD", "%Y%m%d", 1e4), ("YYYYMM", "%Y%m", 100), ("years", "%Y", 1)):
        if 1500 <= low / scale <= high / scale < 2201 and not (known % 1).any() and (told or scale > 1):
            text = pd.Series(numbers).map("{:.0f}".format)
            seconds = _since_1970(pd.to_datetime(text, format=form, utc=True, errors="coerce"))
            if np.isfinite(seconds).sum() == known.size:
                return seconds, code
    if (not named or named[1] in ("date", "datum", "fecha", "datetime")) and 10_000 <= low <= high <= 80_000:
        return np.round((numbers - 25_569) * DAY, 3), "spreadsheet day numbers"
    for power, unit in enumerate(("seconds", "milliseconds", "microseconds", "nanoseconds")):
        if 3e8 <= low / 1000**power <= high / 1000**power <= 4e9:
            return numbers / 1000**power, f"{unit} since 1970"
    return None


def format_dates(seconds: Array, zone: str = "") -> list[str]:
    """ISO 8601 text, to the coarsest unit that loses nothing."""
    milliseconds = np.round(np.asarray(seconds, dtype=float) * 1000).astype(np.int64)
    unit = "ms" if (milliseconds % 1000).any() else "s" if zone or (milliseconds % 86_400_000).any() else "D"
    return [
        text + zone for text in np.datetime_as_string(milliseconds.astype("datetime64[ms]"), unit).tolist()
    ]
