"""The kernel: a ready-made model or an expression, its sliders, and the Optimise button."""

from functools import partial

from kernels import Kernel, KernelError
from kernelscope.board import Board, kernel_setting, kernel_sliders, kernel_text
from kernelscope.board.work import compute, find_job
from kernelscope.figures import color
from kernelscope.models.hyperparameters import Hyperparameter, TermName, hyperparameters, term_names
from kernelscope.models.presets import MODELS, held_by_default, models_for, suggest
from kernelscope.models.scales import Scales
from kernelscope.views.tune import groups, optimising
from kernelscope.views.tune.source import ChosenData
from kernelscope.views.tune.tuned import HOLD, TUNED, start_afresh
from kernelscope.workspace.jobs import JobFailed

_SLIDERS_IN_VIEW = 5


def choose(board: Board, source: ChosenData) -> tuple[Kernel, dict[str, TermName], dict[str, Hyperparameter]]:
    """The kernel, the names of its terms by path prefix, and its real parameters by path."""
    data = source.original
    scales: Scales = board.cached("tune.scales", data.digest, lambda: Scales(data))
    default = source.example.model if source.example else _suggested(board, scales)
    if board.changed("model"):
        start_afresh(board, "Changed the kernel", "kernel")
    if board.pressed("start"):
        board.undoable("Started again from the first guess")
        board.unset("kernel", TUNED)
    titles = {name: model.title for name, model in models_for(data).items()}
    model = MODELS[board.choice("model", "Kernel", titles, default, style="menu")]
    start = model.start(scales)
    kernel = kernel_setting(board, "kernel", start)
    if kernel.kind not in ("vectors", "any"):
        raise KernelError(f"That kernel compares {kernel.kind}. A table needs one on vectors, such as RBF().")
    names = term_names(kernel, start, model.parts)
    found = hyperparameters(kernel, names, data)

    busy = optimising.follow(board, kernel, source.problem)
    tip = "Move the sliders to where the data are most likely."
    board.button("optimise", "Stop" if busy else "Optimise", primary=not busy, help="" if busy else tip)
    board.button("start", "Start again", help="Put the sliders back to their first guess.")
    if board.get("edits"):
        board.button("restore", "Restore the points")
    _sliders(board, kernel, start, names, found)
    with board.group("Expression", folded=True, order=groups.EXPRESSION):
        kernel_text(board, "kernel", start, "Any kernel on vectors", lines=5)
    with board.group("Optimiser", folded=True, order=groups.OPTIMISER):
        restarts = board.integer("restarts", "Random restarts", 4, 0, 20)
        seed = board.integer("search_seed", "Seed", 0, 0, 99)
        usual = held_by_default(found)
        fixed = [
            path
            for path, parameter in found.items()
            if not parameter.redundant and board.toggle(HOLD + path, f"Hold {parameter.name}", path in usual)
        ]
    if board.pressed("optimise"):
        optimising.start(board, kernel, source.problem, found, fixed, restarts, seed)
    return kernel, names, found


def _suggested(board: Board, scales: Scales) -> str:
    name, key = "tune.suggestion", scales.data.digest
    try:
        return compute(board, name, key, "Trying a few kernels on your data", partial(suggest, scales))
    except JobFailed as failure:
        board.notice(f"{failure} Here is the plainest.")
        board.set("model", "smooth")
        board.workspace.jobs.cancel(lambda job: job is find_job(board, name))
        return board.cached(name, key, lambda: "smooth")


def _sliders(
    board: Board, kernel: Kernel, start: Kernel, names: dict[str, TermName], found: dict[str, Hyperparameter]
) -> None:
    hidden = {path for path, parameter in found.items() if parameter.redundant}
    spans = {path: parameter.span for path, parameter in found.items()}
    labels = {path: parameter.short_label for path, parameter in found.items()}
    paths = [parameter.path for parameter in kernel.parameters() if parameter.path not in hidden]
    shown = 0
    for i, (prefix, term) in enumerate(names.items()):
        own = [path for path in paths if path.startswith(prefix)]
        shown += len(own)
        with board.group(term.title, folded=shown > _SLIDERS_IN_VIEW, color=color(i), order=groups.SLIDERS):
            kernel_sliders(board, "kernel", start, spans=spans, only=own, help=False, labels=labels)
