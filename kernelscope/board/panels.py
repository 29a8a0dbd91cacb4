"""The kinds of panel, as the browser draws them. `type` names the drawing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, TypeAlias, TypedDict

from kernelscope.board.content import Card, Fact, Media, Text, Tone
from kernelscope.board.controls import Selector
from kernelscope.board.record import Record
from kernelscope.figures import Figure

Size: TypeAlias = tuple[int, int]
Cell: TypeAlias = tuple[str, int, int]  # a matrix panel's id, a row and a column

FOLDED: Size = (0, 0)  # of a panel that is not drawn, unless a slide or a lesson names it and gives it room
_GESTURE = re.compile(r"(?:^|(?<=\.) )(?:Click|Drag one)\b[^.]*\.")


def without_gestures(caption: Text) -> Text:
    """For a panel that will not answer them, drop the sentences that begin "Click" or "Drag one"."""
    return _GESTURE.sub("", caption).strip() if isinstance(caption, str) else caption


class Frame(TypedDict, total=False):
    """The keyword arguments that every panel takes."""

    size: Size
    caption: Text
    facts: Sequence[Fact]
    large: bool


@dataclass(frozen=True)
class Panel(Record):
    """`size` is (columns, rows) in twelfths of the room for panels; more rows than twelve scroll.

    `caption` is one line under the title, and `large` makes the text big enough for a hall.
    """

    id: str
    title: Text
    _: KW_ONLY
    size: Size = (6, 6)
    caption: Text = ""
    facts: Sequence[Fact] = ()
    large: bool = False


@dataclass(frozen=True)
class FigurePanel(Panel):
    type: ClassVar[str] = "figure"
    figure: Figure
    click: bool = False
    drag: int | None = None
    kernel: str | None = None  # what its saved files say of the kernel; the board fills it in


@dataclass(frozen=True)
class ProsePanel(Panel):
    type: ClassVar[str] = "prose"
    paragraphs: Sequence[Text]


@dataclass(frozen=True)
class CodePanel(Panel):
    type: ClassVar[str] = "code"
    source: str


@dataclass(frozen=True)
class TablePanel(Panel):
    type: ClassVar[str] = "table"
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    keys: Sequence[str] = ()
    selected: str = ""


@dataclass(frozen=True)
class GalleryPanel(Panel):
    type: ClassVar[str] = "gallery"
    items: Sequence[Media]
    columns: int = 3


@dataclass(frozen=True)
class CardsPanel(Panel):
    type: ClassVar[str] = "cards"
    items: Sequence[Card]
    columns: int = 3


@dataclass(frozen=True)
class MatrixPanel(Panel):
    type: ClassVar[str] = "matrix"
    cells: Sequence[Sequence[str]]
    rows: Sequence[str]
    columns: Sequence[str]
    editable: bool
    click: bool
    lights: Mapping[str, Sequence[Cell]]  # by "row,column"
    marked: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class SheetNote(Record):
    text: Text
    tone: Tone
    menu: Selector | None = None


@dataclass(frozen=True)
class SheetColumn(Record):
    name: str
    cells: Sequence[str]
    kind: Selector | None
    role: Selector | None


@dataclass(frozen=True)
class SheetTable(Record):
    title: Text
    columns: Sequence[SheetColumn]


@dataclass(frozen=True)
class SheetPanel(Panel):
    """Notes and tables with menus among them, which edit settings. If it `closes`, Done is a click on it."""

    type: ClassVar[str] = "sheet"
    notes: Sequence[SheetNote]
    tables: Sequence[SheetTable]
    menus: Sequence[Selector]
    closes: bool
