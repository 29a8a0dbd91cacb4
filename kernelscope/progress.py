"""How long work reports on itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from kernels.core.progress import reporting

Progress: TypeAlias = Callable[[float, str], None]  # the share done, and what is being done


def quietly(done: float, text: str) -> None:
    """Report to nobody."""


_listener: ContextVar[Progress] = ContextVar("listener", default=quietly)
watching: ContextVar[Callable[[object], None] | None] = ContextVar("watching", default=None)


def report(done: float, text: str = "") -> None:
    """Report to whoever is `listening`. Unlike a closure, this can be sent to a worker process."""
    _listener.get()(done, text)


def listener() -> Progress:
    """Whoever is `listening` now, for work that will listen in its turn."""
    return _listener.get()


def show_so_far(result: object) -> None:
    """Hand what there is of the result to whoever is `watching`."""
    if watcher := watching.get():
        watcher(result)


@contextmanager
def listening(progress: Progress) -> Iterator[None]:
    """Hear `report`, and the library's own loops. Work that reports itself knows better how far it is."""
    own: list[tuple[float, str]] = []

    def from_work(done: float, text: str) -> None:
        own[:] = [(done, text)]
        progress(done, text)

    def from_library(done: float) -> None:
        progress(*(own[0] if own else (done, "")))

    token = _listener.set(from_work)
    try:
        with reporting(from_library):
            yield
    finally:
        _listener.reset(token)
