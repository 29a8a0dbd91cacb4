"""What the browser asks of a board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from kernelscope.board.state import Event


@dataclass(frozen=True)
class Request:
    """What the visitor has done. One with no action asks for the board as it stands."""

    id: str | int | None = None
    edits: Mapping[str, str] = field(default_factory=dict)
    events: Sequence[Event] = ()
    reset: bool = False
    sweep: str = ""  # the key of a slider whose frames are wanted, and nothing else
    values: Sequence[float] = ()  # where they are wanted, the most urgent first
    seconds: float = 0.1  # how long the browser will wait for some of them
    python: bool = False  # whether the view's code is wanted
    held: Sequence[str] = ()  # the blobs that the browser has already
    link: Mapping[str, str] | None = None  # settings to open
    data: str | None = None  # the data set that was on show when the visitor acted

    @property
    def acts(self) -> bool:
        return bool(self.edits or self.events or self.reset or self.link is not None)

    @classmethod
    def from_json(cls, message: Mapping[str, Any]) -> Self:
        events = [Event(**event) for event in message.get("events", ())]
        return cls(**{**message, "events": events})
