"""Where the student is in the course, and the controls that move them."""

from collections.abc import Mapping
from typing import NamedTuple

from kernelscope.board import Board
from kernelscope.lessons import Lesson, LessonStep

OWN = "page."  # starts the keys of what the student has changed on the step's page
PLACE_KEYS = {"lesson", "lesson.step", "lesson.guess"}


class CoursePlace(NamedTuple):
    """`number` counts from 1, and `guess` is 0 until the reveal. `last` is the end of the course."""

    name: str
    lesson: Lesson
    number: int
    guess: int
    last: bool

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number - 1]


def find_place(board: Board, lessons: Mapping[str, Lesson]) -> CoursePlace:
    """Declare the controls that move through the course, and follow them."""
    if board.changed("lesson"):
        board.unset("lesson.step")
    titles = {name: f"{number}. {lesson.title}" for number, (name, lesson) in enumerate(lessons.items(), 1)}
    name = board.choice("lesson", "Lesson", titles, style="menu")
    lesson = lessons[name]
    numbers = [str(number) for number in range(1, len(lesson.steps) + 1)]
    number = int(board.choice("lesson.step", "Step", numbers, style="buttons"))

    course = [(each, i + 1) for each in lessons for i in range(len(lessons[each].steps))]
    at = course.index((name, number))
    last = at == len(course) - 1
    back = board.button("lesson.back", "← Back", disabled=at == 0)
    onward = board.button("lesson.next", "Next →", disabled=last)
    clicked = [str(event.key) for event in board.events("lesson.choices")]
    if back or onward or "next" in clicked:
        name, number = course[min(max(at + (-1 if back else 1), 0), len(course) - 1)]
        board.set("lesson", name)
        board.set("lesson.step", number)
        _start_afresh(board, "")
        board.restart()
    if clicked or board.pressed("lesson.again") or board.changed("lesson") or board.changed("lesson.step"):
        _start_afresh(board, clicked[-1] if clicked else "")
    guess = board.get("lesson.guess")
    return CoursePlace(
        name, lesson, number, int(guess) if guess in lesson.steps[number - 1].guesses else 0, last
    )


def _start_afresh(board: Board, guess: str) -> None:
    board.workspace.jobs.cancel(lambda job: job.page == board.run.page)
    board.unset_all(OWN)
    board.set("lesson.guess", guess)
