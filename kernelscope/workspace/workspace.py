"""All that one browser tab has: data sets, settings, jobs, and the steps that can be undone."""

import secrets
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import IO, Any, NamedTuple, TypeAlias

from kernelscope.errors import InputError
from kernelscope.workspace import limits
from kernelscope.workspace.commons import Commons
from kernelscope.workspace.data import UserData, pages_with
from kernelscope.workspace.files import StoredFile
from kernelscope.workspace.jobs import Jobs

Texts: TypeAlias = Mapping[str, str]  # a page's settings; never changed in place

OWNER = "~data"  # among a page's settings: the data set that they belong to
LOST = "lost"  # among the options of a data set that is gone: the visitor did not remove it


class Checkpoint(NamedTuple):
    data: Mapping[str, UserData]
    settings: Mapping[str, Texts]


class Undoable(NamedTuple):
    """A step's name, and whether it is announced. Undo puts back the settings that it changed, and `keys`."""

    label: str
    offered: bool = True
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class UndoStep:
    """The earlier value, or None, of each data set and each setting that a step changed."""

    label: str
    offered: bool
    order: tuple[str, ...]  # of the data sets
    data: Mapping[str, UserData | None]
    settings: Mapping[str, Mapping[str, str | None]]
    pages: Mapping[str, Texts]  # the settings, whole, of the pages whose choice of data may have changed
    id: str = field(default_factory=lambda: secrets.token_hex(4))


