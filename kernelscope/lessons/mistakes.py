"""The mistakes in a step that show only against its page. Each is named with its cure, and the step runs."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from kernels import KernelError, parse
from kernelscope.board import Board
from kernelscope.board.controls import Button, Remark, Selector
from kernelscope.board.edits import CellEdit, FormEdit, PartEdit, read_edit
from kernelscope.board.parameters import editable
from kernelscope.lessons.conditions import FORMS, is_garbled, readings, unmet
from kernelscope.lessons.cures import name_cure, nearest
from kernelscope.lessons.markup import BEFORE, braced, is_fact_name
from kernelscope.lessons.steps import MOST_PANELS, LessonStep


def mistakes(step: LessonStep, before: Board, after: Board | None) -> list[str]:
    """Those that can be told so far: `after` is None until the reveal."""
    after = after if step.moves else before
    found = [
        *_settings("settings", step.settings, before),
        *_panels("show", step.show, before),
        *_facts("text", step.text, before, before),
        *_facts("question", step.question, before, before),
        *_facts("choices", " ".join(step.choices), before, before),
        *_wording(step),
        *_press(step, before, after),
        *_goal(step, before),
    ]
    if after is not None:
        found += _then(step, before, after)
        found += _controls(step.controls, before, after)
        found += _out_of_reach(step, before)
        found += _panels("reveal", step.reveal, after)
        found += _facts("answer", step.answer, before, after)
        found += _conditions("expect", step.expect, after)
    refused = after is not None and any(notice.tone == "warn" for notice in after.notices)
    if after is not None and not (found or refused):  # these would follow from any other mistake
        found += _effect(step, before, after)
    return list(dict.fromkeys(found))


def false_claims(step: LessonStep, before: Board, after: Board) -> list[str]:
    """What `expect` says that the page does not bear out."""
    now, then = readings(after), readings(before)
    return [
        f"expect says “{step.expect[name]}” of {name}, which is {now[name].value}"
        + (f" and was {then[name].value}" if name in then else "")
        + ". Change the step, or what it expects."
        for name in unmet(step.expect, after, before)
        if name in now
    ]


def _settings(where: str, settings: Mapping[str, str], page: Board) -> Iterator[str]:
    for key, text in settings.items():
        if key in page.defaults or key.startswith("~"):
            yield from _option(where, key, text, page)
        elif isinstance(edit := read_edit(key, text), PartEdit) and edit.setting in page.defaults:
            yield (
                f"{where} has “{key}”, which is a control and not a setting. Write the value inside the "
                f'kernel, as in {edit.setting} = "{page.defaults[edit.setting]}".'
            )
        elif key in page.settings:  # otherwise the page took it for an older name
            yield f"{where} has “{key}”, which this view does not read. {name_cure(key, page.defaults)}"


def _option(where: str, key: str, text: str, page: Board) -> Iterator[str]:
    control = next((each for each in page.controls if each.key == key), None)
    if isinstance(control, Selector) and page.settings.get(key) != text:
        values = [option.value for option in control.options]
        if text not in values:
            yield f"{where} sets {key} to “{text}”, which is not a choice. {name_cure(text, values)}"


def _then(step: LessonStep, before: Board, after: Board) -> Iterator[str]:
    if step.then_link:
        page, settings = step.then_link
        if page != step.page:
            yield f"then is a link to {page}, and the step is on {step.page}. Make it two steps."
        else:
            yield from _settings("then", settings, after)
    movable = [control.key for control in after.controls if not isinstance(control, Button | Remark)]
    movable += after.defaults
    for key, text in step.then.items():
        if key in _buttons(before):
            yield f'then has “{key}”, which is a button. Write press = "{key}".'
        elif key not in movable and not _is_inner(key, after):
            yield f"then has “{key}”, which is no control or setting of this view. {name_cure(key, movable)}"
        elif wrong := list(_option("then", key, text, after)):
            yield from wrong
        elif error := after.errors.get(key) or _refusal(key, after):
            yield f"then cannot set {key} to “{text}”. {error}"


def _refusal(key: str, page: Board) -> str:
    return next((control.error for control in page.controls if control.key == key), "")


def _is_inner(key: str, page: Board) -> bool:
    """Whether the key is a cell of a matrix or a parameter of a kernel, which need have no control."""
    match read_edit(key, ""):
        case CellEdit(panel=panel):
            return panel in page.panels
        case PartEdit(setting=setting, path=path) | FormEdit(setting=setting, path=path):
            with suppress(KeyError, KernelError):
                return path in editable(parse(page.settings.get(setting, page.defaults[setting])))
    return False


def _buttons(page: Board) -> list[str]:
    return [control.key for control in page.controls if isinstance(control, Button)]


def _press(step: LessonStep, before: Board, after: Board | None) -> Iterator[str]:
    if after is None and (step.then or step.then_link):
        return  # the button may come with the move
    buttons = _buttons(before) + (_buttons(after) if after else [])
    if step.press and step.press not in buttons:
        yield f"press is “{step.press}”, which is no button of this view. {name_cure(step.press, buttons)}"


def _controls(keys: Collection[str], *pages: Board) -> Iterator[str]:
    known = [control.key for page in pages for control in page.controls if not isinstance(control, Remark)]
    for key in keys:
        if key not in known:
            yield f"controls has “{key}”, which is no control of this view. {name_cure(key, known)}"


def _panels(where: str, ids: Collection[str], page: Board) -> Iterator[str]:
    for id in ids:
        if id not in page.panels:
            yield f"{where} has “{id}”, which is no panel of this view. {name_cure(id, page.panels)}"
    if len(set(ids)) > MOST_PANELS:
        yield f"{where} has {len(set(ids))} panels, and there is room for {MOST_PANELS}. Remove some."


def _facts(where: str, text: str, before: Board, page: Board) -> Iterator[str]:
    known = [*page.facts, *(BEFORE + name for name in before.facts)]
    for name in braced(text):
        if name not in known and (is_fact_name(name) or nearest(name, known)):
            like = [each for each in known if each.startswith(BEFORE) == bool(re.match(r"\s*be\w+\.", name))]
            yield f"{where} quotes {{{name}}}, which is no fact of this view. {name_cure(name, like)}"


def _conditions(where: str, conditions: Mapping[str, str], page: Board) -> Iterator[str]:
    known = readings(page)
    for name, condition in conditions.items():
        if name not in known:
            yield f"{where} has “{name}”, which is no fact or control of this view. {name_cure(name, known)}"
        elif is_garbled(condition, known[name].value):
            yield f"{where} asks “{condition}” of {name}, which is not a condition. {FORMS}"


def _goal(step: LessonStep, before: Board) -> Iterator[str]:
    yield from _conditions("goal", step.goal, before)
    if step.goal and not unmet(step.goal, before, before):
        yield "goal is met before the student has moved anything. Make it harder, or start further from it."


def _out_of_reach(step: LessonStep, before: Board) -> Iterator[str]:
    withheld = {control.key for control in before.controls} - {*step.controls, "kernel"}
    for key in [*step.then, step.press] if step.goal else ():
        if key in withheld:
            yield f"the solution uses “{key}”, which the student does not get. Add it to controls."


def _wording(step: LessonStep) -> Iterator[str]:
    if len(step.choices) == 1 or len(set(step.choices)) < len(step.choices):
        yield "choices has just one entry, or the same one twice. Give two or more that differ."
    if re.search(r"[\b\t\f\r]|\n[a-z]", step.formula):
        yield "formula has lost a backslash. Put it in 'single quotes', on one line."
    if not step.guesses and (step.formula or step.reveal):
        yield "formula and reveal are shown with the answer, and there is none. Add an answer."


def _effect(step: LessonStep, before: Board, after: Board) -> Iterator[str]:
    if step.moves and not step.press and after.link == before.link and after.facts == before.facts:
        yield "then leaves the view as it was. Give it another value, or remove it."
    elif step.moves and (missed := unmet(step.goal, after, before)):
        fact = readings(after).get(missed[0])
        yield (
            f"the solution misses the goal: {missed[0]} is {fact.value if fact else 'not shown'}. "
            "Change then, or ease the goal."
        )
