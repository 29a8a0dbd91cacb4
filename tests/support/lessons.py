"""A lesson of an author's own, and the words of a lesson's board."""

import itertools
import json
import os

from kernelscope.board import render
from kernelscope.board.wire import pack
from kernelscope.views.lessons import view
from tests.support.boards import unpack

PREDICTION = """
title = "Mine"
[[step]]
page = "explore"
settings = { kernel = "RBF(length_scale=0.3)" }
show = ["gram"]
text = "Look."
question = "Well?"
choices = ["Yes", "No"]
correct = 1
then = { "kernel:length_scale" = 1.5 }
answer = "The rank fell from {before.effective_rank} to **{effective_rank}**."
controls = ["kernel:length_scale"]
"""

GOAL = """
format_version = 2
title = "Mine"
[[step]]
link = "http://localhost:8501/explore?kernel=RBF%28length_scale%3D0.3%29"
controls = ["kernel:length_scale"]
text = "It starts at {effective_rank}."
question = "get below 4."
goal = { effective_rank = "<4" }
then = { "kernel:length_scale" = 1.5 }
"""

OPEN = """
[[step]]
link = "explore"
text = "Look."
question = "why?"
"""

_times = itertools.count(1)


class OwnLesson:
    def __init__(self, path):
        self.path = path

    def write(self, text, **how):
        self.path.write_text(text, **{"encoding": "utf-8"} | how)
        os.utime(self.path, (0, next(_times)))  # two writes may fall in one tick of the clock
        return self

    def show(self, guess="", step=1, **happenings):
        return render(view, {"lesson": "mine", "lesson.step": str(step), "lesson.guess": guess}, **happenings)


def words(board):
    """The lesson's own panels, apart from the live one."""
    fixed = {
        id: each for id, each in board.panels.items() if id.startswith("lesson.") and id != "lesson.live"
    }
    return json.dumps(unpack(pack(fixed))[0], ensure_ascii=False)


def said(board):
    return " ".join(notice.text for notice in board.notices)
