"""What the browser asks of a board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from kernelscope.board.state import Event


@dataclass(frozen=True)
class Request:
    """All that the visitor has done since the last one."""

    id: str | int | None = None
    edits: Mapping[str, str] = field(default_factory=dict)
    events: Sequence[Event] = ()
    reset: bool = False
    sweep: str = ""  # the key of a slider to play
    held: Sequence[str] = ()  # the blobs that the browser has already

    @classmethod
    def from_json(cls, message: Mapping[str, Any]) -> Self:
        events = [Event(**event) for event in message.get("events", ())]
        return cls(**{**message, "events": events})
