"""The likelihood over two parameters, as a map to click on, and its two parts along one of them."""

from functools import partial

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Board
from kernelscope.board.work import compute
from kernelscope.figures.tune.landscape import map_figure, slice_figure
from kernelscope.formatting import rounded
from kernelscope.models.fit import Fit
from kernelscope.models.hyperparameters import Hyperparameter
from kernelscope.models.landscape import MAX_ROWS, landscape, window
from kernelscope.views.tune.checks import likelihood_facts, likelihood_panel
from kernelscope.views.tune.posterior import PlotChoice, posterior_panel

_SMALL_ROWS = 100


def panels(board: Board, fit: Fit, choice: PlotChoice, parameters: dict[str, Hyperparameter]) -> None:
    usable = {path: parameter for path, parameter in parameters.items() if not parameter.redundant}
    if len(usable) < 2:
        board.prose(
            "map", "Likelihood map", ["A map needs two parameters. Add a part to the kernel."], size=(6, 12)
        )
        posterior_panel(board, fit, choice, size=(6, 7))
        return likelihood_panel(board, fit, size=(6, 5))
    with board.group("Axes of the map", folded=len(usable) <= 3):
        titles = {path: parameter.name for path, parameter in usable.items()}
        across = usable[board.choice("map_x", "Across", titles, style="menu")]
        del titles[across.path]
        up = usable[board.choice("map_y", "Up", titles, list(titles)[-1], style="menu")]
        zoom = board.slider("zoom", "Zoom in", 1, 1, 300, log=True)
    for event in board.events("map"):
        place = {
            parameter.path: rounded(np.clip(at, *parameter.span), 5)
            for parameter, at in ((across, event.x), (up, event.y))
        }
        board.set("kernel", repr(fit.kernel.replace(place)))
        board.restart()
    count = 33 if len(fit.data) <= _SMALL_ROWS else 19
    axes = {parameter.path: window(parameter, zoom, count) for parameter in (up, across)}
    _map_panel(board, fit, across, up, axes)
    posterior_panel(board, fit, choice, size=(6, 6))
    _slice_panel(board, fit, across, axes[across.path])


def _grid(board: Board, name: str, fit: Fit, axes: dict[str, Array]) -> Array:
    """Kept while only the plotted parameters move."""
    rest = fit.kernel.replace({path: values[0] for path, values in axes.items()})
    key = (rest, fit.problem.key, [(path, values.tobytes()) for path, values in axes.items()])
    return compute(
        board, name, key, "Mapping the likelihood", partial(landscape, fit.kernel, fit.problem, axes)
    )


def _map_panel(
    board: Board, fit: Fit, across: Hyperparameter, up: Hyperparameter, axes: dict[str, Array]
) -> None:
    values = _grid(board, "tune.map", fit, axes)[2]
    plot = map_figure(across, up, axes[across.path], axes[up.path], values)
    caption = "Click anywhere to move the two sliders there."
    if (~fit.held).sum() > MAX_ROWS:
        caption += f" Mapped on a random {MAX_ROWS} rows."
    board.figure(
        "map", "Likelihood map", plot, click=True, size=(6, 12), caption=caption, facts=likelihood_facts(fit)
    )


def _slice_panel(board: Board, fit: Fit, parameter: Hyperparameter, x: Array) -> None:
    curves = _grid(board, "tune.slice", fit, {parameter.path: x})
    plot = slice_figure(parameter, x, curves)
    caption = "Across the map at the dot: the peak is where the two balance."
    board.figure("slice", "Fit against complexity", plot, size=(6, 6), caption=caption)
