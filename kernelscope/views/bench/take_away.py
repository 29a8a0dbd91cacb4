"""The last tab: predictions for new items, and the script that makes them."""

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Size, Span, Text, number
from kernelscope.formatting import counted
from kernelscope.models.bench.export import described, prediction_table, predictions_csv
from kernelscope.models.bench.predictor import Predictions
from kernelscope.models.bench.script import script
from kernelscope.views.bench import settings
from kernelscope.views.bench.source import ChosenPools
from kernelscope.views.bench.trial import Trial

_MOST_ROWS = 200


def panels(trial: Trial, chosen: ChosenPools) -> None:
    board, study = trial.board, trial.study
    parts = {"new": (study.new, trial.predict("new", study.new))} if len(study.new) else {}
    parts |= {"test": (study.test, trial.test)} if trial.test else {}
    source = script(study, trial.model, chosen.reads, chosen.notes)
    with board.group("Download", order=settings.OF_TAB):
        if parts:
            board.download(
                "predictions",
                "Predictions",
                "predictions.csv",
                lambda: predictions_csv(
                    study, parts, chosen.notes, trial.model.describe(study.question.classify)
                ),
            )
        board.download("script", "Script", "predict.py", source.encode)
    if parts:
        _table(trial, *next(iter(parts.items())), (12, 6))
    else:
        how = "Upload your data, then add" if chosen.example else "Add"
        words = [
            f"{how} {study.plural} under “Test or new items”, or leave some labels blank. "
            "Their predictions appear here."
        ]
        board.prose("predictions", "Predictions", words, size=(12, 3), facts=trial.facts())
    caption = "" if chosen.example else "Run it beside your files."
    board.code(
        "code", "From the files to the predictions", source, size=(12, 6 if parts else 9), caption=caption
    )


def _table(trial: Trial, role: str, found: tuple[Array, Predictions], size: Size) -> None:
    study, (items, predictions) = trial.study, found
    table, shown = prediction_table(study, items, predictions), items[:_MOST_ROWS].tolist()
    if study.question.classify:
        heading, doubts = (
            "Probability",
            [f"{chance:.0%}" for chance in np.asarray(predictions.probabilities).max(axis=1)],
        )
    else:
        heading = "95% band"
        doubts = [
            f"{number(low, 4)} to {number(high, 4)}"
            for low, high in zip(table["low_95"], table["high_95"], strict=True)
        ]
    header, cells = described(study, shown)
    has_truth = any(value != "" for value in table["true"])
    rows: list[list[Text]] = [
        [name, Span(_text(said), "strong"), doubt, *[_text(true)] * has_truth, *own]
        for (name, *own), said, doubt, true in zip(
            cells, table["predicted"], doubts, table["true"], strict=False
        )
    ]
    title = f"Predictions for {counted(len(items), f'{role} {study.noun}', f'{role} {study.plural}')}"
    caption = (
        f"The first {_MOST_ROWS} are shown, and the download has all." if len(items) > _MOST_ROWS else ""
    )
    header = [header[0], "Predicted", heading, *["True"] * has_truth, *header[1:]]
    trial.board.table("predictions", title, header, rows, size=size, caption=caption, facts=trial.facts())


def _text(value: str | float) -> str:
    return value if isinstance(value, str) else number(value, 4)
