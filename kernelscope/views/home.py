"""Home: the whole idea in one live picture, and three ways on."""

from kernels import RBF, Matern, Periodic, Spectrum
from kernelscope.board import Board, Card, Span
from kernelscope.datasets.examples.vectors import LINE
from kernelscope.figures import axis, figure, line
from kernelscope.views.shared.standard import SAMPLES, gram_panel, redraw_button, samples_panel

_WAYS_ON = [
    Card(
        "Learn →",
        "Short lessons, from “what is a kernel?” to graphs and video: predict, then see.",
        href="lessons",
    ),
    Card(
        "Tune on your data →",
        "Load a table, fit a Gaussian process in one click, and take the code with you.",
        href="tune",
    ),
    Card(
        "Cluster your videos →",
        "Drop in a folder of clips and see them laid out and grouped by how they move.",
        href="video",
    ),
]


def view(board: Board) -> None:
    """The Home page."""
    board.heading("Kernelscope", "A kernel says how alike two things are. Everything else follows from that.")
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
        "They are all on the Explore page."
    )
    kernel = {"smooth": RBF(reach), "rough": Matern(0.5, reach), "repeating": Periodic(2, reach)}[style]
    x = LINE.positions
    gram = kernel(x)
    across = axis("difference between two inputs", (-3, 3), zeroline=False)
    up = axis("likeness", (-0.05, 1.05))
    likeness = figure(line(x, kernel([0.0], x)[0], width=3), x=across, y=up)
    caption = "The kernel gives any two inputs a number."
    board.figure("profile", "1 · Say what “alike” means", likeness, caption=caption, size=(6, 4))
    caption = "All those numbers together are the Gram matrix."
    gram_panel(board, gram, x, LINE.axis, title="2 · Compare every pair", caption=caption, size=(6, 9))
    samples = Spectrum(gram).samples(SAMPLES, seed)
    caption = "Alike inputs get alike values, so shapes appear."
    samples_panel(
        board, samples, x, LINE.axis, spread=1, title="3 · See what it implies", caption=caption, size=(6, 5)
    )
    board.cards("ways", "", _WAYS_ON, size=(12, 3), large=True)
