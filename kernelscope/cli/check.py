"""`kernelscope check`: name the mistakes in lesson files."""

import argparse
from pathlib import Path
from typing import Any

from kernelscope.errors import InputError
from kernelscope.formatting import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a lesson's TOML file (default: every lesson)"
    )


def run(args: argparse.Namespace) -> int:
    """Print each mistake with its cure. Returns 1 if there is any."""
    # Imported here, so that the other commands start without the pages.
    from kernelscope.lessons.files import read_lesson, read_lessons
    from kernelscope.views.lessons.checking import check_lesson

    listed, found = ({}, []) if args.files else read_lessons()
    lessons = list(listed.values())
    for path in args.files:
        try:
            lessons.append(read_lesson(path))
        except InputError as error:
            found.append(f"{path.name}: {error}")
    memory: dict[str, Any] = {}
    found += [mistake for lesson in lessons for mistake in check_lesson(lesson, memory)]
    steps = counted(sum(len(lesson.steps) for lesson in lessons), "step")
    print(*found, f"Ran {steps}, and found {counted(len(found), 'mistake')}.", sep="\n")
    return int(bool(found))
