"""The kernel: a ready-made model or an expression, its sliders, and the Optimise button."""

import math

from kernels import GaussianProcess, Kernel, KernelError, optimise
from kernelscope.board import Board, kernel_setting, kernel_sliders, kernel_text, number
from kernelscope.figures import color
from kernelscope.formatting import rounded
from kernelscope.models.hyperparameters import Hyperparameter, Role, TermName, hyperparameters, term_names
from kernelscope.models.presets import MODELS, held_by_default, models_for, suggest
from kernelscope.models.scales import Scales
from kernelscope.views.tune import groups
from kernelscope.views.tune.source import ChosenData

_SLIDERS_IN_VIEW = 5
_DIGITS = 7
_SMOOTHEST_CYCLE = 10.0
_MEANINGS = {
    (Role.LENGTH_SCALE, "upper"): "this part hardly varies along that input",
    (Role.LENGTH_SCALE, "lower"): "this part acts as noise",
    (Role.CYCLE_LIFETIME, "upper"): "the cycle repeats unchanged",
    (Role.VARIANCE, "lower"): "the data do not call for this part",
    (Role.SCALE_MIXTURE, "upper"): "RBF would do as well",
}


def choose(board: Board, source: ChosenData) -> tuple[Kernel, dict[str, TermName], dict[str, Hyperparameter]]:
    """The kernel, the names of its terms by path prefix, and its real parameters by path."""
    data = source.original
    scales: Scales = board.cached("tune.scales", data.digest, lambda: Scales(data))
    default = source.example.model if source.example else _suggested(board, scales)
    if board.changed("model") or board.pressed("start"):
        board.unset("kernel")
    titles = {name: model.title for name, model in models_for(data).items()}
    model = MODELS[board.choice("model", "Kernel", titles, default, style="menu")]
    start = model.start(scales)
    kernel = kernel_setting(board, "kernel", start)
    if kernel.kind not in ("vectors", "any"):
        raise KernelError(f"That kernel compares {kernel.kind}. A table needs one on vectors, such as RBF().")
    names = term_names(kernel, start, model.parts)
    found = hyperparameters(kernel, names, data)

    board.button(
        "optimise", "Optimise", primary=True, help="Move the sliders to where the data are most likely."
    )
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
            if not parameter.redundant
            and board.toggle(f"hold.{path}", f"Hold {parameter.name}", path in usual)
        ]
    if board.pressed("optimise"):
        _optimise(board, kernel, source, found, fixed, restarts, seed)
    return kernel, names, found


def _suggested(board: Board, scales: Scales) -> str:
    def compute() -> str:
        board.progress(0.5, "Trying a few kernels on your data")
        return suggest(scales)

    return board.cached("tune.suggestion", scales.data.digest, compute)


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


def _optimise(
    board: Board,
    kernel: Kernel,
    source: ChosenData,
    found: dict[str, Hyperparameter],
    fixed: list[str],
    restarts: int,
    seed: int,
) -> None:
    arguments = source.problem.arguments
    board.progress(0, "Optimising")
    before = GaussianProcess(kernel, *arguments).log_likelihood
    # A smoother cycle is only a plain wave on a huge constant, which would swamp the Parts tab.
    bounds = {
        path: (min(parameter.value, parameter.span[0]), max(parameter.value, _SMOOTHEST_CYCLE))
        for path, parameter in found.items()
        if parameter.role is Role.CYCLE_SHAPE and parameter.value < math.inf
    }
    best = optimise(
        kernel,
        *arguments,
        restarts=restarts,
        seed=seed,
        fixed=fixed,
        bounds=bounds,
        progress=lambda share: board.progress(share, "Optimising"),
    )
    moved = {
        p.path: p.value
        for p in best.kernel.parameters()
        if p.path in found and p.value != found[p.path].value
    }
    board.set(
        "kernel", repr(kernel.replace({path: rounded(value, _DIGITS) for path, value in moved.items()}))
    )
    if best.log_likelihood > before + 0.005:
        words = [f"The log likelihood rose from {number(before, 4)} to {number(best.log_likelihood, 4)}."]
    else:
        words = ["No better setting was found."]
    if not best.converged:
        words.append("It was still rising: press Optimise again.")
    words += _bounds_reached({found[path]: side for path, side in best.at_bounds.items()})
    board.notice(" ".join(words), "warn" if words[1:] else "good")
    board.restart()


def _bounds_reached(sides: dict[Hyperparameter, str]) -> list[str]:
    """One sentence for each kind of ending."""
    endings: dict[str, list[str]] = {}
    for parameter, side in sides.items():
        meaning = _MEANINGS.get((parameter.role, side))
        ending = f"ended on the {side} bound" + (f", so {meaning}." if meaning else ".")
        endings.setdefault(ending, []).append(f"“{parameter.name}”")
    return [f"{', '.join(names)} {ending}" for ending, names in endings.items()]
