"""Results on built-in data, computed once for all the visitors of a server."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from copy import deepcopy
from typing import Any, NamedTuple, Protocol, Self, TypeVar

import joblib

from kernelscope.workspace import limits
from kernelscope.workspace.transfer import size_of


class Sized(Protocol):
    @property
    def size(self) -> int:
        """About how many bytes it holds."""


Result = TypeVar("Result", bound=Sized)

_OVERHEAD = 4000  # bytes of an entry, besides its content


class Outcome(NamedTuple):
    """A value that each visitor gets a copy of."""

    value: Any
    size: int

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(value, size_of(value))


def key_of(work: Callable[[], Any]) -> str:
    """The same for the very same work: a `partial` of one function with equal arguments."""
    return str(joblib.hash(work, "sha1"))


class Commons:
    """A cache for any thread, which drops the longest unused. What it holds must never be changed.

    A workspace reaches it only until it first holds something of the visitor's own.
    """

    def __init__(self, most_bytes: int = limits.COMMONS_BYTES) -> None:
        self.size = 0
        self._most = most_bytes
        self._lock = threading.Lock()
        self._kept: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._under_way: dict[Hashable, threading.Event] = {}

    def find(self, key: Hashable) -> Any:
        """The result, or None."""
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def keep(self, key: Hashable, result: Sized) -> None:
        """One that would push out much of the rest is not kept."""
        if (size := result.size + _OVERHEAD) > self._most // 8:
            return
        with self._lock:
            self.size += size - self._kept.pop(key, (None, 0))[1]
            self._kept[key] = (result, size)
            while self.size > self._most:
                self.size -= self._kept.popitem(last=False)[1][1]

    def result_of(self, work: Callable[[], Any]) -> Any:
        """A copy of its result, whoever has done it."""
        return deepcopy(self.get(key_of(work), lambda: Outcome.of(work())).value)

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Whoever asks while another computes it waits for them. If that leaves nothing, each tries alone."""
        mine = threading.Event()
        with self._lock:
            first = self._under_way.setdefault(key, mine)
        try:
            if first is not mine:
                first.wait()
            result: Result | None = self.find(key)
            if result is None:
                self.keep(key, result := compute())
            return result
        finally:
            if first is mine:
                with self._lock:
                    del self._under_way[key]
                mine.set()
