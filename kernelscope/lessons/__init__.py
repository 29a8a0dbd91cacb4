"""Lessons are TOML files; docs/lessons.md gives the format."""

from kernelscope.lessons.files import read_lessons
from kernelscope.lessons.markup import spans
from kernelscope.lessons.stages import Stages
from kernelscope.lessons.steps import Lesson, LessonStep

__all__ = ["Lesson", "LessonStep", "Stages", "read_lessons", "spans"]
