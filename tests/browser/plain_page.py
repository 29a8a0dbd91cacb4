"""The smallest host: a page on disk whose boards are each answered by a `Visit` in the test's own process."""

from base64 import b64encode

from kernelscope.board.visit import Visit
from kernelscope.hosts.bundle import import_expression, plotly_script
from tests.support.browser import BoardDriver, Tab

_HTML = """<!doctype html>
<meta charset="utf-8">
<script src="plotly.js"></script>
<body style="font-family: sans-serif">
<article>
  <h2>Not a board</h2>
  <p>Some <a href="#">text</a>, <button>a button</button> and <input value="a box"></p>
  <details open><summary>A table</summary><table><tr><th>a</th><td>1</td></tr></table></details>
</article>
"""
_MOUNT = """async ([name, theme, style]) => {
    const element = Object.assign(document.createElement("div"), {id: name, style});
    document.body.append(element);
    const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const exchange = async (request) => board.receive(bytes(await answer(name, request)));
    const board = (await kernelscope).mount(element, {send: exchange});
    board.setTheme(theme);
    window.boards = {...window.boards, [name]: board};
    await exchange(null);
}"""


def write_page(folder):
    (folder / "plotly.js").write_text(plotly_script(), "utf-8")
    (folder / "board.js").write_text(f"window.kernelscope = {import_expression()};", "utf-8")
    (folder / "index.html").write_text(_HTML, "utf-8")
    return folder / "index.html"


class PlainPage(Tab):
    """The board's code and styles arrive with the first `mount`."""

    def __init__(self, browser, file):
        super().__init__(browser)
        self.visits = {}
        self.sent = []  # the name of the board behind each request
        self.page.expose_function("answer", self._answer)
        self.page.goto(file.as_uri())

    def mount(self, view, name="board", *, theme="light", style=""):
        """Add a board in the element `#name`. The page holds what `mount` returned as `boards[name]`."""
        if not self.visits:
            self.page.add_script_tag(url="board.js")
        self.visits[name] = Visit(view, {})
        self.page.evaluate(_MOUNT, [name, theme, style])
        return BoardDriver(self.page, self.page.locator(f"#{name}")).settle()

    def _answer(self, name, request):
        self.sent.append(name)
        _, reply = self.visits[name].answer(request)
        return b64encode(reply).decode()  # as a list of numbers, a sweep takes Playwright many minutes
