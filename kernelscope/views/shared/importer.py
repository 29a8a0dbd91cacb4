"""A page's drop target, and the reading of what was dropped there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic

from kernelscope.board import Board
from kernelscope.board.controls import Accept
from kernelscope.board.data import PageData
from kernelscope.board.work import compute
from kernelscope.errors import InputError
from kernelscope.models.snippets.files import upload_call
from kernelscope.readers.reader import Data, Imported, Reader
from kernelscope.views.shared.import_sheet import AUTOMATIC, OPEN, import_sheet
from kernelscope.workspace.data import UserData

QUICK_BYTES = 300_000


class Unreadable(Exception):  # control flow, not an error
    """The import sheet is on the board with the reason, and the view has nothing more to show."""


@dataclass(frozen=True)
class Importer(Generic[Data]):
    """A view calls `offer` and `receive`, then `PageData.select`, then `open` on the data set on show."""

    page: PageData
    key: str
    label: str
    reader: Reader[Data]
    accept: Accept = "many"

    def offer(self, board: Board) -> None:
        board.upload(
            self.key, self.label, self.reader.extensions, accept=self.accept, megabytes=self.reader.megabytes
        )

    def receive(self, board: Board) -> UserData | None:
        """Hold what has just arrived. If no option could make it readable, nothing changes."""
        return self.page.receive(board, self.key, partial(self.check, board))

    def check(self, board: Board, data: UserData) -> None:
        if not (imported := self.read(board, data)).mendable:
            board.forget(f"imported.{data.id}")
            raise InputError(imported.problem)

    def receive_for_tab(self, board: Board, tab: str) -> None:
        """`receive` and `select`, where one tab shows the data. It opens, whichever was open before."""
        if arrived := self.receive(board):
            board.set("data", arrived.id)
            board.set("view", tab)
        self.page.select(board)

    def read(self, board: Board, data: UserData, like: UserData | None = None) -> Imported[Data]:
        """Any held data set, read as its own settings say, or those of the one that it is `like`."""
        told = self.told(board, like or data)
        work = partial(self.reader.read_stored, data.files, told)
        large = sum(file.size for file in data.files) > QUICK_BYTES
        # Not under the page's prefix, whose results are put aside whenever other data comes on show.
        name, key = f"imported.{data.id}", (data.files, told, self.reader.read)
        heavy = large or any(file.name.lower().endswith(".zip") for file in data.files) or None
        return compute(board, name, key, f"Reading {data.name}", work, heavy=heavy)

    def on_show(self, board: Board, data: UserData) -> Imported[Data]:
        """`read`, for the data set on show, whose options are part of the link."""
        if self.changed(board):
            board.set(OPEN, True)  # it must not close under the hand when its last doubt is settled
        for option in [key for key in board.settings if self.reader.takes(key)]:
            if board.get(option, AUTOMATIC) == AUTOMATIC:
                board.unset(option)
        return self.read(board, data)

    def open(self, board: Board, data: UserData) -> tuple[Data, Imported[Data]]:
        """`on_show`, with the import sheet. Raises `Unreadable` if there is no data."""
        imported = self.on_show(board, data)
        import_sheet(board, data.name, imported.reading, imported.problem)
        if imported.data is None:
            raise Unreadable
        return imported.data, imported

    def items_code(self, board: Board, data: UserData, kind: str) -> Callable[[], str]:
        """Writes the Python expression that gives a data set's items, from the original files."""
        reading = self.read(board, data).reading
        return lambda: f"{upload_call(kind, data.files, reading)}.items"

    def changed(self, board: Board) -> bool:
        """Whether the visitor has just changed how the files are read."""
        return any(map(self.reader.takes, board.edits))

    def told(self, board: Board, data: UserData) -> dict[str, str]:
        """The options that the visitor has set."""
        settings = self.page.settings_of(board, data.id)
        return {key: text for key, text in settings.items() if self.reader.takes(key) and text != AUTOMATIC}
