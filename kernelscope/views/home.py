"""Home: the whole idea in one live picture, and a door to every page."""

from collections.abc import Mapping
from urllib.parse import urlencode

from kernels import RBF, Matern, Periodic, Spectrum
from kernelscope.board import Board, Card, Span
from kernelscope.board.controls import Uploader
from kernelscope.datasets.examples.vectors import LINE
from kernelscope.figures.explore import likeness_figure
from kernelscope.lessons import Lesson
from kernelscope.models.snippets import snippet
from kernelscope.results.gram import SAMPLES
from kernelscope.views import MENU
from kernelscope.views.shared.standard import gram_panel, redraw_button, samples_panel

# The host hands its files to another page, and so too those that are dropped on a view that takes none.
DROP_ZONE = Uploader("anything", "Drop any file or folder", None, "many", 4096)

_PANELS = {"Learn": "ways", "Your data": "your_data", "The paper": "paper"}  # by group of the menu
_SUMMARIES = {
    "lessons": "Start here: predict, then see.",
    "explore": "Every kernel, with its sliders.",
    "compose": "Add and multiply kernels.",
    "mercer": "The features inside a kernel.",
    "tune": "Fit and forecast a table.",
    "bench": "Classify anything with labels.",
    "series": "Group and classify recordings.",
    "video": "Group clips by how they move.",
    "theorem": "One theorem, many kernels.",
    "systems": "Compare things that move.",
    "graphs": "Heat and walks; your networks.",
    "strings": "Shared n-grams; your texts.",
}
_THIRD = (4, 7)


def view(board: Board) -> None:
    """The Home page."""
    _pictures(board)
    for group, pages in MENU.items():
        doors = [
            Card(Span(f"{title} →", color="@0"), _SUMMARIES[name], href=name) for name, title in pages.items()
        ]
        board.cards(_PANELS[group], group, doors, columns=2, size=(4, 5))


def course_home(board: Board, lessons: Mapping[str, Lesson]) -> None:
    """Home as a published course has it, with its lessons in place of the app's pages."""
    _pictures(board)
    doors = [
        Card(Span(f"{number}. {lesson.title}", color="@0"), href=f"lessons?{urlencode({'lesson': name})}")
        for number, (name, lesson) in enumerate(lessons.items(), 1)
    ]
    board.cards("ways", "The lessons: predict, then see", doors, columns=min(len(doors), 4), size=(12, 5))


def _pictures(board: Board) -> None:
    board.heading("Kernelscope", "A kernel says how alike two things are. Everything else follows from that.")
    board.upload(DROP_ZONE.key, DROP_ZONE.label, accept=DROP_ZONE.accept, megabytes=DROP_ZONE.megabytes)
    board.remark(
        [Span("Try it. ", "strong", "@ink"), "Drag the slider, or press ▶, and all three pictures follow."]
    )
    style = board.choice("style", "Kernel", {"smooth": "Smooth", "rough": "Rough", "repeating": "Repeating"})
    reach = board.slider(
        "reach",
        "reach",
        0.7,
        0.1,
        3,
        log=True,
        symbol="ℓ",
        help="How far apart two numbers can be and still be alike.",
    )
    seed = redraw_button(board)
    board.remark(
        "The same three pictures describe kernels on matrices, moving systems, graphs and texts. "
        "They are all on the app's Explore page."
    )
    kernel = {"smooth": RBF(reach), "rough": Matern(0.5, reach), "repeating": Periodic(2, reach)}[style]
    x = LINE.positions
    gram = kernel(x)
    board.offer_python(lambda: snippet(kernel, LINE.code))
    board.name_kernel(kernel)
    caption = "The kernel gives any two inputs a number."
    board.figure(
        "profile", "1 · Say what “alike” means", likeness_figure(kernel), caption=caption, size=_THIRD
    )
    caption = "All those numbers together are the Gram matrix."
    gram_panel(board, gram, x, LINE.axis, title="2 · Compare every pair", caption=caption, size=_THIRD)
    samples = Spectrum(gram).samples(SAMPLES, seed)
    caption = "Alike inputs get alike values, so shapes appear."
    samples_panel(
        board, samples, x, LINE.axis, spread=1, title="3 · See what it implies", caption=caption, size=_THIRD
    )
