"""The posterior along one input: mean, bands, sampled functions and the data."""

from functools import partial
from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Size, number
from kernelscope.figures.tune.posterior import BLANK, DATA_TRACE, posterior_figure
from kernelscope.formatting import cut_end, first_few
from kernelscope.models.curve import MAX_DOTS, Curve, commonest_levels
from kernelscope.models.data import RegressionData
from kernelscope.models.fit import Fit
from kernelscope.models.forecast import forecast, most_steps
from kernelscope.results.gram import SAMPLES
from kernelscope.views.shared.standard import redraw_button
from kernelscope.views.tune import groups
from kernelscope.views.tune.source import ChosenData


class PlotChoice(NamedTuple):
    """The curve to draw along, and the seed of the sampled functions if they are wanted."""

    curve: Curve
    seed: int | None
    editable: bool
    about_forecast: str


def choose_plot(board: Board, source: ChosenData) -> PlotChoice:
    data, along = source.original, 0
    if several := len(data.inputs) > 1:
        names = {str(j): scale.name for j, scale in enumerate(data.inputs, start=1)}
        along = int(board.choice("along", "Plot along", names, style="menu")) - 1
    future, words = _forecast(board, source)
    beyond, seed = 0.0, None
    with board.group("Picture", folded=True, order=groups.PICTURE):
        at = {j: _level(board, data, j) for j in data.textual if j != along}
        if along in data.numeric:
            beyond = board.integer("beyond", "Look ahead, per cent", 5 if several else 15, 0, 200) / 100
            if board.toggle("samples", "Sampled functions", source.is_sketch):
                seed = redraw_button(board)
    curve = Curve.through(data, along, (0.1 if source.is_sketch else 0, beyond), at, future)
    return PlotChoice(curve, seed, source.editable, words)


def _forecast(board: Board, source: ChosenData) -> tuple[Array, str]:
    """The inputs, and a sentence on them."""
    data = source.original
    most = board.cached("tune.steps", data.digest, lambda: most_steps(data))
    with board.group("Target and forecast", folded=True, order=groups.TARGET):
        count = board.integer("ahead", "Forecast the next", 0, 0, most) if most else 0
        if not count:
            return data.X[:0], ""
        future, steps = board.cached("tune.forecast", (data.digest, count), lambda: forecast(data, count))
        board.remark(steps)
    words = f"The forecast is for the next {count:,} {steps}."
    return future, words + " It does not use the held-out rows." * bool(source.problem.held.any())


def _level(board: Board, data: RegressionData, j: int) -> int:
    scale = data.inputs[j]
    options = {str(level): scale.levels[level] or BLANK for level in commonest_levels(data, j)}
    return int(board.choice(f"at.{j + 1}", f"Where {scale.name} is", options, style="menu"))


def _predicted(fit: Fit, X: Array) -> Array:
    return fit.process.predict(X).mean if len(X) else np.empty(0)


def _caption(fit: Fit, choice: PlotChoice) -> str:
    data, curve = fit.data, choice.curve
    if choice.editable:
        return "Click to add a point, drag to move it, double-click to remove it."
    if len(data.inputs) == 1:
        return "To add or move points, switch on “Edit points by hand”." if data.is_planar else ""
    at = [str(data.inputs[j].cells(curve.X[:1, j])[0]) or BLANK for j in data.textual if j != curve.along]
    others = ["the other inputs' medians"] if set(data.numeric) - {curve.along} else []
    where = first_few([*others, *(cut_end(level, 20) for level in at)], 4)
    return f"At {where}. Each dot is the prediction there plus that row's error."


def posterior_panel(board: Board, fit: Fit, choice: PlotChoice, size: Size) -> None:
    curve, seed, editable, _ = choice
    key = (fit.kernel, fit.problem.key, curve.X.tobytes())
    prediction = board.cached("tune.curve", key, lambda: fit.process.predict(curve.X))
    future = curve.plotted_future
    coming = board.cached("tune.coming", (key, future.tobytes()), lambda: _predicted(fit, future))
    samples: list[Array] = []
    if seed is not None:
        draw = partial(fit.process.samples, curve.sample_inputs, SAMPLES, seed)
        samples = list(board.cached("tune.samples", (key, seed), draw))
    plot = posterior_figure(fit, curve, prediction, coming, samples, legend=size[0] > 6)
    why = "The Gram matrix was singular to round-off, so this variance was added to its diagonal."
    facts = [Fact("rows", "rows", f"{len(fit.data):,}")]
    if len(fit.data) > MAX_DOTS:
        facts.append(Fact("dots", "drawn", f"{MAX_DOTS:,}", tip="A random sample of the rows gets a dot."))
    if fit.process.jitter:
        facts.append(Fact("jitter", "jitter added", number(fit.process.jitter, 2), "warn", why))
    board.figure(
        "posterior",
        "Prediction",
        plot,
        click=editable,
        drag=DATA_TRACE if editable else None,
        size=size,
        caption=_caption(fit, choice),
        facts=facts,
    )
