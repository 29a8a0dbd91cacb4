"""A board's settings, and what the visitor has just done."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NoReturn

from kernelscope.board.content import Tone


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


class Restart(Exception):  # control flow, not an error
    """Run the view again from the top."""


class State:
    """Settings are short strings by key: the same ones that stand in the URL.

    `memory` is the visitor's own store for what a URL cannot hold, such as uploads and cached results. All
    pages share it, and it is freed when the visitor leaves.
    """

    def __init__(
        self,
        settings: Mapping[str, str] | None = None,
        *,
        edits: Mapping[str, str] | None = None,
        events: Sequence[Event] = (),
        uploads: Mapping[str, Sequence[Upload]] | None = None,
        memory: dict[str, Any] | None = None,
        progress: Callable[[float, str], None] | None = None,
        from_link: bool = False,
    ) -> None:
        self.before = dict(settings or {})
        self.edits = dict(edits or {})
        # An edit named `key:part` changes a part of the setting `key`; the control of that key applies it.
        self.settings = self.before | {key: text for key, text in self.edits.items() if ":" not in key}
        self.happened = list(events)
        self.arrivals = dict(uploads or {})
        self.memory = {} if memory is None else memory
        self.progress: Callable[[float, str], None] = progress or (lambda fraction, text: None)
        self.from_link = from_link
        self.defaults: dict[str, str] = {}
        self.refusals: dict[str, str] = {}  # for each edit already dealt with: why it was refused, or ""
        self.notices: list[dict[str, str]] = []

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

    def restart(self) -> NoReturn:
        """Draw the page again with the settings as they now are. Events and uploads are not repeated."""
        raise Restart

    def changed(self, key: str) -> bool:
        """Whether the visitor has just moved this control."""
        return key in self.edits

    def pressed(self, key: str) -> bool:
        """Whether this button was just pressed. It can be asked before the button is declared."""
        return any(event.target == key and event.type == "press" for event in self.happened)

    def events(self, panel: str) -> list[Event]:
        """The clicks, moves and removals on a panel, oldest first. It can be asked before it is declared."""
        return [e for e in self.happened if e.target == panel and e.type in ("click", "move", "remove")]

    def uploaded(self, key: str) -> Sequence[Upload]:
        """The files that have just arrived. They come once: keep what you need in `memory`."""
        return self.arrivals.get(key, ())

    def notice(self, text: str, tone: Tone = "warn") -> None:
        """Show a message above the panels, until the next change."""
        if (entry := {"text": text, "tone": tone}) not in self.notices:
            self.notices.append(entry)

    def cached(self, name: str, key: Any, compute: Callable[[], Any]) -> Any:
        """The visitor's last result under `name`, computed again only when `key` differs."""
        if not self.is_cached(name, key):
            self.memory[name] = (key, compute())
        return self.memory[name][1]

    def is_cached(self, name: str, key: Any) -> bool:
        """Whether `cached` has the result for this key."""
        return name in self.memory and self.memory[name][0] == key

    @property
    def link(self) -> dict[str, str]:
        """The settings that this view read and that differ from their defaults."""
        return {
            key: self.settings[key]
            for key, default in self.defaults.items()
            if self.settings.get(key, default) != default
        }
