"""The kernel: a ready-made model or an expression, its sliders, and the Optimise button."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from kernels import Kernel, KernelError, parse
from kernelscope.board import Board, kernel_setting, kernel_sliders, kernel_text
from kernelscope.board.work import compute, find_job
from kernelscope.figures import color
from kernelscope.models.hyperparameters import (
    Hyperparameter,
    TermName,
    hyperparameters,
    same_form,
    term_names,
)
from kernelscope.models.optimiser import RESTARTS
from kernelscope.models.presets import MODELS, held_by_default, models_for, suggest
from kernelscope.models.scales import Scales
from kernelscope.views.tune import groups, optimising
from kernelscope.views.tune.source import ChosenData
from kernelscope.views.tune.tuned import HOLD, TUNED, UNTUNED, start_afresh
from kernelscope.workspace.jobs import JobFailed

_SLIDERS_IN_VIEW = 5


class ChosenKernel(NamedTuple):
    """The kernel, its first guess, the names of its terms by path prefix, and its real parameters by path."""

    kernel: Kernel
    start: Kernel
    names: dict[str, TermName]
    parameters: dict[str, Hyperparameter]


def choose(board: Board, source: ChosenData) -> ChosenKernel:
    data = source.unedited.training
    scales: Scales = board.cached("tune.scales", data.digest, lambda: Scales(data))
    guess = source.example.model if source.example else _suggested(board, scales)
    if board.changed("model"):
        start_afresh(board, "Changed the kernel", "kernel")
    if board.pressed("start"):
        board.undoable("Started again from the first guess")
        board.unset("kernel", TUNED, UNTUNED)
    titles = {name: model.title for name, model in models_for(data).items()}
    model = MODELS[
        board.choice("model", "Kernel", titles, _preset_in_use(board, scales, guess), style="menu")
    ]
    start = model.start(scales)
    first = start if "model" in board.settings else MODELS[guess].start(scales)
    kernel = kernel_setting(board, "kernel", start)
    if kernel.kind not in ("vectors", "any"):
        raise KernelError(f"That kernel compares {kernel.kind}. A table needs one on vectors, such as RBF().")
    again = optimising.is_outdated(board, kernel, first, source)
    busy = optimising.follow(board, kernel, source)
    if wanted := again or board.pressed("optimise"):
        kernel = optimising.blind_start(board, kernel, first, source.unedited)
    names = term_names(kernel, start, model.parts)
    key = (kernel, names, data.digest)
    found = board.cached("tune.parameters", key, lambda: hyperparameters(kernel, names, data))

    tip = "Move the sliders to where the data are most likely."
    board.button("optimise", "Stop" if busy else "Optimise", primary=not busy, help="" if busy else tip)
    board.button("start", "Start again", help="Put the sliders back to their first guess.")
    if board.get("edits"):
        board.button("restore", "Restore the points")
    _sliders(board, kernel, start, names, found)
    with board.group("Expression", folded=True, order=groups.EXPRESSION):
        kernel_text(board, "kernel", start, "Any kernel on vectors", lines=5)
    with board.group("Optimiser", folded=True, order=groups.OPTIMISER):
        restarts = board.integer("restarts", "Random restarts", RESTARTS, 0, 20)
        seed = board.integer("search_seed", "Seed", 0, 0, 99)
        usual = held_by_default(found)
        fixed = [
            path
            for path, parameter in found.items()
            if not parameter.redundant and board.toggle(HOLD + path, f"Hold {parameter.name}", path in usual)
        ]
    if wanted:
        optimising.start(board, kernel, source.problem, found, fixed, restarts, seed)
    return ChosenKernel(kernel, start, names, found)


def _preset_in_use(board: Board, scales: Scales, guess: str) -> str:
    """The preset whose form the kernel has. The `guess` can change under a kernel, as rows are held out."""
    with suppress(KernelError):
        if "model" not in board.settings and (text := board.settings.get("kernel")):
            kernel, names = parse(text), [guess, *models_for(scales.data)]
            return next((name for name in names if same_form(MODELS[name].start(scales), kernel)), guess)
    return guess


def _suggested(board: Board, scales: Scales) -> str:
    name, key = "tune.suggestion", scales.data.digest
    try:
        return compute(board, name, key, "Trying a few kernels on your data", partial(suggest, scales))
    except JobFailed as failure:
        board.notice(f"{failure} Here is the plainest.")
        plainest = next(iter(models_for(scales.data)))
        board.set("model", plainest)
        board.workspace.jobs.cancel(lambda job: job is find_job(board, name))
        return board.cached(name, key, lambda: plainest)


def _sliders(
    board: Board, kernel: Kernel, start: Kernel, names: dict[str, TermName], found: dict[str, Hyperparameter]
) -> None:
    hidden = {path for path, parameter in found.items() if parameter.redundant}
    spans = {path: parameter.span for path, parameter in found.items()}
    labels = {path: parameter.short_label for path, parameter in found.items()}
    paths = [parameter.path for parameter in kernel.parameters() if not isinstance(parameter.value, tuple)]
    paths = [path for path in paths if path not in hidden]
    shown = 0
    for i, (prefix, term) in enumerate(names.items()):
        own = [path for path in paths if path.startswith(prefix)]
        shown += len(own)
        with board.group(term.title, folded=shown > _SLIDERS_IN_VIEW, color=color(i), order=groups.SLIDERS):
            kernel_sliders(board, "kernel", start, spans=spans, only=own, help=False, labels=labels)
