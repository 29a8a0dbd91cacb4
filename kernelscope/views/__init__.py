"""The pages, each a module or package here with a function `view(board)`."""

from importlib import import_module

from kernelscope.board import View

# The menu's groups, with each page's name in the URL and its title. Each has a script of that name in pages/.
MENU = {
    "Learn": {"lessons": "Lessons", "explore": "Explore", "compose": "Compose", "mercer": "Mercer"},
    "Your data": {"tune": "Tune", "bench": "Bench", "series": "Time series", "video": "Video"},
    "The paper": {"theorem": "Binet-Cauchy", "systems": "Systems", "graphs": "Graphs", "strings": "Strings"},
}
PAGES = {"home": "Kernelscope"} | {name: title for pages in MENU.values() for name, title in pages.items()}


def view_of(page: str) -> View:
    """A page's view, imported on first use so that a page pays only for its own libraries."""
    view: View = import_module(f"{__name__}.{page}").view
    return view
