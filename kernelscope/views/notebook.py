"""The board that a notebook shows: one kernel's sliders, and the standard panels on any inputs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from kernels import Kernel, Wrapper
from kernels.core.value import Part
from kernelscope.board import Board, kernel_setting, kernel_sliders
from kernelscope.board.controls import Control, Group
from kernelscope.board.sidebar import Sidebar
from kernelscope.datasets.examples import Example
from kernelscope.errors import USER_ERRORS, InputError
from kernelscope.exhibits.explore import Evaluation
from kernelscope.exhibits.own_inputs import (
    OwnInputs,
    evaluated,
    is_slow_to_map,
    limits_on,
    nearest_input,
    spans_for,
)
from kernelscope.figures import color
from kernelscope.figures.own_inputs import own_gram_figure, own_profile_figure, own_samples_figure
from kernelscope.views.shared.parameters import paths_that_matter
from kernelscope.views.shared.standard import advice_for, diagnosis, redraw_button, spectrum_panel

_KEY = "kernel"


class KernelView:
    """A view of a kernel that is held as an object, since its text may not name it.

    `kernel` follows the visitor's moves, but not the frames of a sweep, nor a move that fails.
    """

    def __init__(self, kernel: Kernel, example: Example, name: str) -> None:
        """`name` tells it from the view that it replaces, so that a move aimed at that one is dropped."""
        self.start = self.kernel = kernel
        self._example, self._name = example, name
        self._shown = evaluated(kernel, example, 0), 0  # here, a fault in the kernel's code has its traceback
        self._spans = spans_for(kernel, example)

    def __call__(self, board: Board) -> None:
        board.run.data = self._name
        kernel = self._sliders(board)
        shown = self._evaluated(kernel, redraw_button(board))
        board.name_kernel(kernel)
        example = self._example
        caption = "How alike each pair of inputs is."
        if isinstance(example, OwnInputs) and example.total > len(shown.gram):
            caption = f"For {len(shown.gram):,} of the {example.total:,} inputs."
        matrix = own_gram_figure(shown.gram, example, compact=True)
        board.figure(
            "gram", "Gram matrix", matrix, caption=diagnosis(shown.gram, advice_for(kernel)) or caption
        )
        spectrum_panel(board, shown.spectrum, caption="How much each feature matters.")
        caption = "What this kernel finds typical, at random."
        board.figure("samples", "Sampled functions", own_samples_figure(shown), caption=caption)
        for click in board.events("profile"):
            board.set("at", nearest_input(shown, click.x, click.y))
        profile = own_profile_figure(
            shown, min(int(board.get("at", str(shown.default_input))), len(shown.gram) - 1)
        )
        board.figure("profile", "Profile", profile, click=True, caption="Likeness to x₀. Click to move it.")
        if not board.run.rehearsal:
            self.kernel = kernel

    def _sliders(self, board: Board) -> Kernel:
        """The controls, under a title for each kernel inside. Returns the kernel after the latest moves."""
        side = _HoldingSidebar(self.kernel, board)
        paths = paths_that_matter(self.kernel)
        inputs, spans = self._example.inputs, self._spans
        if is_slow_to_map(self.kernel, self._example):
            moved = kernel_setting(_HoldingSidebar(self.kernel, board), _KEY, self.kernel)
            inputs, spans = None, spans | limits_on(moved, self._example)
        kernel = kernel_sliders(side, _KEY, self.kernel, inputs=inputs, spans=spans, only=paths)
        by_part: dict[str, list[Control]] = {}
        parts = dict(_kernels_in(kernel))
        for control in side.controls:
            path = control.key.removeprefix(f"{_KEY}:")
            by_part.setdefault(max(filter(path.startswith, parts), key=len), []).append(control)
        for i, (prefix, controls) in enumerate(by_part.items()):
            title, several = _title(parts[prefix]), len(by_part) > 1
            group = Group(f"{i + 1}. {title}", color=color(i)) if several else Group(title)
            for control in controls:
                board.add_control(replace(control, group=group, help="" if several else control.help))
        if not by_part:
            board.remark("This kernel declares no parameters, so it has no sliders.")
        return kernel

    def _evaluated(self, kernel: Kernel, seed: int) -> Evaluation:
        if (kernel, seed) != (self._shown[0].kernel, self._shown[1]):
            try:
                self._shown = evaluated(kernel, self._example, seed), seed
            except USER_ERRORS:
                raise
            except Exception as error:  # the kernel may be the visitor's own code
                raise InputError(
                    f"At that setting the kernel raised {type(error).__name__}: {error}"
                ) from error
        return self._shown[0]


class _HoldingSidebar(Sidebar):
    """Gives the kernel's controls the kernel itself, where a page would parse it from its setting."""

    def __init__(self, kernel: Kernel, board: Board) -> None:
        super().__init__(edits=board.edits)
        self._kernel = kernel

    def parsed(self, key: str, default: str, parse: Callable[[str], Any], limit: int = 0) -> tuple[Any, str]:
        return self._kernel, ""


def _title(kernel: Kernel) -> str:
    inner = f" ({type(kernel.kernel).__name__})" if isinstance(kernel, Wrapper) else ""
    return type(kernel).__name__ + inner


def _kernels_in(kernel: Kernel, prefix: str = "") -> Iterator[tuple[str, Kernel]]:
    """The kernel and all inside it, each with what the paths of its parameters start with."""
    yield prefix, kernel
    for name, spec in kernel.declarations().items():
        if isinstance(spec, Part):
            value = vars(kernel)[name]
            inner = (
                {f"{name}.{i}.": part for i, part in enumerate(value)} if spec.many else {f"{name}.": value}
            )
            for step, part in inner.items():
                if isinstance(part, Kernel):
                    yield from _kernels_in(part, prefix + step)
