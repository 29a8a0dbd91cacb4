"""The pieces that panels are made of. The browser shows all of their text as text, never as markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from kernelscope.board.record import Record, check_word

Tone: TypeAlias = Literal["plain", "good", "warn", "bad"]
Emphasis: TypeAlias = Literal["plain", "strong", "em", "code", "muted", "mark", "big"]


@dataclass(frozen=True)
class Span:
    """Styled text. `color` is a palette token such as "@0"; a "mark" has it as its background."""

    text: str
    style: Emphasis = "plain"
    color: str = ""
    tip: str = ""

    def __post_init__(self) -> None:
        check_word("style", self.style, Emphasis)


Text: TypeAlias = str | Span | Sequence[str | Span]


@dataclass(frozen=True)
class Fact:
    """A computed figure, shown as a chip on its panel unless it is `folded`. Lessons quote it by `name`."""

    name: str
    label: str
    value: str
    tone: Tone = "plain"
    tip: str = ""
    folded: bool = False

    def __post_init__(self) -> None:
        check_word("tone", self.tone, Tone)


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

    def __post_init__(self) -> None:
        check_word("tone", self.tone, Tone)


@dataclass(frozen=True)
class Notice(Record):
    """A message above the panels."""

    text: str
    tone: Tone = "warn"

    def __post_init__(self) -> None:
        check_word("tone", self.tone, Tone)


@dataclass(frozen=True)
class File(Record):
    """A file for the visitor to save. A host that serves files gives its `url` in place of its content."""

    name: str
    content: bytes
    url: str = ""
