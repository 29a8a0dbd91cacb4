"""Record one view of the app, with as many of its controls as the budget allows."""

import re
from collections.abc import Mapping

from kernelscope.board.controls import Button, Control, Remark, TextBox
from kernelscope.errors import InputError
from kernelscope.hosts.static.archive import Archive
from kernelscope.hosts.static.page import Page, Place
from kernelscope.hosts.static.recording import Allowance, Round, record
from kernelscope.hosts.static.scene import Scene, Studio
from kernelscope.progress import listener

_REFUSAL = re.compile(r"The link.*? could not be used, so .*? is shown\. ")
_BUDGET = Allowance(size=1_750_000, seconds=15)
_DRAFT = (Round("sliders", 4), Round("others"))
_ROUNDS = (
    *(Round("sliders", 4), Round("sliders", 7), Round("others"), Round("sliders", 13)),
    *(Round("pairs", 7, first=3), Round("sliders", 25), Round("mixed", 4)),
    *(Round(what, stops) for stops in (4, 7, 13) for what in ("pairs", "mixed")),
    Round("mixed", 25),
)


def linked_page(studio: Studio, link: Mapping[str, str], name: str, draft: bool = False) -> Page:
    """The view that a link opens. What the app would say of the link becomes the page's `warnings`."""
    board, _ = studio.answer({}, {"link": link}, listener())
    for notice in board.notices:
        if refusal := _REFUSAL.match(notice.text):
            raise InputError(f"The link to {studio.page} cannot be used. {notice.text[refusal.end() :]}")
    page = view_page(studio, board.settings, name, draft)
    warnings = [notice.text for notice in board.notices]
    return Page(page.name, page.title, page.places, page.archives, warnings=warnings)


def view_page(studio: Studio, settings: Mapping[str, str], name: str, draft: bool = False) -> Page:
    """The view at these settings, in an archive called `name`."""
    studio.answer(settings, progress=listener())  # the slow first run, with its progress on show
    scene = Scene(Archive(), studio, settings, _can_be_recorded)
    record([(scene, _DRAFT if draft else _ROUNDS)], _BUDGET, listener())
    index = {"scenes": [scene.index()], "places": [{"link": {}, "scene": 0, "panels": {}, "ways": {}}]}
    return Page(studio.page, scene.board.title, [Place({}, name)], {name: scene.archive.script(name, index)})


def _can_be_recorded(control: Control) -> bool:
    """Other buttons may save files, remove data or search for minutes. A text box has no list of values."""
    if isinstance(control, Button):
        return control.key.endswith(":redraw")
    return not isinstance(control, Remark | TextBox)
