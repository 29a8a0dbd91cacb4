"""The posterior along one input: mean, bands, sampled functions and the data."""

from functools import partial
from typing import NamedTuple

from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Size, number
from kernelscope.figures.tune.posterior import DATA_TRACE, posterior_figure
from kernelscope.models.curve import Curve
from kernelscope.models.fit import Fit
from kernelscope.results.gram import SAMPLES
from kernelscope.views.shared.standard import redraw_button
from kernelscope.views.tune import groups
from kernelscope.views.tune.source import ChosenData


class PlotChoice(NamedTuple):
    """The curve to draw along, and the seed of the sampled functions if they are wanted."""

    curve: Curve
    seed: int | None


def choose_plot(board: Board, source: ChosenData) -> PlotChoice:
    data, along = source.original, 0
    if several := len(data.inputs) > 1:
        names = {str(j): scale.name for j, scale in enumerate(data.inputs, start=1)}
        along = int(board.choice("along", "Plot along", names, style="menu")) - 1
    with board.group("Picture", folded=True, order=groups.PICTURE):
        beyond = board.integer("beyond", "Look ahead, per cent", 5 if several else 15, 0, 200) / 100
        seed = (
            redraw_button(board) if board.toggle("samples", "Sampled functions", source.is_sketch) else None
        )
    return PlotChoice(Curve.through(data, along, 0.1 if source.is_sketch else 0, beyond), seed)


def posterior_panel(board: Board, fit: Fit, choice: PlotChoice, size: Size) -> None:
    curve, seed = choice
    data, single = fit.data, len(fit.data.inputs) == 1
    key = (fit.kernel, fit.problem.key, curve.X.tobytes())
    prediction = board.cached("tune.curve", key, lambda: fit.process.predict(curve.X))
    samples: list[Array] = []
    if seed is not None:
        draw = partial(fit.process.samples, curve.sample_inputs, SAMPLES, seed)
        samples = list(board.cached("tune.samples", (key, seed), draw))
    plot = posterior_figure(fit, curve, prediction, samples, legend=size[0] > 6)
    caption = (
        "Click to add a point, drag to move it, double-click to remove it."
        if single
        else "The other inputs are at their medians; each dot is the curve plus that row's error."
    )
    why = "The Gram matrix was singular to round-off, so this variance was added to its diagonal."
    facts = [Fact("rows", "rows", f"{len(data):,}")]
    if fit.process.jitter:
        facts.append(Fact("jitter", "jitter added", number(fit.process.jitter, 2), "warn", why))
    board.figure(
        "posterior",
        "Prediction",
        plot,
        click=single,
        drag=DATA_TRACE if single else None,
        size=size,
        caption=caption,
        facts=facts,
    )
