"""Numbers as people write them: either decimal mark, grouped thousands, accountants' signs and units."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from kernelscope.readers.tables.ambiguity import Readings

DECIMAL_MARKS = {".": "Decimal point (1,234.5)", ",": "Decimal comma (1.234,5)"}


def _grammar(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    return re.compile(rf"[-+]?(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_TO_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_CLOCK = re.compile(r"(\d{1,4}):([0-5]\d):([0-5]\d(?:\.\d+)?)|(\d{1,2}):([0-5]\d)")
_UNIT = re.compile(r"[-+(]?([$€£¥₹]) ?[-\d.,' ]+\)?|[-+−]?[\d.,'’\s]*\d\s?([^\d\s.,)+-][^\d\s]{0,7})")
_LONGEST = 64


def read_number(cell: str, unit: str = "") -> Readings:
    """What a cell means under each decimal mark that can read it. A time of day counts seconds."""
    if len(cell) > _LONGEST:
        return {}
    text = cell.replace(unit, "", 1).strip() if unit else cell
    if not text.isascii():
        text = re.sub("[−–]", "-", text)
        # NFKC would turn 10² into 102.
        text = "" if re.search("[²³¹⁰-₉]", text) else unicodedata.normalize("NFKC", text)
    if ":" in text and (clock := _CLOCK.fullmatch(text)):
        parts = [float(part) for part in clock.groups() if part]
        seconds = sum(part * size for part, size in zip(parts, (3600, 60, 1), strict=False))
        return dict.fromkeys(_GRAMMARS, seconds)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    elif text.endswith("-"):
        text = "-" + text[:-1]
    return {
        mark: value
        for mark, grammar in _GRAMMARS.items()
        if grammar.fullmatch(text) and math.isfinite(value := float(text.translate(_TO_PLAIN[mark])))
    }


def shared_unit(cells: Sequence[str]) -> str:
    """The currency sign or unit that most of these cells carry, as in $12 or 12 kg."""
    matches = (_UNIT.fullmatch(cell) for cell in cells if len(cell) <= _LONGEST)
    units = Counter(match[1] or match[2] for match in matches if match)
    return next((unit for unit, count in units.most_common(1) if 2 * count > len(cells)), "")
