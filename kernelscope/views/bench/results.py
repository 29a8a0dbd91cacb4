"""The Score tab: where the model errs, on which items, and what it makes of the plane."""

from functools import partial

import numpy as np

from kernelscope.board import Fact, Size
from kernelscope.board.work import compute
from kernelscope.datasets.bench import REACH
from kernelscope.figures.bench.plane import boundary_figure, components_figure
from kernelscope.figures.bench.scores import confusion_figure, errors_figure
from kernelscope.models.bench import scores
from kernelscope.models.bench.outcome import Boundary, boundary, frame_of
from kernelscope.views.bench import drawing, tried
from kernelscope.views.bench.trial import Trial
from kernelscope.views.bench.verdicts import Verdicts, choose_verdicts, items_panel
from kernelscope.views.shared.diagnostics import diagnostic


def panels(trial: Trial) -> None:
    board, study, verdicts = trial.board, trial.study, choose_verdicts(trial)
    if study.in_plane:
        boundary_panel(trial, verdicts, (7, 8), scored=True)
        _components_panel(trial, verdicts, (5, 8))
        errors_panel(trial, verdicts, (4, 4), scored=False)
        tried.panel(board, study, trial.model, (8, 4))
        if verdicts.cell and not study.pool.by_hand:
            items_panel(trial, verdicts, (12, 5))
        return
    errors_panel(trial, verdicts, (6, 7), scored=True)
    items_panel(trial, verdicts, (6, 7))
    tried.panel(board, study, trial.model, (8, 5))
    _components_panel(trial, verdicts, (4, 5))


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
    plot = boundary_figure(study, found, margins, trial.test is not None, verdicts.marked)
    facts = trial.facts() if scored else []
    if scored and not trial.test:
        score = scores.score_text(study, scores.scored(study, study.validated, found.recalled).value)
        tip = "Accuracy on the very points that it learnt from. Memorising them would score 100%."
        facts.append(Fact("training", "training", score, tip=tip))
    if margins and not (scored and trial.test):
        tip = "The training points that hold the boundary in place."
        facts.append(
            diagnostic(board, Fact("support_vectors", "support vectors", f"{found.support.sum():,}", tip=tip))
        )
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


def _components_panel(trial: Trial, verdicts: Verdicts, size: Size) -> None:
    items = trial.study.validated[trial.assessed.projected]
    plot = components_figure(trial.study, items, trial.assessed.points, verdicts.marked)
    caption = "The same points, as the kernel sees them." if trial.study.in_plane else ""
    trial.board.figure("components", "Kernel PCA", plot, size=size, caption=caption)
