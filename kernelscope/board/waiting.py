"""A board whose view broke off for a job: what it shows meanwhile, and what it has yet to hear."""

from kernelscope.board.board import Board
from kernelscope.board.content import Card
from kernelscope.board.edits import SettingEdit

_WAITING, _AGAIN = "waiting", "again"


def left_over(board: Board) -> dict[str, str]:
    """The edits that the view did not reach. Clicks are not kept, as their picture is out of date."""
    reached = {*board.errors, *(control.key for control in board.controls)}
    reached |= {edit.key for edit in board.changes if isinstance(edit, SettingEdit)} & board.defaults.keys()
    return {key: text for key, text in board.edits.items() if key not in reached}


def fill_in(board: Board, last: Board | None, title: str) -> None:
    """The rest of the last board stays, if it is of the same data."""
    if last and not board.title:
        board.heading(last.title, last.summary, last.formula)
    if last and last.run.data == board.run.data:
        board.keep_controls_of(last)
        board.python = board.python or last.python
        for id, panel in last.panels.items():
            repeats = any(fact.name in board.facts for fact in panel.facts)
            if id not in (*board.panels, _WAITING, _AGAIN) and not repeats:
                board.add_panel(panel)
    if not board.panels:
        board.prose(_WAITING, f"{title}…", ["It goes on if you visit other pages."], size=(12, 3))


def offer_again(board: Board) -> None:
    """For a job that ended with no result. Any action starts it again, so the click needs no handler."""
    board.cards(_AGAIN, "", [Card("Start again", "Or first change the settings.")], columns=1, size=(4, 3))
