"""The import sheet: how a visitor's files were read, with a control for every guess."""

from collections.abc import Mapping

from kernelscope.board import Board, Span, Text
from kernelscope.board.controls import Selector
from kernelscope.board.panels import SheetColumn, SheetNote, SheetPanel, SheetTable
from kernelscope.formatting import counted
from kernelscope.readers.reading import COLUMN_OPTIONS, Guess, Note, Preview, Reading, column_option

AUTOMATIC = "auto"  # the value of a control that leaves the guess alone
OPEN = "~sheet"

_PANEL, _BUTTON = "import", "import:open"
_MOST_NOTES, _MOST_SKIPPED = 40, 20


def import_sheet(board: Board, name: str, reading: Reading, problem: str = "") -> None:
    """A button among the controls, and while the sheet is open, the page's first panel.

    It opens by itself on a `problem`, a doubt or a skipped file, until the visitor closes it.
    """
    notes = _notes(reading)
    doubts = sum(note.doubt for note in notes)
    is_open = board.settings.get(OPEN, "1" if doubts else "0") == "1"
    if board.pressed(_BUTTON) or board.events(_PANEL):
        is_open = not (is_open or board.events(_PANEL))
        board.set(OPEN, is_open)
    count = f" · {doubts} to check" if doubts else f" · {counted(len(notes), 'note')}" if notes else ""
    board.button(_BUTTON, f"How it was read{count}", primary=bool(doubts) and not is_open)
    if not (is_open or problem):
        return
    menus = {option: _menu(board, option, guess) for option, guess in reading.guesses.items()}
    beside = {option: menu for option, menu in menus.items() if not option.startswith(COLUMN_OPTIONS)}
    tables = [_table(preview, menus) for preview in reading.previews]
    lines = [SheetNote(Span(problem, "strong"), "bad")] if problem else []
    lines += [
        SheetNote(note.text, "warn" if note.doubt else "plain", beside.pop(note.option, None))
        for note in notes
    ]
    caption: Text = "" if lines else "Nothing was assumed, dropped or joined."
    board.add_panel(
        SheetPanel(
            _PANEL,
            f"How {name} was read",
            lines,
            tables,
            list(beside.values()),
            closes=not problem,
            caption=caption,
            size=(12, 12 if problem else min(12, 3 + (2 * len(lines) + 2) // 3 + 5 * len(tables))),
        )
    )


def _notes(reading: Reading) -> list[Note]:
    account, skipped = reading.account, reading.skipped
    notes = [Note(f"{name} was skipped. {reason}", True) for name, reason in skipped[:_MOST_SKIPPED]]
    notes = sorted([*account[:_MOST_NOTES], *notes], key=lambda note: not note.doubt)
    if more := len(account[_MOST_NOTES:]) + len(skipped[_MOST_SKIPPED:]):
        notes.append(Note(f"{more:,} more notes are in the exports."))
    return notes


def _menu(board: Board, option: str, guess: Guess) -> Selector:
    if guess.guessed is None:
        return Selector.of(option, guess.label, guess.choices, guess.value, style="menu")
    labels = {
        AUTOMATIC: f"{'Differs' if guess.differs else guess.choices[guess.guessed]} (auto)",
        **guess.choices,
    }
    value = guess.value if option in board.settings else AUTOMATIC
    return Selector.of(option, guess.label, labels, value, style="menu")


def _table(preview: Preview, menus: Mapping[str, Selector]) -> SheetTable:
    columns = [
        SheetColumn(
            name,
            cells,
            menus.get(column_option("type", name)),
            menus.get(column_option("role", name, preview.scope)),
        )
        for name, cells in preview.columns.items()
    ]
    size = f"{counted(preview.rows, 'row')}, {counted(preview.width, 'column')}"
    part = f" (the first {len(columns)} are shown)" if len(columns) < preview.width else ""
    return SheetTable([Span(preview.title, "strong"), Span(f" {size}{part}", "muted")], columns)
