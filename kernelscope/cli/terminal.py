"""What the command prints while it works."""

import re
import sys
import time


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def printable(text: str) -> str:
    """Names and notes come from files, and must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


class ProgressLine:
    """One line that is rewritten on a terminal; in a log, a line for each stage and every few seconds."""

    def __init__(self, quiet: bool) -> None:
        self._quiet, self._live = quiet, sys.stderr.isatty()
        self._done, self._shown = 1.0, 0.0

    def __call__(self, done: float, text: str) -> None:
        new_stage = done == 0 or done < self._done
        self._done, now = done, time.monotonic()
        if self._quiet or not (new_stage or now - self._shown > (0.1 if self._live else 5)):
            return
        self._shown = now
        self.clear()
        line = f"{done:4.0%} {text}"
        print(line[:79] if self._live else line, end="" if self._live else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._live and not self._quiet:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
