"""The pages, each a module or package here with a function `view(board)`."""

from importlib import import_module

from kernelscope.board import View

# Name in the URL → title in the menu. Each has a script of that name in pages/.
PAGES = {
    "home": "Kernelscope",
    "lessons": "Lessons",
    "explore": "Explore",
    "compose": "Compose",
    "mercer": "Mercer",
    "tune": "Tune",
    "bench": "Bench",
    "theorem": "Binet-Cauchy",
    "systems": "Systems",
    "graphs": "Graphs",
    "strings": "Strings",
    "video": "Video",
}


def view_of(page: str) -> View:
    """A page's view, imported on first use so that a page pays only for its own libraries."""
    view: View = import_module(f"{__name__}.{page}").view
    return view
