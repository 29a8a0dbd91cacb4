"""The browser code as JavaScript text, for any host to put on its page. See docs/browser.md."""

import json
import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from kernelscope.paths import ASSETS

_MODULES = ASSETS / "board"
_LOADER = "loader.js"
_BOARD_STYLES = ("board.css", "controls.css", "lesson.css", "projecting.css", "plotly.css")
# Chromium parses Plotly's 5 MB again for each arrow function around them, but a function in brackets only
# once, as it arrives. That halves the time that Plotly takes to start.
_ARROWS = re.compile(r'\(\s*function\(root, factory\).{,300}?"use strict";var Plotly=\(\(\)=>\{', re.DOTALL)
_BRACKETS = '((run) => run())((function () {"use strict";var Plotly=(function () {'


def plotly_script() -> str:
    """The plotly.js that the Python package ships. It sets `window.Plotly`, which a board needs."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    script = (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_text("utf-8")
    return _ARROWS.sub(_BRACKETS, script, count=1)


def module_source(path: str) -> str:
    """The text of one module, by its path in assets/board/."""
    return (_MODULES / path).read_text("utf-8")


def import_expression(entry: str = "board.js", host_styles: Sequence[str] = ()) -> str:
    """A JavaScript expression that loads the board, with no request, and promises the exports of `entry`.

    It adds the board's styles to the page, and after them `host_styles`, files in assets/styles/.
    """
    paths = sorted(path.relative_to(_MODULES).as_posix() for path in _MODULES.rglob("*.js"))
    sources = {path: module_source(path) for path in paths if path != _LOADER}
    sources |= {path.name: f"export default {module_source(path.name)}" for path in _MODULES.glob("*.json")}
    sheets = [(ASSETS / "styles" / name).read_text("utf-8") for name in (*_BOARD_STYLES, *host_styles)]
    arguments = ", ".join(json.dumps(argument) for argument in (sources, entry, "\n".join(sheets)))
    return f"(() => {{\n{module_source(_LOADER)}\nreturn load({arguments});\n}})()"
