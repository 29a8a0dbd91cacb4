"""The kinds of control, as the browser draws them. `type` names the drawing."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal, NamedTuple, Self, TypeAlias

from kernelscope.board.content import Text
from kernelscope.board.record import Record, check_word

Style: TypeAlias = Literal["auto", "menu", "buttons", "tabs"]
Accept: TypeAlias = Literal["one", "many", "folder"]

_ROW_CHARACTERS = 40  # what a row of buttons has room for


@dataclass(frozen=True)
class Group(Record):
    """A title that folds. Controls stand by their group's `order`, and then as they were declared."""

    title: str
    folded: bool = False
    color: str = ""
    order: int = 0


@dataclass(frozen=True)
class Control(Record):
    """`key` names it in edits, events and lessons. `help` and `error` are lines under it."""

    key: str
    label: Text
    _: KW_ONLY
    group: Group | None = None
    help: str = ""
    error: str = ""


@dataclass(frozen=True, kw_only=True)
class Slider(Control):
    """With `infinite`, its far end stands for ∞."""

    type: ClassVar[str] = "slider"
    value: float
    low: float
    high: float
    log: bool = False
    whole: bool = False
    infinite: bool = False
    symbol: str = ""


class Option(NamedTuple):
    value: str
    label: str
    section: str = ""  # its heading in a long menu


@dataclass(frozen=True, kw_only=True)
class Selector(Control):
    """One of several options, as a menu, a row of buttons or tabs."""

    type: str
    value: str
    options: Sequence[Option]

    @classmethod
    def of(
        cls,
        key: str,
        label: str,
        labels: Mapping[str, str],
        value: str,
        *,
        help: str = "",
        style: Style = "auto",
        sections: Mapping[str, str] | None = None,
    ) -> Self:
        """From each option's label and section. The style "auto" is buttons, if they fit in a row."""
        check_word("style", style, Style)
        if style == "auto":
            style = "buttons" if sum(len(text) + 4 for text in labels.values()) <= _ROW_CHARACTERS else "menu"
        options = [Option(option, text, (sections or {}).get(option, "")) for option, text in labels.items()]
        return cls(key, label, type=style, value=value, options=options, help=help)


@dataclass(frozen=True, kw_only=True)
class Toggle(Control):
    type: ClassVar[str] = "toggle"
    value: bool


@dataclass(frozen=True, kw_only=True)
class TextBox(Control):
    """A `live` box reports as it is typed in. In one with `rows`, Enter starts a new line of code."""

    type: ClassVar[str] = "text"
    value: str
    lines: int = 1
    code: bool = False
    live: bool = False
    rows: bool = False


@dataclass(frozen=True, kw_only=True)
class Button(Control):
    type: ClassVar[str] = "button"
    primary: bool = False
    disabled: bool = False
    tip: str = ""


@dataclass(frozen=True, kw_only=True)
class Remark(Control):
    """With `href`, a page of the app, it is a link."""

    type: ClassVar[str] = "remark"
    href: str = ""


@dataclass(frozen=True)
class Uploader(Record):
    """A drop target, which the host draws."""

    key: str
    label: str
    types: Sequence[str] | None
    accept: Accept
    megabytes: int

    def __post_init__(self) -> None:
        check_word("accept", self.accept, Accept)
