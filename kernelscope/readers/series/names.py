"""What people call the columns of a table of series. In each list, the likelier names come first."""

import re

_UNIT = r"(ms|us|ns|s|secs?|seconds?|millis|milliseconds?|micros|nanos|mins?|minutes?|h|hours?|days?|utc)"
_NUMBERED = r"( ?(id|no|nr|num|number|name|code|index|idx))?"

SERIES = [
    *(word + _NUMBERED for word in ("(time )?series", "recording", "sequence", "trial", "case", "run")),
    "(unique |item )?id|name",
    "(subject|subj|participant|patient|user|person|animal|session|rep|repeat|repetition|replicate|attempt"
    "|take|segment|block|lap|bout|sweep|episode|track|instance|experiment|file|device|machine|engine|station"
    f"|site|country){_NUMBERED}",
    "ticker|symbol|.+ id|unit( nr| number)?",
]
TIME = [
    f"(time|t|time ?stamp|elapsed( time)?|time elapsed)( in)?( ?{_UNIT})?",
    "(time ?)?step|time ?point|date ?time|date|ds|zeit|datum|temps|tempo|tiempo|fecha",
    f"(frame|tick|cycle){_NUMBERED}|seconds|secs?|ms|millis|milliseconds|{_UNIT} elapsed",
    "year|yr|jahr|quarter|month|week|day|hour|minute|period|weekday|day ?of ?(week|month|year)|dow|doy",
]
# These are clocks only if they mostly rise, as a reaction time or an age may be a measurement.
CLOCK = [
    r".*\b(time|timestamp|elapsed|clock|epoch|counter|sample|index|idx|seq|packet|ts|age|visit|days|hours|minutes)\b.*"
]
INDEX = [r"column \d+|unnamed \d+|row ?(names?|id|number)?|index|idx|id|no|nr|n|i|"]
LABEL = [
    *(f"{word}( ?(id|name|label|code))?" for word in ("label", "class", "activity", "category", "target")),
    "group|type|gesture|condition|event|diagnosis|treatment|species|.+ (label|class)",
]
CHANNEL = [
    f"(channel|variable|dimension|dim|sensor|axis|feature|metric|parameter|measure|indicator){_NUMBERED}"
]
REMARK = [r".*\b(remarks?|comments?|notes?|annotations?|description|flags?|units|split|fold)\b.*"]
# Of the columns that are series, one of these describes the rest, as a plate reader's temperature does.
SUMMARY = [r"(grand )?total|sum|mean|average|temp(erature)?( c)?|t \d+"]
# The columns of one recording measure several of these.
_QUANTITY = re.compile(
    r"\b([a-z]?[xyz]|open|close|volume|lat|latitude|lon|longitude|roll|pitch|yaw)\b"
    r"|^(acc|gyr|mag|ch(an(nel)?)? ?\d+|temp|humid|press|precip|rain|volt|current|wind|speed|heart|step)"
)


def are_quantities(columns: list[str]) -> bool:
    """Whether they name different quantities, and not one quantity in several places."""
    found = [tuple(_QUANTITY.findall(_plain(name))) for name in columns]
    return len(set(found) - {()}) > 1 and 3 * sum(map(bool, found)) >= len(columns)


def rank(name: str, words: list[str]) -> int:
    """0 if a column's name is none of the words, and the higher the earlier its word comes."""
    plain = _plain(name)
    return next((len(words) - i for i, word in enumerate(words) if re.fullmatch(word, plain)), 0)


def _plain(name: str) -> str:
    """In lower case, with spaces between its words and without a unit in brackets."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", re.sub(r"[(\[].*[)\]]", "", name)).lower().strip()
