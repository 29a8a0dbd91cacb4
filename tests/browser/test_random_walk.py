"""Whatever a visitor does, in whatever order, the app ends where a simple model of it does.

`KERNELSCOPE_WALKS=20` tries more seeds.
"""

import os
import random
from typing import NamedTuple

import pytest

from tests.support.line import Line
from tests.support.tabs import table

STEPS = 45


class Page(NamedTuple):
    """`files` has what each upload shows of itself in `panel`. `key` is the setting that is edited."""

    title: str
    target: str
    selector: str
    example: str
    key: str
    default: str
    panel: str
    files: dict[str, tuple[str, str]]


def path_graph(vertices):
    return "".join(f"{i} {i + 1}\n" for i in range(vertices - 1))


TUNE = Page(
    *("Tune", "Upload a table", "data", "points", "beyond", "15", "about"),
    {f"t{rows}.csv": (table(rows, rows), f"{rows} rows fitted") for rows in (7, 8, 9)},
)
GRAPHS = Page(
    *("Graphs", "Your graphs", "graph", "communities", "on:time", "2", "spread"),
    {f"g{size}.txt": (path_graph(size), f"{size} vertices") for size in (4, 5)},
)


class Model:
    """Data sets go by their names. Undo takes back the last upload, removal or Reset."""

    def __init__(self):
        self.history = [TUNE]
        self.held = []
        self.shown = {page.title: page.example for page in (TUNE, GRAPHS)}
        self.values = {}
        self.steps = []

    @property
    def page(self):
        return self.history[-1]

    @property
    def data(self):
        return self.shown[self.page.title]

    def remember(self, page, values=()):
        self.steps.append((list(self.held), page.title, self.shown[page.title], dict(values)))

    def upload(self, name):
        self.remember(self.page)
        self.held += [] if name in self.held else [name]
        self.shown[self.page.title] = name

    def remove(self, name):
        page = TUNE if name in TUNE.files else GRAPHS
        self.remember(page)
        self.held.remove(name)
        if self.shown[page.title] == name:
            self.shown[page.title] = page.example

    def reset(self):
        self.remember(self.page, {self.data: self.values.pop(self.data)})

    def undo(self):
        self.held, title, self.shown[title], values = self.steps.pop()
        self.values |= values


class Walker:
    """Each step does one thing to the app and to the model, or returns False if it cannot be done."""

    def __init__(self, visitor, line, rng):
        self.visitor, self.line, self.rng, self.model = visitor, line, rng, Model()

    def upload(self):
        page = self.model.page
        name = self.rng.choice(list(page.files))
        self.visitor.upload(
            page.target, {"name": name, "mimeType": "text/plain", "buffer": page.files[name][0].encode()}
        )
        self.model.upload(name)

    def bad_upload(self):
        self.visitor.upload(
            self.model.page.target, {"name": "bad.txt", "mimeType": "text/plain", "buffer": b"\n"}
        )
        assert "was not added" in self.visitor.said

    def edit(self):
        self._type()
        self.visitor.settle()

    def choose(self):
        page = self.model.page
        name = self.rng.choice([page.example, *(name for name in self.model.held if name in page.files)])
        menu = self.visitor.control(page.selector).locator("select")
        menu.select_option(**{"value" if name == page.example else "label": name})
        self.model.shown[page.title] = name

    def switch(self):
        self.model.history.append(GRAPHS if self.model.page is TUNE else TUNE)
        self.visitor.switch(self.model.page.title)

    def back(self):
        if len(self.model.history) < 2:
            return False
        self.model.history.pop()
        self.visitor.back()

    def reload(self):
        self.visitor.reload()

    def cut(self):
        self.line.cut()
        self._type()
        self.visitor.page.wait_for_timeout(self.rng.choice([100, 1500]))
        self.line.mend()

    def remove(self):
        if not self.model.held:
            return False
        self.visitor.remove(name := self.rng.choice(self.model.held))
        self.model.remove(name)

    def reset(self):
        if self.model.data not in self.model.values:
            return False
        self.visitor.reset()
        self.model.reset()

    def undo(self):
        if not self.model.steps or len(self.model.steps) > 20:
            return False
        with self.visitor.my_work() as dialog, self.visitor.next_reply():
            dialog.get_by_role("button", name="Undo").click()
        self.model.undo()

    def _type(self):
        self.model.values[self.model.data] = value = str(self.rng.randrange(16, 200))
        box = self.visitor.control(self.model.page.key).locator("input:not([type=range])")
        box.evaluate(
            "box => { for (const each of document.querySelectorAll('.ks-group')) each.open = true; }"
        )
        box.fill(value)
        box.blur()

    def check(self):
        visitor, page, name = self.visitor.settle(), self.model.page, self.model.data
        assert visitor.value(page.key) == self.model.values.get(name, page.default)
        if name == page.example:
            assert visitor.value(page.selector) == name
        else:
            assert page.files[name][1] in visitor.panel(page.panel).inner_text()


MOVES = [Walker.upload, Walker.edit] * 3 + [Walker.choose, Walker.switch, Walker.remove, Walker.undo] * 2
MOVES += [Walker.bad_upload, Walker.back, Walker.reload, Walker.cut, Walker.reset]


@pytest.mark.parametrize("seed", range(int(os.environ.get("KERNELSCOPE_WALKS", "2"))))
def test_a_random_walk_ends_where_the_model_does(visit, server, seed):
    with Line(server) as line:
        walker = Walker(visit("tune", at=line), line, rng := random.Random(seed))
        model, done = walker.model, 0
        while done < STEPS:
            move = rng.choice(MOVES)
            if move(walker) is not False:
                print(move.__name__, model.page.title, model.data, model.values)
                walker.check()
                done += 1
        assert walker.visitor.held() == model.held
        for _ in range(2):
            walker.switch()
            for name in (model.page.example, *model.page.files):
                if name in model.page.files:
                    content = model.page.files[name][0].encode()
                    walker.visitor.upload(
                        model.page.target, {"name": name, "mimeType": "text/plain", "buffer": content}
                    )
                else:
                    walker.visitor.choose(model.page.selector, name)
                model.shown[model.page.title] = name
                walker.check()
