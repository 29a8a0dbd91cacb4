"""An uploaded table, with the controls that settle how it is read."""

import hashlib
from typing import Any, NamedTuple

from kernelscope.board import Board, Span
from kernelscope.errors import InputError
from kernelscope.tables import EXTENSIONS, Ambiguous, Table, read_table
from kernelscope.tables.dates import DATE_ORDERS
from kernelscope.tables.grid import MAX_BYTES
from kernelscope.tables.numbers import DECIMAL_MARKS

READING = "How the file is read"
SETTINGS = ("decimal", "date_order", "sheet", "header")

_AUTOMATIC = {"auto": "Work it out"}


class Kept(NamedTuple):
    name: str
    content: bytes
    digest: bytes
    sheets: tuple[str, ...]


def receive(board: Board) -> bool:
    """Keep a table that has just arrived. A file that is no table leaves the last one in place."""
    for upload in board.upload("table", "Upload a table", EXTENSIONS, megabytes=MAX_BYTES // 10**6):
        digest = hashlib.sha256(upload.content).digest()
        board.progress(0.1, "Reading the table")
        try:
            sheets = _read(board, Kept(upload.name, upload.content, digest, ()), {}).sheets
        except Ambiguous:
            sheets = ()
        except InputError as problem:
            board.notice(str(problem), "bad")
            return False
        board.memory["tune:upload"] = Kept(upload.name, upload.content, digest, sheets)
        return True
    return False


def kept(board: Board) -> Kept | None:
    return board.memory.get("tune:upload")


def table_of(board: Board, file: Kept) -> Table:
    with board.group(READING, folded=True):
        sheets = _AUTOMATIC | {str(i): name for i, name in enumerate(file.sheets, start=1)}
        sheet = board.choice("sheet", "Sheet", sheets, style="menu") if file.sheets[1:] else "auto"
        lines = _AUTOMATIC | {"0": "There are none"} | {str(line): f"Line {line}" for line in range(1, 31)}
        header = board.choice("header", "Column names", lines)
        options: dict[str, Any] = {
            "sheet": sheet if sheet == "auto" else sheets[sheet],
            "header_line": header if header == "auto" else int(header),
            "decimal": board.choice("decimal", "1.234 is written with a", _AUTOMATIC | DECIMAL_MARKS),
            "date_order": board.choice("date_order", "01/02/03 is written", _AUTOMATIC | DATE_ORDERS),
        }
    return _read(board, file, {name: value for name, value in options.items() if value != "auto"})


def ask(board: Board, question: Ambiguous) -> None:
    """Put the file's ambiguity to the visitor, with one row to click for each answer."""
    for event in board.events("question"):
        if event.key in question.choices:
            board.set(question.option, event.key)
            board.restart()
    board.prose("problem", "The file can be read in more than one way", [str(question)], size=(12, 2))
    rows = [[Span(label, "strong", "@0")] for label in question.choices.values()]
    board.table("question", "Which is it?", ["Click one"], rows, keys=list(question.choices), size=(6, 4))


def _read(board: Board, file: Kept, options: dict[str, Any]) -> Table:
    key = (file.digest, options)
    return board.cached("tune:table", key, lambda: read_table(file.content, file.name, **options))
