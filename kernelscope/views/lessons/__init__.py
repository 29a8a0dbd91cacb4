"""Lessons: a step puts a question above some of another page's real controls and panels."""

from collections.abc import Mapping

from kernelscope.board import Board
from kernelscope.errors import USER_ERRORS
from kernelscope.lessons import Lesson, read_lessons
from kernelscope.lessons.mistakes import mistakes
from kernelscope.views.lessons.borrowed import borrow, run_page
from kernelscope.views.lessons.live import live_panel
from kernelscope.views.lessons.place import PLACE_KEYS, find_place
from kernelscope.views.lessons.words import TEXT_ROWS, ask, tell


def view(board: Board) -> None:
    """The Lessons page."""
    lessons, problems = read_lessons()
    for problem in problems:
        board.notice(problem)
    show_course(board, lessons)


def show_course(board: Board, lessons: Mapping[str, Lesson]) -> None:
    """The page with these lessons alone."""
    board.unfold_controls()
    place = find_place(board, lessons)
    lesson, step, revealed = place.lesson, place.step, bool(place.guess)
    where = f"{lesson.file}, step {place.number}"
    board.heading(lesson.title, lesson.summary, step.formula if revealed else "")
    try:
        stages, page = run_page(board, step, revealed)
    except USER_ERRORS as error:
        if board.edits.keys() - PLACE_KEYS:
            raise  # the student's own move, which is undone with the reason
        board.prose("lesson.text", "This step cannot be shown", [f"{where}: {error}"], size=(12, TEXT_ROWS))
        return
    for mistake in mistakes(step, stages.before, stages.after if revealed else None):
        board.notice(f"{where}: {mistake}")
    if revealed:
        tell(board, place, stages)
    else:
        ask(board, place, stages)
    board.add_panel(live_panel(step, stages, page, revealed))
    borrow(board, step, page, revealed)
