"""Take the fit away: its predictions as a table, a script that makes them again, and its kernel as code."""

from kernelscope.board import Board
from kernelscope.models.code import NoEquivalent, as_comments, kernels_code, sklearn_code
from kernelscope.models.curve import Curve
from kernelscope.models.fit import Fit
from kernelscope.models.predictions import predictions_csv, table_csv, training_csv
from kernelscope.models.script import complete_script
from kernelscope.views.tune.source import ChosenData


def panels(board: Board, fit: Fit, curve: Curve, source: ChosenData) -> None:
    notes, path = source.account, source.origin.file.path
    script = as_comments(notes) + complete_script(
        fit, source.original, source.origin, source.holdout, curve.future
    )
    with board.group("Download"):
        board.download(
            "predictions",
            "Predictions",
            "predictions.csv",
            lambda: predictions_csv(fit, curve.future, curve.X, notes),
            help="Mean and error bars at every row, at blank targets, in the forecast and along the curve.",
        )
        board.download(
            "save_script", "Script", "tune.py", script.encode, help="From the file to predictions."
        )
        what = "The fitted rows, as the kernel's code takes them."
        board.download("training", "X and y", "training.csv", lambda: training_csv(fit), help=what)
        if source.example:
            what = "The example, as the script reads it."
            board.download("example", "Table", path, lambda: table_csv(source.original), help=what)
    caption = f"Run it in the folder that holds {path}."
    board.code("script", "From the file to predictions", script, size=(6, 12), caption=caption)
    meanings = [scale.meaning for scale in fit.data.inputs]
    arguments = (fit.kernel, meanings, fit.problem.mean)
    code = kernels_code(*arguments, process=type(fit.process).__name__)
    board.code("code", "In kernels", as_comments(notes) + code, size=(6, 6))
    try:
        code = sklearn_code(*arguments, fit.process.jitter)
    except NoEquivalent as reason:
        board.prose("sklearn", "In scikit-learn", [str(reason)], size=(6, 6))
    else:
        if fit.inducing:
            code = "# scikit-learn has no inducing points: its fit holds several N × N matrices.\n" + code
        board.code("sklearn", "In scikit-learn", as_comments(notes) + code, size=(6, 6))
