"""Each visitor's memory, kept apart from the others' and freed once they have gone."""

from collections.abc import Callable
from typing import Any


class VisitorStore:
    """Holds each visitor's memory, and empties it after `grace` seconds of absence."""

    def __init__(self, grace: float) -> None:
        self._grace = grace
        self._memories: dict[str, dict[str, Any]] = {}
        self._absent_since: dict[str, float] = {}

    def memory(self, visitor: str) -> dict[str, Any]:
        """The visitor's own store."""
        return self._memories.setdefault(visitor, {})

    def expire(self, present: Callable[[str], bool], now: float) -> list[str]:
        """Free the memory of those who have been away too long, and name them."""
        away = [visitor for visitor in list(self._memories) if not present(visitor)]
        self._absent_since = {visitor: self._absent_since.get(visitor, now) for visitor in away}
        gone = [visitor for visitor, since in self._absent_since.items() if now - since >= self._grace]
        for visitor in gone:
            self._memories.pop(visitor).clear()
        return gone
