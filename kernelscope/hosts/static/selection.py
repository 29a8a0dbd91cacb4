"""What is to be published: lessons by name or by file, and views by their links."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from kernelscope.board import View
from kernelscope.errors import InputError
from kernelscope.hosts.static.course import course_page
from kernelscope.hosts.static.page import Page
from kernelscope.hosts.static.scene import Studio
from kernelscope.hosts.static.views import linked_page
from kernelscope.lessons import Lesson, read_lessons
from kernelscope.lessons.cures import name_cure
from kernelscope.lessons.files import lesson_name, read_lesson
from kernelscope.lessons.schema import read_link
from kernelscope.views import PAGES, view_of
from kernelscope.views.home import course_home


@dataclass
class Selection:
    """`start` is the link at which the lessons open, and each of `views` is a page's name and a link."""

    lessons: dict[str, Lesson] = field(default_factory=dict)
    start: dict[str, str] = field(default_factory=dict)
    views: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, sources: Sequence[str]) -> Self:
        """With no source, Home and every lesson. A bare name is a lesson's before it is a page's."""
        known, problems = read_lessons()
        selection = cls(warnings=problems)
        for source in sources or ("home", "lessons"):
            if source.lower().endswith(".toml"):
                selection._add_file(Path(source))
            elif (name := lesson_name(Path(source))) in known and not set(source) & set("/?"):
                selection.lessons[name] = known[name]
            else:
                selection._add_link(source, known)
        return selection

    def record(self, draft: bool = False) -> list[Page]:
        """Home first, then the lessons, then the other views."""
        pages = [
            linked_page(Studio(self._view(page), page), link, f"view-{number}.js", draft)
            for number, (page, link) in enumerate(self.views, 1)
        ]
        pages += [course_page(self.lessons, start=self.start, draft=draft, jobs=-1)] if self.lessons else []
        return sorted(pages, key=lambda page: (page.name != "home", page.name != "lessons"))

    def _view(self, page: str) -> View:
        return (
            partial(course_home, lessons=self.lessons) if page == "home" and self.lessons else view_of(page)
        )

    def _add_file(self, path: Path) -> None:
        try:
            self.lessons[lesson_name(path)] = read_lesson(path)
        except InputError as error:
            raise InputError(f"{path} cannot be published, as {error}") from None

    def _add_link(self, source: str, known: dict[str, Lesson]) -> None:
        page, link, slide = read_link(source, "the arguments")
        if page not in PAGES:
            raise InputError(f"There is no lesson or page “{page}”. {name_cure(page, [*known, *PAGES])}")
        if page != "lessons":
            link |= slide.settings
            self.views += [] if (page, link) in self.views else [(page, link)]
        elif not link:
            self.lessons |= known
        elif (name := link.get("lesson", next(iter(known)))) in known:
            self.start = self.start if self.lessons else {**link, "lesson": name}
            self.lessons[name] = known[name]
        else:
            raise InputError(f"There is no lesson “{name}”. {name_cure(name, known)}")
