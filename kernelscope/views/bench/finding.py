"""Find best as a job: the page stays live meanwhile, and the controls move when it ends."""

from functools import partial

from kernelscope.board import Board
from kernelscope.board.work import follow_job, start_job
from kernelscope.formatting import counted
from kernelscope.models.bench.outcome import searched
from kernelscope.models.bench.search import BUDGET
from kernelscope.models.bench.study import Study
from kernelscope.views.bench import model, settings, tried

_JOB, _BUTTON = "bench.search", "find"


def controls(board: Board, study: Study) -> None:
    """Call it before the model's controls."""
    busy = _follow(board, study)
    tip = "Search families, their settings and their sums, on the training items alone."
    pressed = board.button(
        _BUTTON, "Stop" if busy else "Find best", primary=not busy, help="" if busy else tip
    )
    if len(study.test):
        tip = f"Score this model on the {len(study.test):,} {study.plural} that were set aside."
        board.button(tried.TEST, "Test it", help=tip)
    with board.group("Search", folded=True, order=settings.SEARCH):
        why = "About how many kernels Find best tries. The same budget gives the same result."
        budget = board.integer("budget", "Budget", BUDGET, 10, 600, help=why)
    if pressed:
        start_job(
            board, _JOB, _question(study), "Finding the best kernel", partial(searched, study.task, budget)
        )
        board.restart()


def _question(study: Study) -> object:
    return settings.identity(study), study.question


def _follow(board: Board, study: Study) -> bool:
    """Apply a result that is ready. Returns whether the search goes on."""
    outdated = "Find best was stopped, as the data or the test changed. Press it again."
    busy, result = follow_job(board, _JOB, _question(study), _BUTTON, outdated)
    if result is None:
        return busy
    best, _ = result.models[-1]
    for each, validation in result.models:
        tried.record(board, study, each, validation, "Find best" if each is best else "finalist")
    board.settings |= model.settings_of(best, study)
    board.unset("map_x", "map_y")
    settings.mark_tuned(board, study, afresh=True)
    board.memory[tried.TEST_NEXT] = (study, best)
    board.undoable("Found the best kernel", offered=False)
    what = f"the best of {counted(result.tried, 'kernel')}" if result.tried > 1 else "the likeliest kernel"
    board.notice(f"The controls are now at {what}, chosen on the training {study.plural} alone.", "good")
    board.restart()
