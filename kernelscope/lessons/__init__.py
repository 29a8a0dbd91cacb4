"""Lessons are TOML files; docs/lessons.md gives the format."""

from kernelscope.lessons.files import Lesson, LessonStep, read_lessons
from kernelscope.lessons.markup import spans
from kernelscope.lessons.stages import Stages

__all__ = ["Lesson", "LessonStep", "Stages", "read_lessons", "spans"]
