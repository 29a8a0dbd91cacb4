"""Optimise as a job: the page stays live meanwhile, and the sliders move when it ends."""

from functools import partial

from kernels import Kernel
from kernelscope.board import Board, number
from kernelscope.board.work import find_job, start_job
from kernelscope.errors import USER_ERRORS
from kernelscope.models.fit import Problem
from kernelscope.models.hyperparameters import Hyperparameter, Role
from kernelscope.models.optimiser import Optimised, optimised
from kernelscope.views.tune.tuned import mark_as_tuned
from kernelscope.workspace.jobs import JobFailed, JobStopped

_JOB = "tune.optimise"
_MEANINGS = {
    (Role.LENGTH_SCALE, "upper"): "this part hardly varies along that input",
    (Role.LENGTH_SCALE, "lower"): "this part acts as noise",
    (Role.CYCLE_LIFETIME, "upper"): "the cycle repeats unchanged",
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
    work = partial(optimised, kernel, problem, parameters, fixed, restarts, seed)
    start_job(board, _JOB, _question(board, kernel, problem), "Optimising", work)
    board.restart()


def follow(board: Board, kernel: Kernel, problem: Problem) -> bool:
    """Apply a result that is ready. Returns whether the search goes on."""
    job = None if board.run.rehearsal else find_job(board, _JOB)
    if job is None:
        return False
    if board.pressed("optimise"):  # the same button, so that the keyboard's focus stays
        board.workspace.jobs.stop(job.id)
    if job.key == _question(board, kernel, problem) and not job.ended:
        return True
    board.workspace.jobs.drop(job)
    if job.key != _question(board, kernel, problem):
        board.notice("Optimise was stopped, as the data or the kind of kernel changed. Press it again.")
        return False
    try:
        result: Optimised = job.result()
    except (JobFailed, *USER_ERRORS) as failure:
        board.notice(
            f"{failure} The sliders are as they were.", "warn" if isinstance(failure, JobStopped) else "bad"
        )
        board.restart()
    board.set("kernel", repr(result.kernel))
    mark_as_tuned(board, problem)
    moved = kernel != result.start
    board.undoable("Optimise replaced your latest moves" if moved else "Optimised the kernel", offered=moved)
    words = _report(result)
    board.notice(" ".join(words), "warn" if words[1:] else "good")
    board.restart()


def _question(board: Board, kernel: Kernel, problem: Problem) -> object:
    """What a result answers. Sliders may move meanwhile, as the result sets them all."""
    return problem.key, board.settings.get("model"), [(each.path, each.spec) for each in kernel.parameters()]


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
