"""Tell a listener how far a long computation has come. The listener may stop it by raising.

Each piece of work counts from 0 to 1 by itself, and its caller says with `part` or `each` which stretch of
the whole that is.
"""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class _Stretch(NamedTuple):
    start: float
    end: float

    def at(self, share: float) -> float:
        return self.end if share >= 1 else min(self.start + (self.end - self.start) * share, self.end)


class _Listener:
    """The stretches are kept here, not in the context, where an abandoned loop would leave its own."""

    def __init__(self, callback: Callable[[float], object]) -> None:
        self.callback = callback
        self.stretches = [_Stretch(0.0, 1.0)]
        self.reached = 0.0

    def tell(self, position: float) -> None:
        if position > self.reached:
            self.reached = float(position)
        self.callback(self.reached)

    @contextmanager
    def within(self, start: float, end: float) -> Iterator[None]:
        outer, depth = self.stretches[-1], len(self.stretches)
        own = _Stretch(outer.at(start), outer.at(end))
        self.stretches.append(own)
        try:
            yield
            self.tell(own.end)
        finally:
            # A traceback can keep a loop open until long after the work around it has ended.
            if depth < len(self.stretches) and self.stretches[depth] is own:
                del self.stretches[depth:]


_LISTENER: ContextVar[_Listener | None] = ContextVar("progress", default=None)
_UNHEARD = nullcontext()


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
        listener.tell(listener.stretches[-1].at(share))


def part(start: float, end: float) -> AbstractContextManager[None]:
    """Count the block as the stretch from `start` to `end` of the current work, and report its end."""
    listener = _LISTENER.get()
    return _UNHEARD if listener is None else listener.within(start, end)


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
    total, done = sum(costs) or 1, 0.0
    for item, cost in zip(items, costs, strict=True):
        with listener.within(done / total, (done + cost) / total):
            yield item
        done += cost
