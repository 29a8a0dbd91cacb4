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
from kernelscope.readers.tables.numbers import DAY, clock_seconds

ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}

_YEARS_AHEAD = 10  # how late a two-digit year may be
_ENGLISH = ("", "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_THREE_NUMBERS = re.compile(r"^(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)\b\.?")
_TO_ISO = {"dmy": r"\3-\2-\1", "mdy": r"\3-\1-\2", "ymd": r"\1-\2-\3"}
_SHORT_YEAR = re.compile(r"(\d\d)[-/ ](\d\d?-|[A-Z][a-z]{2} )\d\d?\b")  # the rewriting puts it first
_REWRITES = (
    (r"^(\d{4})[M年](\d\d?)(?:月(\d\d?)日|月)?$", lambda m: f"{m[1]}-{m[2]}-{m[3] or 1}"),
    (r"^(\d{4})[- ]?Q([1-4])$|^Q([1-4])[- /]?(\d{4})$", lambda m: f"{m[1] or m[4]}Q{m[2] or m[3]}"),
    (r"^(\d\d?)[-/](\d{4})$", r"\2-\1-1"),
    (r"^(\d\d?)\.?[- /]?([A-Z][a-z]{2})\.?[- /]?(\d\d)\b(?!:)", r"\3 \2 \1"),
    (r"^([A-Z][a-z]{2}) (\d\d?),? (\d\d)\b(?!:)", r"\3 \1 \2"),
    (r"^([A-Z][a-z]{2})[-'](\d\d)$", r"\2 \1 1"),  # a month, whereas Jan 24 is a day with no year
)
_HAS_DATE = r"^\d{4}(?:[-/. ] ?\d\d?(?:\D|$)|Q\d|\d{4}[T ]\d)|^(?=.*\d{4}).*[A-Z][a-z]{2}"
_NO_MONTH = r"\d{4}\D(1[3-9]|[2-9]\d|00)|\d{4}-\d+-\d{3}"
# A day, a clock, a zone, and what may follow them, such as the year.
_MOMENT = re.compile(
    r"(.{5,40}?)(?:,? +(?:at )?|T|(?<=/\d{4}):)"
    r"(\d\d?[:.]\d\d(?:[:.]\d\d(?:[.,]\d+)?)?(?: ?[AaPp]\.?[Mm]\.?)?)"
    r" ?((?:UTC|GMT)?[-+]\d\d(?::?\d\d)?|Z|UTC|GMT)?( \D.*| ?\b\d{4}|[A-Z]+.*)?"
)
_NAMED_AS_DATE = re.compile(
    r"(?<![a-z])(date|datum|fecha|day|time|timestamp|datetime|epoch|unix|ts)(?![a-z])"
)


def read_dates(name: str, cells: list[str], reading: Reading) -> tuple[Array, str]:
    """The seconds of cells in the file's order, and their zone: "", "Z" or such as "+01:00"."""
    days, clocks, zones = zip(*map(_day_clock_zone, cells), strict=True)
    which, different = pd.factorize(np.array(days, dtype=object))
    twelve_hours = any(clock[-1] in "mM" for clock in clocks[:100])
    seconds = _read_days(name, different.tolist(), twelve_hours, reading)[which]
    which, different = pd.factorize(np.array(clocks, dtype=object))
    times = np.array([clock_seconds(re.sub(r"^(\d+)\.(\d\d)\.?", _with_colons, each)) for each in different])
    seconds += np.where(times <= DAY, times, np.nan)[which]
    offsets = {zone: _offset(zone) for zone in set(zones) - {""}}
    if len(found := set(offsets.values())) == 1 and found != {0}:
        return seconds, str(dt.timezone(dt.timedelta(seconds=found.pop()))).removeprefix("UTC")
    if found:
        reading.note(f"The times in {brief(name)} are given in UTC.")
    return seconds - [offsets.get(zone, 0) for zone in zones], "Z" if found else ""


def _day_clock_zone(cell: str) -> tuple[str, str, str]:
    if not (found := _MOMENT.fullmatch(cell)):
        return cell[:64], "0:00", ""
    day, clock, zone, after = found.groups("")
    return f"{day} {after[-4:]}" if after[-4:].isdecimal() else day, clock, zone


def _with_colons(clock: re.Match[str]) -> str:
    return clock[0].replace(".", ":")


def _offset(zone: str) -> int:
    digits = re.sub(r"\D", "", zone).ljust(4, "0")
    return (-60 if "-" in zone else 60) * (60 * min(int(digits[:2]), 22) + int(digits[2:]))


def _read_days(name: str, cells: list[str], twelve_hours: bool, reading: Reading) -> Array:
    spans = [_starting_year(cell) for cell in cells]
    if len(set(spans) - {""}) > max(1, len(cells) / 2):
        reading.note(f"The periods in {brief(name)} run over two years, and were dated by the first.")
        return _since_1970(spans, "%Y")
    text = cells
    for pattern, plain in ((r"[^\W\d]{3,}\.?|\bde\b", _in_english), *_REWRITES):
        rewrite = re.compile(pattern).sub
        text = [rewrite(plain, cell) for cell in text]
    if not (first := next(filter(_THREE_NUMBERS.match, text), None)):
        return _seconds(_with_century(name, text, reading))
    forms = {order: [_THREE_NUMBERS.sub(iso, cell) for cell in text] for order, iso in _TO_ISO.items()}
    tried = {order: _seconds(_with_century(name, form, Reading())) for order, form in forms.items()}
    fitting = _likeliest(tried, first, "mdy" if twelve_hours else "dmy")
    order = reading.choose("date_order", "Dates are written", ORDERS, fitting[0])
    differ = np.flatnonzero(np.abs(tried[fitting[0]] - tried[fitting[-1]]) > 0)
    if differ.size:
        ours, other = format_dates(np.array([tried[each][differ[0]] for each in (fitting[0], fitting[-1])]))
        found = f"In column {brief(name)}, {brief(cells[differ[0]])}"
        reading.doubt(f"{found} was read as {ours}, but may mean {other}.", "date_order")
    else:
        reading.note(f"The dates in {brief(name)} were read {ORDERS[order].lower()}.", "date_order")
    return _seconds(_with_century(name, forms[order], reading))


def _starting_year(cell: str) -> str:
    """Of a school or fiscal year, such as 2011-12. Any other cell has none."""
    found = re.fullmatch(r"(\d{4})[-–/](?:\d\d)?(\d\d)", cell)
    return found[1] if found and (int(found[1]) + 1) % 100 == int(found[2]) else ""


def _in_english(word: re.Match[str]) -> str:
    month = MONTHS.get(word[0].lower().rstrip("."))
    return _ENGLISH[month] if month else "" if word[0] == "de" else word[0].upper()


def _seconds(days: list[str]) -> Array:
    """No part that a cell lacks is made up but the day, and no day changes places with a month."""
    text = np.array([day if re.search(_HAS_DATE, day) else "" for day in days], dtype=object)
    seconds = _since_1970(text, "ISO8601")
    rest = np.flatnonzero(np.isnan(seconds)).tolist()
    if weeks := [row for row in rest if re.fullmatch(r"\d{4}-?W\d\d(-\d)?", days[row])]:
        seconds[weeks] = _since_1970([(days[row].replace("-", "") + "1")[:8] for row in weeks], "%GW%V%u")
    if rest := [row for row in rest if text[row] and not re.match(_NO_MONTH, days[row])]:
        seconds[rest] = _since_1970(text[rest], "mixed")
    return seconds


def _since_1970(text: Array | list[str], form: str) -> Array:
    with warnings.catch_warnings(action="ignore"):  # about names of zones, which are left out
        moments = pd.to_datetime(text, format=form, utc=True, errors="coerce").tz_localize(None)
    return (moments.as_unit("us").to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "s")


def _likeliest(tried: dict[str, Array], example: str, usual: str) -> list[str]:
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
    return sorted(orders, key=lambda order: order != usual)


def _with_century(name: str, text: list[str], reading: Reading) -> list[str]:
    """Two-digit years run on from the widest gap among them, so 99 comes before 00, and 49 before 50."""
    short = {cell: int(cell[:2]) for cell in text if _SHORT_YEAR.match(cell)}
    if not (years := np.unique([*short.values()])).size:
        return text
    last = years[np.diff(years, append=years[0] + 100).argmax()]
    choices = {str(century + last): str(century + last) for century in (1800, 1900, 2000)}
    guess = last + (2000 if 2000 + last <= dt.date.today().year + _YEARS_AHEAD else 1900)
    end = int(reading.choose("last_year", "The latest year is", choices, str(guess)))
    full = {cell: end - (end - year) % 100 for cell, year in short.items()}
    span = " to ".join(map(str, sorted({min(full.values()), end})))
    reading.note(f"The two-digit years in {brief(name)} were read as {span}.", "last_year")
    return [f"{full[cell]}{cell[2:]}" if cell in full else cell for cell in text]


def dates_from_numbers(name: str, numbers: Array, told: bool) -> tuple[Array, str] | None:
    """Numbers that stand for dates, judged by their column's name and their size, and how they are coded."""
    known = numbers[np.isfinite(numbers)]
    named = _NAMED_AS_DATE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    if not (named or told) or not known.size:
        return None
    low, high = known.min(), known.max()
    codes = [("YYYYMMDD", "%Y%m%d", 1e4), ("YYYYMM", "%Y%m", 100), ("years", "%Y", 1)]
    if low > 1.9e9:  # as seconds since 1970, that would be after 2030
        codes += [("YYYYMMDDhh", "%Y%m%d%H", 1e6), ("YYYYMMDDhhmm", "%Y%m%d%H%M", 1e8)]
    for code, form, scale in codes:
        if 1500 <= low / scale <= high / scale < 2201 and not (known % 1).any() and (told or scale > 1):
            seconds = _since_1970([f"{number:.0f}" for number in numbers], form)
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
    ms = np.round(np.asarray(seconds, dtype=float) * 1000).astype(np.int64)
    unit = "ms" if (ms % 1000).any() else "s" if zone or (ms % 86_400_000).any() else "D"
    moments = ms.astype("datetime64[ms]").astype(f"datetime64[{unit}]")
    return [text + zone for text in np.datetime_as_string(moments).tolist()]
