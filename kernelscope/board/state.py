"""A board's settings, and what the visitor has just done."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NoReturn, Self, TypeAlias, TypeVar

from kernelscope.board.content import File, Notice, Tone
from kernelscope.board.edits import CellEdit, SettingEdit, read_edit
from kernelscope.progress import Progress, quietly
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.workspace import Undoable, Workspace

Result = TypeVar("Result")


@dataclass(frozen=True)
class Event:
    """A press on a button, or a gesture on a panel.

    `x` and `y` are in the axes' units (milliseconds since 1970 on a date axis). `trace` and `index` give the
    marker under the pointer, if any, and `key` its `customdata`, or the key of a gallery item or table row.
    """

    target: str
    type: Literal["press", "click", "move", "remove", "csv"] = "press"
    x: float = 0.0
    y: float = 0.0
    trace: int | None = None
    index: int | None = None
    key: Any = None


@dataclass(frozen=True)
class Upload:
    """A file from the visitor. In a folder upload, `name` is the relative path."""

    name: str
    content: bytes


Arrival: TypeAlias = Upload | StoredFile  # a server's uploads are on disk, and read when they are asked for


@dataclass
class Run:
    """What passes between a view and its `Visit`, through any restarts."""

    page: str = ""
    rehearsal: bool = False  # a frame of a sweep, which must leave no trace
    data: str = ""  # the identity of the data set on show
    formerly: str = ""  # the example that it has grown out of, which a request may still name
    shared: tuple[str, ...] = ()  # the settings that stay when that changes
    undo: Undoable | None = None
    postponed: bool = False  # whether the uploads must be given again


class Restart(Exception):  # control flow, not an error
    """Run the view again from the top."""


class State:
    """Settings are short strings by key: the same ones that stand in the URL.

    A setting that the view never reads with `get` is kept with the rest, and stays out of the link.

    `memory` is the visitor's own store for results. All pages share it, and it is freed when the visitor has
    been away for a while.
    """

    def __init__(
        self,
        settings: Mapping[str, str] | None = None,
        *,
        edits: Mapping[str, str] | None = None,
        events: Sequence[Event] = (),
        uploads: Mapping[str, Sequence[Arrival]] | None = None,
        memory: dict[str, Any] | None = None,
        progress: Progress | None = None,
        from_link: bool = False,
        run: Run | None = None,
    ) -> None:
        self.run = run or Run()
        self.before = dict(settings or {})
        self.edits: Mapping[str, str] = MappingProxyType(dict(edits or {}))
        self.changes = tuple(read_edit(key, text) for key, text in self.edits.items())
        # Any other edit is applied by the control that it belongs to.
        self.settings = self.before | {e.key: e.text for e in self.changes if isinstance(e, SettingEdit)}
        self.happened = tuple(events)
        self.memory = {} if memory is None else memory
        self.progress = progress or quietly
        self.from_link = from_link
        self.defaults: dict[str, str] = {}
        self.errors: dict[str, str] = {}  # for each edit already dealt with: why it was refused, or ""
        self._uploads = dict(uploads or {})
        self._notices: list[Notice] = []
        self._files: list[File] = []

    def restarted(self) -> Self:
        """An empty board with these settings, which still has this one's notices and files to deliver."""
        fresh = type(self)(
            self.settings, memory=self.memory, progress=self.progress, from_link=self.from_link, run=self.run
        )
        fresh._notices, fresh._files = self._notices, self._files
        return fresh

    @property
    def workspace(self) -> Workspace:
        return Workspace.of(self.memory)

    @property
    def revision(self) -> int:
        """It rises when the settings are replaced as a whole: by a link, Reset, Undo or other data."""
        return self.workspace.revisions[self.run.page]

    def undoable(self, label: str, offered: bool = True, keys: Sequence[str] = ()) -> None:
        """Make this run a step that the visitor can take back. See `Undoable`."""
        self.run.undo = Undoable(label, offered, tuple(keys))

    def get(self, key: str, default: str = "") -> str:
        """A setting that has no control of its own. Reading it puts it in the link."""
        self.defaults[key] = default
        return self.settings.get(key, default)

    def set(self, key: str, value: object) -> None:
        """Change a setting. Do it before its control is declared, or follow it with `restart()`."""
        self.settings[key] = ("1" if value else "0") if isinstance(value, bool) else str(value)

    def unset(self, *keys: str) -> None:
        """Put settings back to their defaults."""
        for key in keys:
            self.settings.pop(key, None)

    def unset_all(self, *prefixes: str) -> None:
        """Put back every setting whose key starts with one of the prefixes."""
        self.unset(*[key for key in self.settings if key.startswith(prefixes)])

    def restart(self) -> NoReturn:
        """Draw the page again with the settings as they now are. Events and uploads are not repeated."""
        raise Restart

    def changed(self, key: str) -> bool:
        """Whether the visitor has just moved this control."""
        return key in self.edits

    def picked(self, key: str) -> str | None:
        """The option just chosen in a selector that has no setting of its own."""
        return self.edits.get(key)

    def cell_edits(self, panel: str) -> list[CellEdit]:
        """What was just typed into a matrix panel. It can be asked before the panel is declared."""
        return [edit for edit in self.changes if isinstance(edit, CellEdit) and edit.panel == panel]

    def pressed(self, key: str) -> bool:
        """Whether this button was just pressed. It can be asked before the button is declared."""
        return any(event.target == key and event.type == "press" for event in self.happened)

    def events(self, panel: str) -> list[Event]:
        """The clicks, moves and removals on a panel, oldest first. It can be asked before it is declared."""
        return [e for e in self.happened if e.target == panel and e.type in ("click", "move", "remove")]

    def uploaded(self, key: str) -> Sequence[Arrival]:
        """The files that have just arrived. They come once: see `data.py` for how to keep them."""
        return self._uploads.get(key, ())

    def notice(self, text: str, tone: Tone = "warn") -> None:
        """Show a message above the panels, until the next change."""
        if Notice(text, tone) not in self._notices:
            self._notices.append(Notice(text, tone))

    def send_file(self, name: str, content: bytes) -> None:
        """Have the browser save a file."""
        self._files.append(File(name, content))

    def cached(self, name: str, key: Any, compute: Callable[[], Result]) -> Result:
        """The visitor's last result under `name`, computed again only when `key` differs."""
        if not self.is_cached(name, key):
            self.memory[name] = (key, compute())
        return self.memory[name][1]

    def is_cached(self, name: str, key: Any) -> bool:
        """Whether `cached` has the result for this key."""
        return name in self.memory and self.memory[name][0] == key

    def forget(self, prefix: str) -> None:
        """Free everything in memory whose name starts with `prefix`."""
        for name in [name for name in self.memory if name.startswith(prefix)]:
            del self.memory[name]

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(self._notices)

    @property
    def files(self) -> tuple[File, ...]:
        return tuple(self._files)

    @property
    def link(self) -> dict[str, str]:
        """The settings that this view read and that differ from their defaults."""
        return {
            key: self.settings[key]
            for key, default in self.defaults.items()
            if self.settings.get(key, default) != default
        }
