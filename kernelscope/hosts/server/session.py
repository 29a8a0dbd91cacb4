"""One browser tab on the server: its workspace, a visit for each page, and its files in transit."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from kernelscope.board.content import File
from kernelscope.board.controls import Uploader
from kernelscope.board.precision import FINE
from kernelscope.board.visit import Visit
from kernelscope.errors import InputError, explain
from kernelscope.hosts.server import routing, uploads
from kernelscope.hosts.server.downloads import Downloads
from kernelscope.hosts.server.outbox import Message, Outbox, describe_jobs
from kernelscope.hosts.server.routing import DESTINATIONS, Redirect
from kernelscope.hosts.server.saving import Saving
from kernelscope.hosts.server.uploads import Batch
from kernelscope.views import PAGES, view_of
from kernelscope.views.home import DROP_ZONE
from kernelscope.workspace import project
from kernelscope.workspace.commons import Commons
from kernelscope.workspace.data import name_of, pages_with
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.jobs import Jobs, Runner
from kernelscope.workspace.workspace import Undoable, Workspace

PROJECT = Uploader("project", "Open a project", None, "one", 2**20)
_QUIET_SECONDS = 0.3  # a request that is answered sooner shows no progress


class Session:
    """Not thread-safe: its caller takes turns. Only `status`, and stopping a job, need not wait for one.

    `make_room` raises `InputError` unless so many more bytes and files may be held.
    """

    def __init__(
        self,
        runner: Runner | None,
        make_room: Callable[["Session", int, int], None],
        commons: Commons | None = None,
    ) -> None:
        self.workspace = Workspace(Jobs(runner, commons))
        self.page = ""  # the one that is open
        self.last_asked = time.monotonic()
        self.batches: dict[str, Batch] = {}
        self.downloads = Downloads()
        self.outbox = Outbox(self.workspace)
        self.stale: set[str] = set()  # the pages that have something new to show
        self._make_room = partial(make_room, self)
        self._saving = Saving(self.workspace, self.outbox, self.downloads, self._make_room)
        self._visits: dict[str, Visit] = {}
        self._uploaders: dict[tuple[str, str], Uploader] = {}
        self._finished: dict[str, str] = {}  # the last batches, which may be ended twice, with any refusal
        self._redirect: Redirect | None = None  # on offer, for the last upload
        self._activity: tuple[float, float, str] | None = None  # of the request being answered

    def answer(self, page: str, request: Mapping[str, Any]) -> tuple[Message, bytes]:
        """What the host shows around the board, and the board's reply, deflated."""
        self.page = page
        self.last_asked = began = time.monotonic()
        if not request.get("sweep"):
            self.stale.discard(page)

        def progress(done: float, text: str) -> None:
            self._activity = (began, done, text)

        try:
            board, reply = (visit := self._visit(page)).answer(request, progress=progress)
        finally:
            self._activity = None
        if visit.arrivals and not board.run.postponed:
            self.stale.add(page)
        self._uploaders |= {(page, uploader.key): uploader for uploader in board.uploaders}
        frame = {
            "type": "reply",
            "page": page,
            "id": request.get("id"),
            "heading": {"title": board.title, "summary": board.summary, "formula": board.formula},
            "uploaders": [uploader.as_dict() for uploader in board.uploaders],
        }
        return frame, reply

    def is_behind(self, watched: bool) -> bool:
        return bool(self.stale - ({self.page} if watched else set()))

    def catch_up(self, watched: bool) -> None:
        """Carry on the work of pages that nobody sees. The open one is `watched` if its tab is there."""
        self._saving.collect()
        self.stale &= PAGES.keys()
        for page in self.stale - ({self.page} if watched else set()):
            self.stale.discard(page)
            self._draw_unseen(page)
            while self._visit(page).arrivals and not self._visit(page).waiting:
                self._draw_unseen(page)

    def news(self) -> list[Message]:
        """What the browser has yet to be told."""
        stale = [{"type": "stale", "page": self.page}] if self.page in self.stale else []
        return self.outbox.take() + stale

    def greet(self) -> None:
        """The tab is back, so its work goes on."""
        self.outbox.begin_again()
        self.stale |= {page for page, visit in self._visits.items() if visit.arrivals or visit.waiting}
        self.workspace.jobs.resume()

    def status(self) -> Message:
        """The work in hand."""
        jobs = describe_jobs(self.workspace.jobs)
        began, done, text = self._activity or (time.monotonic(), 0, "")
        slow = time.monotonic() - began > _QUIET_SECONDS
        return {"type": "status", "jobs": jobs, "activity": {"done": done, "text": text} if slow else None}

    def tell(self, text: str) -> None:
        """Show a message until it is dismissed."""
        self.outbox.post("alert", text=text)

    def command(self, name: str, id: str) -> None:
        """A button in My work or the tray. `id` says what it was aimed at, so a second press does no more."""
        workspace, before = self.workspace, self.workspace.checkpoint()
        if name == "remove" and (data := workspace.data.get(id)):
            workspace.remove(id)
            workspace.record(Undoable(f"Removed {data.name}"), before)
            for page in pages_with(data.page):
                self._visit(page).forget_boards()
        elif name == "undo" and workspace.steps and workspace.steps[-1].id == id:
            workspace.undo()
        elif name == "redo" and workspace.undone and workspace.undone[-1].id == id:
            workspace.redo()
        elif name == "forget":
            workspace.forget()
            self._redirect = None
            for each in (self.batches, self.downloads, self._visits, self.stale, self.outbox):
                each.clear()
        elif name == "save":
            self._saving.project(self.page)
        elif name == "html":
            self._saving.view(*id.split(" ", 1))
        elif name == "send":
            self._send_on(*id.split(" ", 1))
        self.stale.add(self.page)

    def begin_upload(self, id: str, page: str, key: str, files: Sequence[tuple[str, int]]) -> None:
        if id in self.batches or id in self._finished:
            return
        if key != PROJECT.key and (page, key) not in self._uploaders:  # as after a restart
            self._draw_unseen(page)
        is_project = key == PROJECT.key or files[0][0].lower().endswith(project.SUFFIX)
        uploader = PROJECT if is_project else self._uploaders.get((page, key), DROP_ZONE)
        uploads.check(uploader, files)
        self._make_room(sum(size for _, size in files), len(files))
        self.batches[id] = Batch(page, uploader.key, files)

    def finish_upload(self, id: str) -> bool:
        """Hand the files to their page. Returns whether the upload is known."""
        if batch := self.batches.pop(id, None):
            self._finished = dict(list(self._finished.items())[-20:]) | {id: ""}
            try:
                self._hand_over(batch.complete(), batch.page, batch.key)
            except Exception as error:
                self._finished[id] = explain(error)
        if refusal := self._finished.get(id):
            raise InputError(refusal)
        return id in self._finished

    def drop_uploads(self) -> None:
        """A reloaded page no longer has the files that it was sending."""
        for batch in self.batches.values():
            self.tell(f"The upload of {batch.name} was broken off when the page was left. Upload it again.")
        self.batches, self._redirect = {}, None

    def files(self) -> set[StoredFile]:
        """All that it has on disk."""
        return {*self.workspace.files(), *self.arriving(), *self.downloads.files()}

    def arriving(self) -> set[StoredFile]:
        """The uploads that are not part of a data set, or not yet."""
        groups: list[Sequence[object]] = [batch.files for batch in list(self.batches.values())]
        for visit in list(self._visits.values()):
            groups += [files for uploads in list(visit.arrivals) for files in uploads.values()]
        groups.append(list(self.workspace.memory.values()))
        groups.append(redirect.files if (redirect := self._redirect) else ())
        return {file for group in groups for file in group if isinstance(file, StoredFile)}

    def rest(self) -> None:
        """Free all that can be computed again."""
        self.workspace.free_results()
        self.workspace.jobs.cancel(lambda job: job.needed)
        for visit in self._visits.values():
            visit.forget_boards()

    def _hand_over(self, files: list[StoredFile], page: str, key: str) -> None:
        if key == PROJECT.key and not files[0].name.lower().endswith(".npz"):
            return self._open_project(files[0])
        if key in (PROJECT.key, DROP_ZONE.key):
            (page, key), self._redirect = routing.from_home(files, self.workspace)
            self.outbox.post("navigate", page=page)
        else:
            self._redirect = routing.second_opinion(files, page, self.workspace)
        self._deliver(files, page, key)

    def _deliver(self, files: Sequence[StoredFile], page: str, key: str) -> None:
        self._visit(page).arrivals.append({key: files})
        self.stale.add(page)
        if offer := self._redirect:
            self.outbox.post("redirect", page=page, text=offer.text, offer=offer.id, choices=offer.choices())

    def _send_on(self, id: str, kind: str = "") -> None:
        """Move the last upload to the page of another kind. With none, it stays, and the offer ends."""
        offer, workspace = self._redirect, self.workspace
        if not offer or offer.id != id:
            if kind:
                raise InputError("Those files are no longer at hand. Upload them again on that page.")
            return
        self._redirect = None
        if kind not in offer.kinds:
            return
        left, before = self._visit(offer.page), workspace.checkpoint()
        for arrival in [each for each in left.arrivals if offer.files in each.values()]:
            left.arrivals.remove(arrival)
        offer.withdraw(workspace)
        workspace.record(Undoable(f"Took {name_of(offer.files)} off {PAGES[offer.page]}", False), before)
        left.forget_boards()
        page, key = DESTINATIONS[kind]
        self._redirect = offer.taken_up(kind, workspace)
        self.outbox.post("navigate", page=page)
        self._deliver(offer.files, page, key)

    def _visit(self, page: str) -> Visit:
        if page not in self._visits:
            if page not in PAGES:
                raise InputError("There is no such page.")
            memory = self.workspace.memory
            self._visits[page] = Visit(view_of(page), memory, page, self._offer, FINE, deflated=True)
        return self._visits[page]

    def _draw_unseen(self, page: str) -> None:
        board = self._visit(page).catch_up()
        self._uploaders |= {(page, uploader.key): uploader for uploader in board.uploaders}

    def _offer(self, file: File) -> File:
        return File(file.name, b"", self.downloads.offer(StoredFile.of(file.name, file.content)))

    def _open_project(self, file: StoredFile) -> None:
        unpacked, before = project.unpack(file, self._make_room), self.workspace.checkpoint()
        if any(data.page not in PAGES for data in unpacked.data):
            raise InputError(
                f"{file.name} has data for a page that this Kernelscope lacks. Upgrade Kernelscope."
            )
        unpacked.put_into(self.workspace)
        self.workspace.record(Undoable(f"Opened {file.name}"), before)
        self.stale.add(self.page)
        if unpacked.page in PAGES:
            self.outbox.post("navigate", page=unpacked.page)
