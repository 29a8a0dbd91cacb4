"""The model's controls: the learner, a family of kernels, and a slider for each parameter."""

from functools import partial

from kernels import Kernel, Sum
from kernels.core.value import literal
from kernels.regression.gram import terms
from kernelscope.board import Board, kernel_setting, kernel_sliders, kernel_text
from kernelscope.board.controls import Selector
from kernelscope.board.work import compute
from kernelscope.figures import color
from kernelscope.models.bench import dials
from kernelscope.models.bench.encoding import suited
from kernelscope.models.bench.families import families_of
from kernelscope.models.bench.landscape import C, Dial
from kernelscope.models.bench.learners import LEARNERS
from kernelscope.models.bench.search import opening_kernel
from kernelscope.models.bench.study import Study
from kernelscope.models.bench.task import MOST_EXACT, Model
from kernelscope.views.bench import settings
from kernelscope.views.shared.parameters import with_weights

USUAL_C = 10
_MENU, _MORE = "family:pick", "More of the kernel"
_MOST_LOOSE = 6  # controls of a term; the rest are folded away


def choose(board: Board, study: Study) -> tuple[Model, dict[str, Dial]]:
    """The model, and its parameters that can be axes."""
    task, learner, strength = study.task, "svm", 1.0
    standardize = _standardize(board, study)
    start = _opening(board, study, standardize, 0)
    if study.question.classify:
        learners = LEARNERS if len(task) <= MOST_EXACT else {"ridge": LEARNERS["ridge"]}
        learner = board.choice("learner", "Learner", learners, style="buttons")
        strength = board.slider(C, "", USUAL_C, *dials.C_SPEC.span, log=True, symbol="C", typed=(1e-12, 1e12))
    _family_menu(board, study, standardize, start)
    inputs = task.validated.items if task.kind == "graphs" else None
    kernel = kernel_setting(board, "kernel", start, inputs=inputs)
    if (adapted := suited(kernel, task.kind)) is not kernel:
        board.set("kernel", repr(kernel := adapted))
    spans = _spans(board, kernel, inputs)
    kernel = _sliders(board, kernel, start, spans, inputs)
    with board.group("Expression", folded=True, order=settings.EXPRESSION):
        kernel_text(board, "kernel", start, "Any kernel on these items", lines=5)
    model = Model(kernel, standardize, learner, strength)
    if settings.model_edits(board) or (
        board.link.keys() & set(settings.OF_MODEL) and not board.get(settings.TUNED)
    ):
        settings.mark_tuned(board, study)
    spans[C] = dials.C_SPEC.span if 0.01 <= strength <= 1e4 else dials.span_around(dials.C_SPEC, strength)
    return model, dials.dials_of(model, spans, study.question.classify)


def settings_of(model: Model, study: Study) -> dict[str, str]:
    """The settings that put the controls at a model."""
    found = {"kernel": repr(model.kernel)}
    if study.task.scaling:
        found["standardize"] = str(int(model.standardize))
    return found | ({"learner": model.learner, C: literal(float(model.C))} if study.question.classify else {})


def _standardize(board: Board, study: Study) -> bool:
    if study.task.scaling is None:
        return False
    if board.changed("standardize") and "kernel" in board.settings:
        board.undoable("Changed the units, and so the kernel")
        board.unset("kernel")
    parts = "column" if study.pool.kind == "table" else "channel"
    with board.group(_MORE, folded=True, order=settings.MORE):
        return board.toggle("standardize", f"Standardise each {parts}", not study.pool.by_hand)


def _opening(board: Board, study: Study, standardize: bool, family: int) -> Kernel:
    work = partial(opening_kernel, study.task, standardize, family)
    name = "bench.family" if family else "bench.opening"
    return compute(board, name, (study, standardize, family), "Sizing a kernel to the data", work)


def _family_menu(board: Board, study: Study, standardize: bool, start: Kernel) -> None:
    """The kernel's text stays the only setting: the menu shows the family that has its shape."""

    def shapes() -> dict[str, tuple[object, object]]:
        return {
            each.title: dials.shape_of(each.outline())
            for each in families_of(study.task.validated, standardize)
        }

    families = board.cached("bench.families", (study, standardize), shapes)
    if (picked := board.picked(_MENU)) in families:
        board.set("kernel", repr(_opening(board, study, standardize, list(families).index(picked))))
    kernel = kernel_setting(board, "kernel", start)
    shape = dials.shape_of(dials.without_noise(kernel))
    same = [title for title, each in families.items() if each == shape]
    shown = next(iter(same or (title for title, each in families.items() if each[0] == shape[0])), "")
    first = {
        str(each): title for title, each in reversed(families.items())
    }  # some differ only in where they start
    titles = {title: title for title in families if title in first.values()}
    titles |= {} if shown else {"": dials.title_of(kernel)}
    board.add_control(Selector.of(_MENU, "Kernel", titles, shown, style="menu"))


def _spans(board: Board, kernel: Kernel, inputs: object) -> dict[str, tuple[float, float]]:
    """They hold still while one kernel's sliders move."""
    key = ([each.path for each in kernel.parameters()], dials.shape_of(kernel), board.revision)
    steady: dict[str, tuple[float, float]] = board.cached("bench.spans", key, dict)
    spans = dials.spans_around(kernel, steady, {} if inputs is None else kernel.slider_ranges(inputs))
    steady |= spans
    return spans


def _sliders(board: Board, kernel: Kernel, start: Kernel, spans: dials.Spans, inputs: object) -> Kernel:
    declare = partial(kernel_sliders, board, "kernel", start, spans=spans, inputs=inputs, help=False)
    parts = terms(kernel)
    for i, (prefix, term) in enumerate(parts.items()):
        own = sorted(term.parameters(), key=dials.rank)
        paths = [prefix + each.path for each in own if not dials.is_redundant(term, each)]
        if isinstance(kernel, Sum):
            folded = len(parts) > 2 or len(paths) > _MOST_LOOSE
            with board.group(
                f"{i + 1}. {dials.title_of(term)}", folded=folded, color=color(i), order=settings.TERMS
            ):
                kernel = declare(only=with_weights(set(paths)))
        else:
            first = {prefix + each.path for each in own[:_MOST_LOOSE] if dials.rank(each) < dials.RARE}
            kernel = declare(only=first)
            with board.group(_MORE, folded=True, order=settings.MORE):
                kernel = declare(only=with_weights(set(paths)) - first)
    return kernel
