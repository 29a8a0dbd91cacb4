"""Controls. Each call declares one and returns its checked value."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal

from kernels.core.errors import brief
from kernels.core.value import literal
from kernelscope.board.content import Text, number
from kernelscope.board.state import State, Upload
from kernelscope.errors import USER_ERRORS, InputError

Options = Mapping[str, str] | Sequence[str]


class Controls(State):
    """The column of controls beside the panels. A control's `key` is its name in the URL."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.controls: list[dict[str, Any]] = []
        self.uploaders: list[dict[str, Any]] = []
        self.files: list[dict[str, Any]] = []
        self._group: dict[str, Any] | None = None

    def add_control(self, type: str, key: str, label: Text, **details: Any) -> None:
        """Put a control on the board as it is, with no setting behind it."""
        self.controls.append({"type": type, "key": key, "label": label, "group": self._group, **details})

    @contextmanager
    def group(self, title: str, *, folded: bool = False, color: str = "") -> Iterator[None]:
        """Gather the controls declared inside under a title that folds. Groups do not nest."""
        outer, self._group = self._group, self._group or {"title": title, "folded": folded, "color": color}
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
            "slider", key, label, value=value, low=low, high=high, log=log, symbol=symbol, help=help
        )
        return value

    def integer(
        self, key: str, label: str, default: int, low: int, high: int, *, symbol: str = "", help: str = ""
    ) -> int:
        """A whole number from `low` to `high`."""
        value = int(self._number(key, label, default, low, high, whole=True))
        self.add_control(
            "slider", key, label, value=value, low=low, high=high, whole=True, symbol=symbol, help=help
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
        style: Literal["auto", "menu", "buttons", "tabs"] = "auto",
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
        self.add_choice(key, label, labels, value, help=help, style=style, sections=sections)
        return value

    def add_choice(
        self,
        key: str,
        label: str,
        labels: Mapping[str, str],
        value: str,
        *,
        help: str = "",
        style: str = "auto",
        sections: Mapping[str, str] | None = None,
    ) -> None:
        """A choice whose value the caller derives. A pick arrives in `edits[key]`; put a colon in the key."""
        if style == "auto":
            style = "buttons" if sum(len(text) + 4 for text in labels.values()) <= 40 else "menu"
        rows = [[option, text, (sections or {}).get(option, "")] for option, text in labels.items()]
        self.add_control(style, key, label, value=value, options=rows, help=help)

    def tabs(self, key: str, options: Options, default: str | None = None) -> str:
        """The parts of a page, as tabs above the panels."""
        return self.choice(key, "View", options, default, style="tabs")

    def toggle(self, key: str, label: str, default: bool = False, *, help: str = "") -> bool:
        """On or off."""
        text = self.get(key, "1" if default else "0")
        if text not in ("0", "1"):
            self._refuse(key, f"{label} must be 0 or 1, got {brief(text)}. Using its default.")
            self.unset(key)
        value = text == "1" if text in ("0", "1") else default
        self.add_control("toggle", key, label, value=value, help=help)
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
        self.add_text(key, label, self.get(key, default), error, lines=lines, code=code, live=live, help=help)
        return value

    def add_text(self, key: str, label: str, text: str, error: str, **details: Any) -> None:
        """A text box whose value the caller derives. With an `error`, it keeps what was typed."""
        shown = self.edits.get(key, text) if error else text
        self.add_control("text", key, label, value=shown, error=error, **details)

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
        self.add_control("button", key, label, primary=primary, disabled=disabled, tip=help)
        return self.pressed(key)

    def download(
        self, key: str, label: str, filename: str, make: Callable[[], bytes], *, help: str = ""
    ) -> None:
        """A button that saves a file. `make` runs only when it is pressed."""
        self.add_control("button", key, f"↓ {label}", tip=help)
        if self.pressed(key):
            self.files.append({"name": filename, "content": make()})

    def upload(
        self,
        key: str,
        label: str,
        types: Sequence[str] | None = None,
        *,
        accept: Literal["one", "many", "folder"] = "one",
        megabytes: int = 50,
    ) -> Sequence[Upload]:
        """A drop target in the page's heading, with a short `label`. Returns `uploaded(key)`."""
        self.uploaders.append(
            {"key": key, "label": label, "types": types, "accept": accept, "megabytes": megabytes}
        )
        return self.uploaded(key)

    def remark(self, text: Text) -> None:
        """A line of explanation among the controls."""
        self.add_control("remark", f"remark:{len(self.controls)}", text)

    def _number(self, key: str, label: str, default: float, least: float, most: float, whole: bool) -> float:
        default = min(max(default, least), most)
        value, error = self.parsed(key, literal(float(default)), lambda text: read_number(text, label))
        if error:
            self.notice(error)
        held = min(max(value, least), most)
        held = round(held) if whole else held
        if held != value:
            kind = "a whole number" if whole else "a number"
            self._refuse(
                key,
                f"“{label}” takes {kind} from {number(least)} to {number(most)}. Using {number(held)}.",
            )
            self.settings[key] = literal(float(held))
        return held

    def _refuse(self, key: str, message: str) -> None:
        """Explain a correction, unless another control's move merely changed this one's range."""
        if self.from_link or self.changed(key):
            self.notice(message)


def read_number(text: str, label: str) -> float:
    """A number as people type it: with a decimal comma, a true minus sign, ∞, or as a fraction."""
    above, slash, below = text.replace("−", "-").replace(",", ".").replace("∞", "inf").partition("/")
    with suppress(ValueError, ZeroDivisionError):
        value = float(above) / float(below if slash else 1)
        if not math.isnan(value):
            return value
    raise InputError(f"{label} must be a number, such as 0.5 or 1e-3, got {brief(text)}.")
