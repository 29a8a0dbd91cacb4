"""The keys of a lesson file. What is wrong here leaves the file out; `mistakes.py` names the rest."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from kernelscope.board.slide import SLIDE_KEYS, Slide
from kernelscope.errors import InputError
from kernelscope.lessons.cures import name_cure
from kernelscope.lessons.steps import Lesson, LessonStep

FORMAT_VERSION = 2

_LESSON_KEYS = ("format_version", "title", "summary", "step")
_STEP_KEYS = (
    *("link", "page", "settings", "show", "controls", "text", "question", "choices", "correct", "goal"),
    *("then", "press", "reveal", "answer", "formula", "expect"),
)
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(
        ("title", "summary", "link", "page", "text", "question", "answer", "press", "formula"),
        ((str,), "text in quotes"),
    ),
    **dict.fromkeys(("choices", "show", "reveal", "controls"), ((list,), 'a list, such as ["a", "b"]')),
    **dict.fromkeys(("settings", "expect"), ((dict,), 'a table, such as { name = "value" }')),
    **dict.fromkeys(("correct", "format_version"), ((int,), "a whole number")),
    "goal": ((dict,), 'a table, such as { held_out_error = "<0.3" }'),
    "then": ((dict, str), 'a table, such as { "kernel:length_scale" = 2 }, or a link'),
    "step": ((list,), "written [[step]], in double brackets"),
}
_NEEDS_VERSION_2 = "Put format_version = 2 on the first line."


def lesson_from(table: dict[str, Any], file: str) -> Lesson:
    """The lesson in the parsed text of a file."""
    version = table.get("format_version", 1)
    if isinstance(version, int) and not 1 <= version <= FORMAT_VERSION:
        raise InputError(f"its format_version is {version}. Update Kernelscope, or write {FORMAT_VERSION}.")
    if stray := [key for key in table if key in _STEP_KEYS]:
        raise InputError(f"it has “{stray[0]}” outside a step. Put a line [[step]] above it.")
    _check_keys(table, "it", _LESSON_KEYS)
    _require(table, "it", ["title", "step"])
    steps = [_step(step, f"step {number}", version) for number, step in enumerate(table["step"], 1)]
    return Lesson(table["title"], table.get("summary", ""), steps, file)


def read_link(link: str, where: str) -> tuple[str, dict[str, str], Slide]:
    """The page, settings and slide of an address, whole or from its page on. Its host is never called."""
    try:
        parts = urlsplit(link.strip(), allow_fragments=False)
    except ValueError:
        raise InputError(f"in {where}, the link is not an address. Take it from “Copy link”.") from None
    last = parts.path.rstrip("/").rpartition("/")[2]
    page = "home" if not last or last.isdigit() or ":" in last else last  # or a host and its port
    # A copied link has no space. In one that was typed with spaces, + is a sum.
    text = parts.query.replace("+", "%2B") if " " in parts.query else parts.query
    query = dict(parse_qsl(text, keep_blank_values=True))
    settings = {key: value for key, value in query.items() if key not in SLIDE_KEYS}
    return page, settings, Slide.read(query) or Slide()


def _step(table: Any, where: str, version: int) -> LessonStep:
    if not isinstance(table, dict):
        raise InputError(f"{where} must start with a line [[step]].")
    if stray := [key for key in table if key in _LESSON_KEYS]:
        raise InputError(f"{where} has “{stray[0]}”, which belongs above the first [[step]].")
    _check_keys(table, where, _STEP_KEYS)
    predicts = "choices" in table or "correct" in table
    if version == 1:
        _check_version_1(table, where, predicts)
    if "link" in table and "page" in table:
        raise InputError(f"{where} has both link and page. Remove page, as the link names it.")
    if predicts and "goal" in table:
        raise InputError(f"{where} has both choices and a goal. Make it two steps.")
    asked = ["choices", "correct", "answer"] if predicts else ["goal"] if "goal" in table else []
    _require(table, where, ["link" if "link" in table else "page", "text", "question", *asked])
    if predicts and not 1 <= table["correct"] <= len(table["choices"]):
        raise InputError(
            f"in {where}, correct must be the number of a choice, from 1 to {len(table['choices'])}."
        )
    fields = {
        key: _as_text(value) if isinstance(value, list | dict) else value for key, value in table.items()
    }
    if "link" in fields:
        fields["page"], linked, slide = read_link(fields.pop("link"), where)
        fields["settings"] = linked | fields.get("settings", {})
        fields = {"show": list(slide.panels), "controls": list(slide.controls)} | fields
    if "goal" in table:
        _require(fields, where, ["controls"])
    if isinstance(fields.get("then"), str):
        if "?" not in fields["then"] and "/" not in fields["then"]:
            raise InputError(f"in {where}, then must be {_TYPES['then'][1]}.")
        page, linked, slide = read_link(fields.pop("then"), where)
        fields = {"then_link": (page, linked), "reveal": list(slide.panels)} | fields
    return LessonStep(**fields)


def _check_version_1(table: dict[str, Any], where: str, predicts: bool) -> None:
    if newer := [key for key in ("link", "goal") if key in table]:
        raise InputError(f"{where} has “{newer[0]}”, which version 1 lacks. {_NEEDS_VERSION_2}")
    if isinstance(table.get("then"), str):
        raise InputError(f"in {where}, then must be a table. Is it a link? {_NEEDS_VERSION_2}")
    if not predicts:
        raise InputError(f"{where} needs choices and correct. Is it an open question? {_NEEDS_VERSION_2}")


def _check_keys(table: dict[str, Any], where: str, known: Sequence[str]) -> None:
    for key, value in table.items():
        if key not in known:
            raise InputError(f"{where} has the unknown key {key!r}. {name_cure(key, known)}")
        types, description = _TYPES[key]
        if not isinstance(value, types):
            raise InputError(f"in {where}, {key} must be {description}.")


def _require(table: dict[str, Any], where: str, keys: Sequence[str]) -> None:
    if absent := [key for key in keys if table.get(key, "") in ("", [], {})]:
        raise InputError(f"{where} needs {', '.join(absent)}. Add what is missing.")


def _as_text(value: Any) -> Any:
    """Settings are text, as in a URL, but a lesson may write 2 or true."""
    if isinstance(value, dict):
        return {key: str(_as_text(item)) for key, item in value.items()}
    if isinstance(value, list):
        return [str(item) for item in value]
    return int(value) if isinstance(value, bool) else value
