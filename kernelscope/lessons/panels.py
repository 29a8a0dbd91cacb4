"""The panels that only a lesson has. The browser fills in the answer sheet from what they carry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from kernelscope.board import Text
from kernelscope.board.panels import Panel, ProsePanel
from kernelscope.board.record import Record
from kernelscope.lessons.steps import StepKind


@dataclass(frozen=True)
class StepRecord(Record):
    """Where the student is, and what they were asked. `kinds` has each step of the lesson.

    `guess` is 0 until the reveal. `chosen` and `right` are about that guess.
    """

    lesson: str
    title: str
    kinds: Sequence[StepKind]
    step: int
    question: str
    guess: int
    chosen: str
    right: bool


@dataclass(frozen=True)
class StepPanel(ProsePanel):
    """A step's text, or its answer."""

    type: ClassVar[str] = "step"
    record: StepRecord


@dataclass(frozen=True)
class WritingPanel(Panel):
    """A box for the answer to an open question. What is written never leaves the browser."""

    type: ClassVar[str] = "writing"
    record: StepRecord


@dataclass(frozen=True)
class Reached(Record):
    """How a goal is met: the values that it names, what the controls hold, and the view's link."""

    values: Mapping[str, str]
    controls: Mapping[str, str]
    link: str
    said: str  # the controls and the values, by their labels


@dataclass(frozen=True)
class LivePanel(Panel):
    """All of a step that follows the controls. `moved` is whether they are away from what the text says."""

    type: ClassVar[str] = "live"
    note: Text
    moved: bool
    reached: Reached | None
