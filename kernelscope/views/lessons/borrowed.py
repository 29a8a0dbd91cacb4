"""Run a step's page, and put some of its controls and panels on the lesson's board."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kernelscope.board import Board
from kernelscope.board.board import draw
from kernelscope.board.content import Notice
from kernelscope.board.controls import Group
from kernelscope.board.panels import FigurePanel, without_gestures
from kernelscope.board.state import Run
from kernelscope.errors import InputError
from kernelscope.lessons import LessonStep, Stages
from kernelscope.lessons.cures import name_cure
from kernelscope.views import PAGES, view_of
from kernelscope.views.lessons.place import OWN, PLACE_KEYS
from kernelscope.workspace.workspace import Workspace

_ROWS = 7  # what the text and the live values leave of the screen
_ROWS_IF_STACKED = 4


def stages_of(board: Board, step: LessonStep) -> Stages:
    """The step's page as its author set it."""
    if "/" in step.page or "?" in step.page:
        raise InputError('page holds a link. Write link = "…" in its place, with format_version = 2.')
    if step.page == "lessons":
        raise InputError(
            "a step cannot show the Lessons page. Follow “Open in …”, and copy that view's link."
        )
    if step.page not in PAGES:
        pages = [page for page in PAGES if page != "lessons"]
        titled = [page for page in pages if PAGES[page].lower() == step.page.lower()]
        raise InputError(f"there is no page “{step.page}”. {name_cure([*titled, step.page][0], pages)}")
    # A workspace apart from the student's own, so that a lesson shows its examples and not their uploads.
    apart = board.cached("lessons.workspace", None, lambda: Workspace(board.workspace.jobs))
    page_view = view_of(step.page)

    def run(settings: Mapping[str, str], **happenings: Any) -> Board:
        within = Run(board.run.page, board.run.rehearsal)
        page = Board(settings, memory=apart.memory, progress=board.progress, run=within, **happenings)
        return draw(page_view, page)

    stages: Stages = board.cached("lessons.stages", step, lambda: Stages(step, run))
    stages.run = run  # with this run's progress, and its rehearsal
    return stages


def run_page(board: Board, step: LessonStep, revealed: bool) -> tuple[Stages, Board]:
    """The step's stages, and its page with the student's own changes on top."""
    stages = stages_of(board, step)
    stage = stages.after if revealed else stages.before
    own = {key.removeprefix(OWN): text for key, text in board.settings.items() if key.startswith(OWN)}
    edits = {key: text for key, text in board.edits.items() if key not in PLACE_KEYS}
    page = stages.run(stage.settings | own, edits=edits, events=board.happened)
    board.unset_all(OWN + "~")
    for key in [key for key in page.settings if key.startswith("~")]:  # those that stay out of a link
        board.set(OWN + key, page.settings[key])
    for key, default in page.defaults.items():
        board.set(OWN + key, page.settings.get(key, default))
        board.get(OWN + key, stage.settings.get(key, default))
        if key not in page.settings and key not in stage.settings:
            board.unset(OWN + key)
    for notice in (*corrections(step, stages, revealed), *page.notices):
        board.notice(notice.text, notice.tone)
    for file in page.files:
        board.send_file(file.name, file.content)
    return stages, page


def corrections(step: LessonStep, stages: Stages, revealed: bool) -> list[Notice]:
    """What the page said of the author's values, such as one beyond a slider's end."""
    later = stages.after.notices if revealed and not step.press else ()
    return list(dict.fromkeys([*stages.before.notices, *(each for each in later if each.tone == "warn")]))


def borrow(board: Board, step: LessonStep, page: Board, revealed: bool) -> None:
    """Put the step's choice of the page's controls and panels on this board."""
    for control in page.controls:
        if control.key in step.controls:
            group = control.group or Group("Try it yourself")
            board.add_control(replace(control, group=replace(group, folded=False)))
    if page.python:
        board.offer_python(page.python)
    named = step.reveal if revealed and step.reveal else step.show
    shown = [id for id in dict.fromkeys(named) if id in page.panels] or list(page.panels)[:3]
    across = len(shown) if len(shown) <= 3 else min(math.ceil(len(shown) / 2), 3)
    for id in shown:
        panel = replace(page.panels[id], size=(12 // across, _ROWS if len(shown) <= 3 else _ROWS_IF_STACKED))
        if step.goal and isinstance(panel, FigurePanel):  # a goal is not reached by moving the data
            panel = replace(panel, click=False, drag=None, caption=without_gestures(panel.caption))
        board.add_panel(panel)
