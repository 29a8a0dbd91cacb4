"""`ks.show`, `ks.plot` and formulas in a real JupyterLab."""

import nbformat
from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, BoardDriver, Tab
from tests.support.jupyter import KERNEL, jupyterlab

OWN = r"""
class Own(Kernel):
    c: float = declare(Real("c", "A shift.", least=0, span=(0, 5)), default=1.0)
    note: str = declare(Choice("n_1", "", options=(r"$\bad{<b>^%#&",)), default=r"$\bad{<b>^%#&")

    def evaluate(self, A, B):
        return np.outer(A, B) + self.c

own = ks.show(Own(), [3, 1, 2])
"""
CELLS = [
    "import numpy as np, kernelscope as ks\nfrom kernels import *\n(first := ks.show(RBF(0.7)))",
    f"{OWN}own",
    f"before = own\n{OWN}first",
    "from kernelscope.views.explore.families import FAMILIES\n"
    "display(Own() + Modulated(Rescaled(RBF()), Step()), *(start for _, start in FAMILIES.values()))",
    "ks.plot(RBF(), [1, 2, 3])",
]
PATIENTLY = {"timeout": PATIENCE_MS}
_EXECUTE = """async (code) => {
    const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
    const reply = await kernel.requestExecute({code, user_expressions: {out: "out"}}).done;
    return reply.content.user_expressions.out.data["text/plain"];
}"""


def test_boards_live_in_a_notebook(browser, tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    metadata = {"kernelspec": {"name": KERNEL, "display_name": "Python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), tmp_path / "live.ipynb")
    with jupyterlab(tmp_path) as (server, token):
        tab = Tab(browser, viewport={"width": 1366, "height": 3000})
        page, frames = tab.page, []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        page.goto(f"{server.url}/lab/tree/live.ipynb?token={token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )

        def command(name, **arguments):
            page.evaluate(
                "async (call) => { await jupyterapp.commands.execute(...call); }", [name, arguments]
            )

        def python(expression, first=""):
            return page.evaluate(_EXECUTE, f"{first}\nout = {expression}")

        command("notebook:run-all-cells")
        first, own, twin = (BoardDriver(page, page.locator(".ks-notebook").nth(i)).settle() for i in range(3))

        assert page.evaluate("'pie' in Plotly.PlotSchema.get().traces"), "other outputs may use this Plotly"

        # Each board moves its own kernel, and a second view of one follows it.
        rank = first.fact("effective_rank")
        first.type("kernel:length_scale", 0.2)
        own.type("kernel:c", 3)
        assert float(first.fact("effective_rank")) > float(rank)
        assert python("first.kernel, before.kernel.c, own.kernel.c") == "(RBF(length_scale=0.2), 3.0, 1.0)"
        expect(twin.control("kernel:length_scale").locator(".ks-value")).to_have_value("0.2", **PATIENTLY)

        # A sweep plays, and a kernel that is set meanwhile takes its place.
        first.control("kernel:length_scale").locator(".ks-play").click()
        box = first.control("kernel:length_scale").locator(".ks-value")
        expect(box).not_to_have_value("0.2", **PATIENTLY)
        python("0", first="first.kernel = Matern(2.5, 1.25)")
        expect(box).to_have_value("1.25", **PATIENTLY)
        assert python("first.kernel") == "Matern(nu=2.5, length_scale=1.25)"

        # These keys would add, delete and convert cells.
        for target in (".ks-value", ".ks-play", "input[type=range]"):
            own.control("kernel:c").locator(target).focus()
            page.keyboard.type("aaddm")
        page.keyboard.press("ArrowRight")
        own.settle()
        assert page.locator(".jp-CodeCell").count() == page.locator(".jp-Cell").count() == len(CELLS)
        assert python("before.kernel.c > 3") == "True"

        formulas = page.locator(".jp-RenderedLatex")
        expect(formulas.last.locator("mjx-container")).to_be_attached(**PATIENTLY)
        assert formulas.count() > 30 and not formulas.locator("mjx-merror, mjx-mtext[style*=red], b").count()

        assert first.picture("spectrum").mean() > 200
        command("apputils:change-theme", theme="JupyterLab Dark")
        first.root.locator("[data-ks-theme=dark]").wait_for()
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        assert first.settle().picture("spectrum").mean() < 60

        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        saved = nbformat.read(tmp_path / "live.ipynb", 4)
        assert all(len(str(cell.outputs)) < 1000 for cell in saved.cells[:3])
        assert "application/vnd.plotly.v1+json" in saved.cells[-1].outputs[-1].data

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        own.type("kernel:c", 1)
        expect(own.root.locator(".ks-notice")).to_contain_text("Run this cell again", **PATIENTLY)
        tab.context.close()
    assert sum(len(frame) > 1e6 and b'"code"' in frame[:2000] for frame in frames) == 1, "Plotly travels once"
    assert not tab.errors
    assert not [url for url in tab.requests if not url.startswith((server.url, "blob:", "data:"))]
