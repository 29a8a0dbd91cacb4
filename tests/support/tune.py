"""The Tune page, worked without a server."""

import io

import pandas as pd

from kernels import parse
from kernelscope.board import Event, Upload
from kernelscope.board.visit import Visit
from kernelscope.views.tune import view
from tests.support.boards import assert_presentable, control

TABS = ("fit", "parts", "map", "export")


class Page:
    def __init__(self, **link):
        self.visit, self.requests = Visit(view, {}), 0
        self.visit.follow(link)
        self.send()

    def send(self, uploads=None, **request):
        self.requests += 1
        self.board, _ = self.visit.answer({"id": self.requests, **request}, uploads)
        assert_presentable(self.board)
        return self

    def edit(self, **edits):
        return self.send(edits=edits)

    def act(self, *event, **details):
        return self.send(events=[vars(Event(*event, **details))])

    def upload(self, text, key="table", name="mine.csv"):
        return self.send({key: [Upload(name, text.encode())]})

    def fact(self, name):
        return float(self.board.facts[name].replace("−", "-").replace(",", ""))

    @property
    def said(self):
        prose = [
            str(panel.get("paragraphs") or panel.get("notes", "")) for panel in self.board.panels.values()
        ]
        return " ".join([notice["text"] for notice in self.board.notices] + prose)

    @property
    def kernel(self):
        return parse(control(self.board, "kernel")["value"])

    @property
    def dots(self):
        return self.trace("data")

    def trace(self, name):
        return next(each for each in self.board.panels["posterior"].figure["data"] if each["name"] == name)

    def label(self, name):
        return next(fact.label for fact in self.board.panels["errors"].facts if fact.name == name)

    def predictions(self):
        """The exported table. The page is left on the tab that it was on."""
        tab = control(self.board, "view").value
        (file,) = self.edit(view="export").act("predictions").board.files
        self.edit(view=tab)
        return pd.read_csv(io.BytesIO(file.content))


def csv_text(**columns):
    return pd.DataFrame(columns).to_csv(index=False)
