"""What people call the columns of a table of series. In each list, the likelier names come first."""

import re

_UNIT = r"(ms|us|ns|s|secs?|seconds?|millis|milliseconds?|micros|nanos|mins?|minutes?|h|hours?|days?|utc)"
_NUMBERED = r"( ?(id|no|nr|num|number|name|code|index|idx))?"

SERIES = [
    *(word + _NUMBERED for word in ("(time )?series", "recording", "sequence", "trial", "case", "run")),
    "(unique |item )?id|name",
    "(subject|subj|participant|patient|user|person|animal|session|rep|repetition|replicate|take|segment"
    f"|block|lap|bout|sweep|episode|track|instance|experiment|file|device|machine|engine|station|site|country){_NUMBERED}",
    "ticker|symbol|.+ id|unit( nr| number)?",
]
TIME = [
    f"(time|t|time ?stamp|elapsed( time)?|time elapsed)( in)?( ?{_UNIT})?",
    "(time ?)?step|time ?point|date ?time|date|ds|zeit|datum|temps|tiempo|fecha",
    f"(frame|tick|cycle){_NUMBERED}|seconds|secs?|ms|millis|milliseconds|{_UNIT} elapsed",
    "year|yr|jahr|quarter|month|week|day|hour|minute|period",
]
# These are clocks only if they mostly rise, as a reaction time or an age may be a measurement.
CLOCK = [
    r".*\b(time|timestamp|elapsed|clock|epoch|counter|sample|index|idx|seq|packet|ts|age|visit|days|hours|minutes)\b.*"
]
INDEX = [r"column \d+|unnamed \d+|row ?(names?|id|number)?|index|idx|id|no|nr|n|i|"]
LABEL = [
    *(f"{word}( ?(id|name|label|code))?" for word in ("label", "class", "activity", "category", "target")),
    "group|type|gesture|condition|event|diagnosis|treatment|species",
]
CHANNEL = [
    f"(channel|variable|dimension|dim|sensor|axis|feature|metric|parameter|measure|indicator){_NUMBERED}"
]
REMARK = [r".*\b(remarks?|comments?|notes?|annotations?|description|flags?|units|split|fold)\b.*"]


def rank(name: str, words: list[str]) -> int:
    """0 if a column's name is none of the words, and the higher the earlier its word comes."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", re.sub(r"[(\[].*[)\]]", "", name))
    plain = spaced.lower().strip()
    return next((len(words) - i for i, word in enumerate(words) if re.fullmatch(word, plain)), 0)
