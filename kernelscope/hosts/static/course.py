"""Record lessons. Each step is an archive of two scenes: before the prediction, and after it."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from warnings import filterwarnings

from joblib import Parallel, delayed

from kernelscope.board.controls import Control, Remark, TextBox
from kernelscope.errors import InputError
from kernelscope.hosts.static.archive import Archive
from kernelscope.hosts.static.page import Page, Place
from kernelscope.hosts.static.recording import Allowance, Round, record
from kernelscope.hosts.static.scene import Scene, Studio, store
from kernelscope.lessons import Lesson
from kernelscope.progress import listener
from kernelscope.views.lessons import show_course

_BUDGET = Allowance(size=1_750_000, seconds=12)
# Every control must work, and go on working after a choice in another.
_DRAFT = (Round("sliders", 4, needed=True), Round("others", needed=True), Round("mixed", 4, needed=True))
# The first pairs have the values that the step uses, so they hold a solution that moves two sliders.
_COARSE = (
    *(*_DRAFT, Round("pairs", 4, needed=True), Round("sliders", 7), Round("sliders", 13)),
    *(Round("mixed", 7), Round("pairs", 7), Round("sliders", 25)),
)
_FINE = (*_COARSE, Round("mixed", 13), Round("pairs", 13))


def course_page(
    lessons: Mapping[str, Lesson],
    *,
    start: Mapping[str, str] | None = None,
    draft: bool = False,
    jobs: int = 1,
) -> Page:
    """These lessons as one page. The steps are shared among `jobs` processes; -1 is one a core."""
    steps, progress = _steps(lessons), listener()
    tasks = (delayed(_record_step)(lessons, at, draft) for at in range(len(steps)))
    places, archives, warnings = [], {}, []
    progress(0, "Computing the first step")
    # joblib renews a worker that has grown, and warns of it, though no step is lost.
    filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    for name, script, links, said in Parallel(jobs, return_as="generator")(tasks):
        archives[name] = script
        places += [Place(link, name) for link in links]
        warnings += said
        progress(len(archives) / len(steps), f"Computed {len(archives)} of {len(steps)} steps")
    title = "Lessons" if len(lessons) > 1 else next(iter(lessons.values())).title
    return Page("lessons", title, places, archives, start or {}, warnings)


def _record_step(
    lessons: Mapping[str, Lesson], at: int, draft: bool
) -> tuple[str, str, list[dict[str, str]], list[str]]:
    """The archive's name and script, the links of its places, and what the app says is wrong with it."""
    here = _steps(lessons)[at]
    lesson, number = here["lesson"], here["lesson.step"]
    step = lessons[lesson].steps[int(number) - 1]
    studio, archive = Studio(partial(show_course, lessons=lessons), "lessons"), Archive()
    guesses = [here | {"lesson.guess": guess} for guess in step.guesses]
    scenes = [Scene(archive, studio, link, _is_borrowed) for link in (here, *guesses[:1])]
    where = f"Step {number} of {lesson}"
    for scene in scenes:
        if "lesson.choices" not in scene.board.panels:  # then its text, or a notice, says why
            text = scene.board.panels.get("lesson.text")
            reasons = [*(text["paragraphs"] if text else ()), *(each.text for each in scene.board.notices)]
            raise InputError(f"{where} cannot be published. {' '.join(reasons)}")
    quoted = re.findall(r"`(.+?)`", f"{step.text} {step.answer}")
    _share_landmarks(scenes, quoted)
    explored = scenes[0 if step.goal else -1]  # where the student moves the controls most
    rounds = [_DRAFT if draft else _FINE if scene is explored else _COARSE for scene in scenes]
    record(list(zip(scenes, rounds, strict=True)), _BUDGET)

    ways = dict(_ways(lessons, at))
    places = [{"link": here, "scene": 0, "panels": {}, "ways": ways}]
    for link in guesses:
        board, packed = studio.answer(link)
        panels = zip(board.panels, store(archive, board, packed)[0]["panels"], strict=True)
        own = {id: record for id, record in panels if id.startswith("lesson.") and id != "lesson.live"}
        places.append({"link": link, "scene": 1, "panels": own, "ways": ways})
    name = f"lesson-{lesson}-{number}.js"
    index: dict[str, Any] = {"scenes": [scene.index() for scene in scenes], "places": places}
    warnings = {notice.text: None for scene in scenes for notice in scene.board.notices}
    return name, archive.script(name, index), [here, *guesses], list(warnings)


def _is_borrowed(control: Control) -> bool:
    return control.key.partition(".")[0] != "lesson" and not isinstance(control, Remark)


def _share_landmarks(scenes: list[Scene], quoted: list[str]) -> None:
    """Each scene can be moved to where the other starts, and a text box takes the code in the step's text."""
    firsts = [scene.frames[0] for scene in scenes]
    for scene in scenes:
        for key, control in scene.frames[0].controls.items():
            scene.landmarks[key] = [first.values[key] for first in firsts if key in first.values]
            scene.landmarks[key] += quoted if isinstance(control, TextBox) else []


def _steps(lessons: Mapping[str, Lesson]) -> list[dict[str, str]]:
    """The link of every step, in order."""
    return [
        {"lesson": name, "lesson.step": str(number)}
        for name, lesson in lessons.items()
        for number in range(1, len(lesson.steps) + 1)
    ]


def _ways(lessons: Mapping[str, Lesson], at: int) -> Iterator[tuple[str, dict[str, str]]]:
    """Each act that leaves a place, as a control or panel and its value, with the link that it leads to."""
    steps = _steps(lessons)
    here, following = steps[at], steps[min(at + 1, len(steps) - 1)]
    yield "lesson.back=", steps[max(at - 1, 0)]
    yield "lesson.next=", following
    yield "lesson.choices=next", following
    yield "lesson.again=", here
    for guess in lessons[here["lesson"]].steps[int(here["lesson.step"]) - 1].guesses:
        yield f"lesson.choices={guess}", here | {"lesson.guess": guess}
    for step in steps:
        if step["lesson"] == here["lesson"]:
            yield f"lesson.step={step['lesson.step']}", step
        if step["lesson.step"] == "1":
            yield f"lesson={step['lesson']}", step
