"""Dates as people write them, as seconds since 1970. A time with no zone is taken as UTC."""

import datetime as dt
import re
import unicodedata

import numpy as np

from kernels.core.arrays import Array
from kernelscope.readers.tables.ambiguity import Readings

DATE_ORDERS = {
    "dmy": "Day first (31/01/2024)",
    "mdy": "Month first (01/31/2024)",
    "ymd": "Year first (24-01-31)",
}
DAY = 86_400.0

_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_SPREADSHEET_DAYS_TO_1970 = 25_569
_CENTURY_PIVOT = 50

# English, German, French, Spanish and Italian, without accents. Three letters or more of a name will do.
_MONTH_NAMES = (
    "january januar janvier enero gennaio",
    "february februar fevrier febrero febbraio",
    "march marz mrz mars marzo",
    "april avril abril aprile",
    "may mai mayo maggio",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august aout agosto",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember decembre diciembre dicembre",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_TIME = re.compile(
    r"(?:t|,? +(?:at )?)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)?"
    r" ?(?:z|utc|gmt)? ?(?:([-+])(\d\d):?(\d\d)?)?$"
)
_FILLER = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(st|nd|rd|th)\b|\b(of|de)\b")
_NAMED_AS_DATE = re.compile(
    r"(?<![a-z])(date|datum|fecha|day|time|timestamp|datetime|epoch|unix|ts)(?![a-z])"
)


def read_date(cell: str) -> Readings:
    """What a cell means under each order of day, month and year that can read it."""
    if not 5 <= len(cell) <= 64:
        return {}
    text = "".join(c for c in unicodedata.normalize("NFKD", cell.lower()) if not unicodedata.combining(c))
    seconds = 0.0
    if time := _TIME.search(text):
        text, seconds = text[: time.start()], _seconds(time)
    readings = {}
    for order, (year, month, day) in _calendar(_FILLER.sub("", text).strip()).items():
        if len(year) == 2:
            year = ("20" if int(year) < _CENTURY_PIVOT else "19") + year
        try:
            midnight = dt.datetime(int(year), int(month), int(day), tzinfo=dt.UTC)
        except (ValueError, OverflowError):
            continue
        if len(year) == 4 and np.isfinite(seconds):
            readings[order] = (midnight - _EPOCH).total_seconds() + seconds
    return readings


def _seconds(time: re.Match[str]) -> float:
    hour, minute, second = int(time[1]), int(time[2]), float((time[3] or "0").replace(",", "."))
    if hour > 24 or minute > 59 or second >= 61:
        return np.nan
    if time[4]:
        hour = hour % 12 + 12 * (time[4] == "pm")
    offset = int(f"{time[5]}1") * (60 * int(time[6]) + int(time[7] or 0)) if time[5] else 0
    return 3600 * hour + 60 * (minute - offset) + second


def _calendar(text: str) -> dict[str, tuple[str, str, str]]:
    """(year, month, day) by order. A spelling that leaves no doubt is the same under every order."""
    if short := re.fullmatch(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d\d|\d{4})\.?", text):
        a, mark, b, c = short.groups()
        orders = {"dmy": (c, b, a), "mdy": (c, a, b)}
        if mark == "." and int(b) <= 12:  # nobody puts the month first with dots, if the day could be
            return dict.fromkeys(DATE_ORDERS, orders["dmy"])
        return orders | {"ymd": (a, b, c)} if mark == "-" and len(a + c) == 4 else orders
    certain = _certain(text)
    return dict.fromkeys(DATE_ORDERS, certain) if certain else {}


def _certain(text: str) -> tuple[str, str, str] | None:
    if found := re.fullmatch(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?", text):
        return found[1], found[2], found[3]
    if found := re.fullmatch(r"(\d{4})[-/m年](\d\d?)月?", text):
        return found[1], found[2], "1"
    if found := re.fullmatch(r"(\d\d?)[-/](\d{4})", text):
        return found[2], found[1], "1"
    if found := re.fullmatch(r"(\d{4})[- ]?q([1-4])|q([1-4])[- /]?(\d{4})", text):
        return found[1] or found[4], str(3 * int(found[2] or found[3]) - 2), "1"
    words, digits = re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text)
    if len(words) != 1 or words[0] not in _MONTHS or len(digits) not in (1, 2):
        return None
    month = str(_MONTHS[words[0]])
    if len(digits) == 1:  # spreadsheets write a month as Jan-24, whereas Jan 24 is a day with no year
        return (digits[0], month, "1") if len(digits[0]) == 4 or f"{words[0]}-" in text else None
    day, year = digits[::-1] if len(digits[0]) == 4 else digits
    return year, month, day


def dates_from_numbers(name: str, numbers: Array) -> tuple[Array, str] | None:
    """Numbers that stand for dates, judged by their column's name and their size, and how they are coded."""
    known = numbers[np.isfinite(numbers)]
    named = _NAMED_AS_DATE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    if not named or not known.size:
        return None
    low, high = known.min(), known.max()
    for digits, least, most in ((8, 15000101, 22001231), (6, 150001, 220012)):
        if least <= low and high <= most and not (known % 1).any():
            texts = {n: f"{n:.0f}01" for n in np.unique(known)}
            days = {n: read_date(f"{t[:4]}-{t[4:6]}-{t[6:8]}").get("ymd") for n, t in texts.items()}
            if None not in days.values():
                return np.array([days.get(n, np.nan) for n in numbers]), "YYYYMMDD"[:digits]
    if named[1] in ("date", "datum", "fecha", "datetime") and low >= 10_000 and high <= 80_000:
        return np.round((numbers - _SPREADSHEET_DAYS_TO_1970) * DAY, 3), "spreadsheet day numbers"
    for per_second, unit in ((1, "seconds"), (1000, "milliseconds")):
        if low >= 3e8 * per_second and high <= 4e9 * per_second:
            return numbers / per_second, f"{unit} since 1970"
    return None


def format_dates(seconds: Array) -> list[str]:
    """ISO 8601 text in UTC, to the coarsest unit that loses nothing."""
    milliseconds = np.round(np.asarray(seconds, dtype=float) * 1000).astype(np.int64)
    unit = "ms" if (milliseconds % 1000).any() else "s" if (milliseconds % 86_400_000).any() else "D"
    return milliseconds.astype("datetime64[ms]").astype(f"datetime64[{unit}]").astype(str).tolist()
