"""The pieces that panels are made of. The browser shows all of their text as text, never as markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["plain", "good", "warn", "bad"]


@dataclass(frozen=True)
class Span:
    """Styled text. `color` is a palette token such as "@0"; a "mark" has it as its background."""

    text: str
    style: Literal["plain", "strong", "em", "code", "muted", "mark", "big"] = "plain"
    color: str = ""
    tip: str = ""


Text: TypeAlias = str | Span | Sequence[str | Span]


@dataclass(frozen=True)
class Fact:
    """A computed figure, shown as a chip on its panel. Lessons quote it by `name`."""

    name: str
    label: str
    value: str
    tone: Tone = "plain"
    tip: str = ""


@dataclass(frozen=True)
class Media:
    """A picture or a looping H.264 clip in a gallery. With a `key`, a click on it is an event."""

    content: bytes
    mime: str
    caption: Text = ""
    key: str = ""
    selected: bool = False


@dataclass(frozen=True)
class Card:
    """A link to `href`, a page of the app; or without one, a click that carries `key`."""

    title: Text
    text: Text = ""
    href: str = ""
    key: str = ""
    tone: Tone = "plain"


def number(value: float, digits: int = 3) -> str:
    """A number as people read it: 1,234 and 0.0123 in full, 1.2e-9 in short, with a true minus sign."""
    if 10**digits <= abs(value) + 0.5 < 1e7:
        return f"{value:,.0f}".replace("-", "−")
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".replace("inf", "∞").partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")
