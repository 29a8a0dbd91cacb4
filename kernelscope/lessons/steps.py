"""A lesson and its steps, as read from a file."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

StepKind: TypeAlias = Literal["prediction", "goal", "open"]

MOST_PANELS = 6


@dataclass(frozen=True)
class LessonStep:
    """Set a page's controls and ask something. At the reveal, change them and give the answer.

    `then_link` is the page and settings of a `then` that was written as a link.
    """

    page: str
    text: str
    question: str
    choices: list[str] = field(default_factory=list)
    correct: int = 0
    goal: dict[str, str] = field(default_factory=dict)
    answer: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    then: dict[str, str] = field(default_factory=dict)
    then_link: tuple[str, dict[str, str]] | None = None
    press: str = ""
    show: list[str] = field(default_factory=list)
    reveal: list[str] = field(default_factory=list)
    controls: list[str] = field(default_factory=list)
    formula: str = ""
    expect: dict[str, str] = field(default_factory=dict)

    @property
    def kind(self) -> StepKind:
        return "prediction" if self.choices else "goal" if self.goal else "open"

    @property
    def moves(self) -> bool:
        """Whether the reveal changes the page."""
        return bool(self.then or self.then_link or self.press)

    @property
    def guesses(self) -> list[str]:
        """The values of `lesson.guess` that reveal the answer. Without choices, there is at most one."""
        count = len(self.choices) or int(bool(self.answer or self.moves))
        return [str(number) for number in range(1, count + 1)]


@dataclass(frozen=True)
class Lesson:
    """A few steps under a title."""

    title: str
    summary: str
    steps: list[LessonStep]
    file: str = ""
