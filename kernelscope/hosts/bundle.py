"""The browser code as JavaScript text, for any host to put on its page. See docs/browser.md."""

import json
import posixpath
import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from kernelscope.paths import ASSETS

_MODULES = ASSETS / "board"
_BOARD_STYLES = ("board.css", "controls.css", "lesson.css", "projecting.css", "plotly.css")
_IMPORT = re.compile(r'^import (?P<names>[^;]+) from "(?P<path>.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:\{\};|(?=(?:const|class|(?:async )?function) (\w+)))", re.MULTILINE)
# The styles go in the body, so as to come after any that the page adds to its head later.
_BUNDLE = """(async function () {{
"use strict";
document.body.append(Object.assign(document.createElement("style"), {{ textContent: {styles} }}));
const $modules = {{}};
{modules}
return $modules["{entry}"];
}})()"""
# Chromium parses Plotly's 5 MB again for each arrow function around them, but a function in brackets only
# once, as it arrives. That halves the time that Plotly takes to start.
_ARROWS = re.compile(r'\(\s*function\(root, factory\).{,300}?"use strict";var Plotly=\(\(\)=>\{', re.DOTALL)
_BRACKETS = '((run) => run())((function () {"use strict";var Plotly=(function () {'
# Where Plotly starts its fifty types of trace, maps and all. That is nine tenths of its remaining time.
_TYPES = re.compile(r"\.register\(\[((?:[\w$]+\(\),){20,}[\w$]+\(\))\]\)")


def plotly_script(shared: bool = False) -> str:
    """The plotly.js that the Python package ships. It sets `window.Plotly`, which a board needs.

    Its types of trace wait in `Plotly.unstarted` for a board to need them, unless it is `shared` with other
    code on the page.
    """
    spec = find_spec("plotly")
    assert spec and spec.origin
    script = (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_text("utf-8")
    if not shared:
        script = _TYPES.sub(lambda found: f".unstarted=[{found[1].replace('()', '')}]", script, count=1)
    return _ARROWS.sub(_BRACKETS, script, count=1)


def module_source(path: str) -> str:
    """The text of one module, by its path in assets/board/."""
    return (_MODULES / path).read_text("utf-8")


def import_expression(entry: str = "board.js", host_styles: Sequence[str] = ()) -> str:
    """A JavaScript expression that loads the board, with no request, and promises the exports of `entry`.

    It adds the board's styles to the page, and after them `host_styles`, files in assets/styles/.
    """
    linked: dict[str, str] = {}
    _link(entry, linked)
    sheets = [(ASSETS / "styles" / name).read_text("utf-8") for name in (*_BOARD_STYLES, *host_styles)]
    return _BUNDLE.format(
        styles=json.dumps("\n".join(sheets)), modules="\n".join(linked.values()), entry=entry
    )


def _link(path: str, linked: dict[str, str]) -> None:
    """Add a module, after those that it imports, as a function that runs once and returns its exports."""

    def read_import(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), found["path"]))
        _link(imported, linked)
        return f'const {found["names"]} = $modules["{imported}"];'

    if path in linked:
        return
    value = module_source(path)
    if path.endswith(".js"):
        body = _IMPORT.sub(read_import, value)
        exports = ", ".join(filter(None, _EXPORT.findall(body)))
        value = f"(function () {{\n{_EXPORT.sub('', body)}\nreturn {{ {exports} }};\n}})()"
    linked[path] = f'$modules["{path}"] = {value};'
