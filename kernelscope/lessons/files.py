"""Find, read and check lesson files."""

import os
import re
import tomllib
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from kernelscope.errors import InputError
from kernelscope.paths import ASSETS
from kernelscope.readers.decoding import decode_text

FORMAT_VERSION = 1
MAX_BYTES = 200_000


@dataclass(frozen=True)
class LessonStep:
    """Set a page's controls, ask for a prediction, then change them and show what happens."""

    page: str
    text: str
    question: str
    choices: list[str]
    correct: int
    answer: str
    settings: dict[str, str] = field(default_factory=dict)
    then: dict[str, str] = field(default_factory=dict)
    press: str = ""
    show: list[str] = field(default_factory=list)
    reveal: list[str] = field(default_factory=list)
    controls: list[str] = field(default_factory=list)
    formula: str = ""
    expect: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Lesson:
    """A few steps under a title."""

    title: str
    summary: str
    steps: list[LessonStep]


_REQUIRED = ("page", "text", "question", "choices", "correct", "answer")
_TYPES = {
    **dict.fromkeys(
        ("title", "summary", "page", "text", "question", "answer", "press", "formula"), (str, "text")
    ),
    **dict.fromkeys(("choices", "show", "reveal", "controls", "step"), (list, "a list")),
    **dict.fromkeys(("settings", "then", "expect"), (dict, "a table")),
    **dict.fromkeys(("correct", "format_version"), (int, "a whole number")),
}


def read_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by name, in order; and for each file that cannot be used, the reason."""
    folders = [ASSETS / "lessons", *map(Path, filter(None, [os.environ.get("KERNELSCOPE_LESSONS")]))]
    lessons, problems = {}, []
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        try:
            # The number orders the files, and stays out of the URL so that lessons can be reordered.
            lessons[re.sub(r"^\d+-", "", path.stem)] = _read(path, path.stat().st_mtime_ns)
        except (InputError, OSError, tomllib.TOMLDecodeError) as error:
            problems.append(f"The lesson file {path.name} was left out: {error}")
    return lessons, problems


@lru_cache(maxsize=100)
def _read(path: Path, modified: int) -> Lesson:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES // 1000} kB. Split it into several lessons.")
    table = tomllib.loads(decode_text(path.read_bytes(), path.name))
    if table.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"its format_version is not {FORMAT_VERSION}. Update Kernelscope.")
    _check(table, "it", ("title", "step"), ("summary", "format_version"))
    steps = [_step(step, f"step {number}") for number, step in enumerate(table["step"], 1)]
    return Lesson(table["title"], table.get("summary", ""), steps)


def _step(table: Any, where: str) -> LessonStep:
    _check(table, where, _REQUIRED, tuple(LessonStep.__dataclass_fields__))
    if not 1 <= table["correct"] <= len(table["choices"]):
        raise InputError(
            f"in {where}, correct must be the number of a choice, from 1 to {len(table['choices'])}."
        )
    return LessonStep(
        **{key: _as_text(value) if isinstance(value, list | dict) else value for key, value in table.items()}
    )


def _check(table: Any, where: str, required: tuple[str, ...], optional: tuple[str, ...]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{where} must start with a line [[step]].")
    for key, value in table.items():
        if key not in (*required, *optional):
            raise InputError(
                f"{where} has the unknown key {key!r}. Use: {', '.join(dict.fromkeys(required + optional))}."
            )
        if not isinstance(value, _TYPES[key][0]):
            raise InputError(f"in {where}, {key} must be {_TYPES[key][1]}.")
    if absent := [key for key in required if table.get(key, "") in ("", [])]:
        raise InputError(f"{where} needs {', '.join(absent)}.")


def _as_text(value: Any) -> Any:
    """Settings are text, as in a URL, but a lesson may write 2 or true."""
    if isinstance(value, dict):
        return {key: str(_as_text(item)) for key, item in value.items()}
    if isinstance(value, list):
        return [str(item) for item in value]
    return int(value) if isinstance(value, bool) else value
