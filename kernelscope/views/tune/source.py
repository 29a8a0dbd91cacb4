"""Which data are fitted: an example or a table's columns, the rows in use, and the points edited by hand."""

from typing import NamedTuple

from kernels.core.errors import brief
from kernelscope.board import Board
from kernelscope.datasets.tables import EXAMPLES, TableExample
from kernelscope.errors import InputError
from kernelscope.formatting import counted, number
from kernelscope.models.data import MAX_ROWS, RegressionData
from kernelscope.models.edits import after_gesture, edited, read_edits, write_edits
from kernelscope.models.fit import Problem
from kernelscope.models.holdout import Holdout
from kernelscope.models.predictions import table_csv
from kernelscope.models.script import Origin, TableFile
from kernelscope.models.snippets.files import options_used
from kernelscope.readers.tables import read_table
from kernelscope.views.tune import groups, holdout
from kernelscope.views.tune.columns import fitted_columns
from kernelscope.views.tune.files import DATA, UPLOAD
from kernelscope.views.tune.holdout import Rows
from kernelscope.views.tune.tuned import start_afresh

QUICK_ROWS = 1_000

_SUBSAMPLES = (500, 1_000, 2_000, MAX_ROWS)


class ChosenData(NamedTuple):
    """`unedited` is the problem before any edit. Starting values come from it, so they hold still."""

    unedited: Problem
    problem: Problem
    holdout: Holdout
    origin: Origin
    example: TableExample | None
    editable: bool
    notes: list[str]  # for the Data panel
    account: list[str]  # of how an upload was read, for the exports

    @property
    def original(self) -> RegressionData:
        return self.unedited.data

    @property
    def is_sketch(self) -> bool:
        return self.example is EXAMPLES["points"]


def choose(board: Board) -> ChosenData:
    UPLOAD.offer(board)
    if arrived := UPLOAD.receive(board):
        board.set("data", arrived.id)
    file = DATA.select(board)
    titles = {name: example.title for name, example in EXAMPLES.items()} | DATA.titles(board)
    name = board.choice("data", "Data", titles, style="menu")
    if example := EXAMPLES.get(name):
        data, sample, notes, account = example.load(), 0, [example.credit], []
        table = board.cached("tune.example", name, lambda: read_table(table_csv(example.load())))
        rows, source = Rows(data, table, data.ids, None, example.holdout), TableFile(f"{name}.csv", {})
    else:
        assert file
        rows = fitted_columns(board, UPLOAD, file)
        assert rows.reading
        told = options_used(rows.reading)
        notes, account, source = [], rows.reading.notes, TableFile(file.files[0].name, told)
        if sample := _sample_size(board, rows.data):
            notes.append(f"A random {sample:,} of the table's {len(rows.data):,} rows.")
            rows = rows._replace(data=rows.data.subsample(sample))
    data, held, test_file = holdout.choose(board, rows)
    notes += data.notes
    used = [data.target, *(scale.name for scale in data.inputs)]
    counter = next((name for name in used if name not in rows.table.names), "")
    origin = Origin(source, rows.places, counter, sample, test_file)

    editable = data.is_planar and (example is not None or board.toggle("editing", "Edit points by hand"))
    current = _edited(board, data, editable) if data.is_planar else data
    centred = example is not EXAMPLES["points"]
    log = _log_target(board, [Problem.of(each, held.ids, centred).training for each in (data, current)])
    unedited, problem = (Problem.of(each, held.ids, centred, log) for each in (data, current))
    notes += _about(data, problem)
    account = list(dict.fromkeys([*account, *notes[bool(example) :]]))
    return ChosenData(unedited, problem, held, origin, example, editable, notes, account)


def _sample_size(board: Board, data: RegressionData) -> int:
    """0 for all the rows: never fewer than the table has, unless the visitor asks."""
    if len(data) <= QUICK_ROWS:
        return 0
    sizes = {str(size): f"A random {size:,}" for size in _SUBSAMPLES if size < len(data)}
    why = "Fewer rows are quicker to try things on."
    rows = board.choice("rows", "Rows", {"all": f"All {len(data):,}"} | sizes, style="menu", help=why)
    if board.changed("rows") and board.settings.get("edits"):
        board.undoable("Changed the rows, and so restored the points")
        board.unset("edits")
    return 0 if rows == "all" else int(rows)


def _log_target(board: Board, training: list[RegressionData]) -> bool:
    """Offered where every fitted value has a logarithm."""
    least = min(float(rows.y.min()) for rows in training)
    if least <= 0 and board.get("log", "0") != "1":
        return False
    if least <= 0:
        board.notice(
            f"A log target needs values above 0, and {brief(training[0].target)} has {number(least)}. "
            "It is fitted as it is."
        )
        board.unset("log")
    if least <= 0 or board.changed("log"):
        start_afresh(board, "Changed the target's scale, and so the kernel", "kernel")
    with board.group("Target and forecast", folded=True, order=groups.TARGET):
        why = "For values that grow and scatter by per cents. Results stay in the table's units."
        return least > 0 and board.toggle("log", "Fit the logarithm", help=why)


def _edited(board: Board, data: RegressionData, editable: bool) -> RegressionData:
    edits, _ = board.parsed("edits", "", read_edits)
    if board.pressed("restore"):
        board.undoable("Restored the points")
    if board.pressed("restore") or not len(edited(data, edits)):
        edits = {}
    for event in board.events("posterior") if editable else ():
        row = None if event.key is None else int(event.key)  # a marker's key is its row's id
        changed = after_gesture(edits, data, event.type, event.x, event.y, row)
        try:
            write_edits(changed)
            if not len(edited(data, changed)):
                raise InputError("A fit needs at least one point, so that edit was not made.")
            if board.settings.get("log") == "1" and any(at and at[1] <= 0 for at in changed.values()):
                raise InputError("A log target needs values above 0, so that edit was not made.")
            edits = changed
        except InputError as problem:
            board.notice(str(problem))
    board.set("edits", write_edits(edits))
    return edited(data, edits)


def _about(original: RegressionData, problem: Problem) -> list[str]:
    data, notes = problem.data, []
    added = int((data.ids < 0).sum())
    counts = {
        "added": added,
        "moved": int(data.by_hand.sum()) - added,
        "removed": len(original) + added - len(data),
    }
    if edits := [f"{counted(count, 'point')} {what}" for what, count in counts.items() if count]:
        notes.append(f"By hand: {', '.join(edits)}.")
    if problem.log:
        notes.append(
            f"The kernel is fitted to the logarithm of {brief(data.target)}, so its mean is a median."
        )
    if problem.training.is_constant:
        notes.append("Every value is the same, so there is nothing for a kernel to explain.")
    return notes
