"""What a visitor has changed. In a request or a lesson an edit is a key and a text; here it gets its type."""

import re
from dataclasses import dataclass

_CELL = re.compile(r"(?P<panel>[^:]+):(?P<row>[0-9]{1,9}),(?P<column>[0-9]{1,9})")
_FORM = re.compile(r"(?P<setting>[^:]+):(?P<path>.+):form")


@dataclass(frozen=True)
class Edit:
    """The control `key` now holds `text`."""

    key: str
    text: str


@dataclass(frozen=True)
class SettingEdit(Edit):
    """`size`: a whole setting has a new value."""


@dataclass(frozen=True)
class PartEdit(Edit):
    """`kernel:parts.0.q`: what lies at `path` inside a setting has a new value."""

    setting: str
    path: str


@dataclass(frozen=True)
class FormEdit(Edit):
    """`kernel:parts.0.S:form`: the weight at `path` inside a setting is to take another form."""

    setting: str
    path: str


@dataclass(frozen=True)
class CellEdit(Edit):
    """`A:0,2`: a cell of a matrix panel was typed in."""

    panel: str
    row: int
    column: int


def read_edit(key: str, text: str) -> Edit:
    """The edit that a key stands for."""
    if cell := _CELL.fullmatch(key):
        return CellEdit(key, text, cell["panel"], int(cell["row"]), int(cell["column"]))
    if form := _FORM.fullmatch(key):
        return FormEdit(key, text, form["setting"], form["path"])
    setting, colon, path = key.partition(":")
    return PartEdit(key, text, setting, path) if colon else SettingEdit(key, text)


def part_key(setting: str, path: str) -> str:
    """The key of a control whose edits are `PartEdit`s."""
    return f"{setting}:{path}"


def form_key(setting: str, path: str) -> str:
    """The key of a control whose edits are `FormEdit`s."""
    return f"{setting}:{path}:form"
