"""Explore's panels: for one kernel, and for one beside a pinned one."""

from typing import Any

import numpy as np

from kernels import Kernel
from kernels.analysis.density import has_density
from kernelscope.board import Board, Fact, Span, number
from kernelscope.datasets.examples.vectors import PLANE
from kernelscope.exhibits.explore import Evaluation
from kernelscope.figures.explore import profile_figure, surface_figure
from kernelscope.figures.inputs import inputs_figure
from kernelscope.figures.standard import spectrum_figure
from kernelscope.readers.typed import read_number
from kernelscope.results.gram import spread_of
from kernelscope.views.shared.density import density_panel
from kernelscope.views.shared.standard import advice_for, gram_panel, samples_panel, spectrum_panel, verdict

_THIRD = (4, 6)


def show(board: Board, shown: Evaluation, density: bool, tail: bool) -> None:
    """The profile, the matrix and its spectrum above; the inputs or the `density`, and the samples, below."""
    example = shown.example
    _profile(board, shown)
    _gram(board, shown)
    spectrum_panel(board, shown.spectrum, tail=tail, size=_THIRD)
    if density:
        density_panel(board, {"": shown.in_effect}, example.inputs, _THIRD if example is PLANE else (5, 6))
    if example is PLANE:
        for i, sample in enumerate(shown.samples[:2] if density else shown.samples):
            panel = "samples" if i == 0 else f"samples{i + 1}"
            board.figure(
                panel, f"Sampled surface {i + 1}", surface_figure(sample, spread_of(shown.gram)), size=_THIRD
            )
    elif drawing := inputs_figure(shown.kernel.kind):
        board.figure("inputs", example.title, drawing, size=(6, 6))
        _samples(board, shown, size=(6, 6))
    else:
        _samples(board, shown, size=(7 if density else 12, 6))


def compare(board: Board, now: Evaluation, pinned: Evaluation, density: bool, tail: bool) -> None:
    """Two kernels in neighbouring columns, and in the third both spectra and both profiles or densities."""
    both = f"now: {now.in_effect!r}; pinned: {pinned.in_effect!r}"
    board.name_kernel(both, "spectrum", "profile", "density")
    board.name_kernel(pinned.in_effect, "pinned_gram", "pinned_samples")
    _gram(board, now, title="Gram matrix: now", caption=Span(_short(now.kernel), "code"))
    held = Span(_short(pinned.kernel), "code")
    _gram(board, pinned, id="pinned_gram", title="Gram matrix: pinned", caption=held)
    ranks = [
        Fact(name, label, f"{shown.spectrum.effective_rank:.1f}")
        for name, label, shown in (
            ("effective_rank", "effective rank", now),
            ("pinned_effective_rank", "pinned", pinned),
        )
    ]
    facts = [*ranks, verdict(now.spectrum)]
    board.figure(
        "spectrum",
        "Spectra",
        spectrum_figure(now.spectrum, pinned.spectrum, tail=tail),
        facts=facts,
        size=_THIRD,
    )
    for panel, title, shown in (
        ("samples", "Samples: now", now),
        ("pinned_samples", "Samples: pinned", pinned),
    ):
        if shown.example is PLANE:
            board.figure(panel, title, surface_figure(shown.samples[0], spread_of(shown.gram)), size=_THIRD)
        else:
            _samples(board, shown, id=panel, title=title, caption="", size=_THIRD)
    alike = np.array_equal(pinned.example.positions, now.example.positions)
    if density:
        kernels, inputs = {"now": now.in_effect}, now.example.inputs
        if alike and has_density(pinned.kernel, inputs.shape[1]):
            kernels["pinned"] = pinned.in_effect
        density_panel(board, kernels, inputs, _THIRD)
    else:
        _profile(board, now, pinned if alike else None)


def _gram(board: Board, shown: Evaluation, **frame: Any) -> None:
    example, advice = shown.example, advice_for(shown.kernel)
    gram_panel(
        board,
        shown.gram,
        example.positions,
        example.axis,
        names=example.names,
        advice=advice,
        size=_THIRD,
        **frame,
    )


def _samples(board: Board, shown: Evaluation, **frame: Any) -> None:
    example = shown.example
    samples_panel(
        board,
        shown.samples,
        example.positions,
        example.axis,
        names=example.names,
        spread=spread_of(shown.gram),
        **frame,
    )


def _profile(board: Board, shown: Evaluation, pinned: Evaluation | None = None) -> None:
    """One row of the Gram matrix: how alike every input is to a chosen one."""
    drawn = profile_figure(shown, _chosen_input(board, shown), pinned)
    caption = "How alike each input is to the dot, x₀. Click to move it."
    board.figure("profile", "Profile", drawn, click=True, caption=caption, size=_THIRD)


def _chosen_input(board: Board, shown: Evaluation) -> int:
    for click in board.events("profile"):
        board.set("at", shown.nearest_input(click.x, click.y))
    at, _ = board.parsed("at", str(shown.default_input), lambda text: read_number(text, "The chosen input"))
    return int(np.clip(at, 0, len(shown.gram) - 1))


def _short(kernel: Kernel) -> str:
    """The kernel's name and its numbers by symbol."""
    values = [
        f"{p.spec.symbol}={number(p.value)}" for p in kernel.parameters() if isinstance(p.value, int | float)
    ]
    return " ".join([type(kernel).__name__, *values[:5]])
