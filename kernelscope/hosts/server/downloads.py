"""Files on their way out. Each waits on disk for a few minutes, at an address that serves it alone."""

import secrets
import time

from kernelscope.workspace.files import StoredFile

_SECONDS = 600
_MOST = 6


class Downloads:
    def __init__(self) -> None:
        self._waiting: dict[str, tuple[StoredFile, float]] = {}  # by ticket, with when each expires

    def offer(self, file: StoredFile) -> str:
        """Its address, from the app's root. It takes the place of an earlier one with its name."""
        ticket = secrets.token_urlsafe(24)
        others = [(key, each) for key, each in self._waiting.items() if each[0].name != file.name]
        self._waiting = dict(others[1 - _MOST :]) | {ticket: (file, time.monotonic() + _SECONDS)}
        return f"api/download/{ticket}"

    def find(self, ticket: str) -> StoredFile | None:
        file, _ = self._waiting.get(ticket, (None, 0))
        return file

    def files(self) -> list[StoredFile]:
        return [file for file, _ in self._waiting.values()]

    def expire(self, now: float) -> None:
        for ticket, (_, end) in list(self._waiting.items()):
            if end <= now:
                self._waiting.pop(ticket, None)

    def clear(self) -> None:
        self._waiting = {}
