"""Tell a listener how far a long computation has come. The listener may stop it by raising.

Each piece of work counts from 0 to 1 by itself, and its caller says with `part` or `each` which stretch of
the whole that is.
"""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(slots=True)
class _Listener:
    """The stretch is kept here, not in the context, so that an abandoned loop cannot outlive `reporting`."""

    callback: Callable[[float], object]
    start: float = 0.0
    end: float = 1.0
    reached: float = 0.0

    def at(self, share: float) -> float:
        return self.end if share >= 1 else min(self.start + (self.end - self.start) * share, self.end)

    def tell(self, position: float) -> None:
        if position > self.reached:
            self.reached = float(position)
        self.callback(self.reached)


_LISTENER: ContextVar[_Listener | None] = ContextVar("progress", default=None)


@contextmanager
def reporting(callback: Callable[[float], object] | None) -> Iterator[None]:
    """Call `callback` with the share done, from 0 to 1 and never falling, while the block runs.

    It is called in this thread, up to many thousand times a second, so it should be quick. Whatever it raises
    stops the computation and leaves every cache sound. With None, nobody listens.
    """
    token = _LISTENER.set(None if callback is None else _Listener(callback))
    try:
        yield
    finally:
        _LISTENER.reset(token)


def report(share: float) -> None:
    """Say that this share of the current work is done. `report(0)` is a sign of life that moves nothing."""
    if (listener := _LISTENER.get()) is not None:
        listener.tell(listener.at(share))


@contextmanager
def part(start: float, end: float) -> Iterator[None]:
    """Count the block as the stretch from `start` to `end` of the current work, and report its end."""
    if (listener := _LISTENER.get()) is None:
        yield
        return
    outer = listener.start, listener.end
    listener.start, listener.end = listener.at(start), listener.at(end)
    try:
        yield
        listener.tell(listener.end)
    finally:
        listener.start, listener.end = outer


def each(items: Iterable[Item], costs: Iterable[float] | None = None) -> Iterable[Item]:
    """The items, for a loop that is the whole of the current work. Each turn is a `part` of it.

    The parts are equal, or in proportion to `costs`, which are read only if somebody listens.
    """
    if (listener := _LISTENER.get()) is None:
        return items
    if costs is None:
        items = items if isinstance(items, Sized) else list(items)
        costs = [1.0] * len(items)
    return _in_turns(listener, items, list(costs))


def _in_turns(listener: _Listener, items: Iterable[Item], costs: list[float]) -> Iterator[Item]:
    outer = listener.start, listener.end
    whole, total, done = _Listener(listener.callback, *outer), sum(costs) or 1, 0.0
    try:
        for item, cost in zip(items, costs, strict=True):
            listener.start, listener.end = whole.at(done / total), whole.at((done + cost) / total)
            done += cost
            yield item
            listener.tell(listener.end)
    finally:
        listener.start, listener.end = outer
