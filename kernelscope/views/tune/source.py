"""Which data are fitted: an example or a table's columns, the rows in use, and the points edited by hand."""

from typing import NamedTuple

import numpy as np

from kernelscope.board import Board, Event
from kernelscope.datasets.tables import EXAMPLES, TableExample
from kernelscope.errors import InputError
from kernelscope.formatting import rounded
from kernelscope.models.columns import guess_inputs, guess_target, usable_columns
from kernelscope.models.data import LARGEST, MAX_ROWS, RegressionData, from_columns, held_out
from kernelscope.models.edits import Edits, edited, read_edits, write_edits
from kernelscope.models.fit import Problem
from kernelscope.readers.tables import Table
from kernelscope.views.shared.table_upload import READING_SETTINGS, TableUpload
from kernelscope.views.tune import groups

QUICK_ROWS = 1_000

_UPLOAD = TableUpload("tune", "table", "Upload a table")
_USE = "use."  # starts the key of each input's switch
_HOLDOUTS = {"none": "None", "last": "The last", "random": "Random"}
_SUBSAMPLES = (500, 1_000, 2_000, MAX_ROWS)
# Settings that make sense only for one choice of columns, and those that make sense only for one table.
_OF_COLUMNS = ("model", "kernel", "edits", "along", "map_x", "map_y")
_OF_DATA = (*_OF_COLUMNS, "x", "y", "rows", "holdout", "samples", "beyond", "zoom", *READING_SETTINGS)


class ChosenData(NamedTuple):
    """`original` is the data before any edit. Scales and starting values come from it, so they hold still."""

    original: RegressionData
    problem: Problem
    example: TableExample | None
    notes: list[str]

    @property
    def is_sketch(self) -> bool:
        return self.example is EXAMPLES["points"]


def choose(board: Board) -> ChosenData:
    arrived = _UPLOAD.receive(board)
    file = _UPLOAD.kept(board)
    lost = board.get("data", "points") == "upload" and not file
    if lost:
        board.notice(
            "A link does not carry an uploaded table. Upload it again; an example is shown meanwhile."
        )
        board.unset("data")
    if arrived or lost or board.changed("data"):
        board.unset(*_OF_DATA)
        board.unset_all(_USE)
    if arrived:
        board.set("data", "upload")
    titles = {name: example.title for name, example in EXAMPLES.items()}
    if file:
        titles["upload"] = file.name
    example = EXAMPLES.get(board.choice("data", "Data", titles, style="menu"))
    if example:
        data, notes = example.load(), [example.credit]
    else:
        assert file
        table = _UPLOAD.table(board, file, order=groups.READING)
        data = _columns(board, table)
        notes = [*data.notes, *table.notes]
        new_columns = arrived or board.changed("x") or board.changed("y")
        if data.dropped and new_columns and not board.changed("rows"):
            board.notice(data.notes[0])
        data = _rows(board, data, notes)

    with board.group("Held-out rows", folded=True, order=groups.HELD_OUT):
        default = example.holdout if example else "none"
        why = "Rows kept out of the fit, to test its predictions. The last rows test a forecast."
        how = board.choice("holdout", "Hold out", _HOLDOUTS, default, help=why)
        share = board.integer("share", "Per cent of the rows", 20, 5, 50) / 100 if how != "none" else 0
    current = _edited(board, data) if len(data.inputs) == 1 else data
    held = np.isin(current.ids, held_out(data, how, share))
    held &= not held.all()
    mean = 0.0 if example is EXAMPLES["points"] else float(current.y[~held].mean())
    if not np.ptp(current.y) and len(current) > 1:
        mean = float(current.y[0])
        notes.append("Every value is the same, so there is nothing for a kernel to explain.")
    return ChosenData(data, Problem(current, held, mean), example, notes)


def _columns(board: Board, table: Table) -> RegressionData:
    if any(map(board.changed, ("sheet", "header", "y"))):
        board.unset("x")
        board.unset_all(_USE)
        if not board.changed("y"):
            board.unset("y")
    switched = any(edit.key.startswith(_USE) for edit in board.changes)
    if switched or any(map(board.changed, ("x", "y", *READING_SETTINGS))):
        board.unset(*_OF_COLUMNS)
    columns = usable_columns(table)
    targets = [name for name, column in columns.items() if column.kind == "number"]
    target = columns.pop(board.choice("y", "Predict", targets, guess_target(table, columns), style="menu"))
    guessed = guess_inputs(table, columns)
    inputs = [board.choice("x", "From", list(columns), guessed[0], style="menu")]
    others = {name: f"{_USE}{table.names.index(name) + 1}" for name in columns if name != inputs[0]}
    default = {name: len(guessed) > 1 and name in guessed for name in others}
    count = sum(board.settings.get(key, str(int(default[name]))) == "1" for name, key in others.items())
    with board.group(f"More inputs: {count} of {len(others)}", folded=True):
        inputs += [name for name, key in others.items() if board.toggle(key, name, default[name])]
    chosen = [columns[name] for name in inputs]
    key = (table, inputs, target.name)
    return board.cached("tune.dataset", key, lambda: from_columns(chosen, target))


def _rows(board: Board, data: RegressionData, notes: list[str]) -> RegressionData:
    """Never fewer rows than the table has, unless the visitor asks."""
    if len(data) <= QUICK_ROWS:
        return data
    sizes = {str(size): f"A random {size:,}" for size in _SUBSAMPLES if size < len(data)}
    why = "Twice the rows take about eight times as long."
    rows = board.choice("rows", "Rows", {"all": f"All {len(data):,}"} | sizes, style="menu", help=why)
    if board.changed("rows"):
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
    if board.pressed("restore") or not len(edited(data, edits)):
        edits = {}
    for event in board.events("posterior"):
        changed = _after(event, edits, data)
        try:
            write_edits(changed)
            if not 0 < len(edited(data, changed)) <= MAX_ROWS:
                raise InputError(f"A fit needs from 1 to {MAX_ROWS:,} points, so that edit was not made.")
            edits = changed
        except InputError as problem:
            board.notice(str(problem))
    board.set("edits", write_edits(edits))
    return edited(data, edits)


def _after(event: Event, edits: Edits, data: RegressionData) -> Edits:
    """The edits after one gesture. A marker's key is its row's id."""
    (scale,) = data.inputs
    x = float(scale.encode(event.x / 1000 if scale.unit else event.x))
    place = (_to_a_pixel(x, float(np.ptp(data.X))), _to_a_pixel(event.y, float(np.ptp(data.y))))
    if not (abs(place[0]) <= LARGEST and abs(place[1]) <= LARGEST):
        return edits
    if event.type == "click":
        return edits | {min([0, *edits]) - 1: place}
    if event.key is None:
        return edits
    row = int(event.key)
    if event.type == "move":
        return edits | {row: place}
    return edits | {row: None} if row >= 0 else {other: at for other, at in edits.items() if other != row}


def _to_a_pixel(value: float, extent: float) -> float:
    """Without the digits that no pointer can mean, which would only lengthen the link."""
    return round(value, 4 - int(np.log10(extent))) if extent else rounded(value, 12)
