"""Which data are fitted: an example or a table's columns, the rows in use, and the points edited by hand."""

from typing import NamedTuple

from kernelscope.board import Board
from kernelscope.board.data import PageData
from kernelscope.datasets.tables import EXAMPLES, TableExample
from kernelscope.errors import InputError
from kernelscope.models.columns import TABLE
from kernelscope.models.data import MAX_ROWS, RegressionData, held_out
from kernelscope.models.edits import after_gesture, edited, read_edits, write_edits
from kernelscope.models.fit import Problem
from kernelscope.views.shared.importer import Importer
from kernelscope.views.tune import groups
from kernelscope.views.tune.columns import fitted_columns

QUICK_ROWS = 1_000

_DATA = PageData("tune", ("data",), lambda settings: settings.get("data", "points"))
_UPLOAD = Importer(_DATA, "table", "Upload a table", TABLE, accept="one")
_HOLDOUTS = {"none": "None", "last": "The last", "random": "Random"}
_SUBSAMPLES = (500, 1_000, 2_000, MAX_ROWS)


class ChosenData(NamedTuple):
    """`original` is the data before any edit. Scales and starting values come from it, so they hold still."""

    original: RegressionData
    problem: Problem
    example: TableExample | None
    notes: list[str]  # for the Data panel
    account: list[str]  # of how an upload was read, for the exports

    @property
    def is_sketch(self) -> bool:
        return self.example is EXAMPLES["points"]


def choose(board: Board) -> ChosenData:
    _UPLOAD.offer(board)
    if arrived := _UPLOAD.receive(board):
        board.set("data", arrived.id)
    file = _DATA.select(board)
    titles = {name: example.title for name, example in EXAMPLES.items()} | _DATA.titles(board)
    example = EXAMPLES.get(board.choice("data", "Data", titles, style="menu"))
    if example:
        data, notes, account = example.load(), [example.credit], []
    else:
        assert file
        data, reading = fitted_columns(board, _UPLOAD, file)
        notes = list(data.notes)
        data = _rows(board, data, notes)
        account = list(dict.fromkeys([*reading.notes, *notes]))

    with board.group("Held-out rows", folded=True, order=groups.HELD_OUT):
        default = example.holdout if example else "none"
        why = "Rows kept out of the fit, to test its predictions. The last rows test a forecast."
        how = board.choice("holdout", "Hold out", _HOLDOUTS, default, help=why)
        share = board.integer("share", "Per cent of the rows", 20, 5, 50) / 100 if how != "none" else 0
    current = _edited(board, data) if len(data.inputs) == 1 else data
    problem = Problem.of(current, held_out(data, how, share), centred=example is not EXAMPLES["points"])
    if current.is_constant:
        notes.append("Every value is the same, so there is nothing for a kernel to explain.")
    return ChosenData(data, problem, example, notes, account)


def _rows(board: Board, data: RegressionData, notes: list[str]) -> RegressionData:
    """Never fewer rows than the table has, unless the visitor asks."""
    if len(data) <= QUICK_ROWS:
        return data
    sizes = {str(size): f"A random {size:,}" for size in _SUBSAMPLES if size < len(data)}
    why = "Twice the rows take about eight times as long."
    rows = board.choice("rows", "Rows", {"all": f"All {len(data):,}"} | sizes, style="menu", help=why)
    if board.changed("rows") and board.settings.get("edits"):
        board.undoable("Changed the rows, and so restored the points")
        board.unset("edits")
    if rows != "all":
        notes.insert(0, f"A random {int(rows):,} of the table's {len(data):,} rows.")
        return data.subsample(int(rows))
    if len(data) > MAX_ROWS:
        if board.button("subsample", f"Use a random {_SUBSAMPLES[-2]:,} rows", primary=True):
            board.set("rows", _SUBSAMPLES[-2])
            board.restart()
        raise InputError(
            f"The table has {len(data):,} usable rows, and an exact fit takes up to {MAX_ROWS:,}. "
            "Take a random subsample with the button, or choose its size under Rows."
        )
    return data


def _edited(board: Board, data: RegressionData) -> RegressionData:
    edits, _ = board.parsed("edits", "", read_edits)
    if board.pressed("restore"):
        board.undoable("Restored the points")
    if board.pressed("restore") or not len(edited(data, edits)):
        edits = {}
    for event in board.events("posterior"):
        row = None if event.key is None else int(event.key)  # a marker's key is its row's id
        changed = after_gesture(edits, data, event.type, event.x, event.y, row)
        try:
            write_edits(changed)
            if not 0 < len(edited(data, changed)) <= MAX_ROWS:
                raise InputError(f"A fit needs from 1 to {MAX_ROWS:,} points, so that edit was not made.")
            edits = changed
        except InputError as problem:
            board.notice(str(problem))
    board.set("edits", write_edits(edits))
    return edited(data, edits)
