"""Lessons: a step puts a question above some of another page's real controls and panels."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from kernelscope.board import Board, Card, Span, Text
from kernelscope.board.board import draw
from kernelscope.board.controls import Group
from kernelscope.board.state import Run
from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.lessons import Lesson, LessonStep, Stages, read_lessons, spans
from kernelscope.views import PAGES, view_of
from kernelscope.workspace.workspace import Workspace

_OWN = "page."  # starts the keys of what the student has changed on the step's page
_PLACE = ("lesson", "lesson.step", "lesson.guess")  # the keys that say where the student is
_TEXT_ROWS = 4


def view(board: Board) -> None:
    """The Lessons page."""
    lessons, problems = read_lessons()
    for problem in problems:
        board.notice(problem)
    lesson, step, guess = _place(board, lessons)
    last = step is list(lessons.values())[-1].steps[-1]
    board.heading(lesson.title, lesson.summary, step.formula if guess else "")
    try:
        stages, page = _run_page(board, step, revealed=bool(guess))
    except USER_ERRORS as error:
        if any(edit.key not in _PLACE for edit in board.changes):
            raise  # the student's own move, which is undone with the reason
        board.prose("lesson.text", "This step cannot be shown", [str(error)], size=(12, _TEXT_ROWS))
        return
    facts = page.facts | {f"before.{name}": value for name, value in stages.before.facts.items()}
    if guess:
        _answer(board, step, guess, facts, page.link, last)
    else:
        board.prose("lesson.text", "", _paragraphs(step.text, facts), size=(7, _TEXT_ROWS), large=True)
        choices = [Card(spans(text, facts), key=str(number)) for number, text in enumerate(step.choices, 1)]
        question: Text = [Span("Predict: ", color="@0"), *spans(step.question, facts)]
        board.cards("lesson.choices", question, choices, columns=1, size=(5, _TEXT_ROWS))
    _borrow(board, step, page, revealed=bool(guess))


def _place(board: Board, lessons: dict[str, Lesson]) -> tuple[Lesson, LessonStep, int]:
    """Where the student is: the lesson, the step, and their guess (0 until they have made one)."""
    if board.changed("lesson"):
        board.unset("lesson.step")
    titles = {name: f"{number}. {lesson.title}" for number, (name, lesson) in enumerate(lessons.items(), 1)}
    name = board.choice("lesson", "Lesson", titles, style="menu")
    lesson = lessons[name]
    numbers = [str(number) for number in range(1, len(lesson.steps) + 1)]
    number = board.choice("lesson.step", "Step", numbers, style="buttons")
    step = lesson.steps[int(number) - 1]

    course = [(each, str(i + 1)) for each in lessons for i in range(len(lessons[each].steps))]
    at = course.index((name, number))
    back = board.button("lesson.back", "← Back", disabled=at == 0)
    onward = board.button("lesson.next", "Next →", disabled=at == len(course) - 1)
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
    return lesson, step, int(guess) if guess in [str(i + 1) for i in range(len(step.choices))] else 0


def _start_afresh(board: Board, guess: str) -> None:
    board.workspace.jobs.cancel(lambda job: job.page == board.run.page)
    board.unset_all(_OWN)
    board.set("lesson.guess", guess)


def _run_page(board: Board, step: LessonStep, revealed: bool) -> tuple[Stages, Board]:
    """The step's page, with the student's own changes on top of the step's settings."""
    if step.page not in PAGES or step.page == "lessons":
        raise InputError(f"There is no page {step.page!r}. Name one as in its URL, such as explore.")
    # A workspace apart from the student's own, so that a lesson shows its examples and not their uploads.
    apart = board.cached("lessons.workspace", None, lambda: Workspace(board.workspace.jobs))
    page_view = view_of(step.page)

    def run(settings: Mapping[str, str], **happenings: Any) -> Board:
        within = Run(board.run.page, board.run.rehearsal)
        page = Board(settings, memory=apart.memory, progress=board.progress, run=within, **happenings)
        return draw(page_view, page)

    stages: Stages = board.cached("lessons.stages", step, lambda: Stages(step, run))
    stage = stages.after if revealed else stages.before
    own = {key.removeprefix(_OWN): text for key, text in board.settings.items() if key.startswith(_OWN)}
    edits = {edit.key: edit.text for edit in board.changes if edit.key not in _PLACE}
    page = run(stage.settings | own, edits=edits, events=board.happened)
    board.unset_all(_OWN + "~")
    for key in [key for key in page.settings if key.startswith("~")]:  # those that stay out of a link
        board.set(_OWN + key, page.settings[key])
    for key, default in page.defaults.items():
        board.set(_OWN + key, page.settings.get(key, default))
        board.get(_OWN + key, stage.settings.get(key, default))
        if key not in page.settings and key not in stage.settings:
            board.unset(_OWN + key)
    for notice in (*stages.before.notices, *page.notices):
        board.notice(notice.text, notice.tone)
    for file in page.files:
        board.send_file(file.name, file.content)
    return stages, page


def _answer(
    board: Board, step: LessonStep, guess: int, facts: dict[str, str], link: dict[str, str], last: bool
) -> None:
    right = guess == step.correct
    verdict = Span("Right: " if right else "Not quite. The answer: ", color="@good" if right else "@warn")
    title = [verdict, *spans(step.choices[step.correct - 1], facts)]
    asked = ["You were asked: ", *spans(step.question, facts)]
    asked += [] if right else [" You chose “", *spans(step.choices[guess - 1], facts), "”."]
    paragraphs = _paragraphs(step.answer, facts)
    board.prose("lesson.text", title, paragraphs, caption=asked, size=(9, _TEXT_ROWS), large=True)
    board.button("lesson.again", "Ask again", help="Go back to the picture before the prediction.")
    cards = [
        Card("That was the last step", "Now try it on your own data.", href="tune", tone="good")
        if last
        else Card("Next →", "Or first move the controls: the numbers follow.", key="next", tone="good"),
        Card(
            f"Open in {PAGES[step.page]}",
            "The same view, with all its controls.",
            href=f"{step.page}?{urlencode(link)}",
        ),
    ]
    board.cards("lesson.choices", "", cards, columns=1, size=(3, _TEXT_ROWS))


def _borrow(board: Board, step: LessonStep, page: Board, revealed: bool) -> None:
    """Put the step's choice of the page's controls and panels on this board."""
    shown = (step.reveal if revealed and step.reveal else step.show) or list(page.panels)[:3]
    for control in page.controls:
        if control.key in step.controls:
            group = control.group or Group("Try it yourself")
            board.add_control(replace(control, group=replace(group, folded=False)))
    if page.python:
        board.offer_python(page.python)
    panels = []
    for id in dict.fromkeys(shown):
        if id in page.panels:
            panels.append(page.panels[id])
        else:
            board.notice(
                f"The {step.page} page shows no panel {id!r} here. It has: {', '.join(page.panels)}."
            )
    rows = 1 if len(panels) <= 3 else 2
    for panel in panels:
        across = min(math.ceil(len(panels) / rows), 3)
        board.add_panel(replace(panel, size=(12 // across, (12 - _TEXT_ROWS) // rows)))


def _paragraphs(text: str, facts: dict[str, str]) -> list[Text]:
    return [spans(paragraph, facts) for paragraph in text.split("\n\n")]
