"""The data sets of a page: taking uploads in, and giving each data set settings of its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kernelscope.board.state import State
from kernelscope.board.work import Pending
from kernelscope.errors import InputError
from kernelscope.formatting import cut_middle
from kernelscope.workspace.data import UserData, id_of, is_data_id, name_of
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.jobs import JobFailed
from kernelscope.workspace.workspace import OWNER

_ANY_UPLOAD = ("upload", "yours")  # in links from before data sets had identities
_NAME_LENGTH = 40


@dataclass(frozen=True)
class PageData:
    """How a page chooses its data.

    The settings in `selectors` name data sets, and `identify` says from the settings which one is on show.
    Every other setting belongs to that data set, but for those that are `shared`. A data set that has no
    settings yet starts from the defaults, or from the last one's `inherited` settings.
    The ids of uploads are made from `former_name`, if the page has had one, as links hold them.
    """

    page: str
    selectors: tuple[str, ...]
    identify: Callable[[Mapping[str, str]], str]
    shared: tuple[str, ...] = ("view",)
    inherited: tuple[str, ...] = ()
    former_name: str = ""

    def held(self, board: State) -> list[UserData]:
        return board.workspace.held(self.page)

    def titles(self, board: State) -> dict[str, str]:
        """The visitor's own data sets, as options for a selector."""
        return {data.id: cut_middle(data.name, _NAME_LENGTH) for data in self.held(board)}

    def receive(self, board: State, key: str, check: Callable[[UserData], object]) -> UserData | None:
        """`hold` the files that have just arrived."""
        if not (files := stored(board, key)):
            return None
        id = id_of(self.former_name or self.page, files)
        return self.hold(board, UserData(id, self.page, name_of(files), files), check)

    def hold(self, board: State, data: UserData, check: Callable[[UserData], object]) -> UserData | None:
        """Add a data set, unless `check` raises `InputError`. Then nothing changes."""
        try:
            check(data)
            board.workspace.put(data)
        except Pending:
            board.run.postponed = True
            raise
        except (InputError, JobFailed) as problem:
            board.notice(f"{data.name} was not added. {problem}", "bad")
            return None
        board.undoable(f"Added {data.name}", offered=False)
        return data

    def select(self, board: State) -> UserData | None:
        """Put the chosen data set's settings in place, and return it if it is the visitor's own.

        Call it after any change to the selectors, and before any other setting is read.
        """
        owner = board.settings.get(OWNER, self.identify(board.before))
        owner = self._drop_missing(board, owner)
        identity = self.identify(board.settings)
        board.run.data, board.run.shared = identity, (*self.selectors, *self.shared)
        if identity != owner:
            self._switch(board, owner, identity)
        board.settings[OWNER] = identity
        return board.workspace.data.get(identity)

    def settings_of(self, board: State, identity: str) -> Mapping[str, str]:
        """A data set's settings, whether or not it is on show."""
        on_show = identity == board.settings.get(OWNER)
        return board.settings if on_show else board.workspace.settings.get(self._key(board, identity), {})

    def _key(self, board: State, identity: str) -> str:
        return f"{board.run.page}/{identity}"

    def _drop_missing(self, board: State, owner: str) -> str:
        """Unset selectors of data that is not here. Returns whose the settings now are."""
        held, given = self.titles(board), dict(board.settings)
        for key in self.selectors:
            name = board.settings.get(key, "")
            if name in _ANY_UPLOAD and held:
                board.set(key, list(held)[-1])
                owner = self.identify(board.settings) if board.from_link else owner
            elif name not in held and (name in _ANY_UPLOAD or is_data_id(name)):
                board.unset(key)
                if board.from_link:
                    self._explain(board, name, given if name == owner else None)
                    owner = "" if name in _ANY_UPLOAD else owner
        return owner

    def _explain(self, board: State, identity: str, settings: Mapping[str, str] | None) -> None:
        known = board.workspace.gone.get(identity)
        what = known.name if known else "uploaded data"
        cure = "Upload it again"
        if settings and is_data_id(identity):
            board.workspace.keep(self._key(board, identity), settings)
            cure += ", and the link's settings will apply"
        board.notice(f"This link was made with {what}, which a link cannot hold. {cure}. Here is an example.")

    def _switch(self, board: State, owner: str, identity: str) -> None:
        own = board.workspace.settings.get(self._key(board, identity), {})
        staying = {*board.run.shared, *board.edits, *(() if own else self.inherited)}
        kept = {key: text for key, text in board.settings.items() if key in staying}
        board.settings = {key: text for key, text in own.items() if key not in board.run.shared} | kept
        board.before = {key: text for key, text in board.settings.items() if key not in board.edits}
        board.from_link = False
        if not board.run.rehearsal:
            board.workspace.revisions[board.run.page] += 1
            if owner:
                self._swap_results(board, owner, identity)

    def _swap_results(self, board: State, owner: str, identity: str) -> None:
        """The last data set's results are put aside, so that going there and back computes nothing."""
        aside = f"{self.page}.aside"
        whose, results = board.memory.pop(aside, ("", {}))
        names = [name for name in board.memory if name.startswith(f"{self.page}.")]
        present = {name: board.memory.pop(name) for name in names}
        board.memory |= results if whose == identity else {}
        board.memory[aside] = (owner, present)


def stored(board: State, key: str) -> tuple[StoredFile, ...]:
    """The files that have just arrived at a drop target, on disk."""
    return tuple(
        file if isinstance(file, StoredFile) else StoredFile.of(file.name, file.content)
        for file in board.uploaded(key)
    )
