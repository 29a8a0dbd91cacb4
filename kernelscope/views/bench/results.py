"""The Score tab: where the model errs, on which items, and what it makes of the plane."""

from functools import partial
from typing import NamedTuple

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Fact, Media, Size, number
from kernelscope.board.work import compute
from kernelscope.datasets.bench import REACH
from kernelscope.figures.bench.items import PICTURED, pictures
from kernelscope.figures.bench.plane import boundary_figure, components_figure
from kernelscope.figures.bench.scores import confusion_figure, errors_figure
from kernelscope.formatting import counted, cut_end, cut_middle
from kernelscope.models.bench import scores
from kernelscope.models.bench.outcome import Boundary, boundary, frame_of
from kernelscope.views.bench import drawing, tried
from kernelscope.views.bench.trial import Trial

_MOST_PICTURES, _MOST_ROWS, _MOST_COLUMNS = 8, 100, 8


class Verdicts(NamedTuple):
    """The items on show with their predictions, and which of them are listed."""

    items: Array
    predicted: Array
    listed: Array  # indices into both
    cell: tuple[int, int] | None = None
    of_test: bool = False


def panels(trial: Trial) -> None:
    board, study, verdicts = trial.board, trial.study, choose_verdicts(trial)
    if study.in_plane:
        boundary_panel(trial, verdicts, (7, 8), scored=True)
        _components_panel(trial, verdicts, (5, 8))
        errors_panel(trial, verdicts, (4, 4), scored=False)
        tried.panel(board, study, trial.model, (8, 4))
        if verdicts.cell and not study.pool.by_hand:
            _items_panel(trial, verdicts, (12, 5))
        return
    errors_panel(trial, verdicts, (6, 7), scored=True)
    _items_panel(trial, verdicts, (6, 7))
    tried.panel(board, study, trial.model, (8, 5))
    _components_panel(trial, verdicts, (4, 5))


def choose_verdicts(trial: Trial) -> Verdicts:
    """The test's, once there are such; and a cell of the confusion matrix, if one was clicked."""
    board, study = trial.board, trial.study
    items, predicted, of_test = study.validated, trial.assessed.validation.predicted, False
    if (
        trial.test
        and board.choice("mistakes", "Mistakes of", {"test": "The test", "training": "Training"}) == "test"
    ):
        items, predicted, of_test = study.test, trial.test.values, True
    truth = study.truth[items]
    if not study.question.classify:
        return Verdicts(
            items, predicted, np.argsort(-np.abs(study.in_units(predicted) - truth)), None, of_test
        )
    size = len(study.class_names)
    for event in board.events("confusion"):
        clicked = " ".join(str(int(np.clip(round(at), 0, size - 1))) for at in (event.y, event.x))
        board.set("cell", "" if clicked == board.get("cell") else clicked)
    match [int(word) for word in board.get("cell").split() if word in map(str, range(size))]:
        case [true, said]:
            return Verdicts(
                items, predicted, np.flatnonzero((truth == true) & (predicted == said)), (true, said), of_test
            )
    return Verdicts(items, predicted, np.flatnonzero(truth != predicted), None, of_test)


def errors_panel(trial: Trial, verdicts: Verdicts, size: Size, scored: bool) -> None:
    board, study, facts = trial.board, trial.study, trial.facts() if scored else []
    whose = (
        f"The test {study.plural}."
        if verdicts.of_test
        else f"Each training {study.noun}, predicted without it."
    )
    if not study.question.classify:
        plot = errors_figure(study, verdicts.items, study.in_units(verdicts.predicted))
        return board.figure("errors", "Errors", plot, size=size, caption=whose, facts=facts)
    plot = confusion_figure(
        study.class_names, scores.confusion(study, verdicts.items, verdicts.predicted), verdicts.cell
    )
    caption = f"{whose} Click a cell to see its {study.plural}." if size[0] > 4 else ""
    title = "Confusion" if caption else f"Confusion: {'test' if verdicts.of_test else 'validated'}"
    board.figure("confusion", title, plot, click=True, size=size, caption=caption, facts=facts)


