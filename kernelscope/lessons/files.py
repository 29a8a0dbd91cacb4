"""Find and read lesson files."""

import os
import re
import tomllib
from functools import lru_cache
from pathlib import Path

from kernelscope.errors import InputError
from kernelscope.lessons.schema import lesson_from
from kernelscope.lessons.steps import Lesson
from kernelscope.paths import ASSETS
from kernelscope.readers.decoding import decode_text

MAX_BYTES = 200_000

# What a line that TOML refuses may look like, and the cure.
_SYNTAX_CURES = (
    (r"^\s*\[step\]", "Start each step with [[step]], in double brackets."),
    (r"^\s*(https?|file)://", 'Write a link as link = "…".'),
    (r"^\s*formula\s*=\s*\"", "Put a formula in 'single quotes', which keep its backslashes."),
    (r"[{,]\s*\w+:[\w.:,]+\s*=", 'Put a key that has a colon in quotes, as in "kernel:length_scale" = 2.'),
    (r"=\s*[“”‘’]", 'Use straight quotes, "like these".'),
    (r"=\s*\{[^}]*$", "Keep a table in { } on one line."),
    (r"", 'Put text in "quotes", or in """three""" if it has several lines, and give each key once a step.'),
)


def read_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by name, in order; and for each file that cannot be used, the reason."""
    lessons: dict[str, Lesson] = {}
    problems = []
    own = os.environ.get("KERNELSCOPE_LESSONS")
    if own and not any(Path(own).glob("*.toml")):
        problems.append(
            "KERNELSCOPE_LESSONS names no folder with lessons. Set it to one that has .toml files."
        )
    for folder in [ASSETS / "lessons", *([Path(own)] if own else [])]:
        taken: dict[str, str] = {}  # an own lesson may replace a built-in one, but not its neighbour
        for path in sorted(folder.glob("*.toml")):
            name = lesson_name(path)
            try:
                lessons[name] = read_lesson(path)
            except InputError as error:
                problems.append(f"The lesson file {path.name} was left out: {error}")
                continue
            if name in taken:
                problems.append(f"{path.name} hides {taken[name]}, as both are named “{name}”. Rename one.")
            taken[name] = path.name
    return lessons, problems


def lesson_name(path: Path) -> str:
    """The number orders the files, and stays out of the URL so that lessons can be reordered."""
    return re.sub(r"^\d+-", "", path.stem)


def read_lesson(path: Path) -> Lesson:
    """One file. If it cannot be used, the `InputError` says why, and calls the file "it"."""
    try:
        return _read(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror}). Check its name and permissions.") from None


@lru_cache(maxsize=100)
def _read(path: Path, modified: int) -> Lesson:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES // 1000} kB. Split it into several lessons.")
    text = decode_text(path.read_bytes(), path.name)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else ""
        cure = next(cure for pattern, cure in _SYNTAX_CURES if re.search(pattern, line))
        raise InputError(f"it is not valid TOML. {error}. {cure}") from None
    return lesson_from(table, path.name)
