"""The items whose predictions are on show, and a list of those in one cell of the confusion matrix."""

from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Media, Size, number
from kernelscope.figures.bench.items import PICTURED, pictures
from kernelscope.formatting import LONGEST_CAPTION, counted, cut_middle
from kernelscope.models.bench.export import described
from kernelscope.models.bench.study import Study
from kernelscope.views.bench.trial import Trial

_MOST_PICTURES, _MOST_ROWS = 8, 100
_WHOSE = {"test": "The test", "training": "Training"}


class Verdicts(NamedTuple):
    items: Array
    predicted: Array
    of_test: bool
    listed: Array  # indices into the first two
    cell: tuple[int, int] | None = None  # the true class and the predicted one
    page: int = 0

    @property
    def marked(self) -> Array:
        return self.items[self.listed if self.cell else []]


def choose_verdicts(trial: Trial) -> Verdicts:
    """The test's, once there are such. Each click on a cell turns a page of its items."""
    board, study = trial.board, trial.study
    shown = (study.validated, trial.assessed.validation.predicted, False)
    if trial.test and board.choice("mistakes", "Mistakes of", _WHOSE) == "test":
        shown = (study.test, trial.test.values, True)
    truth, predicted = study.truth[shown[0]], shown[1]
    if not study.question.classify:
        return Verdicts(*shown, np.argsort(-np.abs(study.in_units(predicted) - truth)))
    size = len(study.class_names)

    def verdicts() -> Verdicts:
        match [int(word) for word in board.get("cell").split() if word.isdecimal() and len(word) < 6]:
            case [true, said, page] if max(true, said) < size:
                listed = np.flatnonzero((truth == true) & (predicted == said))
                return Verdicts(*shown, listed, (true, said), min(page, _pages(study, listed) - 1))
        return Verdicts(*shown, np.flatnonzero(truth != predicted))

    for event in board.events("confusion"):
        true, said = (int(np.clip(round(at), 0, size - 1)) for at in (event.y, event.x))
        before = verdicts()
        page = before.page + 1 if before.cell == (true, said) else 0
        board.set("cell", f"{true} {said} {page}" if page < _pages(study, before.listed) else "")
    return verdicts()


def items_panel(trial: Trial, verdicts: Verdicts, size: Size) -> None:
    board, study, listed = trial.board, trial.study, verdicts.listed
    title = counted(len(listed), "mistake") if study.question.classify else "The largest errors"
    if verdicts.cell:
        true, said = (cut_middle(study.class_names[code], 20) for code in verdicts.cell)
        title = f"True “{true}”, predicted “{said}”: {counted(len(listed), study.noun, study.plural)}"
    elif not len(listed):
        title, listed = f"No mistakes: all {len(verdicts.items):,} are right", np.arange(len(verdicts.items))
    if not len(listed):
        return board.prose("items", title, ["Click another cell."], size=size)
    caption, most, pages = "", _page_size(study), _pages(study, listed)
    if pages > 1 and verdicts.cell:
        caption = f"Page {verdicts.page + 1} of {pages:,}. Click the cell again for the next."
    elif pages > 1 and study.question.classify:
        caption = f"The first {most}. Click a cell for all of its own."
    listed = listed[verdicts.page * most :][:most]
    items = verdicts.items[listed].tolist()
    truths, guesses = (
        _words(study, study.truth[items]),
        _words(study, study.in_units(verdicts.predicted[listed])),
    )
    if study.pool.kind in PICTURED:
        drawn = board.cached("bench.pictures", (study, items), lambda: pictures(study, items))
        media = [
            Media(
                *picture,
                f"{true} → {said}\n" * (true != said and not verdicts.cell)
                + cut_middle(study.names[i], LONGEST_CAPTION),
            )
            for picture, i, true, said in zip(drawn, items, truths, guesses, strict=True)
        ]
        return board.gallery("items", title, media, columns=4, size=size, caption=caption)
    header, cells = described(study, items)
    rows = [[name, true, said, *own] for (name, *own), true, said in zip(cells, truths, guesses, strict=True)]
    board.table(
        "items", title, [header[0], "True", "Predicted", *header[1:]], rows, size=size, caption=caption
    )


def _page_size(study: Study) -> int:
    return _MOST_PICTURES if study.pool.kind in PICTURED else _MOST_ROWS


def _pages(study: Study, listed: Array) -> int:
    return max(1, -(-len(listed) // _page_size(study)))


def _words(study: Study, values: Array) -> list[str]:
    return [
        study.class_names[int(value)] if study.question.classify else number(value, 4) for value in values
    ]
