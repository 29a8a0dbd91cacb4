"""Write pages into a folder that any static host can serve, or a browser can open from disk."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO
from urllib.parse import quote

from kernelscope.board import Board, Card
from kernelscope.hosts.static.page import Page, shared_scripts, site_document
from kernelscope.hosts.static.scene import Studio
from kernelscope.hosts.static.views import view_page
from kernelscope.results.folder import write_together

INDEX = "index.html"


def write_site(folder: Path, pages: Sequence[Page], app: str = "") -> dict[str, int]:
    """Returns each file's size. `index.html` is Home, or the only page, or else a list of the pages.

    `app` is the address of a full app, to which whatever is not published then leads.
    """
    files = _file_names(pages)
    if INDEX not in files:
        contents = Studio(partial(_contents, files=dict(files)), "contents")
        files = {INDEX: view_page(contents, {}, "contents.js"), **files}
    texts = shared_scripts() | {
        name: script for page in files.values() for name, script in page.archives.items()
    }
    # With the digest in its address, a script that is published anew is never taken from a cache.
    scripts = {
        name: f"{quote(name)}?{hashlib.sha256(text.encode()).hexdigest()[:8]}" for name, text in texts.items()
    }
    site = {
        "app": app.rstrip("/") + "/" if app else "",
        "menu": [[file, page.title] for file, page in files.items()] if len(files) > 1 else [],
        "pages": {page.name: file for file, page in reversed(files.items())},
    }
    texts |= {file: site_document(page, scripts, {**site, "file": file}) for file, page in files.items()}
    contents_of = {name: text.encode() for name, text in texts.items()}
    write_together(folder, {name: partial(_write, content) for name, content in contents_of.items()})
    return {name: len(content) for name, content in contents_of.items()}


def _file_names(pages: Sequence[Page]) -> dict[str, Page]:
    files: dict[str, Page] = {}
    for page in pages:
        stem = "index" if page.name == "home" or len(pages) == 1 else page.name
        names = [f"{stem}.html", *(f"{stem}-{number}.html" for number in range(2, len(pages) + 1))]
        files[next(name for name in names if name not in files)] = page
    return files


def _contents(board: Board, files: Mapping[str, Page]) -> None:
    board.heading("Contents")
    cards = [Card(page.title, href=file) for file, page in files.items()]
    board.cards("contents", "", cards, size=(12, min(12, 3 * ((len(cards) + 2) // 3))), large=True)


def _write(content: bytes, file: IO[bytes]) -> None:
    file.write(content)
