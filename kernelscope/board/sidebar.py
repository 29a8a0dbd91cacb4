"""Declaring controls. Each call declares one and returns its checked value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from kernels.core.errors import brief
from kernels.core.value import literal
from kernelscope.board.content import Text
from kernelscope.board.controls import (
    Accept,
    Button,
    Control,
    Group,
    Remark,
    Selector,
    Slider,
    Style,
    TextBox,
    Toggle,
    Uploader,
)
from kernelscope.board.state import Arrival, State
from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.formatting import number
from kernelscope.readers.typed import read_number

Options = Mapping[str, str] | Sequence[str]


class Sidebar(State):
    """The column of controls beside the panels. A control's `key` is its name in the URL."""

    unfolded = False  # whether the controls stay in view on a phone
    _group: Group | None = None

    @cached_property  # made on first use, so that only `State` has a constructor
    def _controls(self) -> dict[str, Control]:
        return {}

    @cached_property
    def _uploaders(self) -> dict[str, Uploader]:
        return {}

    @cached_property
    def _kinds(self) -> dict[str, str]:
        return {}

    @property
    def controls(self) -> tuple[Control, ...]:
        """The controls, in the order in which they are shown."""
        return tuple(sorted(self._controls.values(), key=lambda each: each.group.order if each.group else 0))

    @property
    def uploaders(self) -> tuple[Uploader, ...]:
        return tuple(self._uploaders.values())

    @property
    def kernel_settings(self) -> list[str]:
        """The text of each kernel that the view has read."""
        keys = [key for key, kind in self._kinds.items() if kind == "kernel"]
        return [self.settings.get(key, self.defaults[key]) for key in keys]

    def add_control(self, control: Control) -> None:
        """Put a control on the board as it is, with no setting behind it."""
        if control.key in self._controls:
            raise ValueError(f"Two controls have the key {control.key!r}. Give each its own.")
        self._controls[control.key] = replace(control, group=self._group) if self._group else control

    def unfold_controls(self) -> None:
        """Keep the controls in view on a phone, where they otherwise start behind a handle."""
        self.unfolded = True

    def keep_controls_of(self, earlier: "Sidebar") -> None:
        """For a view that has broken off: go on with the controls that came after that point last time."""
        keys = list(earlier._controls)
        reached = max((i for i, key in enumerate(keys) if key in self._controls), default=-1)
        for key in keys[reached + 1 :]:
            control = earlier._controls[key]  # a press would act on what is about to be replaced
            self._controls[key] = replace(control, disabled=True) if isinstance(control, Button) else control
        self._uploaders.update(earlier._uploaders | self._uploaders)
        self.defaults = earlier.defaults | self.defaults
        self.unfolded |= earlier.unfolded

    def claim(self, key: str, kind: Literal["kernel", "number"]) -> None:
        """Say what a setting holds. A kernel's controls have other keys, so `add_control` cannot tell."""
        if self._kinds.setdefault(key, kind) != kind:
            raise ValueError(f"A kernel and a control have the key {key!r}. Give each its own.")

    def keep_refused_text(self, edits: Mapping[str, str], reason: str) -> None:
        """Put refused edits back into their text boxes, above the reason."""
        for key, text in edits.items():
            if isinstance(box := self._controls.get(key), TextBox):
                self._controls[key] = replace(box, value=text, error=reason)

    @contextmanager
    def group(self, title: str, *, folded: bool = False, color: str = "", order: int = 0) -> Iterator[None]:
        """Gather the controls declared inside under a title that folds. Groups do not nest.

        A group with a higher `order` stands lower, whenever it is declared. Loose controls have order 0.
        """
        outer = self._group
        self._group = outer or Group(title, folded, color, order)
        try:
            yield
        finally:
            self._group = outer

    def slider(
        self,
        key: str,
        label: str,
        default: float,
        low: float,
        high: float,
        *,
        log: bool = False,
        symbol: str = "",
        help: str = "",
        typed: tuple[float, float] | None = None,
    ) -> float:
        """A real number from `low` to `high`; `typed` is a wider range that may be typed in."""
        value = self._number(key, label, default, *(typed or (low, high)), whole=False)
        self.add_control(
            Slider(key, label, value=value, low=low, high=high, log=log, symbol=symbol, help=help)
        )
        return value

    def integer(
        self,
        key: str,
        label: str,
        default: int,
        low: int,
        high: int,
        *,
        log: bool = False,
        symbol: str = "",
        help: str = "",
    ) -> int:
        """A whole number from `low` to `high`."""
        value = int(self._number(key, label, default, low, high, whole=True))
        self.add_control(
            Slider(key, label, value=value, low=low, high=high, log=log, whole=True, symbol=symbol, help=help)
        )
        return value

    def choice(
        self,
        key: str,
        label: str,
        options: Options,
        default: str | None = None,
        *,
        help: str = "",
        style: Style = "auto",
        sections: Mapping[str, str] | None = None,
    ) -> str:
        """One of `options` (value → label). `sections` (value → heading) divides a long menu."""
        labels = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
        default = default if default is not None and default in labels else next(iter(labels))
        value = self.get(key, default)
        if value not in labels:
            self._refuse(key, f"{label} has no choice {brief(value)}. Showing {labels[default]}.")
            self.unset(key)
            value = default
        self.add_control(Selector.of(key, label, labels, value, help=help, style=style, sections=sections))
        return value

    def tabs(self, key: str, options: Options, default: str | None = None) -> str:
        """The parts of a page, as tabs above the panels."""
        return self.choice(key, "View", options, default, style="tabs")

    def toggle(self, key: str, label: str, default: bool = False, *, help: str = "") -> bool:
        """On or off."""
        self.claim(key, "number")
        text = self.get(key, "1" if default else "0")
        if text not in ("0", "1"):
            self._refuse(key, f"{label} must be 0 or 1, got {brief(text)}. Using its default.")
            self.unset(key)
        value = text == "1" if text in ("0", "1") else default
        self.add_control(Toggle(key, label, value=value, help=help))
        return value

    def text(
        self,
        key: str,
        label: str,
        default: str = "",
        *,
        parse: Callable[[str], Any] = str,
        lines: int = 1,
        code: bool = False,
        live: bool = False,
        limit: int = 20_000,
        help: str = "",
    ) -> Any:
        """`parse(text)`. Text that it refuses stays in the box above the reason; the last good value holds.

        The text is sent on Enter (Ctrl+Enter in prose of several lines) and on leaving the box, or with
        `live` as it is typed.
        """
        value, error = self.parsed(key, default, parse, limit)
        shown = self.typed_text(key, self.get(key, default), error)
        self.add_control(
            TextBox(key, label, value=shown, error=error, lines=lines, code=code, live=live, help=help)
        )
        return value

    def typed_text(self, key: str, text: str, error: str) -> str:
        """What a text box shows: `text`, or after an `error`, what was typed."""
        return self.edits.get(key, text) if error else text

    def parsed(
        self, key: str, default: str, parse: Callable[[str], Any], limit: int = 20_000
    ) -> tuple[Any, str]:
        """A setting through `parse`, falling back to its last good value; and the reason, if it fell back."""
        text = self.get(key, default)
        try:
            if len(text) > limit:
                raise InputError(f"This text has {len(text):,} characters. Shorten it to {limit:,}.")
            return parse(text), ""
        except USER_ERRORS as problem:
            error = str(problem)
        if self.from_link:
            self.notice(f"The link's “{key}” could not be used, so its default is shown. {error}")
        if self.changed(key) and key in self.before:
            with suppress(*USER_ERRORS):
                value = parse(self.before[key])
                self.settings[key] = self.before[key]
                return value, error
        self.unset(key)
        return parse(default), error if self.changed(key) else ""

    def button(
        self, key: str, label: str, *, primary: bool = False, disabled: bool = False, help: str = ""
    ) -> bool:
        """True on the run after a press. Buttons declared one after another share a row."""
        self.add_control(Button(key, label, primary=primary, disabled=disabled, tip=help))
        return self.pressed(key)

    def download(
        self, key: str, label: str, filename: str, make: Callable[[], bytes], *, help: str = ""
    ) -> None:
        """A button that saves a file. `make` runs only when it is pressed."""
        if self.button(key, f"↓ {label}", help=help):
            self.send_file(filename, make())

    def upload(
        self,
        key: str,
        label: str,
        types: Sequence[str] | None = None,
        *,
        accept: Accept = "one",
        megabytes: int = 50,
    ) -> Sequence[Arrival]:
        """A drop target in the page's heading, with a short `label`. Returns `uploaded(key)`."""
        if key in self._uploaders:
            raise ValueError(f"Two drop targets have the key {key!r}. Give each its own.")
        self._uploaders[key] = Uploader(key, label, types, accept, megabytes)
        return self.uploaded(key)

    def remark(self, text: Text, *, href: str = "") -> None:
        """A line of explanation among the controls; or with `href`, a link to a page of the app."""
        self.add_control(Remark(f"remark:{len(self._controls)}", text, href=href))

    def _number(self, key: str, label: str, default: float, least: float, most: float, whole: bool) -> float:
        self.claim(key, "number")
        default = min(max(default, least), most)
        value, error = self.parsed(key, literal(float(default)), lambda text: read_number(text, label))
        if error:
            self.notice(error)
        allowed = min(max(value, least), most)
        allowed = round(allowed) if whole else allowed
        if allowed != value:
            kind = "a whole number" if whole else "a number"
            self._refuse(
                key,
                f"“{label}” takes {kind} from {number(least)} to {number(most)}. Using {number(allowed)}.",
            )
            self.settings[key] = literal(float(allowed))
        return allowed

    def _refuse(self, key: str, message: str) -> None:
        """Explain a correction, unless another control's move merely changed this one's range."""
        if self.from_link or self.changed(key):
            self.notice(message)
