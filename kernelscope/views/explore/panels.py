"""Explore's panels: for one kernel, and for one beside a pinned one."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from kernels import RBF, Kernel, Matern, Normalized, Spectrum
from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Span, number
from kernelscope.datasets.examples import Example
from kernelscope.datasets.examples.vectors import LINE, PLANE, SIDE
from kernelscope.figures import Figure, axis, diverging, figure, heatmap, line, points, round_up, steady_range
from kernelscope.figures.standard import spectrum_figure
from kernelscope.readers.typed import read_number
from kernelscope.views.shared.standard import (
    SAMPLES,
    advice_for,
    gram_panel,
    samples_panel,
    spectrum_panel,
    spread_of,
    verdict,
)

_THIRD = (4, 6)


@dataclass(frozen=True)
class Shown:
    """A kernel on its example inputs, with all that the panels need."""

    kernel: Kernel
    example: Example
    gram: Array
    spectrum: Spectrum
    samples: Array

    @classmethod
    def of(cls, kernel: Kernel, example: Example, normalize: bool, seed: int) -> Self:
        """Evaluate the kernel."""
        gram = (Normalized(kernel) if normalize else kernel)(example.inputs)
        spectrum = Spectrum(gram)
        return cls(kernel, example, gram, spectrum, spectrum.samples(SAMPLES, seed))


def show(board: Board, shown: Shown) -> None:
    """The profile, the matrix and its spectrum above; the inputs and the samples below."""
    example = shown.example
    _profile(board, shown)
    _gram(board, shown)
    spectrum_panel(board, shown.spectrum, size=_THIRD)
    if example is PLANE:
        for i, sample in enumerate(shown.samples):
            panel = "samples" if i == 0 else f"samples{i + 1}"
            board.figure(
                panel, f"Sampled surface {i + 1}", _surface(sample, spread_of(shown.gram)), size=_THIRD
            )
    elif example.drawing:
        board.figure("inputs", example.title, example.drawing, size=(6, 6))
        _samples(board, shown, size=(6, 6))
    else:
        _samples(board, shown, size=(12, 6))


def compare(board: Board, now: Shown, pinned: Shown) -> None:
    """Two kernels in neighbouring columns, and in the third their spectra and profiles overlaid."""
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
        "spectrum", "Spectra", spectrum_figure(now.spectrum, pinned.spectrum), facts=facts, size=_THIRD
    )
    for panel, title, shown in (
        ("samples", "Samples: now", now),
        ("pinned_samples", "Samples: pinned", pinned),
    ):
        if shown.example is PLANE:
            board.figure(panel, title, _surface(shown.samples[0], spread_of(shown.gram)), size=_THIRD)
        else:
            _samples(board, shown, id=panel, title=title, caption="", size=_THIRD)
    _profile(board, now, pinned if np.array_equal(pinned.example.positions, now.example.positions) else None)


def _gram(board: Board, shown: Shown, **frame: Any) -> None:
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


def _samples(board: Board, shown: Shown, **frame: Any) -> None:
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


def _profile(board: Board, shown: Shown, pinned: Shown | None = None) -> None:
    """One row of the Gram matrix: how alike every input is to a chosen one."""
    example = shown.example
    at = _chosen_input(board, example, shown.gram)
    row, x = shown.gram[at], example.positions
    if example is PLANE:
        drawn = _surface(row)
        first, second = example.inputs[at]
        drawn["data"].append(points([first], [second], color="@1", size=9, hoverinfo="skip"))
    else:
        traces = [line(x, row, "now" if pinned else "", width=2.5)]
        if pinned:
            traces.append(line(x, pinned.gram[at], "pinned", "@1"))
        elif isinstance(shown.kernel, Matern) and example is LINE:
            scale, height = shown.kernel.length_scale, row[at]
            for name, limit, style in (("ν = ½", Matern(0.5, scale), "dot"), ("RBF", RBF(scale), "dash")):
                traces.append(
                    line(x, height * limit(x[at : at + 1], x)[0], name, "@muted", width=1.2, dash=style)
                )
        y = axis("k(x₀, x)", steady_range(*(trace["y"] for trace in traces)))
        traces.append(
            points(x[at : at + 1], row[at : at + 1], color="@ink", size=9, hovertemplate="x₀<extra></extra>")
        )
        across = axis(example.axis, (x[0], x[-1]), zeroline=False)
        drawn = figure(*traces, x=across, y=y, legend=len(traces) > 2, uirevision=example.axis)
    caption = "How alike each input is to the dot, x₀. Click to move it."
    board.figure("profile", "Profile", drawn, click=True, caption=caption, size=_THIRD)


def _chosen_input(board: Board, example: Example, gram: Array) -> int:
    for click in board.events("profile"):
        offsets = (
            example.inputs - [click.x, click.y] if example is PLANE else example.positions[:, None] - click.x
        )
        board.set("at", np.linalg.norm(offsets, axis=1).argmin())
    count = len(example.positions)
    middle = count // 2 if example is PLANE else count * 2 // 3
    if example is PLANE and np.ptp(np.diag(gram)) > 1e-9 * gram.max():
        middle += 2 * len(SIDE) + 4  # a dot product is zero at the origin
    at, _ = board.parsed("at", str(middle), lambda text: read_number(text, "The chosen input"))
    return int(np.clip(at, 0, count - 1))


def _surface(values: Array, spread: float = 0) -> Figure:
    trace = heatmap(values.reshape(len(SIDE), -1), SIDE, SIDE, zsmooth="fast")
    if spread:
        top = round_up(3 * spread)
        trace |= diverging(top)
    x, y = (
        axis(title, (SIDE[0], SIDE[-1]), showgrid=False, zeroline=False) for title in ("input x₁", "input x₂")
    )
    return figure(trace, x=x, y=y, equal=True, uirevision="plane")


def _short(kernel: Kernel) -> str:
    """The kernel's name and its numbers by symbol."""
    values = [
        f"{p.spec.symbol}={number(p.value)}" for p in kernel.parameters() if isinstance(p.value, int | float)
    ]
    return " ".join([type(kernel).__name__, *values[:5]])
