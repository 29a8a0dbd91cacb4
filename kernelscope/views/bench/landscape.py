"""The Landscape tab: the cross-validated score over two parameters, as a map to click on."""

from functools import partial

import numpy as np

from kernels.core.arrays import Array
from kernelscope.board import Board, Fact, Size
from kernelscope.board.work import Pending, compute, find_job
from kernelscope.figures.bench.scores import map_figure
from kernelscope.models.bench import scores
from kernelscope.models.bench.landscape import Dial, moved, score_map
from kernelscope.models.bench.study import Study
from kernelscope.models.bench.task import Model
from kernelscope.views.bench import results, settings, tried
from kernelscope.views.bench.model import settings_of
from kernelscope.views.bench.trial import Trial
from kernelscope.views.bench.verdicts import choose_verdicts
from kernelscope.workspace.jobs import JobFailed

_PANEL, _NAME = "map", "bench.map"


def choose_axes(board: Board, study: Study, model: Model, dials: dict[str, Dial]) -> tuple[Dial, Dial] | None:
    """Up and across, if there are two parameters. A click on the map moves the controls."""
    if len(dials) < 2:
        return None
    titles = {path: dial.name for path, dial in dials.items()}
    with board.group("Axes of the map", order=settings.OF_TAB):
        across = dials[board.choice("map_x", "Across", titles, style="menu")]
        del titles[across.path]
        up = dials[board.choice("map_y", "Up", titles, style="menu")]
    for event in board.events(_PANEL):
        place = {
            dial.path: dial.values[int(np.clip(round(at), 0, len(dial.values) - 1))]
            for dial, at in ((across, event.x), (up, event.y))
        }
        board.settings |= settings_of(moved(model, place), study)
        settings.mark_tuned(board, study)
        board.restart()
    return up, across


def panels(trial: Trial, axes: tuple[Dial, Dial] | None) -> None:
    if axes:
        _map_panel(trial, *axes, (6, 12))
    else:
        trial.board.prose(
            _PANEL, "Landscape", ["A map needs two parameters. Choose another kernel."], size=(6, 12)
        )
    show = results.boundary_panel if trial.study.in_plane else results.errors_panel
    show(trial, choose_verdicts(trial), (6, 8), scored=True)
    tried.panel(trial.board, trial.study, trial.model, (6, 4))


def _map_panel(trial: Trial, up: Dial, across: Dial, size: Size) -> None:
    study, values = trial.study, _values(trial, up, across)
    measure = "accuracy, in per cent" if study.question.classify else "error"
    facts = []
    if (done := values[np.isfinite(values)]).size:
        best = scores.score_text(study, done.max() if study.question.classify else done.min())
        facts = [Fact("best_cell", "best cell", best, tip="Picked from many, so expect less of new items.")]
    if np.isnan(values).any():
        facts.append(Fact("map_done", "done", f"{1 - np.isnan(values).mean():.0%}"))
    plot = map_figure(up, across, values, study.question.classify)
    caption = f"Cross-validated {measure}. Click a cell to go there."
    trial.board.figure(_PANEL, "Landscape", plot, click=True, size=size, caption=caption, facts=facts)


def _values(trial: Trial, up: Dial, across: Dial) -> Array:
    """As much as there is so far. It is kept while only the plotted parameters move."""
    board, study = trial.board, trial.study
    rest = moved(trial.model, {dial.path: dial.values[0] for dial in (up, across)})
    key = (study, rest, [(dial.path, dial.values) for dial in (up, across)])
    if board.pressed("map:finish"):
        board.forget(_NAME)
    work = partial(score_map, study.task.validated, trial.model, up, across, study.question.log)
    blank = np.full((len(up.values), len(across.values)), np.nan)
    try:
        values = compute(board, _NAME, key, "Mapping the score", work)
    except (Pending, JobFailed) as reason:
        job = find_job(board, _NAME)
        values = job.so_far if job and job.key == key and job.so_far is not None else blank
        if isinstance(reason, Pending):
            return values
        board.notice(str(reason))
        board.memory[_NAME] = (key, values)
        board.workspace.jobs.cancel(lambda each: each is job)
    if np.isnan(values).any():
        with board.group("Axes of the map", order=settings.OF_TAB):
            board.button("map:finish", "Map it again", primary=True)
    return values
