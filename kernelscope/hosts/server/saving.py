"""Files that a job writes for a tab to download: its project, and a view as a web page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kernelscope.errors import InputError, explain
from kernelscope.formatting import first_few
from kernelscope.hosts.server.downloads import Downloads
from kernelscope.hosts.server.outbox import Outbox
from kernelscope.hosts.static.saved import SavedView
from kernelscope.views import PAGES
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.jobs import Job, JobFailed
from kernelscope.workspace.project import SUFFIX, Project
from kernelscope.workspace.workspace import Workspace

_THINGS = ("project", "page")  # each is the name of a job that belongs to no page and no data set
_PAGE_BYTES = 15_000_000  # what a whole lesson and the shared code can come to


class Saving:
    """One of each thing is saved at a time. `make_room` takes bytes and files, and may refuse them."""

    def __init__(
        self,
        workspace: Workspace,
        outbox: Outbox,
        downloads: Downloads,
        make_room: Callable[[int, int], None],
    ) -> None:
        self._workspace, self._outbox, self._downloads = workspace, outbox, downloads
        self._make_room = make_room

    def project(self, page: str) -> None:
        saved = Project.of(self._workspace, page)
        size = sum(file.size for data in saved.data for file in data.files)
        self._start("project", f"project{SUFFIX}", size, saved.write)

    def view(self, page: str, data: str = "") -> None:
        """A view of the visitor's own data is saved only once `data` says "with" or "without" it."""
        if page not in PAGES:
            raise InputError("There is no such page.")
        saved = SavedView.of(self._workspace, page)
        if saved.data and data not in ("with", "without"):
            self._outbox.post("own data", page=page, names=first_few([each.name for each in saved.data]))
            return
        saved = saved.without_data() if saved.data and data != "with" else saved
        self._start("page", f"kernelscope-{page}.html", _PAGE_BYTES, saved.write)

    def collect(self) -> None:
        """Offer each file that is written, or say why it was not."""
        jobs = self._workspace.jobs
        for thing in _THINGS:
            if (job := jobs.find("", "", thing)) and job.ended:
                jobs.drop(job)
                try:
                    job.result()
                except Exception as error:
                    reason = error if isinstance(error, JobFailed) else explain(error)
                    self._outbox.post("alert", text=f"The {thing} was not saved. {reason}")
                else:
                    self._outbox.post("download", name=job.key.name, url=self._downloads.offer(job.key))

    def _start(self, thing: str, name: str, size: int, write: Callable[[Path], None]) -> None:
        if not self._workspace.jobs.find("", "", thing):
            self._make_room(size, 0)
            file, title = StoredFile(name, size), f"Saving the {thing}"
            self._workspace.jobs.start(Job("", "", thing, file, title, partial(write, file.path), False))
