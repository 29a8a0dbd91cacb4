"""Tune: Gaussian-process regression on points drawn by hand, on an example, or on the visitor's table."""

from kernels import Kernel
from kernelscope.board import Board
from kernelscope.errors import InputError
from kernelscope.models.fit import Fit, Problem
from kernelscope.readers.tables import Ambiguous
from kernelscope.views.shared.table_upload import ask_which_reading
from kernelscope.views.tune import checks, export, likelihood_map, model, parts, source
from kernelscope.views.tune.posterior import Curve, posterior_panel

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
    except Ambiguous as question:
        return ask_which_reading(board, question)
    except InputError as problem:
        return board.prose("problem", "This table needs one more step", [str(problem)], size=(12, 4))
    kernel, names, parameters = model.choose(board, chosen)
    fit = _fit(board, kernel, chosen.problem)
    curve = Curve.choose(board, chosen)
    if tab == "fit":
        _fit_panels(board, fit, curve, chosen)
    elif tab == "parts":
        parts.panels(board, fit, curve, list(names.values()))
    elif tab == "map":
        likelihood_map.panels(board, fit, curve, parameters)
    else:
        export.panels(board, fit, curve)


def _fit(board: Board, kernel: Kernel, problem: Problem) -> Fit:
    def compute() -> Fit:
        if len(problem.data) > source.QUICK_ROWS:
            board.progress(0.3, f"Fitting {len(problem.data):,} rows")
        return Fit(kernel, problem)

    key = (kernel, problem.key)
    if not board.is_cached("tune.fit", key):
        board.forget("tune.fit")  # two large factors need not be held at once
    return board.cached("tune.fit", key, compute)


def _fit_panels(board: Board, fit: Fit, curve: Curve, chosen: source.ChosenData) -> None:
    relevance = checks.relevance(fit)
    posterior_panel(board, fit, curve, size=(12, 7) if relevance is None else (8, 7))
    if relevance is not None:
        checks.relevance_panel(board, fit, relevance, size=(4, 7))
    checks.likelihood_panel(board, fit, size=(4, 5))
    checks.error_panel(board, fit, size=(5, 5))
    checks.data_panel(board, fit, chosen.notes, size=(3, 5))
