"""Optimise as a job: the page stays live meanwhile, and the sliders move when it ends."""

from contextlib import suppress
from functools import partial

from kernels import Kernel, KernelError, parse
from kernelscope.board import Board, number
from kernelscope.board.work import find_job, follow_job, start_job
from kernelscope.models.fit import Problem
from kernelscope.models.hyperparameters import Hyperparameter, Role, form_of, same_form
from kernelscope.models.optimiser import Optimised, optimised
from kernelscope.models.presets import held_by_default
from kernelscope.views.tune.source import ChosenData
from kernelscope.views.tune.tuned import (
    HOLD,
    RESPLIT,
    TUNED,
    UNTUNED,
    Sight,
    mark_as_tuned,
    sight_of_held_rows,
)

_JOB = "tune.optimise"
_MEANINGS = {
    (Role.LENGTH_SCALE, "upper"): "this part hardly varies along that input",
    (Role.LENGTH_SCALE, "lower"): "this part acts as noise",
    (Role.CYCLE_LIFETIME, "upper"): "the cycle repeats unchanged",
    (Role.CONTRAST, "lower"): "those categories hardly differ",
    (Role.CONTRAST, "upper"): "those categories have nothing in common",
    (Role.VARIANCE, "lower"): "the data do not call for this part",
    (Role.SCALE_MIXTURE, "upper"): "RBF would do as well",
}


def start(
    board: Board,
    kernel: Kernel,
    problem: Problem,
    parameters: dict[str, Hyperparameter],
    fixed: list[str],
    restarts: int,
    seed: int,
) -> None:
    typed = board.settings.get(UNTUNED)
    if not board.get(TUNED) or (typed and not _as_typed(board, kernel)):
        board.set(UNTUNED, board.settings.get("kernel", ""))
    work = partial(optimised, kernel, problem, parameters, fixed, restarts, seed)
    start_job(board, _JOB, _question(board, kernel, problem), "Optimising", work)
    board.restart()


def is_outdated(board: Board, kernel: Kernel, first: Kernel, source: ChosenData) -> bool:
    """Whether Optimise must run again, as rows that it has seen, or is seeing, have just been held out."""
    if board.run.rehearsal or not board.settings.pop(RESPLIT, ""):
        return False
    if (job := find_job(board, _JOB)) and job.key != _question(board, kernel, source.problem):
        board.workspace.jobs.drop(job)
        return True
    return not job and sight_of_held_rows(board, kernel, first, source.unedited) is Sight.SEEN


def blind_start(board: Board, kernel: Kernel, first: Kernel, problem: Problem) -> Kernel:
    """Put a kernel that has seen the test rows back to the `first` guess, or to what was typed.

    Parameters that are held stay where they are.
    """
    if sight_of_held_rows(board, kernel, first, problem) is not Sight.SEEN:
        return kernel
    was_guessed = same_form(first, kernel) or board.settings.get(UNTUNED) == ""
    if (blind := first if was_guessed else _as_typed(board, kernel)) is None:
        return kernel
    values = {each.path: each.value for each in kernel.parameters()} if same_form(blind, kernel) else {}
    held = {path: values[path] for path in values if board.settings.get(HOLD + path) == "1"}
    usual = {path: values[path] for path in held_by_default(values) if HOLD + path not in board.settings}
    if blind.replace(held) == blind:  # otherwise a held value may owe something to the test rows
        board.unset(TUNED)
    kernel = blind.replace(held | usual)
    if kernel == first:
        board.unset("kernel")
    else:
        board.set("kernel", repr(kernel))
    board.undoable("Optimised again, without the held-out rows")
    board.notice("Optimise had seen rows that are now held out, so it starts again without them.", "plain")
    return kernel


def follow(board: Board, kernel: Kernel, source: ChosenData) -> bool:
    """Apply a result that is ready. Returns whether the search goes on."""
    outdated = "Optimise was stopped, as the data or the kind of kernel changed. Press it again."
    busy, result = follow_job(board, _JOB, _question(board, kernel, source.problem), "optimise", outdated)
    if result is None:
        return busy
    board.set("kernel", repr(result.kernel))
    mark_as_tuned(board, result.kernel, source.unedited)
    moved = kernel != result.start
    board.undoable("Optimise replaced your latest moves" if moved else "Optimised the kernel", offered=moved)
    words = _report(result)
    board.notice(" ".join(words), "warn" if words[1:] else "good")
    board.restart()


def _question(board: Board, kernel: Kernel, problem: Problem) -> object:
    """What a result answers. Sliders may move meanwhile, as the result sets them all."""
    return problem.training.digest, problem.mean, board.settings.get("model"), form_of(kernel)


def _as_typed(board: Board, kernel: Kernel) -> Kernel | None:
    """The kernel as it was before the first Optimise, if that is known."""
    with suppress(KernelError):
        untuned = parse(board.settings.get(UNTUNED, ""))
        return untuned if same_form(untuned, kernel) else None
    return None


def _report(result: Optimised) -> list[str]:
    if result.after > result.before + 0.005:
        words = [f"The log likelihood rose from {number(result.before, 4)} to {number(result.after, 4)}."]
    else:
        words = ["No better setting was found."]
    if not result.converged:
        words.append("It was still rising: press Optimise again.")
    return words + _bounds_reached(result.at_bounds)


def _bounds_reached(sides: dict[Hyperparameter, str]) -> list[str]:
    """One sentence for each kind of ending."""
    endings: dict[str, list[str]] = {}
    for parameter, side in sides.items():
        meaning = _MEANINGS.get((parameter.role, side))
        ending = f"ended on the {side} bound" + (f", so {meaning}." if meaning else ".")
        endings.setdefault(ending, []).append(f"“{parameter.name}”")
    return [f"{', '.join(names)} {ending}" for ending, names in endings.items()]
