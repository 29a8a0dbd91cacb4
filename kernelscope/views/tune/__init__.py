"""Tune: Gaussian-process regression on points drawn by hand, on an example, or on the visitor's table."""

from functools import partial

from kernels import Kernel
from kernelscope.board import Board
from kernelscope.board.work import compute
from kernelscope.errors import InputError
from kernelscope.models.fit import Fit, Problem, checked_fit
from kernelscope.models.snippets.fits import tune_snippet
from kernelscope.views.shared.bench_link import bench_link
from kernelscope.views.shared.importer import Unreadable
from kernelscope.views.tune import checks, export, likelihood_map, model, parts, source
from kernelscope.views.tune.posterior import PlotChoice, choose_plot, posterior_panel

_ROWS_IN_PAGE = 2_000  # more are fitted by a job
_TABS = {"fit": "Fit", "parts": "Parts", "map": "Likelihood map", "export": "Export"}


def view(board: Board) -> None:
    board.heading(
        "Tune",
        "A kernel and data give a prediction with error bars. The likelihood says which kernel suits best.",
        r"\log p(y) = -\tfrac12 y^\top K^{-1} y - \tfrac12 \log|K| - \tfrac{N}{2}\log 2\pi",
    )
    tab = board.tabs("view", _TABS)
    try:
        chosen = source.choose(board)
    except Unreadable:
        return None
    except InputError as problem:
        return board.prose("problem", "This table needs one more step", [str(problem)], size=(12, 4))
    kernel = model.choose(board, chosen)
    fit = _fit(board, kernel.kernel, chosen.problem)
    made = (fit, chosen.original, chosen.origin, chosen.holdout, chosen.example is not None)
    board.offer_python(lambda: tune_snippet(*made))
    board.name_kernel(fit.kernel)
    choice = choose_plot(board, chosen)
    if tab == "fit":
        _fit_panels(board, fit, choice, chosen, kernel.start)
    elif tab == "parts":
        parts.panels(board, fit, choice.curve, list(kernel.names.values()))
    elif tab == "map":
        likelihood_map.panels(board, fit, choice, kernel.parameters)
    else:
        export.panels(board, fit, choice.curve, chosen)
    bench_link(board, "Or classify these rows, on the Bench →")


def _fit(board: Board, kernel: Kernel, problem: Problem) -> Fit:
    rows = len(problem.data)
    heavy = rows > _ROWS_IN_PAGE
    work = partial(checked_fit if heavy else Fit, kernel, problem)
    return compute(board, "tune.fit", (kernel, problem.key), f"Fitting {rows:,} rows", work, heavy=heavy)


def _fit_panels(board: Board, fit: Fit, choice: PlotChoice, chosen: source.ChosenData, start: Kernel) -> None:
    relevance = fit.relevance
    posterior_panel(board, fit, choice, size=(12, 7) if relevance is None else (8, 7))
    if relevance is not None:
        checks.relevance_panel(board, fit, relevance, size=(4, 7))
    checks.likelihood_panel(board, fit, size=(4, 5))
    checks.error_panel(board, fit, chosen, start, size=(5, 5))
    checks.data_panel(board, fit, chosen, choice.about_forecast, size=(3, 5))
