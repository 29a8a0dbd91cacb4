"""A lesson's text: **strong**, *emphasis*, `code`, and {facts} that the page has just computed."""

import re
from collections.abc import Mapping

from kernelscope.board import Span

UNKNOWN = "(not shown at these settings)"

_MARKED = re.compile(
    r"\*\*(?P<strong>.+?)\*\*|\*(?P<em>\S.*?)\*|`(?P<code>.+?)`|\{(?P<fact>[\w.]+)\}|[^*`{]+|."
)


def spans(text: str, facts: Mapping[str, str]) -> list[str | Span]:
    """One paragraph, with its facts filled in."""
    parts: list[str | Span] = []
    for match in _MARKED.finditer(" ".join(text.split())):
        match match.lastgroup:
            case "fact":
                parts.append(Span(facts.get(match["fact"], UNKNOWN), "strong", "@0", "Computed just now"))
            case "strong" | "em" | "code" as style:
                parts.append(Span(match[style], style))
            case _:
                parts.append(match[0])
    return parts
