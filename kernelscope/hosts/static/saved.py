"""“Save as HTML”: the view that a visitor has open, as one file."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from kernelscope.hosts.static.course import course_page
from kernelscope.hosts.static.page import Page, whole_document
from kernelscope.hosts.static.scene import Studio
from kernelscope.hosts.static.views import view_page
from kernelscope.lessons import read_lessons
from kernelscope.progress import report
from kernelscope.views import view_of
from kernelscope.workspace.data import UserData
from kernelscope.workspace.workspace import OWNER, Texts, Workspace


@dataclass(frozen=True)
class SavedView:
    """All that the file is made from. It is computed in an empty workspace, so nothing else can get in.

    `data` are the visitor's data sets that the view shows, and `related` their settings on other pages.
    """

    page: str
    settings: Texts
    data: tuple[UserData, ...] = ()
    related: Mapping[str, Texts] | None = None

    @classmethod
    def of(cls, workspace: Workspace, page: str) -> Self:
        settings = workspace.settings.get(page, {})
        named = [
            data for data in workspace.data.values() if any(data.id in text for text in settings.values())
        ]
        ids = {data.id for data in named}
        related = {key: texts for key, texts in workspace.settings.items() if texts.get(OWNER) in ids}
        return cls(page, settings, tuple(named), related)

    def without_data(self) -> "SavedView":
        """The same tab, on the page's own example. Other settings go, as they may name columns or items."""
        return SavedView(self.page, {key: text for key, text in self.settings.items() if key == "view"})

    def write(self, path: Path) -> None:
        path.write_text(whole_document(self._lesson() if self.page == "lessons" else self._view()), "utf-8")

    def _view(self) -> Page:
        workspace = Workspace()
        workspace.settings.update(self.related or {})
        for data in self.data:
            workspace.put(data)
        report(0, "Computing the view")
        return view_page(Studio(view_of(self.page), self.page, workspace.memory), self.settings, "view")

    def _lesson(self) -> Page:
        """The whole lesson, which opens at the present step."""
        lessons, _ = read_lessons()
        name = self.settings.get("lesson", "")
        name = name if name in lessons else next(iter(lessons))
        step = self.settings.get("lesson.step", "1")
        return course_page({name: lessons[name]}, start={"lesson": name, "lesson.step": step})