def boundary_panel(trial: Trial, verdicts: Verdicts, size: Size, scored: bool) -> None:
    board, study, model = trial.board, trial.study, trial.model
    is_drawn, margins = board.settings.get("data") == "drawn", model.learner == "svm"
    frame = np.array([[-REACH, REACH]] * 2) if is_drawn else frame_of(study.task.items)
    work = partial(boundary, study.task, model, trial.assessed.validation, frame)
    found: Boundary = compute(board, "bench.boundary", (study, model), "Drawing the boundary", work)
    plot = boundary_figure(study, found, margins, trial.test is not None, _ringed(verdicts))
    facts = trial.facts() if scored else []
    if margins and not (scored and trial.test):
        facts.append(Fact("support_vectors", "support vectors", f"{found.support.sum():,}"))
    caption = "A deeper colour is a higher probability." + " The dashes mark the margin." * margins
    board.figure(
        drawing.PANEL,
        "Boundary",
        plot,
        click=is_drawn,
        drag=0 if is_drawn else None,
        size=size,
        caption=drawing.HINT if is_drawn else caption,
        facts=facts,
    )


def _ringed(verdicts: Verdicts) -> Array:
    return verdicts.items[verdicts.listed if verdicts.cell else []]


def _components_panel(trial: Trial, verdicts: Verdicts, size: Size) -> None:
    items = trial.study.validated[trial.assessed.projected]
    plot = components_figure(trial.study, items, trial.assessed.points, _ringed(verdicts))
    caption = "The same points, as the kernel sees them." if trial.study.in_plane else ""
    trial.board.figure("components", "Kernel PCA", plot, size=size, caption=caption)


def _items_panel(trial: Trial, verdicts: Verdicts, size: Size) -> None:
    board, study, listed = trial.board, trial.study, verdicts.listed
    title = counted(len(listed), "mistake") if study.question.classify else "The largest errors"
    if verdicts.cell:
        true, said = (cut_middle(study.class_names[code], 20) for code in verdicts.cell)
        title = f"{true}, " + ("rightly" if true == said else f"taken for {said}") + f": {len(listed):,}"
    elif not len(listed):
        title, listed = f"No mistakes: all {len(verdicts.items):,} are right", np.arange(len(verdicts.items))
    if not len(listed):
        return board.prose("items", title, ["None. Click another cell."], size=size)
    most = _MOST_PICTURES if study.pool.kind in PICTURED else _MOST_ROWS
    pages = -(-len(listed) // most)
    page = (
        board.integer("items_page", f"Page of {study.plural}", 1, 1, pages)
        if pages > 1 and study.question.classify
        else 1
    )
    caption = f"Page {page} of {pages:,}." if pages > 1 and study.question.classify else ""
    listed = listed[(page - 1) * most : page * most]
    items = verdicts.items[listed].tolist()
    true_words, said_words = (
        _words(trial, study.truth[items]),
        _words(trial, study.in_units(verdicts.predicted[listed])),
    )
    if study.pool.kind in PICTURED:
        drawn = board.cached("bench.pictures", (study, items), lambda: pictures(study, items))
        media = [
            Media(
                *picture,
                f"{cut_middle(study.names[i], 18)}"
                + ("" if verdicts.cell or true == said else f": {true} → {said}"),
            )
            for picture, i, true, said in zip(drawn, items, true_words, said_words, strict=True)
        ]
        return board.gallery("items", title, media, columns=4, size=size, caption=caption)
    header, cells = describe(trial, items)
    rows = [
        [study.names[i], true, said, *own]
        for i, true, said, own in zip(items, true_words, said_words, cells, strict=True)
    ]
    board.table("items", title, ["", "True", "Predicted", *header], rows, size=size, caption=caption)


def describe(trial: Trial, items: list[int]) -> tuple[list[str], list[list[str]]]:
    """Columns that show what the items are: a text's first words, or a row's first inputs."""
    study = trial.study
    if study.pool.kind == "texts":
        return ["Text"], [[cut_end(study.items[i], 90)] for i in items]
    inputs = study.task.inputs[:_MOST_COLUMNS]
    columns = [scale.cells(study.items[items, j]) for j, scale in enumerate(inputs)]
    rows = [
        [cell if isinstance(cell, str) else number(cell, 4) for cell in row]
        for row in zip(*columns, strict=True)
    ]
    return [scale.name for scale in inputs], rows or [[] for _ in items]


def _words(trial: Trial, values: Array) -> list[str]:
    study = trial.study
    return [
        study.class_names[int(value)] if study.question.classify else number(value, 4) for value in values
    ]
