"""The leaderboard: what has been tried on this data, and which of it has been tested."""

from kernelscope.board import Board, Size, Span, Text, number
from kernelscope.formatting import cut_end
from kernelscope.models.bench import scores
from kernelscope.models.bench.dials import summary_of
from kernelscope.models.bench.leaderboard import Attempt, added, read_attempts, write_attempts
from kernelscope.models.bench.learners import LEARNERS
from kernelscope.models.bench.study import Study
from kernelscope.models.bench.task import Model
from kernelscope.models.bench.validation import Validation
from kernelscope.views.bench import settings
from kernelscope.views.bench.model import settings_of

TEST = "test"  # the button
TEST_NEXT = "bench.test_next"  # in memory: the study, and a model that is to be tested unasked
_KEPT, _PANEL = "~tried", "leaderboard"


def attempts(board: Board, study: Study) -> list[Attempt]:
    identity = settings.identity(study)
    return [each for each in read_attempts(board.settings.get(_KEPT, "[]")) if each.study == identity]


def position(board: Board, study: Study, model: Model) -> dict[str, str]:
    return settings.restorable(board) | settings_of(model, study)


def record(
    board: Board, study: Study, model: Model, validation: Validation, by: str, test: float | None = None
) -> None:
    score = scores.scored(study, study.validated, validation.predicted).value
    learner = (
        f"{LEARNERS[model.learner].replace('Kernel r', 'R')}, C {number(model.C)}"
        if study.question.classify
        else "GP"
    )
    rank = -score + 1e-6 * validation.loss if study.question.classify else score
    new = Attempt(
        settings.identity(study),
        position(board, study, model),
        by,
        summary_of(model),
        learner,
        score,
        rank,
        test,
        by.endswith(":") and settings.has_seen_test(board, study),
    )
    board.set(_KEPT, write_attempts(added(read_attempts(board.settings.get(_KEPT, "[]")), new)))


def follow_click(board: Board, study: Study) -> None:
    """Put the controls back at the row that was clicked."""
    for event in board.events(_PANEL):
        for attempt in (each for each in attempts(board, study) if each.key == event.key):
            board.unset(*settings.restorable(board), "map_x", "map_y")
            board.settings |= attempt.settings
            settings.mark_tuned(board, study, afresh=True)
            if attempt.seen:
                settings.mark_seen(board)
            board.restart()


def panel(board: Board, study: Study, model: Model, size: Size) -> None:
    ranked = sorted(attempts(board, study), key=lambda each: each.rank)
    now, wide = position(board, study, model), size[0] > 6
    trivial = "always the commonest class" if study.question.classify else "always the mean"
    parts = [study.validated, *([study.test] if any(each.test is not None for each in ranked) else [])]
    floor = [scores.score_text(study, scores.baseline(study, items).value) for items in parts]
    rows: list[list[Text]] = [
        [Span(text, "muted") for text in (*(*floor, "")[:2], f"Baseline: {trivial}", "", "")]
    ]
    for each in ranked:
        test = "" if each.test is None else scores.score_text(study, each.test) + " (seen)" * each.seen
        kernel = Span(each.kernel, tip=cut_end(each.settings.get("kernel", ""), 600))
        by = Span("by hand" if ":" in each.by else each.by, "muted")
        rows.append([Span(scores.score_text(study, each.score), "strong"), test, kernel, each.learner, by])
    caption = "Click a row to go back to it."
    if ranked and ranked[0].by == "finalist":
        caption += " Find best goes by a finer loss than this score."
    board.table(
        _PANEL,
        "Leaderboard",
        ["Validated", "Test", "Kernel", "Learner", "From"][: 4 + wide],
        [row[: 4 + wide] for row in rows],
        keys=["", *(each.key for each in ranked)],
        selected=next((each.key for each in ranked if each.settings == now), "none"),
        size=size,
        caption=caption,
    )
