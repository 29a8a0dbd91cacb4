"""What a session tells its tab unasked. `assets/board/hosts/app/types.js` lists the messages."""

import secrets
from collections.abc import Sequence
from typing import Any, TypeAlias

from kernelscope.formatting import byte_size
from kernelscope.views import PAGES
from kernelscope.workspace.jobs import Jobs
from kernelscope.workspace.workspace import UndoStep, Workspace

Message: TypeAlias = dict[str, Any]


class Outbox:
    """Knows what the tab has been told of a workspace, so that only changes are sent."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._unheard: dict[str, Message] = {}  # posted, and not yet confirmed; by id
        self._announced: set[str] = set()  # the steps that the tab has been told of
        self.begin_again()

    def begin_again(self) -> None:
        """A new connection knows nothing yet."""
        self._unsent = list(self._unheard.values())
        self._outline: dict[str, Any] | None = None
        self._summarised: object = None

    def clear(self) -> None:
        self._unheard.clear()
        self.begin_again()

    def post(self, type: str, **fields: object) -> None:
        """A message that is sent again on each connection, until the tab says that it has `heard` it."""
        id = secrets.token_hex(4)
        self._unheard[id] = {"type": type, "id": id, **fields}
        self._unsent.append(self._unheard[id])

    def heard(self, id: str) -> None:
        self._unheard.pop(id, None)

    def take(self) -> list[Message]:
        """What has yet to be sent."""
        workspace = self._workspace
        messages, self._unsent = self._unsent, []
        old, self._outline = self._outline, workspace.outline()
        changes = dict.fromkeys((old or {}).keys() - self._outline.keys())
        changes |= {key: value for key, value in self._outline.items() if value != (old or {}).get(key)}
        if changes or old is None:
            messages.append({"type": "outline", "whole": old is None, "changes": changes})
        steps = {step.id for step in (*workspace.steps, *workspace.undone)}
        if (state := (workspace.data, dict(workspace.gone), steps)) != self._summarised:
            messages.append(self._summary())
            self._summarised, self._announced = state, steps
        return messages

    def _summary(self) -> Message:
        workspace = self._workspace
        held = [
            {
                "id": data.id,
                "name": data.name,
                "where": PAGES[data.page],
                "size": "typed" if data.is_typed else byte_size(sum(file.size for file in data.files)),
            }
            for data in workspace.data.values()
        ]
        return {
            "type": "work",
            "data": held,
            "gone": [data.name for data in workspace.gone.values()],
            "undo": self._last_of(workspace.steps),
            "redo": self._last_of(workspace.undone),
        }

    def _last_of(self, steps: Sequence[UndoStep]) -> Message | None:
        if not steps:
            return None
        step = steps[-1]
        return {
            "id": step.id,
            "label": step.label,
            "offered": step.offered and step.id not in self._announced,
        }


def describe_jobs(jobs: Jobs) -> list[Message]:
    return [
        {
            "id": job.id,
            "title": job.title,
            "page": job.page,
            "where": PAGES.get(job.page, ""),
            "done": round(job.done, 3),
            "text": job.text,
            "seconds": int(job.seconds),
            "ahead": jobs.runner.ahead_of(job) if jobs.runner and job.started is None else None,
        }
        for job in jobs.active()
    ]
