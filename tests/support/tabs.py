"""A browser tab without the browser: a server's session, worked as the page works it."""

import itertools

from kernelscope.board import Event
from kernelscope.hosts.server.session import Session
from tests.support.boards import all_frames, unpack
from tests.support.work import eventually

_ids = itertools.count()


class FakeTab:
    """With no `runner`, jobs run as they are started."""

    def __init__(self, page, runner=None, session=None, **link):
        self.session = session or Session(runner, lambda session, size, count: None)
        self.workspace = self.session.workspace
        self.workspace.jobs.on_end = lambda job: self.session.stale.add(job.page)
        self.heard = []
        self.open(page, **link)

    def open(self, page, **link):
        self.page, self.reply = page, {}
        return self.send(**{"link": link} if link else {})

    def send(self, **request):
        request = {"id": next(_ids), "data": self.reply.get("data")} | request
        frame, packed = self.session.answer(self.page, request)
        self.summary = frame["heading"]["summary"]
        self.reply, _ = unpack(packed)
        assert "fault of its own" not in self.said
        return self._listen()

    def _listen(self):
        self.session.catch_up(watched=True)
        news = self.session.news()
        self.heard += news
        return self.send() if any(message["type"] == "stale" for message in news) else self

    def wait(self):
        """Until no job is left, on any page."""
        while self.workspace.jobs.active() or self.session.stale or self.reply["waiting"]:
            eventually(lambda: self.session.stale)
            self._listen()
        return self

    def frames(self, key, values):
        return all_frames(lambda request: self.session.answer(self.page, request)[1], key, values)

    def edit(self, key, value):
        return self.send(edits={key: str(value)})

    def act(self, *event, **details):
        return self.send(events=[vars(Event(*event, **details))])

    def upload(self, key, files):
        """`files` has each one's content by its name."""
        id = str(next(_ids))
        contents = [each.encode() if isinstance(each, str) else each for each in files.values()]
        self.session.begin_upload(id, self.page, key, list(zip(files, map(len, contents), strict=True)))
        for index, content in enumerate(contents):
            self.session.batches[id].write(index, 0, content)
        self.session.finish_upload(id)
        return self._listen()

    def command(self, name, id=""):
        self.session.command(name, id)
        return self._listen()

    def undo(self):
        return self.command("undo", self.workspace.steps[-1].id)

    def stop(self):
        (job,) = self.workspace.jobs.active()
        self.workspace.jobs.stop(job.id)
        return self._listen()

    def fetch(self, url):
        return self.session.downloads.find(url.rpartition("/")[2]).content

    def download(self, key):
        (file,) = self.act(key).reply["files"]
        return self.fetch(file["url"])

    def save_project(self):
        self.command("save")
        self.session.stale.add("")
        self.wait()
        return self.fetch(self.last("download")["url"])

    def last(self, type):
        return [message for message in self.heard if message["type"] == type][-1]

    def control(self, key):
        return next(control for control in self.reply["controls"] if control["key"] == key)

    def value(self, key):
        return self.control(key)["value"]

    @property
    def link(self):
        return self.reply["link"]

    @property
    def panels(self):
        return [panel["id"] for panel in self.reply["panels"]]

    @property
    def facts(self):
        return {fact["name"]: fact["value"] for panel in self.reply["panels"] for fact in panel["facts"]}

    @property
    def said(self):
        return " ".join(notice["text"] for notice in self.reply["notices"])

    @property
    def held(self):
        return [data.name for data in self.workspace.data.values()]


def table(rows=12, seed=0, header="x,y"):
    """A wave that differs by seed."""
    return "\n".join([header, *(f"{i},{(i * i * (seed + 3)) % 17 + i / 2}" for i in range(rows))])