class Workspace:
    """`settings` has each page's under its name, and under `page/data` those of each of its data sets.

    `memory` holds only what can be computed again. `revisions` counts, by page, how often the settings were
    replaced as a whole, and `models` has for a data set a function that writes its fitted models.
    """

    def __init__(self, jobs: Jobs | None = None, memory: dict[str, Any] | None = None) -> None:
        self.jobs = jobs or Jobs()
        self.memory = {} if memory is None else memory
        self.memory["workspace"] = self
        self.data: Mapping[str, UserData] = {}
        self.gone: dict[str, UserData] = {}
        self.settings: dict[str, Texts] = {}
        self.models: dict[str, Callable[[UserData, IO[bytes]], None]] = {}
        self.revisions: Counter[str] = Counter()
        self.steps: deque[UndoStep] = deque(maxlen=limits.UNDO_STEPS)
        self.undone: list[UndoStep] = []  # what Redo would do

    @staticmethod
    def of(memory: dict[str, Any]) -> "Workspace":
        """The workspace that a board's memory is part of. Without a host, its jobs run in the caller."""
        return memory.get("workspace") or Workspace(memory=memory)

    @property
    def commons(self) -> Commons | None:
        """What it shares with other visitors, if anything."""
        return self.jobs.commons

    def keep_private(self) -> None:
        """It has something of the visitor's own, which any result might now show."""
        self.jobs.commons = None

    def held(self, page: str) -> list[UserData]:
        """A page's data sets, oldest first."""
        return [data for data in self.data.values() if data.page in pages_with(page)]

    def last_settings(self, data: UserData) -> Texts:
        """A data set's settings on whichever of its own pages showed it last."""
        keys = {f"{page}/{data.id}" for page in pages_with(data.page)}
        return next((self.settings[key] for key in reversed(self.settings) if key in keys), {})

    def put(self, data: UserData) -> None:
        """Add a data set, or a new form of one."""
        if data.id not in self.data and len(self.data) >= limits.DATA_SETS:
            raise InputError(
                f"You have {limits.DATA_SETS} data sets, which is the limit. Remove one under My work."
            )
        self._set_data({**self.data, data.id: data})

    def remove(self, id: str) -> None:
        """Its settings stay, for when the same files return, unless they are the data."""
        if (data := self.data[id]).is_typed:
            self.settings.pop(f"{data.page}/{id}", None)
            if self.settings.get(data.page, {}).get(OWNER) == id:
                self.settings[data.page] = {OWNER: ""}
        self._set_data({each: data for each, data in self.data.items() if each != id})

    def keep(self, key: str, settings: Texts) -> None:
        """Store settings. Past the limit, the longest unused of data that is not held make room."""
        self.settings.pop(key, None)
        self.settings[key] = dict(settings)
        if (excess := len(self.settings) - limits.REMEMBERED) > 0:
            spare = [key for key in self.settings if key.partition("/")[2] not in ("", *self.data)]
            for each in spare[:excess]:
                del self.settings[each]

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.data, dict(self.settings))

    def record(self, step: Undoable, before: Checkpoint) -> None:
        """Make what has happened since `before` one step to undo."""
        if (difference := self._since(before, step)).settings or difference.data:
            self.steps.append(difference)
            self.undone.clear()

    def undo(self) -> None:
        """Take back the last step. What was done since, to other settings and data, stays."""
        self.undone.append(self._take_back(self.steps.pop()))

    def redo(self) -> None:
        """Take back the last `undo`."""
        self.steps.append(self._take_back(self.undone.pop()))

    def files(self) -> set[StoredFile]:
        """Those that are held, and those that Undo or Redo could bring back."""
        earlier = [data for step in [*self.steps, *self.undone] for data in step.data.values() if data]
        return {file for data in (*self.data.values(), *earlier) for file in data.files}

    def free_results(self, pages: Iterable[str] | None = None) -> None:
        """Drop what can be computed again, on some pages or on all."""
        prefixes = ("",) if pages is None else tuple(f"{page}." for page in pages)
        for name in [name for name in self.memory if name.startswith(prefixes) and name != "workspace"]:
            del self.memory[name]

    def forget(self) -> None:
        """Delete everything, for good."""
        self.jobs.cancel(lambda job: True)
        self.revisions.update({key.partition("/")[0] for key in self.settings})
        self.data = {}
        for each in (self.gone, self.settings, self.models, self.steps, self.undone):
            each.clear()
        self.free_results()

    def copy_from(self, other: "Workspace") -> None:
        """Start as another stands, as for a duplicated tab."""
        self.settings, self.gone = dict(other.settings), dict(other.gone)
        if not other.commons:
            self.keep_private()
        self.data = {
            id: replace(data, files=tuple(file.linked() for file in data.files))
            for id, data in other.data.items()
        }

    def outline(self) -> dict[str, Any]:
        """All but the files, as JSON values in a flat dict, so that its changes are short."""
        data = {f"data/{id}": each.describe() for id, each in self.data.items()}
        gone = {f"gone/{id}": each.describe() for id, each in self.gone.items()}
        return data | gone | {f"settings/{key}": texts for key, texts in self.settings.items()}

    def adopt(self, outline: Any) -> list[UserData]:
        """Take the settings of an `outline`. Returns its data sets, which count as gone until they are put.

        Raises `ValueError`, and changes nothing, if it is unsound.
        """
        if not isinstance(outline, dict):
            raise ValueError("Not an outline.")
        settings, held, gone = {}, [], []
        for name, value in outline.items():
            match name.partition("/"), value:
                case ("settings", _, key), dict() if all(isinstance(text, str) for text in value.values()):
                    settings[key] = value
                case ("data", _, id), _:
                    held.append(UserData.read(id, value))
                case ("gone", _, id), _:
                    gone.append(UserData.read(id, value))
                case _:
                    raise ValueError("Not an outline.")
        if held or gone:
            self.keep_private()
        for key, texts in settings.items():
            self.keep(key, texts)
            self.revisions[key.partition("/")[0]] += 1
        self._remember([*gone, *(replace(data, options={**data.options, LOST: True}) for data in held)])
        return held

    def _since(self, before: Checkpoint, step: Undoable) -> UndoStep:
        settings: dict[str, dict[str, str | None]] = {}
        for name in {*before.settings, *self.settings}:
            old, new = before.settings.get(name, {}), self.settings.get(name, {})
            if keys := {key for key in {*old, *new} - {OWNER} if old.get(key) != new.get(key)}:
                settings[name] = {key: old.get(key) for key in {*keys, *step.keys}}
        changed = {*before.data.values()} ^ {*self.data.values()}
        pages = {page for data in changed for page in pages_with(data.page)}
        pages |= {name for name in settings if "/" not in name and OWNER in self.settings.get(name, {})}
        data = {each.id: before.data.get(each.id) for each in changed}
        whole = {page: before.settings.get(page, {}) for page in pages}
        return UndoStep(step.label, step.offered, tuple(before.data), data, settings, whole)

    def _take_back(self, step: UndoStep) -> UndoStep:
        """Returns the step that does the opposite."""
        before, records = self.checkpoint(), {**self.data, **step.data}
        self._set_data({id: data for id in (*step.order, *records) if (data := records.get(id))})
        for name, old in step.settings.items():
            merged = {**self.settings.get(name, {}), **old}
            self.settings[name] = {key: text for key, text in merged.items() if text is not None}
        for page, whole in step.pages.items():  # with no owner, a page takes its data set's own settings
            self.settings[page] = {**whole, OWNER: ""}
        self.revisions.update({name.partition("/")[0] for name in (*step.settings, *step.pages)})
        return self._since(before, Undoable(step.label))

    def _set_data(self, new: Mapping[str, UserData]) -> None:
        removed = [data for id, data in self.data.items() if id not in new]
        self.data = new
        if new:
            self.keep_private()
        self._remember(UserData.read(data.id, data.describe()) for data in removed)
        for data in removed:
            self.models.pop(data.id, None)
            self.memory.pop(f"imported.{data.id}", None)
        self.jobs.cancel(lambda job: job.data in {data.id for data in removed})
        ids = {data.id for data in removed}
        showing = {page for page, settings in self.settings.items() if settings.get(OWNER) in ids}
        self.free_results({page for data in removed for page in pages_with(data.page)} | showing)

    def _remember(self, gone: Iterable[UserData]) -> None:
        known = self.gone | {data.id: data for data in gone}
        recent = list(known.items())[-limits.REMEMBERED :]
        self.gone = {id: data for id, data in recent if id not in self.data and not data.is_typed}
