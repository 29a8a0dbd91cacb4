"""What a single cell looks like, and the names of the months."""

import re

# English, German, French, Spanish and Italian. Three letters or more of a name will do.
_MONTH_NAMES = (
    "january januar janvier enero gennaio",
    "february februar février fevrier febrero febbraio",
    "march märz marz mrz mars marzo",
    "april avril abril aprile",
    "may mai mayo maggio",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august août aout agosto",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember décembre decembre diciembre dicembre",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_MISSING = re.compile(
    r"|[-–—.?*:]+|n[./]?a\.?|n\.?d\.?|nan|nat|null|none|nil|missing|[-+]?(inf|infinity|∞)"
    r"|#(n/a|nv|div/0!|value!|ref!|name\?|num!|null!|#+)",
    re.IGNORECASE,
)
_STARTS_AS_NUMBER = re.compile(
    r"(?!\d+(st|nd|rd|th)$)[-+−–(<>≤≥~]*[$€£¥₹]? ?-?[.,]?\d[^a-zA-Z]*([eETWMQ][-+\d].*|[^\d\s]{1,8})?"
)


def is_missing(cell: str) -> bool:
    """Whether a cell is blank, or one of the usual ways to write that there is no value."""
    return _MISSING.fullmatch(cell) is not None


def is_value(cell: str) -> bool:
    """Whether a cell looks like a number, a time or a date, as against a name."""
    if len(cell) > 64:
        return False
    if _STARTS_AS_NUMBER.fullmatch(cell) or re.match(r"\d+ days?,? \d+:", cell):
        return True
    dated = any(word in MONTHS for word in re.findall(r"[^\W\d]+", cell.lower())) or cell[:1] == "Q"
    return bool(dated and re.search(r"\d{4}|[- ]\d\d$", cell)) or bool(re.match(r"\d[-/.\d]{5,} \d", cell))


def is_date_like(cell: str) -> bool:
    """Whether a value is written in several parts, as 1/22/20, 2020-01 and Jan 2020 are."""
    return is_value(cell) and bool(re.search(r"\d[-/]\d|\.\d+\.|\d{4} ?[MQ]\d|^[^\W\d]", cell))
