"""An uploaded table, with the controls that settle how it is read."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from kernelscope.board import Board, Span
from kernelscope.board.data import PageData
from kernelscope.board.work import compute
from kernelscope.errors import InputError
from kernelscope.readers.tables import EXTENSIONS, Ambiguous, Table
from kernelscope.readers.tables.dates import DATE_ORDERS
from kernelscope.readers.tables.file import read_stored
from kernelscope.readers.tables.grid import MAX_BYTES
from kernelscope.readers.tables.numbers import DECIMAL_MARKS
from kernelscope.workspace.data import UserData

READING_SETTINGS = ("decimal", "date_order", "sheet", "header")

_AUTOMATIC = {"auto": "Work it out"}
_QUICK_BYTES = 300_000
_ARRIVED = "arrived.table"


class TableUpload(NamedTuple):
    """One page's drop target for a table."""

    data: PageData
    key: str
    label: str

    def offer(self, board: Board) -> None:
        board.upload(self.key, self.label, EXTENSIONS, megabytes=MAX_BYTES // 10**6)

    def receive(self, board: Board, check: Callable[[Table], object] = lambda table: None) -> UserData | None:
        """Hold a table that has just arrived. One that cannot be read, or fails `check`, changes nothing."""

        def check_file(data: UserData) -> None:
            table = _read(board, _ARRIVED, data, {})
            if isinstance(table, Ambiguous):
                return  # the page asks, once it reads the table with its controls
            if isinstance(table, InputError):
                raise table
            try:
                check(table)
            except InputError:
                if len(table.sheets) < 2:  # otherwise another sheet may do
                    raise

        return self.data.receive(board, self.key, check_file)

    def table(self, board: Board, data: UserData, order: int = 0) -> Table:
        """Declare the controls of `READING_SETTINGS`, and read the file as they say."""
        plain = f"{self.data.page}.table"
        if board.is_cached(_ARRIVED, (data.files, {})):
            board.memory[plain] = board.memory.pop(_ARRIVED)
        table = _read(board, plain, data, {})
        names = table.sheets if isinstance(table, Table) else ()
        with board.group("How the file is read", folded=True, order=order):
            sheets = _AUTOMATIC | {str(i): name for i, name in enumerate(names, start=1)}
            sheet = board.choice("sheet", "Sheet", sheets, style="menu") if names[1:] else "auto"
            lines = _AUTOMATIC | {"0": "There are none"} | {str(n): f"Line {n}" for n in range(1, 31)}
            header = board.choice("header", "Column names", lines)
            options: dict[str, Any] = {
                "sheet": sheet if sheet == "auto" else sheets[sheet],
                "header_line": header if header == "auto" else int(header),
                "decimal": choose_decimal_mark(board),
                "date_order": board.choice("date_order", "01/02/03 is written", _AUTOMATIC | DATE_ORDERS),
            }
        if given := {name: value for name, value in options.items() if value != "auto"}:
            table = _read(board, f"{plain}.as_told", data, given)
        if isinstance(table, InputError):
            raise table.with_traceback(None)
        return table


def _read(board: Board, name: str, data: UserData, options: dict[str, Any]) -> Table | InputError:
    file = data.files[0]
    work = partial(read_stored, file, **options)
    return compute(
        board, name, (data.files, options), f"Reading {data.name}", work, heavy=file.size > _QUICK_BYTES
    )


def choose_decimal_mark(board: Board) -> str:
    """A point, a comma or "auto"."""
    return board.choice("decimal", "1.234 is written with a", _AUTOMATIC | DECIMAL_MARKS)


def ask_which_reading(board: Board, question: Ambiguous) -> None:
    """Put the file's ambiguity to the visitor, with one row to click for each answer."""
    for event in board.events("question"):
        if event.key in question.choices:
            board.set(question.option, event.key)
            board.restart()
    board.prose("problem", "The file can be read in more than one way", [str(question)], size=(12, 2))
    rows = [[Span(label, "strong", "@0")] for label in question.choices.values()]
    board.table("question", "Which is it?", ["Click one"], rows, keys=list(question.choices), size=(6, 4))
