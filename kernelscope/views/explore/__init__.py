"""Explore: one family at a time, on example inputs, with the standard views."""

from kernels import GaussianOf, Kernel, parse
from kernels.vectors.points import dimension
from kernelscope.board import Board, kernel_sliders, kernel_text
from kernelscope.datasets.examples import Example, example_for
from kernelscope.datasets.examples.vectors import LINE, PLANE
from kernelscope.exhibits.explore import Evaluation, past_fitting
from kernelscope.models.snippets import snippet
from kernelscope.views.explore.families import DEFAULT, choose_family
from kernelscope.views.explore.panels import compare, show
from kernelscope.views.shared.density import wants_density
from kernelscope.views.shared.parameters import paths_that_matter
from kernelscope.views.shared.standard import redraw_button, wants_round_off


def view(board: Board) -> None:
    """The Explore page."""
    kernel = choose_family(board)
    board.heading(
        kernel.title or "Your own kernel",
        kernel.summary or "Built from other kernels by rules that keep every Gram matrix PSD.",
        kernel.formula,
    )
    paths = paths_that_matter(kernel)
    if isinstance(kernel, GaussianOf):
        paths.discard("kernel.variance")  # it would only do what γ does
    inner, inputs = past_fitting(kernel, example_for(kernel))
    if inner is kernel:
        kernel = kernel_sliders(board, "kernel", DEFAULT, inputs=inputs, only=paths)
    else:
        spans = {f"kernel.{path}": ends for path, ends in inner.slider_ranges(inputs).items()}
        kernel = kernel_sliders(board, "kernel", DEFAULT, spans=spans, only=paths)
    normalize = board.toggle("normalize", "Normalise, so that k(x, x) = 1")
    plane = _may_take_plane(kernel) and board.toggle("plane", "Two inputs: sample surfaces")
    drawn_on = PLANE if plane else example_for(kernel)
    density = wants_density(board, kernel, 2 if drawn_on is PLANE else 1)
    seed = redraw_button(board)
    pinned = _pin(board, kernel)
    with board.group("Expression", folded=True):
        kernel_text(board, "kernel", DEFAULT, "Edit it, or copy it into Python")
    tail = wants_round_off(board)

    def shown(kernel: Kernel) -> Evaluation:
        example: Example = PLANE if plane and _may_take_plane(kernel) else example_for(kernel)
        return Evaluation.of(kernel, example, normalize, seed)

    now = shown(kernel)
    board.offer_python(lambda: snippet(now.in_effect, now.example.code))
    board.name_kernel(now.in_effect)
    if pinned is None:
        show(board, now, density, tail)
    else:
        before = board.cached("explore.pinned", (pinned, plane, normalize, seed), lambda: shown(pinned))
        compare(board, now, before, density, tail)


def _may_take_plane(kernel: Kernel) -> bool:
    return example_for(kernel) is LINE and dimension(kernel) is None


def _pin(board: Board, kernel: Kernel) -> Kernel | None:
    if board.pressed("pin"):
        board.set("pinned", "" if board.get("pinned") else repr(kernel))
    pinned: Kernel | None = board.parsed("pinned", "", lambda text: parse(text) if text else None)[0]
    hint = "Keep this setting beside the next ones."
    board.button("pin", "Pin to compare" if pinned is None else "Unpin", help=hint)
    return pinned
