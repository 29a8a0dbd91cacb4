"""An uploaded table, with the controls that settle how it is read."""

import hashlib
from typing import Any, NamedTuple

from kernelscope.board import Board, Span
from kernelscope.errors import InputError
from kernelscope.readers.tables import EXTENSIONS, Ambiguous, Table, read_table
from kernelscope.readers.tables.dates import DATE_ORDERS
from kernelscope.readers.tables.grid import MAX_BYTES
from kernelscope.readers.tables.numbers import DECIMAL_MARKS

READING_SETTINGS = ("decimal", "date_order", "sheet", "header")

_AUTOMATIC = {"auto": "Work it out"}


class TableFile(NamedTuple):
    name: str
    content: bytes
    digest: bytes
    sheets: tuple[str, ...] = ()


class TableUpload(NamedTuple):
    """One page's drop target for a table. Each page keeps its own file, and its own reading of it."""

    page: str
    key: str
    label: str

    def receive(self, board: Board) -> bool:
        """Keep a table that has just arrived. A file that is no table leaves the last one in place."""
        arrived = board.upload(self.key, self.label, EXTENSIONS, megabytes=MAX_BYTES // 10**6)
        if not arrived:
            return False
        name, content = arrived[0].name, arrived[0].content
        file = TableFile(name, content, hashlib.sha256(content).digest())
        board.progress(0.1, "Reading the table")
        try:
            file = file._replace(sheets=self._read(board, file, {}).sheets)
        except Ambiguous:
            pass  # the page asks, once it reads the table with its controls
        except InputError as problem:
            board.notice(str(problem), "bad")
            return False
        board.memory[f"{self.page}.upload"] = file
        return True

    def kept(self, board: Board) -> TableFile | None:
        return board.memory.get(f"{self.page}.upload")

    def table(self, board: Board, file: TableFile, order: int = 0) -> Table:
        """Declare the controls of `READING_SETTINGS`, and read the file as they say."""
        with board.group("How the file is read", folded=True, order=order):
            sheets = _AUTOMATIC | {str(i): name for i, name in enumerate(file.sheets, start=1)}
            sheet = board.choice("sheet", "Sheet", sheets, style="menu") if file.sheets[1:] else "auto"
            lines = _AUTOMATIC | {"0": "There are none"} | {str(n): f"Line {n}" for n in range(1, 31)}
            header = board.choice("header", "Column names", lines)
            options: dict[str, Any] = {
                "sheet": sheet if sheet == "auto" else sheets[sheet],
                "header_line": header if header == "auto" else int(header),
                "decimal": choose_decimal_mark(board),
                "date_order": board.choice("date_order", "01/02/03 is written", _AUTOMATIC | DATE_ORDERS),
            }
        return self._read(board, file, {name: value for name, value in options.items() if value != "auto"})

    def _read(self, board: Board, file: TableFile, options: dict[str, Any]) -> Table:
        key = (file.digest, options)
        return board.cached(f"{self.page}.table", key, lambda: read_table(file.content, file.name, **options))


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
