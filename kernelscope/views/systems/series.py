"""Time series, embedded and clustered as clips are: a system for each, and a kernel between systems."""

from functools import partial

from kernels import FeatureSpace, Kernel, KernelError, Systems
from kernelscope.board import Board, kernel_family, kernel_sliders
from kernelscope.board.work import compute
from kernelscope.errors import InputError
from kernelscope.figures.systems.sparkline import sparkline
from kernelscope.models.series import KERNELS, LAGS, ORDER, Fitted, compared, fit_all
from kernelscope.progress import report
from kernelscope.readers.series import Recordings
from kernelscope.readers.tables import Ambiguous
from kernelscope.results import Items
from kernelscope.views.shared.embedding import embedding_page
from kernelscope.views.shared.standard import advice_for
from kernelscope.views.shared.table_upload import ask_which_reading
from kernelscope.views.systems.source import choose_recordings

_DEFAULT = next(iter(KERNELS.values()))
_IN_VIEW = ("decay", "q", "mu")
_LAYOUT = (
    "The table should be long: one row a moment, one column a channel, a column that names the series, and "
    "if you like a time and a label. Open “Columns” to say which is which."
)


def view(board: Board) -> None:
    board.heading(
        "Time series, grouped by their dynamics", "A system is fitted to each, and a kernel compares them."
    )
    try:
        recordings = choose_recordings(board)
        fitted, settings = _fit(board, recordings)
    except Ambiguous as question:
        ask_which_reading(board, question)
        return
    except InputError as problem:
        board.prose("problem", "These series cannot be compared yet", [str(problem), _LAYOUT], size=(12, 4))
        return
    kernel = _kernel(board, fitted.systems)
    space = _space(board, fitted, kernel)
    items = board.cached("systems.items", (recordings, fitted.kept), lambda: _items(recordings, fitted.kept))
    notes = [
        *recordings.notes,
        *fitted.notes,
        *(f"Skipped {name}: {why}" for name, why in fitted.skipped[:3]),
    ]
    if more := len(fitted.skipped[3:]):
        notes.append(f"{more:,} more were skipped; the exported report lists them.")
    settings |= {"kernel": repr(kernel), "channels": recordings.channels}
    embedding_page(
        board,
        "systems",
        items,
        space,
        settings,
        advice=advice_for(kernel),
        notes=notes,
        skipped=fitted.skipped,
    )


def _fit(board: Board, recordings: Recordings) -> tuple[Fitted, dict[str, object]]:
    with board.group("Fitted systems", folded=True):
        order = board.integer("order", "states", ORDER, 1, 16, symbol="n", help="Two states make one rhythm.")
        lags = board.integer("lags", "Lags", LAGS, 1, 30, help="How many steps make one observation.")
        rescale = board.toggle("rescale", "Give every channel the same spread", True)
    key = (recordings, order, lags, rescale)
    fitted = compute(board, "systems.fitted", key, "Fitting your series", partial(fit_all, *key, report))
    return fitted, {"order": order, "lags": lags, "rescale": rescale}


def _space(board: Board, fitted: Fitted, kernel: Kernel) -> FeatureSpace:
    systems = board.cached("systems.compared", fitted, lambda: fitted.systems)
    title, work = f"Comparing {len(systems):,} series", partial(compared, systems, kernel)
    systems, space = compute(board, "systems.space", (fitted, kernel), title, work)
    board.memory["systems.compared"] = (fitted, systems)
    return space


def _kernel(board: Board, systems: Systems) -> Kernel:
    kernel = kernel_family(board, "kernel", _DEFAULT, KERNELS, titles={name: name for name in KERNELS})
    if type(kernel) not in map(type, KERNELS.values()):
        raise KernelError(f"The kernel on time series must be one of: {', '.join(KERNELS)}.")
    kernel_sliders(board, "kernel", _DEFAULT, inputs=systems, only=_IN_VIEW, help=False)
    if rest := kernel.declarations().keys() - set(_IN_VIEW):
        with board.group("Terms of the kernel", folded=True):
            kernel_sliders(board, "kernel", _DEFAULT, only=rest)
    return kernel


def _items(recordings: Recordings, kept: list[int]) -> Items:
    names, labels = ([each[i] for i in kept] for each in (recordings.names, recordings.labels))
    pictures = [sparkline(recordings.values[i]) for i in kept]
    return Items(names, labels if any(labels) else None, pictures, noun="series")
