"""The controls that set test rows aside: at random, by group, the last in time, or as a second file."""

from functools import partial
from typing import NamedTuple

from kernels.core.arrays import Array
from kernelscope.board import Board
from kernelscope.board.work import compute
from kernelscope.errors import InputError
from kernelscope.models import holdout
from kernelscope.models.columns import guess_group, guess_time
from kernelscope.models.data import RegressionData
from kernelscope.models.holdout import Holdout
from kernelscope.models.script import TableFile
from kernelscope.models.snippets.files import options_used
from kernelscope.readers.reading import Reading, column_option
from kernelscope.readers.tables import Table
from kernelscope.views.shared.importer import QUICK_BYTES
from kernelscope.views.tune import groups
from kernelscope.views.tune.files import DATA, TEST_UPLOAD
from kernelscope.views.tune.tuned import RESPLIT
from kernelscope.workspace.data import UserData

_WAYS = {"none": "None", "last": "The last", "random": "Random", "group": "Whole groups"}
_KEYS = ("holdout", "share", "time", "group", "test", "rows")
_ROW_ORDER = "(row order)"
_MOST_COLUMNS = 100
_CARRIED = ("date_order", "decimal")  # guesses that a short second file may not show the grounds for


class Rows(NamedTuple):
    """A table's usable rows. `places` has, by id, each one's place in it. An example has no `reading`."""

    data: RegressionData
    table: Table
    places: Array
    reading: Reading | None
    usual: str = "none"  # the way to hold rows out, until another is chosen


def choose(board: Board, rows: Rows) -> tuple[RegressionData, Holdout, TableFile | None]:
    """The rows with those of any second file, which of them are held out, and that file."""
    if any(map(board.changed, _KEYS)) and not board.run.rehearsal:
        board.set(RESPLIT, True)
    data, example = rows.data, rows.reading is None
    with board.group("Held-out rows", folded=True, order=groups.HELD_OUT):
        why = "Rows kept from the fit and from the choice of a kernel. The last rows test a forecast."
        ways = _WAYS if example else _WAYS | {"file": "A second file"}
        how = board.choice("holdout", "Hold out", ways, rows.usual, help=why, style="menu")
        if how == "file":
            return _second_file(board, rows)
        if how == "none":
            return data, holdout.nothing(data), None
        share = board.integer("share", "Per cent of the rows", 20, 5, 50) / 100
        if how == "random":
            return data, holdout.at_random(data, share), None
        if how == "last":
            name = _time(board, rows)
            time = None if name == _ROW_ORDER else rows.table[name]
            make = partial(holdout.the_last, data, share, time, rows.places)
        else:
            name = _group(board, rows)
            make = partial(holdout.by_group, data, share, rows.table[name], rows.places)
    return data, board.cached("tune.holdout", (data.digest, rows.table, how, share, name), make), None


def _time(board: Board, rows: Rows) -> str:
    columns = {c.name: c for c in rows.table.columns if c.kind != "text" and c.name != rows.data.target}
    guess = guess_time(columns) or _ROW_ORDER
    options = dict.fromkeys([_ROW_ORDER, guess, *list(columns)[:_MOST_COLUMNS]])
    return board.choice("time", "In order of", list(options), guess, style="menu")


def _group(board: Board, rows: Rows) -> str:
    columns = [column for column in rows.table.columns if column.name != rows.data.target][:_MOST_COLUMNS]
    if not columns:
        raise InputError("The table has no other column to name groups. Hold rows out in another way.")
    guess = board.cached("tune.group", (rows.table, rows.data.target), lambda: guess_group(columns))
    return board.choice("group", "Grouped by", [column.name for column in columns], guess, style="menu")


def _second_file(board: Board, rows: Rows) -> tuple[RegressionData, Holdout, TableFile | None]:
    TEST_UPLOAD.offer(board)
    if arrived := TEST_UPLOAD.receive(board):
        if arrived.id == board.run.data:
            board.notice("That is the table which is fitted. Upload other rows to test it on.")
        else:
            board.set("test", arrived.id)
            board.set(RESPLIT, True)
    others = {id: title for id, title in DATA.titles(board).items() if id != board.run.data}
    chosen = board.choice("test", "Test rows", {"": "None yet"} | others, style="menu")
    if not chosen:
        board.remark("Nothing is held out yet. Upload the test rows, as a table with the same columns.")
        return rows.data, holdout.nothing(rows.data), None
    file = board.workspace.data[chosen]
    told = _told(board, rows, file)
    work = partial(TEST_UPLOAD.reader.read_stored, file.files, told)
    heavy = file.files[0].size > QUICK_BYTES or None
    imported = compute(board, "tune.test", (file.files, told), f"Reading {file.name}", work, heavy=heavy)
    if (table := imported.data) is None:
        raise InputError(f"{file.name} cannot be read. {imported.problem} Choose it under Data to mend that.")
    for doubt in imported.reading.doubts:
        board.notice(f"{file.name}: {doubt} Choose it under Data to see how it was read.")
    make = partial(holdout.of_second_table, rows.data, table, file.name)
    data, held = board.cached("tune.holdout", (rows.data.digest, table), make)
    return data, held, TableFile(file.files[0].name, options_used(imported.reading))


def _told(board: Board, rows: Rows, test: UserData) -> dict[str, str]:
    """The second file is read as the first was, unless it has options of its own."""
    assert rows.reading
    guesses = rows.reading.guesses
    carried = {option: guesses[option].value for option in _CARRIED if option in guesses}
    texts = {column_option("type", scale.name): "text" for scale in rows.data.inputs if scale.levels}
    return carried | rows.reading.told | texts | TEST_UPLOAD.told(board, test)
