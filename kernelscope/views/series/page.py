"""Time series, embedded and clustered as clips are: a system for each, and a kernel between systems."""

from functools import partial

from kernels import FeatureSpace, Kernel, KernelError, Systems
from kernelscope.board import Board, kernel_family, kernel_sliders
from kernelscope.board.work import compute
from kernelscope.errors import InputError
from kernelscope.figures.systems.sparkline import pictured
from kernelscope.formatting import counted, first_few
from kernelscope.models.series import DEFAULT_KERNEL, KERNELS, ORDER, Fitted, compared, default_lags, fit_all
from kernelscope.models.snippets.collections import series_kernel, series_snippet
from kernelscope.progress import report
from kernelscope.readers.reading import Reading
from kernelscope.readers.series import Recordings
from kernelscope.results.analysis import first_method
from kernelscope.views.series.source import choose_recordings, recordings_code
from kernelscope.views.shared.diagnostics import diagnostics
from kernelscope.views.shared.embedding import embedding_page
from kernelscope.views.shared.importer import Unreadable
from kernelscope.views.shared.standard import advice_for

_IN_VIEW = ("decay", "q", "mu")
_CHECK = "Lower Lags under “Fitted systems”, or open “How it was read” and check the layout and the roles."
_NEXT = (
    "To compare recordings, add them together: several files, a folder or a ZIP. Folders give the labels.",
    "If this file holds several series, open “How it was read”. Choose the layout that has one a column or "
    "one a row, or give the role “Series name” to the column that names them.",
    "To model or forecast this one series, add it on the Tune page.",
)


def show(board: Board) -> None:
    board.heading(
        "Time series, grouped by their dynamics", "A system is fitted to each, and a kernel compares them."
    )
    try:
        recordings, reading = choose_recordings(board)
        if len(recordings.names) == 1:
            _single(board, recordings)
            return
        fitted = _fit(board, recordings)
    except Unreadable:
        return
    except InputError as problem:
        board.prose("problem", "These series cannot be compared yet", [str(problem), _CHECK], size=(12, 4))
        return
    kernel = _kernel(board, fitted.systems)
    result = fitted.under(kernel, _space(board, fitted, kernel))
    code = recordings_code(board)
    board.offer_python(lambda: series_snippet(kernel, fitted, code()))
    board.name_kernel(series_kernel(kernel, fitted))
    items = board.cached("series.items", fitted, lambda: pictured(result, recordings).items)
    reading = reading.copy() if reading else Reading()
    with diagnostics(board):
        for note in fitted.notes:
            board.remark(note)
            reading.note(note)
    notes = [f"Skipped {name}: {why}" for name, why in fitted.skipped[:3]]
    if more := len(fitted.skipped[3:]):
        notes.append(f"{more:,} more were skipped; the exported report lists them.")
    embedding_page(
        board,
        "series",
        items,
        result.space,
        result.settings,
        advice=advice_for(kernel),
        notes=notes,
        skipped=fitted.skipped,
        reading=reading,
        method=first_method("series", len(items)),
    )


def _single(board: Board, recordings: Recordings) -> None:
    size = f"{counted(len(recordings.values[0]), 'step')} of {counted(len(recordings.channels), 'channel')}"
    found = f"{recordings.names[0]} has {size}: {first_few(recordings.channels, 8)}."
    board.prose("single", "One recording has nothing to be compared with", [found, *_NEXT], size=(12, 5))


def _fit(board: Board, recordings: Recordings) -> Fitted:
    with board.group("Fitted systems", folded=True):
        order = board.integer("order", "states", ORDER, 1, 16, symbol="n", help="Two states make one rhythm.")
        usual = default_lags(recordings)
        lags = board.integer("lags", "Lags", usual, 1, 30, help="How many steps make one observation.")
        rescale = board.toggle("rescale", "Give every channel the same spread", True)
    key = (recordings, order, lags, rescale)
    return compute(board, "series.fitted", key, "Fitting your series", partial(fit_all, *key, report))


def _space(board: Board, fitted: Fitted, kernel: Kernel) -> FeatureSpace:
    systems = board.cached("series.compared", fitted, lambda: fitted.systems)
    title, work = f"Comparing {len(systems):,} series", partial(compared, systems, kernel)
    systems, space = compute(board, "series.space", (fitted, kernel), title, work)
    board.memory["series.compared"] = (fitted, systems)
    return space


def _kernel(board: Board, systems: Systems) -> Kernel:
    kernel = kernel_family(board, "kernel", DEFAULT_KERNEL, KERNELS, titles={name: name for name in KERNELS})
    if type(kernel) not in map(type, KERNELS.values()):
        raise KernelError(f"The kernel on time series must be one of: {', '.join(KERNELS)}.")
    kernel_sliders(board, "kernel", DEFAULT_KERNEL, inputs=systems, only=_IN_VIEW, help=False)
    if rest := kernel.declarations().keys() - set(_IN_VIEW):
        with board.group("Terms of the kernel", folded=True):
            kernel_sliders(board, "kernel", DEFAULT_KERNEL, only=rest)
    return kernel
