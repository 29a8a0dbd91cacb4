"""A lesson's text: **strong**, *emphasis*, `code`, and {facts} that the page has computed."""

import re
from collections.abc import Mapping

from kernelscope.board import Span, Text

UNKNOWN = "(not shown at these settings)"
BEFORE = "before."  # starts the name of a fact as the step first set it

_MARKED = re.compile(
    r"\*\*(?P<strong>.+?)\*\*|\*(?P<em>\S.*?)\*|`(?P<code>.+?)`|\{(?P<fact>[\w.]+)\}|[^*`{]+|."
)
_FACT = re.compile(r"\{([\w.]+)\}")


def spans(text: str, facts: Mapping[str, str]) -> list[str | Span]:
    """One paragraph, with its facts filled in."""
    parts: list[str | Span] = []
    for match in _MARKED.finditer(" ".join(text.split())):
        match match.lastgroup:
            case "fact":
                parts.append(Span(facts.get(match["fact"], UNKNOWN), "strong", tip="Computed for this step"))
            case "strong" | "em" as style:
                parts.append(Span(_FACT.sub(lambda fact: facts.get(fact[1], fact[0]), match[style]), style))
            case "code":
                parts.append(Span(match["code"], "code"))
            case _:
                parts.append(match[0])
    return parts


def paragraphs(text: str, facts: Mapping[str, str]) -> list[Text]:
    """A blank line starts a paragraph."""
    return [spans(paragraph, facts) for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip()]


def unstyled(text: Text) -> str:
    """The words alone."""
    parts = [text] if isinstance(text, str | Span) else text
    return "".join(part.text if isinstance(part, Span) else part for part in parts)


def braced(text: str) -> list[str]:
    """All that stands in braces outside `code`: the names of facts, and perhaps a set such as {0, 1}."""
    return re.findall(r"\{([^{}]+)\}", re.sub(r"`.+?`", "", " ".join(text.split())))


def is_fact_name(name: str) -> bool:
    """Whether `spans` takes this, in braces, for a fact."""
    return bool(_FACT.fullmatch(f"{{{name}}}"))
