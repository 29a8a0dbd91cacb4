"""An uploaded table on Tune: which columns are used, by the controls or by the import sheet's roles."""

from kernelscope.board import Board
from kernelscope.errors import InputError
from kernelscope.formatting import first_few
from kernelscope.models.columns import guess_inputs, guess_target, usable_columns, with_categories
from kernelscope.models.data import complete_rows, from_columns
from kernelscope.readers.reading import Guess, Reading, column_option
from kernelscope.readers.tables import Column, Table
from kernelscope.views.shared.import_sheet import import_sheet
from kernelscope.views.shared.importer import Importer, Unreadable
from kernelscope.views.tune.holdout import Rows
from kernelscope.views.tune.tuned import start_afresh
from kernelscope.workspace.data import UserData

_USE = "use."  # starts the key of each input's switch
_TEXT = "text"  # whether the first guess takes text columns, as it did not when older links were made
_SAVED_WORK = ("kernel", "model", "edits", "along", "x", "map_x", "map_y")
_MOST_SWITCHES = 100
_ROLES = {"target": "Predict", "input": "Input", "unused": "Not used"}
_RESHAPING = ("across", "join_time")
_RENAMING = ("encoding", "sheet", "separator", "header", "join_header", "row_names", *_RESHAPING)
_OF_COLUMNS = (
    "model",
    "kernel",
    "edits",
    "along",
    "map_x",
    "map_y",
)  # these suit one choice of columns alone


def fitted_columns(board: Board, importer: Importer[Table], file: UserData) -> Rows:
    """Declare the controls and the import sheet. Raises `Unreadable` if there is nothing to fit."""
    board.unset_all("role.")  # they are kept as x, y and the switches
    if any(map(board.changed, (*_RENAMING, "y"))):
        board.unset("x", _TEXT, *(() if board.changed("y") else ("y",)))
        board.unset_all(_USE)
    if importer.changed(board) or any(key in ("x", "y") or key.startswith(_USE) for key in board.edits):
        start_afresh(board, "Changed the columns, and so the kernel", *_OF_COLUMNS)
    imported = importer.on_show(board, file)
    reading, problem, rows = imported.reading.copy(), imported.problem, None
    if table := imported.data:
        _keep_shape_of_link(board, table, reading)
        inputs, target = _choose(board, table, reading)
        _describe_roles(table, inputs, target, reading)
        try:
            key = (table, [column.name for column in inputs], target.name)
            data = board.cached("tune.dataset", key, lambda: from_columns(inputs, target))
            places = board.cached("tune.places", key, lambda: complete_rows([*inputs, target]))
            rows = Rows(data, table, places, reading)
            for note in data.notes:
                many_dropped = note.startswith("Dropped") and 10 * data.dropped > len(data)
                (reading.doubt if many_dropped else reading.note)(note)
        except InputError as error:
            problem = str(error)
    import_sheet(board, file.name, reading, problem)
    if rows is None:
        raise Unreadable
    return rows


def _keep_shape_of_link(board: Board, table: Table, reading: Reading) -> None:
    """Saved work may name a column that is only there if time is neither joined nor turned."""
    named = {board.settings[key] for key in ("x", "y") if key in board.settings}
    guessed = [option for option in _RESHAPING if option in reading.guesses and option not in reading.told]
    if guessed and named - {*table.names, *usable_columns(table)}:
        board.set(guessed[0], False)
        board.restart()


def _choose(board: Board, table: Table, reading: Reading) -> tuple[list[Column], Column]:
    columns = usable_columns(table)
    turned = "across" in reading.guesses and reading.guesses["across"].value == "1"
    first = board.cached("tune.target", table, lambda: guess_target(table, columns, turned))
    targets = [name for name, column in columns.items() if column.kind != "date"]
    texts = {column.name: column for column in table.columns if column.kind == "text"}
    target = board.choice("y", "Predict", targets, first, style="menu")
    rest = {name: column for name, column in columns.items() if name != target}
    guessed = _guessed_inputs(board, table, rest)
    columns = texts | columns
    inputs = [board.choice("x", "From", list(rest | texts), guessed[0], style="menu")]
    numbered = sorted(enumerate(table.names, start=1), key=lambda each: each[1] in texts)
    switches = {name: f"{_USE}{i}" for i, name in numbered}
    others = {name: key for name, key in switches.items() if name not in (target, *inputs)}
    others = dict(list(others.items())[:_MOST_SWITCHES])
    default = {name: len(guessed) > 1 and name in guessed for name in others}
    count = sum(board.settings.get(key, str(int(default[name]))) == "1" for name, key in others.items())
    with board.group(f"More inputs: {count} of {len(others)}", folded=True):
        inputs += [name for name, key in others.items() if board.toggle(key, name, default[name])]
    for name in columns:
        if role := board.picked(column_option("role", name)):
            _give_role(board, name, role, inputs, target, switches)
    return [columns[name] for name in inputs], columns[target]


def _guessed_inputs(board: Board, table: Table, columns: dict[str, Column]) -> list[str]:
    """Work that was saved without the mark was made for the numbers or the time alone, and keeps to them."""

    def guess() -> tuple[list[str], list[str]]:
        numbers = [columns[name] for name in guess_inputs(columns)]
        return guess_inputs(columns, any_time=True), with_categories(table, numbers)

    numbers, with_text = board.cached("tune.inputs", (table, list(columns)), guess)
    if numbers == with_text:
        return numbers
    if not board.get(_TEXT):
        saved = any(
            text and (key in _SAVED_WORK or key.startswith(_USE)) for key, text in board.settings.items()
        )
        board.set(_TEXT, not saved)
    return with_text if board.get(_TEXT) == "1" else numbers


def _give_role(
    board: Board, name: str, role: str, inputs: list[str], target: str, switches: dict[str, str]
) -> None:
    inputs = [each for each in inputs if each != name] + [name] * (role == "input")
    if role == "target":
        inputs, target = inputs or [target], name
    elif name == target or not inputs:
        board.notice(f"First choose another column {'to predict' if name == target else 'as an input'}.")
        return
    board.set("y", target)
    board.set("x", inputs[0])
    for each, key in switches.items():
        board.set(key, each in inputs[1:])
    board.restart()


def _describe_roles(table: Table, inputs: list[Column], target: Column, reading: Reading) -> None:
    for column in table.columns:
        role = "target" if column is target else "input" if column in inputs else "unused"
        possible = ["input", "unused"] if column.kind in ("text", "date") else list(_ROLES)
        choices = {each: _ROLES[each] for each in possible}
        reading.guesses[column_option("role", column.name)] = Guess(
            f"Role of {column.name}", choices, None, role
        )
    unused = [column for column in table.columns if column is not target and column not in inputs]
    if texts := [column.name for column in unused if column.kind == "text"]:
        reading.note(f"Text that is not used: {first_few(texts, 8)}. To predict text, use the page Bench.")
    if others := [column.name for column in unused if column.kind != "text"]:
        reading.note(f"Not used: {first_few(others, 8)}.")
    if inputs[0] not in table.columns:
        say = reading.doubt if texts else reading.note
        say("No other column holds numbers or dates, so the input is the row's number.")
