"""The board's heading and panels, and one run of a view."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from kernelscope.board.content import Card, Fact, Media, Text
from kernelscope.board.controls import Controls
from kernelscope.board.state import Restart

Size: TypeAlias = tuple[int, int]
_MAX_RESTARTS = 5


class Board(Controls):
    """Controls in, panels out.

    Panels fill a grid in the order they are declared. A `size` is (columns, rows) in twelfths of the space
    that the screen leaves for panels; more rows than twelve scroll. Every panel takes `size`, a one-line
    `caption` under its title, and `facts`. Prose and cards take `large=True` for text that a hall can read.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = self.summary = self.formula = ""
        self.panels: dict[str, dict[str, Any]] = {}

    def heading(self, title: str, summary: str = "", formula: str = "") -> None:
        """The page's title, one plain sentence and one line of LaTeX. Never put users' text in `formula`."""
        self.title, self.summary, self.formula = title, summary, formula

    def add_panel(
        self,
        type: str,
        id: str,
        title: Text,
        *,
        size: Size = (6, 6),
        caption: Text = "",
        facts: Sequence[Fact] = (),
        **content: Any,
    ) -> None:
        """A panel of any type that the browser component draws."""
        frame = {"type": type, "id": id, "title": title, "size": size, "caption": caption, "facts": facts}
        self.panels[id] = frame | content

    def figure(
        self,
        id: str,
        title: Text,
        figure: dict[str, Any],
        *,
        click: bool = False,
        drag: int | None = None,
        **frame: Any,
    ) -> None:
        """A Plotly figure. With `click`, clicks anywhere on its axes are events.

        `drag` is the index of a trace whose markers can be moved, and removed by a double or right click.
        """
        self.add_panel("figure", id, title, figure=figure, click=click, drag=drag, **frame)

    def prose(self, id: str, title: Text, paragraphs: Sequence[Text], **frame: Any) -> None:
        """Paragraphs of text."""
        self.add_panel("prose", id, title, paragraphs=paragraphs, **frame)

    def code(self, id: str, title: Text, source: str, **frame: Any) -> None:
        """Source code, with a button that copies it."""
        self.add_panel("code", id, title, source=source, **frame)

    def table(
        self,
        id: str,
        title: Text,
        header: Sequence[Text],
        rows: Sequence[Sequence[Text]],
        *,
        keys: Sequence[str] = (),
        selected: str = "",
        **frame: Any,
    ) -> None:
        """A table. With `keys`, one a row, a click on a row is an event."""
        self.add_panel("table", id, title, header=header, rows=rows, keys=keys, selected=selected, **frame)

    def gallery(
        self, id: str, title: Text, items: Sequence[Media], *, columns: int = 3, **frame: Any
    ) -> None:
        """Pictures and looping clips, sized to fill the panel."""
        self.add_panel("gallery", id, title, items=items, columns=columns, **frame)

    def cards(self, id: str, title: Text, items: Sequence[Card], *, columns: int = 3, **frame: Any) -> None:
        """Large choices, each a link to a page or a click on the panel."""
        self.add_panel("cards", id, title, items=items, columns=columns, **frame)

    def matrix(
        self,
        id: str,
        title: Text,
        cells: Sequence[Sequence[str]],
        *,
        rows: Sequence[str] = (),
        columns: Sequence[str] = (),
        editable: bool = False,
        click: bool = False,
        lights: Mapping[tuple[int, int], Sequence[tuple[str, int, int]]] | None = None,
        marked: Sequence[tuple[int, int]] = (),
        **frame: Any,
    ) -> None:
        """A small matrix in brackets, with optional labels on its `rows` and `columns`.

        Pointing at cell (i, j) lights up the (panel, row, column) cells in `lights[i, j]`; `marked` cells
        stay lit. If `editable`, typing in a cell arrives as `edits["<id>:<i>,<j>"]`. With `click`, a click is
        an event whose `key` is [i, j].
        """
        links = {f"{i},{j}": lit for (i, j), lit in (lights or {}).items()}
        labels: dict[str, Any] = {"rows": rows, "columns": columns, "lights": links, "marked": marked}
        self.add_panel("matrix", id, title, cells=cells, editable=editable, click=click, **labels, **frame)

    @property
    def facts(self) -> dict[str, str]:
        """The values of all the panels' facts, by name."""
        return {fact.name: fact.value for panel in self.panels.values() for fact in panel["facts"]}


View: TypeAlias = Callable[[Board], None]


def render(view: View, settings: Mapping[str, str] | None = None, **happenings: Any) -> Board:
    """Run a view on a new board. `happenings` are the keyword arguments of `State`."""
    return draw(view, Board(settings, **happenings))


def draw(view: View, board: Board) -> Board:
    """Run a view on `board`, and again on a fresh one each time it restarts."""
    for _ in range(_MAX_RESTARTS):
        try:
            view(board)
        except Restart:
            again = Board(
                board.settings, memory=board.memory, progress=board.progress, from_link=board.from_link
            )
            again.notices, again.files = board.notices, board.files
            board = again
        else:
            return board
    raise RuntimeError("The view restarts for ever.")
