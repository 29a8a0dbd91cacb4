"""Which page an upload belongs on, and the offer to send it to another."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kernelscope.errors import InputError
from kernelscope.formatting import cut_middle
from kernelscope.readers.kinds import KINDS, kind_of, kinds_named
from kernelscope.readers.sources import Source, from_stored
from kernelscope.views import PAGES
from kernelscope.workspace.data import UserData, name_of, pages_with
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.workspace import Workspace


class Destination(NamedTuple):
    page: str
    key: str  # of its drop target


DESTINATIONS = {
    "table": Destination("tune", "table"),
    "series": Destination("series", "series"),
    "graphs": Destination("graphs", "graphs"),
    "texts": Destination("strings", "texts_file"),
    "matrix": Destination("mercer", "matrix"),
    "clips": Destination("video", "clips"),
}


@dataclass(frozen=True)
class Redirect:
    """Files that have gone to `page`, and could go to that of one of `kinds` instead.

    `before` is the visitor's data as it was without them.
    """

    files: Sequence[StoredFile]
    page: str
    text: str
    kinds: Sequence[str]
    before: Mapping[str, UserData]
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    def choices(self) -> list[dict[str, str]]:
        """Its buttons. Each `id` comes back with the command "send"."""
        return [
            {"id": f"{self.id} {kind}", "label": PAGES[DESTINATIONS[kind].page], "tip": f"As {KINDS[kind]}"}
            for kind in self.kinds
        ]

    def taken_up(self, kind: str, workspace: Workspace) -> "Redirect":
        """The offer that follows, once the files have gone to the page of `kind`."""
        kinds = [
            other
            for other, (page, _) in DESTINATIONS.items()
            if other != kind and (other in self.kinds or page in pages_with(self.page))
        ]
        return _taken_for(self.files, kind, kinds, workspace)

    def withdraw(self, workspace: Workspace) -> None:
        """Take the files off their page, unless it has had them before, or has joined others to them."""
        for data in workspace.held(self.page):
            earlier = self.before.get(data.id)
            added = set(data.files) - set(earlier.files if earlier else ())
            if added and added <= set(self.files):
                if earlier:
                    workspace.put(earlier)
                else:
                    workspace.remove(data.id)


def from_home(files: Sequence[StoredFile], workspace: Workspace) -> tuple[Destination, Redirect]:
    """Where files that could be anything go. Raises `InputError` if no page takes them."""
    sources = _sources(files)
    kind = kind_of(sources)
    possible = {each for source in sources for each in kinds_named(source.name) or KINDS}
    if kind == "clips" and all("clips" in kinds_named(source.name) for source in sources):
        possible.clear()  # a .ts video is no series
    possible -= {kind, "clips", "table" if len(files) > 1 else ""}
    others = [other for other in DESTINATIONS if other in possible]
    return DESTINATIONS[kind], _taken_for(files, kind, others, workspace)


def second_opinion(files: Sequence[StoredFile], page: str, workspace: Workspace) -> Redirect | None:
    """For files that were given to a page, if they clearly are another page's."""
    own = pages_with(page)
    if not any(each.page in own for each in DESTINATIONS.values()):  # it takes every kind
        return None
    try:
        kind = kind_of(sources := _sources(files))
    except InputError:  # the page says what is wrong
        return None
    # Any table, or set of tables, might hold a page's kind of data. A square, or words, might be a graph.
    is_open = kind == "table" or (kind == "series" and len(sources) > 1)
    is_open |= page == "graphs" and kind in ("matrix", "texts")
    if DESTINATIONS[kind].page in own or (is_open and page != "video"):
        return None
    text = f"{_name(files)} looks like {KINDS[kind]}, which {PAGES[DESTINATIONS[kind].page]} takes."
    return Redirect(files, page, text, [kind], workspace.data)


def where_to(name: str) -> str:
    """A sentence on where a file goes, as far as its name tells."""
    pages = [PAGES[DESTINATIONS[kind].page] for kind in kinds_named(name)]
    if len(pages) == 1:
        return f"Only the {pages[0]} page takes this type."
    return "Drop it on the Home page, which finds the right page for any file."


def _taken_for(
    files: Sequence[StoredFile], kind: str, others: Sequence[str], workspace: Workspace
) -> Redirect:
    text = f"{_name(files)} was taken for {KINDS[kind]}."
    return Redirect(files, DESTINATIONS[kind].page, text, others, workspace.data)


def _sources(files: Sequence[StoredFile]) -> list[Source]:
    return [source for file in files for source in from_stored(file)]


def _name(files: Sequence[StoredFile]) -> str:
    return cut_middle(name_of(files), 60)
