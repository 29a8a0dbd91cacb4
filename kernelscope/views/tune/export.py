"""Take the fit away: its predictions as a table, and its kernel as code."""

from kernelscope.board import Board
from kernelscope.models.code import NoEquivalent, as_comments, kernels_code, sklearn_code
from kernelscope.models.curve import Curve
from kernelscope.models.fit import Fit


def panels(board: Board, fit: Fit, curve: Curve, notes: list[str]) -> None:
    with board.group("Download"):
        what = "Mean and error bars at every row, at rows with a blank target, and along the plotted curve."
        board.download(
            "predictions",
            "Predictions",
            "predictions.csv",
            lambda: fit.predictions_csv(curve.X, notes),
            help=what,
        )
        board.download(
            "training",
            "X and y",
            "training.csv",
            fit.training_csv,
            help="The fitted rows, as the code takes them.",
        )
    arguments = (fit.kernel, [scale.meaning for scale in fit.data.inputs], fit.problem.mean)
    board.code("code", "In kernels", as_comments(notes) + kernels_code(*arguments), size=(12, 6))
    try:
        source = sklearn_code(*arguments, fit.process.jitter)
    except NoEquivalent as reason:
        board.prose("sklearn", "In scikit-learn", [str(reason)], size=(12, 6))
    else:
        board.code("sklearn", "In scikit-learn", as_comments(notes) + source, size=(12, 6))
