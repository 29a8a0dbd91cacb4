"""What a reader is told, and the account that it gives: its guesses, notes and first rows.

A reader makes every guess through `choose`. So each has a control in the import sheet, a keyword in
`ks.read_*` and a `--read` option in the command, and what the user says there always wins.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import islice
from typing import NamedTuple

from kernels.core.errors import brief
from kernelscope.errors import InputError
from kernelscope.formatting import cut_end, first_few

COLUMN_OPTIONS = ("type.", "role.")  # each is followed by a column's name
YES_NO = {"1": "Yes", "0": "No"}

_PREVIEWS, _PREVIEW_ROWS, _PREVIEW_COLUMNS, _PREVIEW_CHARACTERS = 2, 6, 100, 60


class WrongKind(InputError):
    """The file does not hold this kind of data, and no option would change that."""


class Guess(NamedTuple):
    """One thing that a reader decided. `choices` has a label for each value."""

    label: str
    choices: Mapping[str, str]
    guessed: str | None  # None where there is nothing to go back to
    value: str  # the one in force
    differs: bool = False  # from one column or file to the next


class Note(NamedTuple):
    text: str
    doubt: bool = False  # whether the user should look before trusting the result
    option: str = ""  # the one that changes it


class Preview(NamedTuple):
    """The first cells of each column. `scope` is as given to `Reading.role`."""

    title: str
    columns: Mapping[str, Sequence[str]]
    rows: int
    width: int
    scope: str


def column_option(what: str, column: str, scope: str = "") -> str:
    """The option for a column's "type" or "role". It is also a setting's key, which can have no colon."""
    return f"{what}.{scope}{column}".replace(":", " ")


class Reading:
    """`told` has the user's options, as texts.

    One that is not among its choices raises `InputError` if `strict`. Otherwise it is passed over, as a page
    may hold a setting from before another was changed.
    """

    def __init__(self, told: Mapping[str, str] | None = None, *, strict: bool = True) -> None:
        self.told, self.strict = dict(told or {}), strict
        self.guesses: dict[str, Guess] = {}
        self.previews: list[Preview] = []
        self.skipped: list[tuple[str, str]] = []  # a name and a reason
        self._noted: dict[Note, dict[str, None]] = {}  # with the files that each is about
        self._file = ""

    def choose(
        self, option: str, label: str, choices: Mapping[str, str], guess: str, *, other: bool = False
    ) -> str:
        """What the user chose, by value or by label, or else the guess. With `other`, any text will do."""
        value = guess
        if (told := self.told.get(option)) is not None:
            named = (each for each, name in choices.items() if told.casefold() in (each, name.casefold()))
            value = told if told in choices else next(named, told if other else "\0")
            if value == "\0":
                if self.strict:
                    allowed = first_few([repr(each) for each in choices], 30)
                    raise InputError(f"The option {option} takes one of {allowed}, got {brief(told)}.")
                value = guess
        choices = {**choices, **{each: each for each in (guess, value) if each not in choices}}
        first = self.guesses.get(option, Guess(label, {}, guess, value))
        self.guesses[option] = first._replace(
            choices={**first.choices, **choices}, differs=first.differs or guess != first.guessed
        )
        if value != guess:
            self.note(f"{label}: {choices[value]}, as chosen.", option)
        return value

    def confirm(self, option: str, label: str, guess: bool) -> bool:
        """`choose` between yes and no."""
        return self.choose(option, label, YES_NO, str(int(guess))) == "1"

    def role(self, column: str, roles: Mapping[str, str], guess: str, scope: str = "") -> str:
        """`choose` what a column is for. `scope`, such as "vertex.", tells two tables' columns apart."""
        return self.choose(column_option("role", column, scope), f"Role of {brief(column)}", roles, guess)

    def note(self, text: str, option: str = "") -> None:
        """One plain sentence on what was assumed, dropped, joined, averaged or left unused."""
        self._noted.setdefault(Note(text, False, option), {})[self._file] = None

    def doubt(self, text: str, option: str = "") -> None:
        """A note that opens the import sheet. It is not made once the user has set its option."""
        if option not in self.told:
            self._noted.setdefault(Note(text, True, option), {})[self._file] = None

    def skip(self, name: str, reason: str) -> None:
        """A file or an item that cannot be used, while the rest go on."""
        self.skipped.append((name, reason))

    def show(self, title: str, columns: Mapping[str, Sequence[object]], scope: str = "") -> None:
        """Keep the first rows for the sheet, which puts each column's type and role above its cells.

        Of many files, the first few are kept. Showing a title again replaces what it had.
        """
        cells = {
            name: [cut_end(str(cell), _PREVIEW_CHARACTERS) for cell in column[:_PREVIEW_ROWS]]
            for name, column in islice(columns.items(), _PREVIEW_COLUMNS)
        }
        shown = {preview.title: preview for preview in self.previews}
        shown[title] = Preview(title, cells, max(map(len, columns.values()), default=0), len(columns), scope)
        self.previews = list(shown.values())[:_PREVIEWS]

    def copy(self) -> "Reading":
        """One that a page can add to, while this one stays as it was cached."""
        other = copy(self)
        other.guesses, other._noted = dict(self.guesses), {k: dict(v) for k, v in self._noted.items()}
        other.previews, other.skipped = list(self.previews), list(self.skipped)
        return other

    @contextmanager
    def of_file(self, name: str) -> Iterator[None]:
        """For one of several files: the notes made inside name it, and equal ones are said once."""
        outer, self._file = self._file, name
        try:
            yield
        finally:
            self._file = outer

    @property
    def account(self) -> list[Note]:
        """The notes, with the doubts first."""
        notes = [
            note._replace(text=f"{first_few(list(files), 2)}: {note.text}") if "" not in files else note
            for note, files in self._noted.items()
        ]
        return sorted(notes, key=lambda note: not note.doubt)

    @property
    def notes(self) -> list[str]:
        return [note.text for note in self.account]

    @property
    def doubts(self) -> list[str]:
        return [note.text for note in self.account if note.doubt]
