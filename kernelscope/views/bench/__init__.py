"""Bench: any kernel, on any kind of data, tuned to classify or to predict a number, with an honest score."""

from kernelscope.board import Board, Span
from kernelscope.errors import InputError
from kernelscope.models.bench.cautions import cautions
from kernelscope.models.snippets.fits import bench_snippet
from kernelscope.views.bench import finding, landscape, model, question, results, source, take_away, tried
from kernelscope.views.bench.trial import open_trial
from kernelscope.views.shared.importer import Unreadable

_TABS = {"score": "Score", "map": "Landscape", "export": "Predictions and code"}


def view(board: Board) -> None:
    board.heading(
        "Bench", "Tune a kernel to predict classes or numbers, and score it on items that it has not seen."
    )
    tab = board.tabs("view", _TABS)
    try:
        chosen = source.choose(board)
        study = question.choose(board, chosen)
    except Unreadable:
        return None
    except InputError as problem:
        return source.problem_panel(board, str(problem))
    tried.follow_click(board, study)
    finding.controls(board, study)
    for caution in (notes := board.cached("bench.cautions", study, lambda: cautions(study))):
        board.remark(Span(caution, color="@warn"))
    current, dials = model.choose(board, study)
    axes = landscape.choose_axes(board, study, current, dials) if tab == "map" else None
    trial = open_trial(board, study, current)
    board.offer_python(lambda: bench_snippet(study, current, chosen.reads[0]))
    board.name_kernel(current.describe(study.question.classify))
    if tab == "score":
        results.panels(trial)
    elif tab == "map":
        landscape.panels(trial, axes)
    else:
        take_away.panels(trial, chosen._replace(notes=[*chosen.notes, *notes]))
