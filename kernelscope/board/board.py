"""The board's heading and panels, and one run of a view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeAlias, Unpack

from kernels import Kernel
from kernelscope.board.content import Card, Media, Text
from kernelscope.board.panels import (
    CardsPanel,
    Cell,
    CodePanel,
    FigurePanel,
    Frame,
    GalleryPanel,
    MatrixPanel,
    Panel,
    ProsePanel,
    TablePanel,
)
from kernelscope.board.sidebar import Sidebar
from kernelscope.board.slide import SLIDE_KEYS, Slide
from kernelscope.board.state import Arrival, Event, Restart
from kernelscope.figures import Figure
from kernelscope.progress import Progress

_MAX_RESTARTS = 5


class Board(Sidebar):
    """Controls in, panels out.

    Panels fill a grid in the order they are declared. Each takes the keyword arguments of `Frame`.
    """

    title = summary = formula = ""
    python: Callable[[], str] | None = None  # writes the code that "Copy as Python" gives
    slide: Slide | None = None  # what the board has been cut down to

    @cached_property
    def _panels(self) -> dict[str, Panel]:
        return {}

    @cached_property
    def _kernel_names(self) -> dict[str, str]:
        return {}  # by panel, and under "" for all the others

    @property
    def panels(self) -> Mapping[str, Panel]:
        """The panels by id."""
        return MappingProxyType(self._panels)

    def heading(self, title: str, summary: str = "", formula: str = "") -> None:
        """The page's title, one plain sentence and one line of LaTeX. Never put users' text in `formula`."""
        self.title, self.summary, self.formula = title, summary, formula

    def offer_python(self, write: Callable[[], str]) -> None:
        """Offer "Copy as Python". `write` runs only when that is pressed, and returns the code.

        It should not refer to the board, whose files would then stay until a garbage collection.
        """
        self.python = write

    def name_kernel(self, kernel: Kernel | str, *panels: str) -> None:
        """Say which kernel these figures show, or by default all the others, for their saved files to name.

        Without it they name the view's kernel settings.
        """
        text = kernel if isinstance(kernel, str) else repr(kernel)
        self._kernel_names.update(dict.fromkeys(panels or [""], text))

    def label_figures(self) -> None:
        """Give each figure its kernel's name. It follows the view; a borrowed figure has its name already."""
        usual = self._kernel_names.get("", "; ".join(self.kernel_settings))
        for id, panel in self._panels.items():
            if isinstance(panel, FigurePanel) and panel.kernel is None:
                self._panels[id] = replace(panel, kernel=self._kernel_names.get(id, usual))

    def add_panel(self, panel: Panel) -> None:
        """Put a panel on the board as it is."""
        if panel.id in self._panels:
            raise ValueError(f"Two panels have the id {panel.id!r}. Give each its own.")
        names = [*self.facts, *(fact.name for fact in panel.facts)]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"Two facts have the name {repeated[0]!r}. Give each its own.")
        self._panels[panel.id] = panel

    def figure(
        self,
        id: str,
        title: Text,
        figure: Figure,
        *,
        click: bool = False,
        drag: int | None = None,
        **frame: Unpack[Frame],
    ) -> None:
        """A Plotly figure. With `click`, clicks anywhere on its axes are events.

        `drag` is the index of a trace whose markers can be moved, and removed by a double or right click.
        """
        self.add_panel(FigurePanel(id, title, figure, click, drag, **frame))

    def prose(self, id: str, title: Text, paragraphs: Sequence[Text], **frame: Unpack[Frame]) -> None:
        """Paragraphs of text."""
        self.add_panel(ProsePanel(id, title, paragraphs, **frame))

    def code(self, id: str, title: Text, source: str, **frame: Unpack[Frame]) -> None:
        """Source code, with a button that copies it."""
        self.add_panel(CodePanel(id, title, source, **frame))

    def table(
        self,
        id: str,
        title: Text,
        header: Sequence[Text],
        rows: Sequence[Sequence[Text]],
        *,
        keys: Sequence[str] = (),
        selected: str = "",
        **frame: Unpack[Frame],
    ) -> None:
        """A table. With `keys`, one a row, a click on a row is an event."""
        self.add_panel(TablePanel(id, title, header, rows, keys, selected, **frame))

    def gallery(
        self, id: str, title: Text, items: Sequence[Media], *, columns: int = 3, **frame: Unpack[Frame]
    ) -> None:
        """Pictures and looping clips, sized to fill the panel."""
        self.add_panel(GalleryPanel(id, title, items, columns, **frame))

    def cards(
        self, id: str, title: Text, items: Sequence[Card], *, columns: int = 3, **frame: Unpack[Frame]
    ) -> None:
        """Large choices, each a link to a page or a click on the panel."""
        self.add_panel(CardsPanel(id, title, items, columns, **frame))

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
        lights: Mapping[tuple[int, int], Sequence[Cell]] | None = None,
        marked: Sequence[tuple[int, int]] = (),
        **frame: Unpack[Frame],
    ) -> None:
        """A small matrix in brackets, with optional labels on its `rows` and `columns`.

        Pointing at cell (i, j) lights up the (panel, row, column) cells in `lights[i, j]`; `marked` cells
        stay lit. If `editable`, typing in a cell arrives in `cell_edits(id)`. With `click`, a click is
        an event whose `key` is [i, j].
        """
        by_cell = {f"{i},{j}": lit for (i, j), lit in (lights or {}).items()}
        self.add_panel(
            MatrixPanel(id, title, cells, rows, columns, editable, click, by_cell, marked, **frame)
        )

    @property
    def facts(self) -> dict[str, str]:
        """The values of all the panels' facts, by name."""
        return {fact.name: fact.value for panel in self.panels.values() for fact in panel.facts}

    def cut_to_slide(self, settings: Mapping[str, str], complete: bool = True) -> None:
        """Keep only the panels and controls that `settings` name, if they name any. It follows the view.

        The settings are those that the run began with, so a slide stays when the view replaces its own.
        A view that is not `complete` may yet come to a name that it lacks.
        """
        keys = [key for key in SLIDE_KEYS if key not in self.defaults]  # a view may have its own use for one
        self.unset(*keys)
        self.slide = slide = Slide.read({key: settings[key] for key in keys if key in settings})
        if slide is None:
            return
        self.settings |= slide.settings
        if complete and not (self.edits or self.happened):
            for mistake in slide.mistakes(self._panels, self._controls):
                self.notice(mistake)
        self._panels = slide.pick_panels(self._panels)
        self._controls = slide.pick_controls(self._controls)
        self._uploaders = {}

    @property
    def link(self) -> dict[str, str]:
        """The settings that this view read and that differ from their defaults, and those of its slide."""
        return super().link | (self.slide.settings if self.slide else {})


