"""What follows the controls, apart from the text: the facts that it quotes, and how a goal stands."""

from dataclasses import replace
from urllib.parse import urlencode

from kernelscope.board import Board, Fact, Span, Text
from kernelscope.lessons import LessonStep, Stages
from kernelscope.lessons.conditions import control_reading, in_words, readings, unmet
from kernelscope.lessons.markup import BEFORE, braced
from kernelscope.lessons.panels import LivePanel, Reached


def live_panel(step: LessonStep, stages: Stages, page: Board, revealed: bool) -> LivePanel:
    """`page` has the student's own changes."""
    stage = stages.after if revealed else stages.before
    now, first = readings(page), readings(stages.before)
    known = first | readings(stage) | now
    quoted = braced(f"{step.text} {step.question} {step.answer if revealed else ''}")
    names = dict.fromkeys([*step.goal, *(name.removeprefix(BEFORE) for name in quoted)])
    missed = unmet(step.goal, page, stages.before)
    chips = []
    for name in (name for name in names if name in known):
        chip = replace(
            now.get(name) or Fact(name, known[name].label, "none"), name=f"live.{name}", folded=False
        )
        if name in step.goal:
            wanted = in_words(step.goal[name], first[name].value if name in first else "")
            chip = replace(
                chip, label=f"{chip.label} (goal: {wanted})", tone="warn" if name in missed else "good"
            )
        chips.append(chip)
    moved = page.link != stage.link
    reached = _reached(step, page) if step.goal and not missed else None
    title: Text = "Now" if chips else ""
    note = "You have moved the controls. The text is about where they were." if moved else ""
    if step.goal:
        title = Span("✓ Goal reached", color="@good") if reached else "Not yet"
    if not moved:
        note = "Move the controls, and the pictures follow." if step.controls else ""
    elif step.goal and not revealed:
        note = ""
    return LivePanel("lesson.live", title, note, moved, reached, facts=chips, size=(12, 1))


def _reached(step: LessonStep, page: Board) -> Reached:
    now = readings(page)
    held = [control_reading(control) for control in page.controls if control.key in step.controls]
    shown = [*filter(None, held), *(now[name] for name in step.goal)]
    return Reached(
        {name: now[name].value for name in step.goal},
        {fact.name: fact.value for fact in held if fact},
        f"{step.page}?{urlencode(page.link)}",
        "; ".join(f"{fact.label}: {fact.value}" for fact in shown),
    )
