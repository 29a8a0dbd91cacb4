"""Every tab's session, by its secret token; how long each is kept, and how much they may hold."""

import asyncio
import ctypes
import gc
import secrets
import shutil
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from kernelscope.errors import InputError
from kernelscope.formatting import byte_size, first_few, number
from kernelscope.hosts.server.lane import Lane
from kernelscope.hosts.server.session import Session
from kernelscope.views import PAGES
from kernelscope.workspace import limits
from kernelscope.workspace.commons import Commons
from kernelscope.workspace.files import StoredFile, root
from kernelscope.workspace.jobs import Runner
from kernelscope.workspace.limits import Quotas

_MOST_NAMED = 5
_MOST_EPITAPHS = 10_000


@dataclass(eq=False)
class Seat:
    """A session, and whether its tab is there. Whoever works on the session holds `turn`."""

    token: str
    session: Session
    left: float | None  # when its last connection ended
    patience: float = limits.CUT_SECONDS  # how long after that its jobs go on
    connection: Any = None
    suspended: bool = False
    resting: bool = False
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Sessions:
    def __init__(
        self, quotas: Quotas, runner: Runner | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.lane = Lane()
        self.quotas, self.clock = quotas, clock
        self._runner, self._commons = runner, Commons()
        self._seats: dict[str, Seat] = {}
        self._epitaphs: OrderedDict[str, str] = OrderedDict()  # why each token's work is gone

    def __iter__(self) -> Iterator[Seat]:
        return iter(list(self._seats.values()))

    def find(self, token: object) -> Seat | None:
        return self._seats.get(token) if isinstance(token, str) else None

    def create(self) -> Seat:
        if len(self._seats) >= limits.VISITORS:
            empty = [seat for seat in self if seat.left is not None and not seat.session.files()]
            self._make_way([*empty, *self._long_away()][:1])
        if len(self._seats) >= limits.VISITORS:
            raise InputError(
                f"This server has {limits.VISITORS:,} visitors, which is its limit. Try again later."
            )
        session = Session(self._runner, self.make_room, self._commons)
        seat = Seat(secrets.token_urlsafe(32), session, self.clock())
        self._seats[seat.token] = seat
        return seat

    def replace(self, token: str, outline: object) -> Seat:
        """A seat for a tab whose work is gone. Its own `outline` says what that was, and has the settings."""
        seat, lost = self.create(), []
        with suppress(ValueError):
            for data in seat.session.workspace.adopt(outline):
                if data.is_typed and data.page in PAGES:
                    seat.session.workspace.put(data)
                else:
                    lost.append(data.name)
        if lost:
            why = self._epitaphs.get(token, "the server was restarted")
            seat.session.tell(
                f"{first_few(lost, _MOST_NAMED)} {'are' if lost[1:] else 'is'} gone, because {why}. "
                "Your settings and edits are kept: upload the same files again to go on."
            )
        return seat

    def ticket(self, ticket: str) -> StoredFile | None:
        return next((file for seat in self if (file := seat.session.downloads.find(ticket))), None)

    @property
    def terms(self) -> str:
        """What a visitor may count on."""
        return (
            f"Nobody else can see your work, and you may hold {number(self.quotas.visitor_gb)} GB. It stays "
            f"through reloads, and for {self._idle_time} without a connection. A new tab starts empty, and a "
            "restart of the server deletes uploads, so save a project to keep it."
        )

    def make_room(self, session: Session, size: int, count: int) -> None:
        """Raise `InputError` unless a session may hold this much more. What only Undo needs gives way."""
        most, steps = self.quotas.visitor_gb * 2**30, session.workspace.steps
        held = {file for data in session.workspace.data.values() for file in data.files}
        if count:  # a download is short-lived, and counts against the server alone
            if len(held) + count > limits.FILES:
                raise InputError(
                    f"That would make over {limits.FILES:,} files, which is the limit. Use a ZIP."
                )
            arriving = session.arriving()
            if (used := _footprint(held | arriving)) + size > most:
                raise InputError(
                    f"That is {byte_size(size)}, you hold {byte_size(used)}, and the limit is "
                    f"{byte_size(most)}. Remove some data under My work, or upload less."
                )
            if _footprint(session.workspace.files() | arriving) + size > most:
                session.workspace.undone.clear()
            while steps and _footprint(session.workspace.files() | arriving) + size > most:
                steps.popleft()
        away = [seat for seat in self._long_away() if seat.session.files()]
        if self._room(apart_from=away) < size:
            raise InputError(
                f"The server has no room for {byte_size(size)} more. Remove some data under My work, "
                "or try again later."
            )
        for seat in away:
            if self._room() < size:
                self._make_way([seat])

    def look_after(self) -> None:
        """Stop the jobs of those who have left; later free their results; at last delete their work."""
        now, freed = self.clock(), False
        for seat in self:
            seat.session.downloads.expire(now)
            if seat.left is None:
                continue
            if now - seat.left >= seat.patience:  # again and again, as a page that catches up may start more
                seat.session.workspace.jobs.suspend()
                seat.suspended = True
            if seat.turn.locked():
                continue
            if now - seat.left >= 60 * self.quotas.idle_minutes:
                self._delete(seat, f"this tab was out of reach for over {self._idle_time}")
                freed = True
            elif now - seat.left >= limits.RESULTS_SECONDS and not seat.resting:
                seat.session.rest()
                seat.resting = freed = True
        if freed:
            release_memory()

    @property
    def _idle_time(self) -> str:
        minutes = self.quotas.idle_minutes
        return f"{number(minutes / 60)} hours" if minutes >= 120 else f"{number(minutes)} minutes"

    def _room(self, apart_from: Sequence[Seat] = ()) -> float:
        """The bytes that are left, or that would be without some seats."""
        files = {seat: seat.session.files() for seat in self}
        used = _footprint(file for each in files.values() for file in each)
        kept = _footprint(file for seat, each in files.items() if seat not in apart_from for file in each)
        free = shutil.disk_usage(root()).free - limits.SPARE_DISK + used - kept
        return min(self.quotas.server_gb * 2**30 - kept, free)

    def _long_away(self) -> list[Seat]:
        safe = self.clock() - limits.SAFE_SECONDS
        left = {seat: seat.left for seat in self if seat.left is not None and seat.left <= safe}
        return sorted(left, key=left.__getitem__)

    def _make_way(self, seats: list[Seat]) -> None:
        for seat in seats:
            if seat.left is not None and not seat.turn.locked():  # it may just have come back
                self._delete(seat, "the server was full while this tab was away")
                release_memory()

    def _delete(self, seat: Seat, why: str) -> None:
        self._seats.pop(seat.token, None)
        seat.session.command("forget", "")
        self._epitaphs[seat.token] = why
        if len(self._epitaphs) > _MOST_EPITAPHS:
            self._epitaphs.popitem(last=False)


def release_memory() -> None:
    """Have what is no longer referred to go now, from the disk too."""
    gc.collect()
    with suppress(OSError, AttributeError):  # glibc alone has this, and alone needs it
        ctypes.CDLL("libc.so.6").malloc_trim(0)


def _footprint(files: Iterable[StoredFile]) -> int:
    """Linked copies count once."""
    return sum({file.origin: file.footprint for file in files}.values())