View: TypeAlias = Callable[[Board], None]


def render(
    view: View,
    settings: Mapping[str, str] | None = None,
    *,
    edits: Mapping[str, str] | None = None,
    events: Sequence[Event] = (),
    uploads: Mapping[str, Sequence[Arrival]] | None = None,
    memory: dict[str, Any] | None = None,
    progress: Progress | None = None,
    from_link: bool = False,
) -> Board:
    """Run a view on a new board, and return the board.

    Parameters
    ----------
    view : function of a Board
    settings : mapping
        The keys of a link, and their texts. `panels` and `controls` name the only ones to keep.
    edits, events, uploads
        What the visitor has just done: the new texts of controls, presses and gestures, and files.
    memory : dict
        The visitor's store, to carry from one run to the next.
    progress : function
        Called during long work with the share done and a few words.
    from_link : bool
        Whether the settings come from a link, so that each correction to them is explained.

    Examples
    --------
    >>> render(lambda board: board.slider("size", "Size", 1, 0, 10), edits={"size": "2"}).link
    {'size': '2'}
    """
    board = Board(
        settings,
        edits=edits,
        events=events,
        uploads=uploads,
        memory=memory,
        progress=progress,
        from_link=from_link,
    )
    board = draw(view, board)
    board.cut_to_slide(settings or {})
    return board


def draw(view: View, board: Board) -> Board:
    """Run a view on `board`, and raise whatever it raises."""
    board, error = attempt(view, board)
    if error:
        raise error
    return board


def attempt(view: View, board: Board) -> tuple[Board, Exception | None]:
    """Run a view, on a fresh board each time it restarts. Returns the last board, and what broke it off."""
    for _ in range(_MAX_RESTARTS):
        try:
            view(board)
        except Restart:
            board = board.restarted()
        except Exception as error:
            board.label_figures()
            return board, error
        else:
            board.label_figures()
            return board, None
    return board, RuntimeError("The view restarts for ever.")
