"""A published page, and the HTML that plays it. `assets/board/hosts/static/types.js` has the same shapes."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote

from kernelscope.hosts.bundle import import_expression, plotly_script
from kernelscope.paths import ASSETS

_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<body>
<p id="ks-loading">Loading… This page needs JavaScript{needs}.</p>
<script type="application/json" id="ks-page">{page}</script>
{scripts}
</html>
"""


class Place(NamedTuple):
    """Somewhere to be on a page, such as a step after one guess: its link, and its archive's name."""

    link: Mapping[str, str]
    archive: str


@dataclass(frozen=True)
class Page:
    """`name` is that of the app's page. It opens at the link `start`, and `archives` are scripts by name."""

    name: str
    title: str
    places: Sequence[Place]
    archives: Mapping[str, str]
    start: Mapping[str, str] = field(default_factory=dict)
    warnings: Sequence[str] = ()


def shared_scripts() -> dict[str, str]:
    """The code that all pages share, by file name."""
    board = import_expression("hosts/static.js", host_styles=["static.css"])
    return {"plotly.js": plotly_script(), "kernelscope.js": f"{board}.then((host) => host.start());\n"}


def whole_document(page: Page) -> str:
    """One file that needs no other."""
    scripts = [*page.archives.values(), *shared_scripts().values()]
    # Inside a script, these two would end it or hide its end. They only stand in strings and patterns.
    inline = [re.sub(r"<(?=/script|!--)", r"\\x3C", script, flags=re.IGNORECASE) for script in scripts]
    return _document(page, [f"<script>{script}</script>" for script in inline], {}, "")


def site_document(page: Page, scripts: Mapping[str, str], site: Mapping[str, Any]) -> str:
    """A page among others. `scripts` has the address of each shared script and archive."""
    tags = [f'<script src="{escape(scripts[name])}"></script>' for name in ("plotly.js", "kernelscope.js")]
    addresses = {name: scripts[name] for name in page.archives}
    return _document(page, tags, {**site, "addresses": addresses}, ", and the other files of its folder")


def _document(page: Page, tags: Sequence[str], site: Mapping[str, Any], needs: str) -> str:
    places = [place._asdict() for place in page.places]
    described = {"name": page.name, "start": page.start, "places": places}
    described |= {"app": "", "menu": [], "pages": {}, "addresses": {}, **site}
    return _DOCUMENT.format(
        title=escape(page.title),
        icon=quote((ASSETS / "icon.svg").read_text("utf-8")),
        needs=needs,
        page=json.dumps(described).replace("<", "\\u003c"),
        scripts="\n".join(tags),
    )
